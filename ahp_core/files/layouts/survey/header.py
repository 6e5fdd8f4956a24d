"""A survey's header row, and what its columns ask: as recognised, or as the user says."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.errors import AHPError
from ahp_core.files.layouts.candidate import SAMPLE
from ahp_core.files.layouts.pair_names import find_pairs
from ahp_core.files.limits import require_at_most
from ahp_core.files.model import Options, Pair
from ahp_core.files.questions import ColumnsQuestion, Heading
from ahp_core.files.sources.sheet import Sheet, column_letter, runs
from ahp_core.files.values.cells import CODE, is_blank, is_numbering, is_text, number
from ahp_core.files.values.codings import MOST_BOXES
from ahp_core.files.values.vocabulary import MARKING, METADATA, PERSON
from ahp_core.files.values.wording import are_wordings
from ahp_core.names import checked_names, counted, name_key, tidy
from ahp_core.pairs import pair_list

_HEADER_WITHIN = 15


def _filled_rows(sheet: Sheet) -> list[int]:
    return list(islice((line for line, row in enumerate(sheet.rows) if any(row)), _HEADER_WITHIN))


def recognised(sheet: Sheet, least_pairs: int) -> tuple[int, dict[int, Pair]]:
    """The header row, and what each column of answers asks."""
    for line in _filled_rows(sheet):
        row = sheet.rows[line]
        texts = [cell if is_text(cell) and not MARKING.search(cell) else "" for cell in row]
        if sum(map(bool, texts)) >= least_pairs and len(pairs := find_pairs(texts)) >= least_pairs:
            if _are_given_in_full(pairs, row, [sheet.cell(line + 1, at) for at in range(len(row))]):
                continue
            # Headings that turn up again below are a matrix's labels, or answers.
            below = {cell for other in sheet.rows[line + 1 : line + SAMPLE] if other != row for cell in other}
            again = sum(row[at] in below for at in pairs)
            return line, pairs if again <= len(pairs) // 2 else {}
    return 0, {}


def _are_given_in_full(pairs: dict[int, Pair], row: Sequence[str], below: Sequence[str]) -> bool:
    """Whether this is a bare row of codes, such as "A v B", over the real header."""
    coded = all(
        CODE.fullmatch(one) and CODE.fullmatch(other) and not under for one, other, under in pairs.values()
    )
    if not coded or any(row[: min(pairs)]) or are_wordings([below[at] for at in pairs], share=0.5):
        return False
    full = find_pairs(below)
    return full.keys() >= pairs.keys() and not all(CODE.fullmatch(pair.first) for pair in full.values())


def widest_row(sheet: Sheet) -> int:
    """The first row of text that is as wide as the table. Qualtrics puts the questions in the second.

    For a table of nothing but answers, it is the row before the first.
    """
    lines = _filled_rows(sheet)
    widest = max((sum(map(bool, sheet.rows[line])) for line in lines), default=0)
    header = next((line for line in lines if sum(map(bool, sheet.rows[line])) > widest / 2), 0)
    row = list(filter(None, sheet.rows[header]))
    if not any(map(is_text, row)) and not (len(row) > 3 and is_numbering(row)):
        return header - 1
    return header + 1 if sheet.cell(header + 2, 0).startswith('{"ImportId"') else header


def _headings(sheet: Sheet, header: int) -> list[Heading]:
    lines = [line for line, row in enumerate(sheet.rows[: header + SAMPLE]) if line > header and any(row)]
    lines = [line for line in lines if not sheet.cell(line, 0).startswith("{")]
    headed, headings = header >= 0 and sum(map(bool, sheet.rows[header])) > 1, []
    for at in sheet.whole.columns if lines else ():
        text, cells = sheet.cell(header, at), [cell for cell in sheet.column(at, lines) if not is_blank(cell)]
        values = [number(cell) for cell in cells]
        # The first cell may describe the column.
        answered = len(cells) - (values[:1] == [None])
        numeric = sum(value is not None and abs(value) <= MOST_BOXES for value in values) > 0.8 * answered
        worded = None in values and len(set(cells)) <= min(MOST_BOXES, len(cells) / 2)
        about_person = METADATA.fullmatch(text) or PERSON.fullmatch(text)
        answers = bool((numeric or worded) and not (headed and about_person))
        headings.append(Heading(column_letter(at), text, tuple(dict.fromkeys(cells))[:4], answers))
    return headings


def ask_for_columns(sheet: Sheet, options: Options) -> None:
    """Ask what the columns compare, if the sheet could be a survey at all."""
    _, pairs, headings = as_told(sheet, options)
    headings = [replace(heading, pair=pairs.get(at)) for at, heading in enumerate(headings)]
    # Without headings, a table that is about square is more likely a damaged matrix.
    tall = any(is_text(heading.text) for heading in headings) or sum(map(any, sheet.rows)) > len(headings) + 2
    if pairs or (tall and any(heading.holds_answers for heading in headings)):
        raise ColumnsQuestion(headings)


def in_usual_order(items: Sequence[str]) -> list[Pair]:
    names = checked_names(items)
    require_at_most(len(names), MAX_ITEMS, "items")
    return [Pair(names[i], names[j]) for i, j in pair_list(len(names))]


def as_told(sheet: Sheet, options: Options) -> tuple[int, dict[int, Pair], list[Heading]]:
    """The header row and its pairs, with the user's word over what was recognised."""
    header, pairs = recognised(sheet, 3)
    header = header if pairs else widest_row(sheet)
    headings = _headings(sheet, header)
    if options.items:
        usual = in_usual_order(options.items)
        columns = [at for at, heading in enumerate(headings) if heading.holds_answers]
        # Questions about the person, such as their role, are told from the pairs by their words or by a gap.
        numeric = [at for at in columns if not all(map(is_text, headings[at].examples))]
        fitting = {tuple(some) for some in (columns, numeric, *runs(numeric)) if len(some) == len(usual)}
        if len(fitting) != 1:
            raise AHPError(
                f"{counted(len(options.items), 'item')} make {counted(len(usual), 'pair')}, but "
                f"{counted(len(columns), 'column')} seem to hold answers. Name each with --column."
            )
        pairs = dict(zip(*fitting, usual, strict=True))
    for column, pair in options.columns.items():
        pairs.pop(at := sheet.column_called(column, header) or 0, None)
        if pair.first or pair.second:
            if len({name_key(pair.first), name_key(pair.second), ""}) < 3:
                raise AHPError(f"Column {column} needs two different items.")
            pairs[at] = Pair(*map(tidy, pair))
    return header, dict(sorted(pairs.items())), headings
