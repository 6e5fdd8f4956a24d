"""A decision and its respondents as plain data, which the decision file and the workbook both hold."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import combinations
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ahp_core.decision import Branch, Decision, Level, Node, Settings, build
from ahp_core.decision.limits import MAX_ALTERNATIVES, MAX_CRITERIA, MAX_RATING_LEVELS
from ahp_core.decision.model import DEFAULT_LEVELS, Entry, Item, PairKey, pair_key
from ahp_core.errors import AHPError, refuse_if_any
from ahp_core.files.cells import number, plain_number
from ahp_core.files.limits import MAX_CELLS, require_at_most
from ahp_core.files.model import Reading
from ahp_core.files.respondents import node_at, roster
from ahp_core.group.panel import MAX_ROUNDS, Panel, check_panel
from ahp_core.names import name_key, tidy
from ahp_core.pairs import Floats, pair_list
from ahp_core.scale import MAX_RATIO, RATIO_RULE

FORMAT = "ahp-dashboard"
VERSION = 1
UNANSWERED = "-"


def exact_ratio(log_ratio: float) -> str:
    """As 3 or 1/3 where that is exact. A ratio below 1 is always a fraction, so none is taken for rounded."""
    if math.isnan(log_ratio):
        return UNANSWERED
    size = math.exp(abs(log_ratio))
    # A spreadsheet's 15 digits of 1/7 are the reciprocal of 6.99999999999999.
    strength = f"{round(size) if math.isclose(size, round(size), rel_tol=1e-14) else size:.15g}"
    return strength if log_ratio > 0 or strength == "1" else f"1/{strength}"


def _written_ratios(log_ratios: Floats) -> list[list[str]]:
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
    return _without_empties(
        name=node.name,
        entry=None if node.entry == "pairs" else node.entry,
        more_is_better=None if node.more_is_better else False,
        levels=None if node.levels == DEFAULT_LEVELS else {level.name: level.score for level in node.levels},
        **_given_data(decision, node, decision.items(node)),
        set_aside=_given_data(decision, node, decision.alternatives) if node.children else None,
        children=[_node_data(decision, child) for child in node.children],
    )


def _given_data(decision: Decision, node: Node, items: Sequence[Item]) -> dict[str, Any]:
    keys = {item.name: (node.id, item.id) for item in items}
    judged_ids = {item_id for key in decision.judgments if key[0] == node.id for item_id in key[1:]}
    return _without_empties(
        judgments=[
            [first.name, second.name, exact_ratio(sign * decision.judgments[key])]
            for first, second in combinations([item for item in items if item.id in judged_ids], 2)
            for key, sign in [pair_key(node.id, first.id, second.id)]
            if key in decision.judgments
        ],
        ratings={
            name: node.levels[decision.ratings[key]].name
            for name, key in keys.items()
            if key in decision.ratings
        },
        values={name: decision.values[key] for name, key in keys.items() if key in decision.values},
    )


def _round_data(decision: Decision, panel: Panel) -> dict[str, Any]:
    return {
        "names": list(panel.names),
        "weights": panel.weights.tolist(),
        "attributes": {name: list(texts) for name, texts in panel.attributes.items()},
        "answers": [
            {
                "under": decision.path(node)[1:],
                "rows": list(map(" ".join, _written_ratios(panel.log_ratios[node.id]))),
            }
            for node in decision.nodes.values()
            if node.id in panel.log_ratios
        ],
    }


def _number(given: Any) -> Any:
    value = plain_number(given)
    return given if value is None else value


_Number = Annotated[float, BeforeValidator(_number)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class _Given(_Strict):
    judgments: list[tuple[str, str, str]] = Field(default=[], fail_fast=True)
    ratings: dict[str, str] = Field(default={}, max_length=MAX_ALTERNATIVES)
    values: dict[str, _Number] = Field(default={}, max_length=MAX_ALTERNATIVES)


class _Node(_Given):
    name: str
    entry: Entry = "pairs"
    more_is_better: bool = True
    levels: dict[str, _Number] = Field(default={}, max_length=MAX_RATING_LEVELS)
    # Answers on the alternatives from before the node had children. They count again if it loses them.
    set_aside: _Given = _Given()
    children: list["_Node"] = Field(default=[], max_length=MAX_CRITERIA, fail_fast=True)

    def walk(self) -> Iterator["_Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


class _Answers(_Strict):
    under: list[str] = Field(fail_fast=True)
    rows: list[str] = Field(fail_fast=True)


class _Round(_Strict):
    names: list[str] = Field(fail_fast=True)
    weights: list[_Number] = Field(fail_fast=True)
    attributes: dict[str, Annotated[tuple[str, ...], Field(fail_fast=True)]] = {}
    answers: list[_Answers] = Field(default=[], max_length=MAX_CRITERIA + 1)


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
    alternatives: list[str] = Field(default=[], max_length=MAX_ALTERNATIVES)
    goal: _Node
    rounds: list[_Round] = Field(default=[], max_length=MAX_ROUNDS)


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
    decision = _decision(document)
    return Reading(layout, decision, tuple(_panel(decision, one) for one in document.rounds))


def _log_ratio(text: str, where: str) -> float:
    if text == UNANSWERED:
        return math.nan
    ratio = plain_number(text) or number(text)
    if not (ratio and 0.999999 / MAX_RATIO <= ratio <= 1.000001 * MAX_RATIO):
        raise AHPError(f"“{text[:40]}” under “{where}” is not a judgment. {RATIO_RULE}")
    return math.log(ratio) if ratio >= 1 else -math.log(1 / ratio)


def _branch(node: _Node, given: _Given, children: Sequence[_Node]) -> Branch:
    levels = tuple(Level(*level) for level in node.levels.items()) or DEFAULT_LEVELS
    below = [_branch(child, child, child.children) for child in children]
    entry = node.entry if given is node else None
    return Branch(node.name, below, None, given.values, node.more_is_better, given.ratings, levels, entry)


def _decision(document: _Document) -> Decision:
    goal, settings = document.goal, Settings(**document.settings.model_dump())
    decision = build(
        _branch(goal, goal, goal.children), document.alternatives, settings=settings, source=document.source
    )
    judgments: dict[PairKey, float] = {}
    ratings, values = dict(decision.ratings), dict(decision.values)
    for node, data in zip(decision.nodes.values(), goal.walk(), strict=True):
        if data.set_aside != _Given():
            childless = build(_branch(data, data.set_aside, ()), document.alternatives)
            ratings |= {(node.id, item_id): level for (_, item_id), level in childless.ratings.items()}
            values |= {(node.id, item_id): value for (_, item_id), value in childless.values.items()}
            judgments |= _judgments(data.set_aside, node, decision.alternatives)
        judgments |= _judgments(data, node, decision.items(node))
    return replace(decision, judgments=judgments, ratings=ratings, values=values)


def _judgments(given: _Given, node: Node, items: Sequence[Item]) -> dict[PairKey, float]:
    """Values count exactly as written, which `Comparisons.from_pairs` does not promise."""
    ids = {name_key(item.name): item.id for item in items} if given.judgments else {}
    judgments = {}
    for first, second, text in given.judgments:
        one, other = ids.get(name_key(first)), ids.get(name_key(second))
        if one is None or other is None or one == other:
            raise AHPError(f"“{first}” and “{second}” are not two of the items under “{node.name}”.")
        key, sign = pair_key(node.id, one, other)
        if key in judgments:
            raise AHPError(f"“{first}” and “{second}” are judged twice under “{node.name}”.")
        judgments[key] = sign * _log_ratio(text, node.name)
    return {key: log_ratio for key, log_ratio in judgments.items() if not math.isnan(log_ratio)}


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
