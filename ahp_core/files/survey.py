"""Surveys with one row a respondent and one or two columns a pair."""

from collections.abc import Mapping, Sequence
from itertools import islice, repeat, zip_longest

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.errors import AHPError
from ahp_core.files.answers import Column, decode
from ahp_core.files.cells import Sheet, address, is_blank, is_text, number
from ahp_core.files.descriptions import described_in
from ahp_core.files.headings import linked
from ahp_core.files.limits import MAX_CELLS, require_at_most
from ahp_core.files.mirrors import settle
from ahp_core.files.model import Found, Matrix, Options, Pair
from ahp_core.files.questions import Contradiction, MirrorQuestion
from ahp_core.files.respondents import PERSON_HEADING, distinct, roster
from ahp_core.files.spellings import items_of, respelt
from ahp_core.files.summaries import names_summary, summarises
from ahp_core.files.survey_header import SAMPLE, header_cells, pair_columns
from ahp_core.files.wording import read_wording
from ahp_core.group.panel import MAX_PEOPLE, Panel
from ahp_core.names import counted, in_words, name_key
from ahp_core.pairs import Floats, pair_list

_SUMMARIES_WITHIN = 8


def read_survey(sheet: Sheet, options: Options, least_pairs: int) -> Found | None:
    header, pairs = pair_columns(sheet, options, least_pairs)
    if not pairs:
        return None
    headings = header_cells(sheet, header)
    lines, summaries = _answer_lines(sheet, header, pairs)
    described = described_in(sheet, lines, pairs)
    descriptions, lines = lines[:described], lines[described:]
    real = _without_trials(sheet, lines)
    trials, lines = len(lines) - len(real), real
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
    if trials:
        notes.append(f"Skipped {counted(trials, 'row')} that Qualtrics marks as a preview or a test.")
    if descriptions:
        rows = in_words([f"row {line + 1}" for line in descriptions])
        notes.append(f"Skipped as descriptions of the columns, not answers: {sheet.place(rows)}.")
    if summaries:
        notes.append(f"Skipped as summaries: {in_words(summaries)}.")
    answers = {at: column[answering] for at, column in zip(pairs, ratios, strict=True)}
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
    matrices = _matrices(pairs, answers, [lines[row] for row in kept], sheet, options)
    return Found("Survey", matrices, people, tuple(notes))


def _answer_lines(sheet: Sheet, header: int, pairs: Mapping[int, Pair]) -> tuple[list[int], list[str]]:
    """The rows of respondents, and the names of rows that summarise them."""
    rows, first, headings = sheet.rows, min(pairs), header_cells(sheet, header)
    lines = [
        line
        for line in range(header + 1, len(rows))
        if any(row := rows[line]) and row != headings and not row[0].startswith('{"ImportId"')
    ]
    if sheet.cell(header + 2, 0).startswith('{"ImportId"'):
        lines.remove(header + 1)
    people, summaries = lines[:-_SUMMARIES_WITHIN], list[str]()
    for line in lines[-_SUMMARIES_WITHIN:]:
        label, *others = filter(None, rows[line])
        footnote = first == 0 and len(pairs) > 1 and not others and is_text(rows[line][0])
        above = (map(sheet.cell, people, repeat(at)) for at in pairs)
        if (
            names_summary(label)
            or (summaries and label.casefold() in ("min", "max", "n"))
            or (footnote and not read_wording(label, pairs[0]).side)
            or summarises([sheet.cell(line, at) for at in pairs], above)
        ):
            summaries.append(f"“{label[:40]}” in row {line + 1}" if is_text(label) else f"row {line + 1}")
        else:
            people.append(line)
    return people, summaries


def _without_trials(sheet: Sheet, lines: list[int]) -> list[int]:
    """Qualtrics exports the author's own trial runs too. If there is nothing else, they are meant."""
    if "DistributionChannel" not in sheet.rows[0]:
        return lines
    at = sheet.rows[0].index("DistributionChannel")
    return [line for line in lines if sheet.cell(line, at) not in ("preview", "test")] or lines


def _strength_columns(pairs: Mapping[int, Pair], table: Sequence[Sequence[str]]) -> dict[int, int]:
    """For forms that ask "which?" and then "how much?": the second column of each first."""
    samples = [{cell for cell in column[:SAMPLE] if not is_blank(cell)} for column in table]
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


def _judged(
    pairs: Mapping[int, Pair],
    answers: Mapping[int, Floats],
    lines: Sequence[int],
    sheet: Sheet,
    options: Options,
) -> tuple[Comparisons, list[Contradiction]]:
    """One set of columns. Where it asks a pair in both directions, each person's two answers must agree."""
    items = items_of(list(pairs.values()))
    position = {name_key(item): index for index, item in enumerate(items)}
    source = {
        (position[name_key(pair.first)], position[name_key(pair.second)]): at for at, pair in pairs.items()
    }
    log_ratios, undecided = np.full((len(lines), len(pair_list(len(items)))), np.nan), []
    for index, (i, j) in enumerate(pair_list(len(items))):
        if (i, j) in source and (j, i) in source:
            columns = source[i, j], source[j, i]
            ratios = np.ones((len(lines), 2, 2))
            ratios[:, 0, 1], ratios[:, 1, 0] = (answers[at] for at in columns)

            def cell_name(person: int, row: int, _: int, columns: tuple[int, int] = columns) -> str:
                return address(lines[person], columns[row])

            settled, open_pairs = settle(ratios, (items[i], items[j]), cell_name, sheet.place, options)
            log_ratios[:, index] = settled[:, 0]
            undecided += open_pairs
        elif (i, j) in source:
            log_ratios[:, index] = np.log(answers[source[i, j]])
        elif (j, i) in source:
            log_ratios[:, index] = -np.log(answers[source[j, i]])
    return Comparisons(items, log_ratios), undecided


def _matrices(
    pairs: Mapping[int, Pair],
    answers: Mapping[int, Floats],
    lines: Sequence[int],
    sheet: Sheet,
    options: Options,
) -> tuple[Matrix, ...]:
    sets = linked(dict(zip(pairs, respelt(list(pairs.values()), options), strict=True)))
    sizes = sum(len(pair_list(len(items_of(list(one.values()))))) for one in sets)
    require_at_most(len(lines) * sizes, MAX_CELLS, "pairs for all respondents together")
    matrices, undecided = [], []
    for one in sets:
        judged, open_pairs = _judged(one, answers, lines, sheet, options)
        undecided += open_pairs
        under = next(iter(one.values())).under
        # Wording that stands in every heading of a lone set is the question, not a name for it.
        matrices.append(Matrix("", judged, (under,) if under and len(sets) > 1 else ()))
    if undecided:
        raise MirrorQuestion(undecided)
    return tuple(matrices)
