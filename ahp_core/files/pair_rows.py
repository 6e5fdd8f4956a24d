"""Tables with one row a pair: lists of judgments, and questionnaires with a box ticked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice

import numpy as np

from ahp_core.errors import AHPError
from ahp_core.files.answers import Column, decode
from ahp_core.files.cells import Sheet, address, is_blank, is_text, number
from ahp_core.files.entries import Entries, gathered
from ahp_core.files.headings import find_pairs, share_in_triangles
from ahp_core.files.limits import MAX_CELLS, MAX_MATRICES, require_at_most
from ahp_core.files.model import Found, Options, Pair
from ahp_core.files.respondents import PERSON_HEADING
from ahp_core.files.ticks import box_columns, ticked_ratios
from ahp_core.files.wording import read_wording
from ahp_core.names import in_words, tidy
from ahp_core.pairs import Floats

_SAMPLE = 500
_WIDEST = 60
_FIRST = re.compile(r"(?:\w+[ _]?)?(?:(?<![^\W\d_])[ai]|1)|(?:first|left|row|from)(?:[ _]\w+)?")
_SECOND = re.compile(r"(?:\w+[ _]?)?(?:(?<![^\W\d_])[bj]|2)|(?:second|right|col|column|to)(?:[ _]\w+)?")
_VALUE = re.compile(
    r"value|ratio|judge?ments?|score|rating|answer|scale.*|intensity.*|strength|importance"
    r"|preference|valor|valeur|wert"
)
_UNDER = re.compile(r"criteri\w+|under|parent|node|wrt|with respect to|context|matrix|group|level")
_ROW_NUMBER = re.compile(r"no\.?|#|nr\.?|id|index|question|q|pair|")


@dataclass(frozen=True)
class _Table:
    """`lines` are the rows that hold a pair. `headings` are casefolded, and empty without a header."""

    sheet: Sheet
    lines: list[int]
    pairs: list[Pair]
    item_columns: tuple[int, int]
    headings: list[str]

    def column(self, at: int) -> list[str]:
        rows = self.sheet.rows
        return [rows[line][at] if at < len(rows[line]) else "" for line in self.lines]


def read_pair_rows(sheet: Sheet, options: Options) -> Found | None:
    table = _two_columns(sheet) or _one_column(sheet)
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
        ratios, notes = _decoded(table, which, values, options)
        if len(values) > 1:
            names = [
                sheet.cell(table.lines[0] - 1, at) if table.headings[at] else f"Respondent {k}"
                for k, at in enumerate(values, 1)
            ]
            people = [name for name in names for _ in rows]
            notes.append(f"Each of these columns was read as one person's answers: {in_words(names)}.")
        entries = Entries([*rows] * len(values), [at for at in values for _ in rows], people, ratios)
        layout, used = "List of pairs", [*values, *([] if which is None else [which])]
    if np.isnan(entries.ratios).all():
        raise AHPError(f"{sheet.place('the table').capitalize()} lists pairs, but none is answered.")
    pairs = _with_criteria(table, {at: cells for at, cells in others.items() if at not in used})
    found = gathered(sheet, table.lines, pairs, entries, options)
    return replace(found, layout=layout, notes=(*notes, *found.notes))


def _sample(sheet: Sheet) -> list[list[str]]:
    return list(islice((row for row in sheet.rows if any(row)), _SAMPLE))


def _two_columns(sheet: Sheet) -> _Table | None:
    """Two columns of names in which the same items keep meeting, or whose headings say so."""
    sample = _sample(sheet)
    texts = defaultdict[int, dict[int, str]](dict)
    for line, row in enumerate(sample):
        for at, cell in enumerate(row[:_WIDEST]):
            if is_text(cell) and not cell.startswith("{"):
                texts[at][line] = cell.casefold()
    best, best_score = None, (0.0, 0.5, 0)
    for left, right in combinations(sorted(texts), 2):
        met = [(name, texts[right][line]) for line, name in texts[left].items() if line in texts[right]]
        unlike = [pair for pair in met if pair[0] != pair[1]]
        boxed = right - left > 5 and _are_boxed(sample, texts[left].keys() & texts[right].keys(), left, right)
        if len(unlike) < 2 - boxed or len(unlike) < 0.6 * len(met):
            continue
        below = sample[min(texts[left].keys() & texts[right].keys()) :]
        if len(met) < 0.7 * sum(len(row) > right and bool(row[left] and row[right]) for row in below):
            continue
        shared = {pair[0] for pair in unlike} & {pair[1] for pair in unlike}
        headed = (_are_headings(*met[0]) or _are_headings(*met[0][::-1])) and shared.isdisjoint(met[0])
        overlap = sum(not shared.isdisjoint(pair) for pair in unlike) / len(unlike)
        score = (round(share_in_triangles(unlike), 1) + (headed or boxed), overlap, len(unlike))
        if score > best_score:
            best, best_score = (left, right), score
    if best is None:
        return None
    left, right = best
    rows = {line: row for line, row in enumerate(sheet.rows) if len(row) > right and row[left] and row[right]}
    top = rows[min(rows)]
    recurs = any(
        {top[left], top[right]} & {row[left], row[right]}
        for row in sample
        if len(row) > right and row[: right + 1] != top[: right + 1]
    )
    values = [number(cell) for cell in top[left:] if not is_blank(cell) and not is_text(cell)]
    headed = not recurs and len(values) != 1 and not (right - left > 5 and _are_boxed([top], [0], *best))
    lines = [
        line
        for line, row in rows.items()
        if row[left].casefold() != row[right].casefold()
        and not (headed and (row[left], row[right]) == (top[left], top[right]))
    ]
    names = {name: tidy(name) for name in {rows[line][at] for line in lines for at in best}}
    if headed and _are_headings(top[right].casefold(), top[left].casefold()):
        left, right = right, left
    pairs = [Pair(names[rows[line][left]], names[rows[line][right]]) for line in lines]
    return _Table(sheet, lines, pairs, best, _headings(top if headed else [], sample)) if lines else None


def _are_boxed(sample: Sequence[Sequence[str]], lines: Iterable[int], left: int, right: int) -> bool:
    """Whether an odd number of boxes, with one mark a row, lies between two columns."""
    marks = [[cell for cell in sample[line][left + 1 : right] if cell] for line in lines]
    return (right - left) % 2 == 0 and all(
        len(row) == 1 and len(row[0]) == 1 and is_text(row[0]) for row in marks
    )


def _are_headings(first: str, second: str) -> bool:
    return bool(_FIRST.fullmatch(first) and _SECOND.fullmatch(second))


def _one_column(sheet: Sheet) -> _Table | None:
    """One column that names both items, as "Cost vs Speed" does."""
    sample = _sample(sheet)
    for at in range(6):
        texts = list(dict.fromkeys(row[at] for row in sample if at < len(row) and is_text(row[at])))
        if len(find_pairs(texts)) < max(3, len(texts) / 2):
            continue
        texts = list(dict.fromkeys(row[at] for row in sheet.rows if at < len(row)))
        known = {texts[index]: pair for index, pair in find_pairs(texts).items()}
        are_labels = any(sum(cell in known for cell in row) > 2 for row in sample)
        lines = [line for line, row in enumerate(sheet.rows) if at < len(row) and row[at] in known]
        if lines and not are_labels:
            top = (
                sheet.rows[lines[0] - 1] if lines[0] and sum(map(bool, sheet.rows[lines[0] - 1])) > 1 else []
            )
            pairs = [known[sheet.rows[line][at]] for line in lines]
            return _Table(sheet, lines, pairs, (at, at), _headings(top, sample))
    return None


def _headings(header: Sequence[str], sample: Sequence[Sequence[str]]) -> list[str]:
    return [cell.casefold() for cell in header] + [""] * (max(map(len, sample)) - len(header))


def _filled_down(cells: Sequence[str]) -> list[str]:
    """A merged cell has its text in the first row only."""
    last = ""
    return [last := cell or last for cell in cells]


def _answer_columns(table: _Table, others: dict[int, list[str]]) -> tuple[int | None, list[int]]:
    """The column that says which item wins, if there is one, and the columns of values."""
    first, second = table.item_columns
    which, values = None, []
    for at, cells in others.items():
        filled = [
            (cell, pair)
            for cell, pair in zip(cells[:_SAMPLE], table.pairs, strict=False)
            if not is_blank(cell)
        ]
        worded = [read_wording(cell, pair) for cell, pair in filled if is_text(cell)]
        named = _VALUE.fullmatch(table.headings[at])
        if worded and sum(one.is_equal or (one.wins and not one.strength) for one in worded) > 0.6 * len(
            filled
        ):
            which = at
        elif named or (
            at > first and len(worded) - sum(bool(one.strength) for one in worded) < len(filled) / 2
        ):
            values += [] if table.headings[at] and _ROW_NUMBER.fullmatch(table.headings[at]) else [at]
    if sum(first < at < second for at in values) > 1:
        return None, []
    if len(values) == 2 and _are_reciprocal(*(others[at] for at in values)):
        values.pop()
    named_values = [at for at in values if _VALUE.fullmatch(table.headings[at])]
    return which, (named_values or values)[: 1 if named_values or which is not None else None]


def _are_reciprocal(one: Sequence[str], other: Sequence[str]) -> bool:
    return all(abs((number(a) or 0) * (number(b) or 0) - 1) < 0.05 for a, b in zip(one, other, strict=True))


def _decoded(
    table: _Table, which: int | None, values: Sequence[int], options: Options
) -> tuple[Floats, list[str]]:
    rows_of = defaultdict(list)
    for row, pair in enumerate(table.pairs):
        rows_of[pair].append(row)
    require_at_most(len(rows_of), 50 * MAX_MATRICES, "different pairs")
    cells = {at: table.column(at) for at in [*values, *([] if which is None else [which])]}

    def column(pair: Pair, rows: list[int], at: int) -> Column:
        def place(row: int) -> str:
            return table.sheet.place(address(table.lines[rows[row]], at))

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


def _with_criteria(table: _Table, others: dict[int, list[str]]) -> list[Pair]:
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
