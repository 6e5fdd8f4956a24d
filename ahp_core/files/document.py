"""A decision and its respondents as plain data, which the decision file and the workbook both hold."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ahp_core.comparisons import Comparisons
from ahp_core.decision import Branch, Decision, Level, Node, Settings, build
from ahp_core.decision.limits import MAX_ALTERNATIVES, MAX_CRITERIA, MAX_RATING_LEVELS
from ahp_core.decision.model import DEFAULT_LEVELS, Entry
from ahp_core.errors import AHPError, refuse_if_any
from ahp_core.files.cells import number
from ahp_core.files.limits import MAX_CELLS, require_at_most
from ahp_core.files.model import Reading
from ahp_core.files.respondents import node_at, roster
from ahp_core.group.panel import MAX_ROUNDS, Panel, check_panel
from ahp_core.names import name_key, tidy
from ahp_core.pairs import Floats, pair_list
from ahp_core.scale import MAX_RATIO, RATIO_RULE, parse_number

FORMAT = "ahp-dashboard"
VERSION = 1
UNANSWERED = "-"


def exact_ratio(log_ratio: float) -> str:
    """As 3 or 1/3 where that is exact. A ratio below 1 is always a fraction, so none is taken for rounded."""
    if math.isnan(log_ratio):
        return UNANSWERED
    strength = f"{math.exp(abs(log_ratio)):.15g}"
    return strength if log_ratio > 0 or strength == "1" else f"1/{strength}"


def written_ratios(log_ratios: Floats) -> list[list[str]]:
    """(people, pairs) as text. Each distinct value is written once."""
    values, positions = np.unique(log_ratios, return_inverse=True)
    return np.array(list(map(exact_ratio, values.tolist())), dtype=object)[
        positions.reshape(log_ratios.shape)
    ].tolist()


def to_document(decision: Decision, rounds: Sequence[Panel] = ()) -> dict[str, Any]:
    return _without_empties(
        format=FORMAT,
        version=VERSION,
        source=decision.source,
        settings=asdict(decision.settings),
        alternatives=[alternative.name for alternative in decision.alternatives],
        goal=_node_data(decision, decision.goal),
        rounds=[_round_data(decision, panel) for panel in rounds],
    )


def _without_empties(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in ("", [], {}, None)}


def _node_data(decision: Decision, node: Node) -> dict[str, Any]:
    keys = {item.name: (node.id, item.id) for item in decision.items(node)}
    judgments = []
    if any(key[0] == node.id for key in decision.judgments):
        judged = decision.comparisons(node)
        judgments = [
            [judged.items[i], judged.items[j], exact_ratio(log_ratio)]
            for (i, j), log_ratio in zip(judged.pairs, judged.log_ratios.tolist(), strict=True)
            if not math.isnan(log_ratio)
        ]
    return _without_empties(
        name=node.name,
        entry=None if node.entry == "pairs" else node.entry,
        more_is_better=None if node.more_is_better else False,
        levels=None if node.levels == DEFAULT_LEVELS else {level.name: level.score for level in node.levels},
        judgments=judgments,
        ratings={
            name: node.levels[decision.ratings[key]].name
            for name, key in keys.items()
            if key in decision.ratings
        },
        values={name: decision.values[key] for name, key in keys.items() if key in decision.values},
        children=[_node_data(decision, child) for child in node.children],
    )


def _round_data(decision: Decision, panel: Panel) -> dict[str, Any]:
    return {
        "names": list(panel.names),
        "weights": panel.weights.tolist(),
        "attributes": {name: list(texts) for name, texts in panel.attributes.items()},
        "answers": [
            {
                "under": decision.path(node)[1:],
                "rows": list(map(" ".join, written_ratios(panel.log_ratios[node.id]))),
            }
            for node in decision.nodes.values()
            if node.id in panel.log_ratios
        ],
    }


def _number(given: Any) -> Any:
    value = parse_number(given) if isinstance(given, str) and len(given) < 60 else None
    return given if value is None else value


_Number = Annotated[float, BeforeValidator(_number)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class _Node(_Strict):
    name: str
    entry: Entry = "pairs"
    more_is_better: bool = True
    levels: dict[str, _Number] = Field({}, max_length=MAX_RATING_LEVELS)
    judgments: list[tuple[str, str, str]] = Field([], fail_fast=True)
    ratings: dict[str, str] = Field({}, max_length=MAX_ALTERNATIVES)
    values: dict[str, _Number] = Field({}, max_length=MAX_ALTERNATIVES)
    children: list["_Node"] = Field([], max_length=MAX_CRITERIA, fail_fast=True)


class _Answers(_Strict):
    under: list[str] = Field(fail_fast=True)
    rows: list[str] = Field(fail_fast=True)


class _Round(_Strict):
    names: list[str] = Field(fail_fast=True)
    weights: list[_Number] = Field(fail_fast=True)
    attributes: dict[str, Annotated[tuple[str, ...], Field(fail_fast=True)]] = {}
    answers: list[_Answers] = Field([], max_length=MAX_CRITERIA + 1)


class _Settings(_Strict):
    method: str = Settings.method
    synthesis: str = Settings.synthesis
    scale: str = Settings.scale
    random_index: str = Settings.random_index


class _Document(_Strict):
    format: Literal["ahp-dashboard"]
    version: Literal[1]
    source: str = Field("", max_length=5000)
    settings: _Settings = _Settings()
    alternatives: list[str] = Field([], max_length=MAX_ALTERNATIVES)
    goal: _Node
    rounds: list[_Round] = Field([], max_length=MAX_ROUNDS)


def from_document(data: dict[str, Any], layout: str) -> Reading:
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise AHPError(
            f"This file is of version {data['version']}, from a newer AHP Dashboard. Update to open it."
        )
    try:
        document = _Document.model_validate(data)
    except ValidationError as error:
        problems = error.errors(include_input=False, include_url=False)
        refuse_if_any([f"At {'.'.join(map(str, one['loc']))[:120]}: {one['msg']}." for one in problems])
        raise
    decision = build(
        _branch(document.goal, document.alternatives),
        document.alternatives,
        settings=Settings(**document.settings.model_dump()),
        source=document.source,
    )
    return Reading(layout, decision, tuple(_panel(decision, one) for one in document.rounds))


def _log_ratio(text: str, where: str) -> float:
    if text == UNANSWERED:
        return math.nan
    ratio = (parse_number(text) if len(text) < 60 else None) or number(text)
    if not (ratio and 0.999999 / MAX_RATIO <= ratio <= 1.000001 * MAX_RATIO):
        raise AHPError(f"“{text[:40]}” under “{where}” is not a judgment. {RATIO_RULE}")
    return math.log(ratio) if ratio >= 1 else -math.log(1 / ratio)


def _branch(node: _Node, alternatives: Sequence[str]) -> Branch:
    levels = tuple(Level(*level) for level in node.levels.items()) or DEFAULT_LEVELS
    children = [_branch(child, alternatives) for child in node.children]
    judged = _judged(node, [child.name for child in children] or alternatives) if node.judgments else None
    return Branch(
        node.name, children, judged, node.values, node.more_is_better, node.ratings, levels, node.entry
    )


def _judged(node: _Node, items: Sequence[str]) -> Comparisons:
    """Values count exactly as written, which `Comparisons.from_pairs` does not promise."""
    position = {name_key(item): index for index, item in enumerate(items)}
    given: dict[tuple[int, int], float] = {}
    for first, second, text in node.judgments:
        i, j = position.get(name_key(first), -1), position.get(name_key(second), -1)
        if min(i, j) < 0 or i == j:
            raise AHPError(f"“{first}” and “{second}” are not two of the items under “{node.name}”.")
        if (min(i, j), max(i, j)) in given:
            raise AHPError(f"“{first}” and “{second}” are judged twice under “{node.name}”.")
        given[min(i, j), max(i, j)] = _log_ratio(text, node.name) * (1 if i < j else -1)
    return Comparisons(tuple(items), np.array([given.get(pair, math.nan) for pair in pair_list(len(items))]))


def _panel(decision: Decision, one: _Round) -> Panel:
    columns = [one.weights, *one.attributes.values(), *(answers.rows for answers in one.answers)]
    if any(len(column) != len(one.names) for column in columns):
        raise AHPError("A round needs one weight, one of each detail and one row of answers for each name.")
    people = roster(one.names, one.weights, one.attributes)
    log_ratios, cells = {}, 0
    for answers in one.answers:
        node = node_at(decision, answers.under)
        pairs = len(pair_list(len(decision.items(node))))
        cells += pairs * len(one.names)
        require_at_most(cells, MAX_CELLS, "answers")
        values, known = np.empty((len(one.names), pairs)), dict[str, float]()
        for person, row in enumerate(answers.rows):
            texts = row.split(maxsplit=pairs)
            if len(texts) != pairs:
                raise AHPError(
                    f"{people.names[person]} needs {pairs} answers under “{node.name}”, with - for none."
                )
            known |= {text: _log_ratio(text, node.name) for text in set(texts).difference(known)}
            values[person] = list(map(known.__getitem__, texts))
        log_ratios[node.id] = values
    panel = Panel(tuple(map(tidy, one.names)), people.weights, log_ratios, people.attributes)
    check_panel(decision, panel)
    return panel
