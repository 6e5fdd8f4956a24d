"""Tables with one row a pair: lists of judgments, and questionnaires with a box ticked."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ahp_core.errors import AHPError
from ahp_core.files.answers import Column, decode
from ahp_core.files.cells import Sheet, address, is_blank, is_text, number
from ahp_core.files.entries import Entries, gathered
from ahp_core.files.headings import linked
from ahp_core.files.limits import MAX_CELLS, MAX_MATRICES, require_at_most
from ahp_core.files.model import Found, Options, Pair
from ahp_core.files.pair_table import SAMPLE, VALUE_HEADING, PairTable, are_headings, find_table
from ahp_core.files.respondents import PERSON_HEADING
from ahp_core.files.summaries import names_summary, summarises
from ahp_core.files.ticks import box_columns, ticked_ratios
from ahp_core.files.wording import read_wording
from ahp_core.names import in_words
from ahp_core.pairs import Floats

_UNDER = re.compile(r"criteri\w+|under|parent|node|wrt|with respect to|context|matrix|group|level")
_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}")
_WHICH = re.compile(r".*\b(?:winner|which|preferred|more important|direction|side|choice)\b.*")
_NO_ANSWERS = re.compile(r"no\.?|#|nr\.?|id|index|question|q|pair|confidence|certainty|cr|date|time.*|\w+_at")


def read_pair_rows(sheet: Sheet, options: Options) -> Found | None:
    table = find_table(sheet)
    if table is None:
        return None
    first, second = table.item_columns
    require_at_most(len(table.lines) * len(table.headings), MAX_CELLS, "cells")
    others = {
        at: cells
        for at in range(len(table.headings))
        if at not in (first, second) and any(cells := table.column(at))
    }
    person = next((at for at in others if PERSON_HEADING.fullmatch(table.headings[at])), None)
    if person is not None and table.headings[person] == "id" and len(set(others[person])) == len(table.lines):
        person = None
    people = _filled_down(others.pop(person)) if person is not None else [""] * len(table.lines)
    rows = range(len(table.lines))
    if boxes := box_columns(sheet, table.lines, first, second):
        ratios, columns = ticked_ratios(sheet, table.lines, table.pairs, boxes, options)
        layout, notes, used = "Questionnaire with ticks", list[str](), list(boxes)
        entries = Entries(rows, columns, people, ratios)
    else:
        which, values = _answer_columns(table, others)
        if not values or (person is not None and len(values) > 1):
            return None
        used = [*values, *([] if which is None else [which])]
        if _are_sides(table, others, values):
            scores = zip(*(others[at] for at in values), strict=True)
            others[values[0]] = [
                f"{left or 1}/{right or 1}" if left or right else "" for left, right in scores
            ]
            values = values[:1]
        ratios, notes = _decoded(table, others, which, values, options)
        if len(values) > 1:
            names = [
                sheet.cell(table.lines[0] - 1, at) if table.headings[at] else f"Respondent {k}"
                for k, at in enumerate(values, 1)
            ]
            people = [name for name in names for _ in rows]
            notes.append(f"Each of these columns was read as one person's answers: {in_words(names)}.")
        entries = Entries([*rows] * len(values), [at for at in values for _ in rows], people, ratios)
        layout = "List of pairs"
    if np.isnan(entries.ratios).all():
        raise AHPError(f"{sheet.place('the table').capitalize()} lists pairs, but none is answered.")
    rest = {
        at: cells
        for at, cells in others.items()
        if at not in used and (person is None or not _describes_people(table, at, cells, people))
    }
    pairs = _with_criteria(table, rest)
    found = gathered(sheet, table.lines, pairs, entries, options)
    return replace(found, layout=layout, notes=(*notes, *found.notes))


def _filled_down(cells: Sequence[str]) -> list[str]:
    """A merged cell has its text in the first row only."""
    last = ""
    return [last := cell or last for cell in cells]


def _answer_columns(table: PairTable, others: dict[int, list[str]]) -> tuple[int | None, list[int]]:
    """The column that says which item wins, if there is one, and the columns of values."""
    first, second = table.item_columns
    which, values = None, []
    for at, cells in others.items():
        filled = [
            (cell, pair)
            for cell, pair in zip(cells[:SAMPLE], table.pairs, strict=False)
            if not is_blank(cell)
        ]
        if _are_dates([cell for cell, _ in filled]):
            continue
        worded = [read_wording(cell, pair) for cell, pair in filled if is_text(cell)]
        named = VALUE_HEADING.fullmatch(table.headings[at])
        if worded and sum(one.is_equal or (one.wins and not one.strength) for one in worded) > 0.6 * len(
            filled
        ):
            which = at
        elif named or (
            at > first and len(worded) - sum(bool(one.strength) for one in worded) < len(filled) / 2
        ):
            values += [] if _NO_ANSWERS.fullmatch(table.headings[at]) else [at]
    if which is None:
        which = next((at for at in others if _may_say_which(table, others, at, values)), None)
        values = [at for at in values if at != which]
    if _are_sides(table, others, values):
        return None, values
    if sum(first < at < second for at in values) > 1:
        return None, []
    values = _without_summaries(table, others, values)
    if len(values) == 2 and _are_reciprocal(*(others[at] for at in values)):
        values.pop()
    named_values = [at for at in values if VALUE_HEADING.fullmatch(table.headings[at])]
    return which, (named_values or values)[: 1 if named_values or which is not None else None]


def _are_dates(cells: Sequence[str]) -> bool:
    """Days on which answers were given, as against answers such as 1/3 that became dates."""
    return all(map(_DATE.match, cells)) and any(map(is_text, cells))


def _may_say_which(table: PairTable, others: dict[int, list[str]], at: int, values: Sequence[int]) -> bool:
    """Beside strengths that are never below 1, two or three recurring marks may name the winner."""
    strengths = [number(cell) for other in values if other != at for cell in others[other][:SAMPLE]]
    marks = [cell for cell in others[at][:SAMPLE] if cell]
    if not any(strengths) or min(filter(None, strengths)) < 1 or _UNDER.fullmatch(table.headings[at]):
        return False
    if _WHICH.fullmatch(table.headings[at]):
        return len(set(marks)) <= 3
    # A column of criteria recurs too, but divides the pairs into several sets.
    pairs = table.pairs[:SAMPLE]
    return (
        at not in values
        and 1 < len(set(marks)) <= min(3, len(marks) - 1)
        and len(marks) > len(pairs) / 2
        and not any(map(str.isdigit, "".join(marks)))
        and len(linked(dict(enumerate(pairs)))) == 1
    )


def _are_sides(table: PairTable, others: dict[int, list[str]], values: Sequence[int]) -> bool:
    """Whether two columns score each item against the other, as 3 to 1 or 1 to 5."""
    if len(values) != 2:
        return False
    headings = [table.headings[at] for at in values]
    between = table.item_columns[0] < values[0] and values[1] < table.item_columns[1]
    headed = are_headings(*headings) and all(map(VALUE_HEADING.match, headings))
    return (between or headed) and all(
        {"", "1"} & set(both) and all(cell == "" or cell.isdecimal() for cell in both)
        for both in zip(*(others[at] for at in values), strict=True)
    )


def _without_summaries(table: PairTable, others: dict[int, list[str]], values: Sequence[int]) -> list[int]:
    """A lone column of means is all the answers that there are."""
    kept: list[int] = []
    for at in values:
        answers = zip(*(others[person] for person in kept), strict=True)
        if not (kept and (names_summary(table.headings[at]) or summarises(others[at], answers))):
            kept.append(at)
    return kept


def _are_reciprocal(one: Sequence[str], other: Sequence[str]) -> bool:
    return all(abs((number(a) or 0) * (number(b) or 0) - 1) < 0.05 for a, b in zip(one, other, strict=True))


def _decoded(
    table: PairTable, cells: dict[int, list[str]], which: int | None, values: Sequence[int], options: Options
) -> tuple[Floats, list[str]]:
    rows_of = defaultdict(list)
    for row, pair in enumerate(table.pairs):
        rows_of[pair].append(row)
    require_at_most(len(rows_of), 50 * MAX_MATRICES, "different pairs")

    def column(pair: Pair, rows: list[int], at: int) -> Column:
        def place(row: int) -> str:
            return table.sheet.place(address(table.lines[rows[row]], at if which is None else which))

        answers = [cells[at][row] for row in rows]
        if which is None:
            return Column(pair, answers, place)
        return Column(pair, [cells[which][row] for row in rows], place, answers)

    columns = [column(pair, rows, at) for at in values for pair, rows in rows_of.items()]
    # People who write their own list put the winner first; a form's fixed order can hide positions.
    surveyed = len(values) > 1 or any(PERSON_HEADING.fullmatch(heading) for heading in table.headings)
    fixed_order = all(Pair(second, first, under) not in rows_of for first, second, under in rows_of)
    decoded, notes = decode(columns, options, may_be_positions=surveyed and fixed_order)
    order = [
        k * len(table.lines) + row for k in range(len(values)) for rows in rows_of.values() for row in rows
    ]
    ratios = np.empty(len(order))
    ratios[order] = np.concatenate(decoded)
    return ratios, notes


def _describes_people(table: PairTable, at: int, cells: Sequence[str], people: Sequence[str]) -> bool:
    """Each person has one team, which must not be taken for the criterion that they judge under."""
    heading, items = table.headings[at], {name for pair in table.pairs for name in pair[:2]}
    return (
        len(set(zip(people, cells, strict=True))) == len(set(people)) > 1
        and items.isdisjoint(cells)
        and (heading in ("group", "level") or not _UNDER.fullmatch(heading))
    )


def _with_criteria(table: PairTable, others: dict[int, list[str]]) -> list[Pair]:
    """Each pair with what it is judged under: a column's text, or else the title of its section."""
    columns = [at for at in others if _UNDER.fullmatch(table.headings[at])]
    if not columns and len(set(table.pairs)) < len(table.pairs):
        columns = [
            at
            for at, cells in others.items()
            if all(cells) and 1 < len(set(cells)) < len(cells) and is_text(cells[0])
        ]
    if columns:
        unders = [" ".join(parts) for parts in zip(*(others[at] for at in columns), strict=True)]
        unders = [under.strip() for under in unders]
        # Blanks are the goal if the list starts with one, and otherwise merged cells.
        unders = _filled_down(unders) if unders[0] else unders
    else:
        unders, title, previous = [], "", -1
        for line in table.lines:
            for row in table.sheet.rows[previous + 1 : line]:
                filled = [cell for cell in row if cell]
                title = filled[0] if len(filled) == 1 and is_text(filled[0]) else title
            unders.append(title)
            previous = line
    return [
        Pair(pair.first, pair.second, pair.under or under)
        for pair, under in zip(table.pairs, unders, strict=True)
    ]
