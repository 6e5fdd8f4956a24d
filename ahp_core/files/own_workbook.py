"""Read back a workbook or questionnaire that `workbook` wrote, with any edits made since."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ahp_core.errors import AHPError
from ahp_core.files.cells import WORKBOOK_MARK, Sheet, address
from ahp_core.files.document import FORMAT, UNANSWERED, exact_ratio, from_document
from ahp_core.files.model import Options, Pair, Reading
from ahp_core.files.respondents import roster
from ahp_core.files.tables import JUDGMENTS
from ahp_core.files.ticks import ticked_ratios
from ahp_core.files.workbook import (
    BOXES,
    FIELDS,
    GOAL,
    HEADERS,
    NAME_ROW,
    QUESTIONNAIRE,
    SET_ASIDE,
    Data,
    pair_headings,
)
from ahp_core.group.panel import asked
from ahp_core.names import name_key


def read_own_workbook(sheets: Sequence[Sheet], stem: str, options: Options) -> Reading:
    named = {sheet.name: sheet for sheet in sheets}
    about = next(sheet for sheet in sheets if sheet.cell(0, 0) == WORKBOOK_MARK)
    settings = {
        about.cell(line, 0): about.cell(line, 1) for line in range(1, len(about.rows)) if about.cell(line, 0)
    }
    version = re.fullmatch(r"version (\d{1,4})", about.cell(0, 1))
    nodes = _nodes(named)
    document: Data = {
        "format": FORMAT,
        "version": version and int(version[1]),
        "source": settings.pop("source", ""),
        "settings": settings,
        "alternatives": [name for (name,) in _records(named, "Alternatives")],
        "goal": nodes[GOAL],
    }
    if QUESTIONNAIRE in named:
        return _questionnaire(named[QUESTIONNAIRE], document, nodes, stem, options)
    rounds = sorted(
        (name for name in named if re.fullmatch(r"Round \d+", name)), key=lambda name: int(name[6:])
    )
    document["rounds"] = [_round(named[name], nodes, document["alternatives"]) for name in rounds]
    return from_document(document, "Workbook")


def _records(named: Mapping[str, Sheet], name: str) -> list[list[str]]:
    if name not in named:
        return []
    width, header = len(HEADERS[name]), [cell.casefold() for cell in HEADERS[name]]
    rows = [(row + [""] * width)[:width] for row in named[name].rows if any(row[:width])]
    headers = [line for line, row in enumerate(rows) if [cell.casefold() for cell in row] == header]
    if not headers:
        raise AHPError(f"Sheet “{name}” needs its columns to be, in this order: {', '.join(HEADERS[name])}.")
    return rows[headers[0] + 1 :]


def _node(nodes: Mapping[str, Data], number: str, sheet: str) -> Data:
    if number not in nodes:
        raise AHPError(f"Sheet “{sheet}” refers to number “{number[:20]}”, which sheet “Hierarchy” lacks.")
    return nodes[number]


def _answers(nodes: Mapping[str, Data], number: str, sheet: str) -> Data:
    node = _node(nodes, number.removesuffix(SET_ASIDE), sheet)
    return node.setdefault("set_aside", {}) if number.endswith(SET_ASIDE) else node


def _nodes(named: Mapping[str, Sheet]) -> dict[str, Data]:
    nodes: dict[str, Data] = {}
    for number, name, entry, better in _records(named, "Hierarchy"):
        if number in nodes or better.casefold() not in ("more", "less", ""):
            raise AHPError(f"In sheet “Hierarchy”, “{name}” needs a number of its own, and “more” or “less”.")
        more_is_better = better.casefold() != "less"
        nodes[number] = {"name": name, "entry": entry.casefold() or "pairs", "more_is_better": more_is_better}
    _node(nodes, GOAL, "Settings")
    for number, node in nodes.items():
        if number != GOAL:
            parent = _node(nodes, number.rpartition(".")[0] or GOAL, "Hierarchy")
            parent.setdefault("children", []).append(node)
    for number, _, first, second, ratio in _records(named, JUDGMENTS):
        _answers(nodes, number, JUDGMENTS).setdefault("judgments", []).append(
            [first, second, ratio or UNANSWERED]
        )
    for name, field in FIELDS.items():
        for number, under, item, value in _records(named, name):
            entries = _answers(nodes, number, name).setdefault(field, {})
            if value and entries.setdefault(item, value) != value:
                raise AHPError(f"Sheet “{name}” gives “{item}” twice under “{under}”.")
    return nodes


def _round(sheet: Sheet, nodes: Mapping[str, Data], alternatives: Sequence[str]) -> Data:
    columns: dict[str, list[int]] = {}
    for at, number in enumerate(sheet.rows[0] if sheet.rows else ()):
        columns.setdefault(number, []).append(at)
    details = [at for at in columns.pop("", [])[2:] if sheet.cell(1, at)]
    if (sheet.cell(1, 0).casefold(), sheet.cell(1, 1).casefold()) != ("name", "weight"):
        raise AHPError(f"Sheet “{sheet.name}” needs Name and Weight at the start of its second row.")
    people = [row for row in sheet.rows[2:] if any(row)]
    answers = []
    for number, positions in columns.items():
        node = _node(nodes, number, sheet.name)
        items = [child["name"] for child in node.get("children", ())] or alternatives
        found = {name_key(sheet.cell(1, at)): at for at in positions}
        headings = pair_headings(items, node["name"])
        if missing := [heading for heading in headings if name_key(heading) not in found]:
            where = sheet.place(address(1, positions[0]))
            raise AHPError(f"The columns from {where} lack one headed “{missing[0]}”.")
        order, parts = [found[name_key(heading)] for heading in headings], number.split(".")
        under = [] if number == GOAL else [nodes[".".join(parts[: k + 1])]["name"] for k in range(len(parts))]
        rows = [" ".join([row[at].removesuffix(" 00:00:00") or UNANSWERED for at in order]) for row in people]
        answers.append({"under": under, "rows": rows})
    return {
        "names": [row[0] for row in people],
        "weights": [row[1] or 1 for row in people],
        "attributes": {sheet.cell(1, at): [row[at] for row in people] for at in details},
        "answers": answers,
    }


def _questionnaire(
    sheet: Sheet, document: Data, nodes: Mapping[str, Data], stem: str, options: Options
) -> Reading:
    """A panel of one, named by the form or else by the file."""
    lines = [line for line in range(len(sheet.rows)) if sheet.cell(line, BOXES.stop + 1) in nodes]
    if not lines:
        raise AHPError("The questionnaire's columns have been moved. Fill in a fresh copy.")
    pairs = [Pair(sheet.cell(line, 0), sheet.cell(line, BOXES.stop)) for line in lines]
    ratios, _ = ticked_ratios(sheet, lines, pairs, BOXES, options)
    for line, pair, ratio in zip(lines, pairs, ratios.tolist(), strict=True):
        judgment = [pair.first, pair.second, exact_ratio(math.log(ratio))]
        nodes[sheet.cell(line, BOXES.stop + 1)].setdefault("judgments", []).append(judgment)
    decision = from_document(document, QUESTIONNAIRE).pooled()
    if not decision.judgments:
        raise AHPError("The questionnaire has no ticks yet. Type one x in each row.")
    answers = {node.id: decision.comparisons(node).log_ratios[None] for node in asked(decision)}
    person = replace(roster([sheet.cell(NAME_ROW, BOXES[0]) or stem]), log_ratios=answers)
    return Reading(QUESTIONNAIRE, decision, (person,))
