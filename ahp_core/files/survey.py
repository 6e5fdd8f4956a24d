"""Surveys with one row a respondent and one or two columns a pair."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np

from ahp_core.comparisons import MAX_ITEMS, Comparisons
from ahp_core.errors import AHPError
from ahp_core.files.answers import Column, decode
from ahp_core.files.blocks import is_numbering
from ahp_core.files.cells import Sheet, address, column_letter, is_blank, is_text, number
from ahp_core.files.headings import find_pairs, linked
from ahp_core.files.limits import MAX_CELLS, require_at_most
from ahp_core.files.model import Found, Matrix, Options, Pair
from ahp_core.files.questions import ColumnsQuestion, Heading
from ahp_core.files.respondents import PERSON_HEADING, distinct, roster
from ahp_core.files.wording import read_wording
from ahp_core.group.panel import MAX_PEOPLE, Panel
from ahp_core.names import checked_names, counted, in_words, name_key, tidy
from ahp_core.pairs import Floats, pair_list

_HEADER_WITHIN = 15
_SAMPLE = 200
_SUMMARY = re.compile(
    r"(?:geo(?:metric)?[ .]?)?(?:mean|average|avg|median|total|sum|promedio|média|moyenne)s?:?"
)
_METADATA = re.compile(
    r"^_|^(?:start|end|status|progress|finished|age|no\.?|#)$|time|date|duration|\bid$|^location|^recipient|language"
    r"|channel|respon(?:dent|se ?id)"
)


def read_survey(sheet: Sheet, options: Options, least_pairs: int) -> Found | None:
    header, pairs = (
        _as_understood(sheet, options)[:2]
        if options.columns or options.items
        else _recognised(sheet, least_pairs)
    )
    if not pairs:
        return None
    headings = _header_cells(sheet, header)
    lines, summaries = _answer_lines(sheet, header, pairs)
    require_at_most(len(lines) * len(headings), MAX_CELLS, "cells")
    table = list(islice(zip_longest(*(sheet.rows[line] for line in lines), fillvalue=""), len(headings)))
    table += [("",) * len(lines)] * (len(headings) - len(table))
    strengths = _strength_columns(pairs, table)
    pairs = {column: pair for column, pair in pairs.items() if column not in strengths.values()}

    def column_at(at: int) -> Column:
        how_much = table[strengths[at]] if at in strengths else None
        return Column(pairs[at], table[at], lambda row: sheet.place(address(lines[row], at)), how_much)

    ratios, notes = decode([column_at(at) for at in pairs], options, may_be_positions=True)
    answering = ~np.isnan(ratios).all(axis=0)
    if not answering.any():
        raise AHPError("The survey has its questions, but no one has answered them.")
    require_at_most(int(answering.sum()), MAX_PEOPLE, "respondents")
    if skipped := int((~answering).sum()):
        notes.append(f"Skipped {counted(skipped, 'row')} without answers.")
    if summaries:
        notes.append(f"Skipped as summaries: {in_words(summaries)}.")
    log_ratios = {at: np.log(column[answering]) for at, column in zip(pairs, ratios, strict=True)}
    others = [
        at
        for at in range(len(headings))
        if at not in pairs and at not in strengths.values() and any(table[at])
    ]
    kept = np.flatnonzero(answering).tolist()
    people = _people(
        [headings[at] for at in others], [[table[at][row] for row in kept] for at in others], len(kept)
    )
    if people.attributes:
        details = in_words([name[:40] for name in people.attributes], 8)
        notes.append(f"Kept as details of each respondent, not as answers: {details}.")
    sets = linked(pairs)
    return Found("Survey", _matrices(sets, log_ratios, len(kept)), people, tuple(notes))


def _filled_rows(sheet: Sheet) -> list[int]:
    return list(islice((line for line, row in enumerate(sheet.rows) if any(row)), _HEADER_WITHIN))


def _recognised(sheet: Sheet, least_pairs: int) -> tuple[int, dict[int, Pair]]:
    for line in _filled_rows(sheet):
        row = sheet.rows[line]
        pairs = find_pairs([cell if is_text(cell) else "" for cell in row])
        if len(pairs) >= least_pairs:
            # Headings that turn up again below are a matrix's labels, or answers.
            below = {
                cell for other in sheet.rows[line + 1 : line + _SAMPLE] if other != row for cell in other
            }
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


def _header_cells(sheet: Sheet, header: int) -> list[str]:
    return sheet.rows[header] if header >= 0 else [""] * max(map(len, sheet.rows[:_SAMPLE]))


def _headings(sheet: Sheet, header: int) -> list[Heading]:
    rows = [
        row for row in sheet.rows[header + 1 : header + _SAMPLE] if any(row) and not row[0].startswith("{")
    ]
    headings = []
    for at, text in enumerate(_header_cells(sheet, header) if rows else ()):
        cells = [row[at] for row in rows if at < len(row) and not is_blank(row[at])]
        values = [number(cell) for cell in cells]
        numeric = sum(value is not None and abs(value) <= 17 for value in values) > 0.8 * len(cells)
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


def _answer_lines(sheet: Sheet, header: int, pairs: Mapping[int, Pair]) -> tuple[list[int], list[str]]:
    """The rows of respondents, and the names of rows that summarise them."""
    rows, first, headings = sheet.rows, min(pairs), _header_cells(sheet, header)
    lines = [
        line
        for line in range(header + 1, len(rows))
        if any(row := rows[line]) and row != headings and not row[0].startswith('{"ImportId"')
    ]
    if sheet.cell(header + 2, 0).startswith('{"ImportId"'):
        lines.remove(header + 1)
    summaries = []
    for line in lines[-8:]:
        filled = [cell for cell in rows[line] if cell]
        footnote = first == 0 and len(pairs) > 1 and filled == rows[line][:1] and is_text(filled[0])
        if _SUMMARY.fullmatch(filled[0].casefold()) or (
            footnote and not read_wording(filled[0], pairs[0]).side
        ):
            summaries.append(f"“{filled[0][:40]}” in row {line + 1}")
            lines.remove(line)
    return lines, summaries


def _strength_columns(pairs: Mapping[int, Pair], table: Sequence[Sequence[str]]) -> dict[int, int]:
    """For forms that ask "which?" and then "how much?": the second column of each first."""
    samples = [{cell for cell in column[:_SAMPLE] if not is_blank(cell)} for column in table]
    found: dict[int, int] = {}
    for at, pair in pairs.items():
        if at in found.values():
            continue
        twins = [
            other
            for other in pairs
            if other > at and pairs[other][:2] == pair[:2] and other not in found.values()
        ]
        worded = [read_wording(cell, pair) for cell in samples[at] if is_text(cell)]
        if (
            worded
            and len(worded) == len(samples[at])
            and all(one.is_equal or not one.strength for one in worded)
        ):
            candidates = [at + 1] if at + 1 not in pairs else twins[:1]
        else:
            free = at + 1 not in pairs or (twins == [at + 1] and len(pairs) >= 6)
            candidates = [at + 1] if free and samples[at] <= {"0", "1", "2", "3"} else []
        for other in candidates:
            if other < len(table) and all(_is_strength(cell, pair) for cell in samples[other]):
                found[at] = other
    first_parts = len(pairs) - sum(other in pairs for other in found.values())
    answered = any(samples[other] for other in found.values())
    return found if answered and len(found) > first_parts / 2 else {}


def _is_strength(cell: str, pair: Pair) -> bool:
    value = number(cell)
    return 0 <= value <= 9 if value is not None else not read_wording(cell, pair).side


def _people(headings: Sequence[str], columns: Sequence[Sequence[str]], count: int) -> Panel:
    naming = [
        at
        for at, heading in enumerate(headings)
        if (PERSON_HEADING.fullmatch(heading.casefold()) or (at == 0 and not heading))
        and len(set(columns[at])) > count / 2
        and any(map(is_text, columns[at]))
    ][:1]
    titles = distinct(headings, "Column")
    attributes = {titles[at]: tuple(columns[at]) for at in range(len(headings)) if at not in naming}
    return roster(columns[naming[0]] if naming else [""] * count, attributes=attributes)


def _matrices(
    sets: Sequence[Mapping[int, Pair]], answers: Mapping[int, Floats], people: int
) -> tuple[Matrix, ...]:
    matrices, cells = [], 0
    for pairs in sets:
        items = items_of(list(pairs.values()))
        position = {name_key(item): index for index, item in enumerate(items)}
        cells += people * len(pair_list(len(items)))
        require_at_most(cells, MAX_CELLS, "pairs for all respondents together")
        log_ratios = np.full((people, len(pair_list(len(items)))), np.nan)
        for at, pair in pairs.items():
            i, j = position[name_key(pair.first)], position[name_key(pair.second)]
            log_ratios[:, pair_list(len(items)).index((min(i, j), max(i, j)))] = answers[at] * (
                1 if i < j else -1
            )
        under = next(iter(pairs.values())).under
        # Wording that stands in every heading of a lone set is the question, not a name for it.
        matrices.append(
            Matrix("", Comparisons(items, log_ratios), (under,) if under and len(sets) > 1 else ())
        )
    return tuple(matrices)


def items_of(pairs: Sequence[Pair]) -> tuple[str, ...]:
    """In order of first mention, as first spelled."""
    spellings: dict[str, str] = {}
    for name in (name for pair in pairs for name in pair[:2]):
        spellings.setdefault(name_key(name), name)
    require_at_most(len(spellings), MAX_ITEMS, "items in one set of comparisons")
    return checked_names(spellings.values())
