"""A survey's header row, and what its columns ask: as recognised, or as the user says."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.errors import AHPError
from ahp_core.files.cells import Sheet, column_letter, is_blank, is_text, number
from ahp_core.files.headings import find_pairs
from ahp_core.files.limits import require_at_most
from ahp_core.files.margins import is_numbering
from ahp_core.files.model import Options, Pair
from ahp_core.files.questions import ColumnsQuestion, Heading
from ahp_core.files.respondents import PERSON_HEADING
from ahp_core.names import checked_names, counted, name_key, tidy
from ahp_core.pairs import pair_list

_HEADER_WITHIN = 15
SAMPLE = 200
_METADATA = re.compile(
    r"^_|^(?:start|end|status|progress|finished|age|no\.?|#)$|time|date|duration|\bid$|^location|^recipient|language"
    r"|channel|respon(?:dent|se ?id)"
)
# In quiz mode, Google and Microsoft Forms repeat each heading for its marks.
_MARKING = re.compile(r"\[(?:Score|Feedback)\]$|^(?:Points|Feedback) - ")


def pair_columns(sheet: Sheet, options: Options, least_pairs: int) -> tuple[int, dict[int, Pair]]:
    """The header row, and what each column of answers asks."""
    if options.columns or options.items:
        return _as_understood(sheet, options)[:2]
    return _recognised(sheet, least_pairs)


def _filled_rows(sheet: Sheet) -> list[int]:
    return list(islice((line for line, row in enumerate(sheet.rows) if any(row)), _HEADER_WITHIN))


def _recognised(sheet: Sheet, least_pairs: int) -> tuple[int, dict[int, Pair]]:
    for line in _filled_rows(sheet):
        row = sheet.rows[line]
        pairs = find_pairs([cell if is_text(cell) and not _MARKING.search(cell) else "" for cell in row])
        if len(pairs) >= least_pairs:
            # Headings that turn up again below are a matrix's labels, or answers.
            below = {cell for other in sheet.rows[line + 1 : line + SAMPLE] if other != row for cell in other}
            return line, pairs if below.isdisjoint(row[at] for at in pairs) else {}
    return 0, {}


def _widest_row(sheet: Sheet) -> int:
    """The first row of text that is as wide as the table. Qualtrics puts the questions in the second.

    It is −1 for a table of nothing but answers.
    """
    lines = _filled_rows(sheet)
    widest = max((sum(map(bool, sheet.rows[line])) for line in lines), default=0)
    header = next((line for line in lines if sum(map(bool, sheet.rows[line])) > widest / 2), 0)
    row = sheet.rows[header]
    if not any(map(is_text, row)) and not (len(row) > 3 and is_numbering(row)):
        return -1
    return header + 1 if sheet.cell(header + 2, 0).startswith('{"ImportId"') else header


def header_cells(sheet: Sheet, header: int) -> list[str]:
    return sheet.rows[header] if header >= 0 else [""] * max(map(len, sheet.rows[:SAMPLE]))


def _headings(sheet: Sheet, header: int) -> list[Heading]:
    rows = [
        row for row in sheet.rows[header + 1 : header + SAMPLE] if any(row) and not row[0].startswith("{")
    ]
    headings = []
    for at, text in enumerate(header_cells(sheet, header) if rows else ()):
        cells = [row[at] for row in rows if at < len(row) and not is_blank(row[at])]
        values = [number(cell) for cell in cells]
        # The first cell may describe the column.
        answered = len(cells) - (values[:1] == [None])
        numeric = sum(value is not None and abs(value) <= 17 for value in values) > 0.8 * answered
        worded = None in values and len(set(cells)) <= min(17, len(cells) / 2)
        about_person = _METADATA.search(text.casefold()) or PERSON_HEADING.fullmatch(text.casefold())
        answers = bool((text or header < 0) and (numeric or worded) and not about_person)
        headings.append(Heading(column_letter(at), text, tuple(dict.fromkeys(cells))[:4], answers))
    return headings


def ask_for_columns(sheet: Sheet, options: Options) -> None:
    """Ask what the columns compare, if the sheet could be a survey at all."""
    header, pairs, headings = _as_understood(sheet, options)
    headings = [replace(heading, pair=pairs.get(at)) for at, heading in enumerate(headings)]
    # Without headings, a table that is about square is more likely a damaged matrix.
    tall = header >= 0 or sum(map(any, sheet.rows)) > len(headings) + 2
    if pairs or (tall and any(heading.holds_answers for heading in headings)):
        raise ColumnsQuestion(headings)


def in_usual_order(items: Sequence[str]) -> list[Pair]:
    names = checked_names(items)
    require_at_most(len(names), MAX_ITEMS, "items")
    return [Pair(names[i], names[j]) for i, j in pair_list(len(names))]


def _as_understood(sheet: Sheet, options: Options) -> tuple[int, dict[int, Pair], list[Heading]]:
    """The header row and its pairs, with the user's word over what was recognised."""
    header, pairs = _recognised(sheet, 3)
    header = header if pairs else _widest_row(sheet)
    headings = _headings(sheet, header)
    if options.items:
        usual = in_usual_order(options.items)
        columns = [at for at, heading in enumerate(headings) if heading.holds_answers]
        if len(columns) != len(usual):
            raise AHPError(
                f"{counted(len(options.items), 'item')} make {counted(len(usual), 'pair')}, but "
                f"{counted(len(columns), 'column')} seem to hold answers. Name each with --column."
            )
        pairs = dict(zip(columns, usual, strict=True))
    known = {name_key(heading.text): at for at, heading in enumerate(headings)}
    known |= {name_key(sheet.cell(header - 1, at)): at for at in range(len(headings))}
    letters = {heading.letter: at for at, heading in enumerate(headings)}
    for column, pair in options.columns.items():
        at = letters.get(column, known.get(name_key(column)))
        if at is None:
            raise AHPError(f"There is no column “{column}”.")
        pairs.pop(at, None)
        if pair.first or pair.second:
            if not (tidy(pair.first) and tidy(pair.second)) or name_key(pair.first) == name_key(pair.second):
                raise AHPError(f"Column {column} needs two different items.")
            pairs[at] = Pair(*map(tidy, pair))
    return header, dict(sorted(pairs.items())), headings
