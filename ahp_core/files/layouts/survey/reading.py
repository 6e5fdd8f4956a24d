"""Surveys with one row a respondent and one or two columns a pair."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count, islice, starmap, zip_longest

import numpy as np

from ahp_core.errors import AHPError
from ahp_core.files.layouts.candidate import SAMPLE, Candidate, Evidence, weighed
from ahp_core.files.layouts.pair_names import find_pairs, linked
from ahp_core.files.layouts.pair_sets import Asked, gathered
from ahp_core.files.layouts.spellings import respelt
from ahp_core.files.layouts.survey.header import as_told, ask_for_columns, recognised
from ahp_core.files.layouts.survey.rows import in_doubt, respondent_lines
from ahp_core.files.layouts.survey.split_headings import with_joined_headings
from ahp_core.files.limits import MAX_CELLS, require_at_most
from ahp_core.files.model import Found, Matrix, Options, Pair
from ahp_core.files.questions import doubtful_rows, errors_note
from ahp_core.files.respondents import distinct, roster
from ahp_core.files.sources.sheet import Area, Sheet, address
from ahp_core.files.values.cells import is_blank, is_error, is_text, numbers
from ahp_core.files.values.vocabulary import JOINING, PERSON
from ahp_core.files.values.wording import read_wording
from ahp_core.group.panel import Panel
from ahp_core.names import counted, in_words


def survey_on(sheet: Sheet, least_pairs: int = 3) -> Candidate | None:
    header, pairs = recognised(sheet, least_pairs)
    if not pairs:
        return None
    # It reaches as far as its headings do. The last pair's "how much" may have none.
    right = max(pairs)
    while not sheet.is_gap(right + 1, range(header, header + (3 if right == max(pairs) else 1))):
        right += 1
    before = (at for at in count(min(pairs) - 2, -1) if sheet.is_gap(at, range(header, header + SAMPLE)))
    return survey_of(sheet, Area(header, max(next(before) + 1, 0), sheet.whole.bottom, right), pairs)


def small_survey_on(sheet: Sheet) -> Candidate | None:
    """One of fewer than three pairs, or one that names each pair's items in two cells."""
    if joined := with_joined_headings(sheet):
        return survey_on(joined)
    found = survey_on(sheet, least_pairs=1)
    return found if found and found.evidence == Evidence.WEAK else None


def survey_at(sheet: Sheet, area: Area, options: Options) -> Candidate:
    """The user's word that this is a survey. Its columns are asked about unless their headings tell."""
    part = sheet.only(area)
    header, pairs, headings = as_told(part, options)
    if not pairs and (found := small_survey_on(part)):
        return found
    # A lone A_B has no other headings to show that it is a pair.
    if not pairs and sum(one.holds_answers for one in headings) == 1:
        pairs = find_pairs([JOINING.sub(" vs ", one.text) if one.holds_answers else "" for one in headings])
    if not pairs or options.ask_columns:
        ask_for_columns(part, options)
        raise AHPError(f"No column of {sheet.place(area)} holds answers under a heading.")
    return survey_of(part, area._replace(top=header), pairs)


def survey_of(sheet: Sheet, area: Area, pairs: Mapping[int, Pair]) -> Candidate:
    """The header is the top row of `area`. Without one, that is the row above the answers."""
    span, read = slice(min(pairs), max(pairs) + 1), partial(_read, sheet, area, pairs)
    answered = (row for row in sheet.rows[area.top + 1 : area.bottom + 1] if any(row[span]))
    # The very first may describe the columns.
    sample = list(islice(answered, SAMPLE // len(pairs) + 5))[::-1]
    answers = [(pair, row[at]) for row in sample for at, pair in pairs.items() if at < len(row)]
    found = Candidate("survey", sheet, area._replace(top=max(area.top, 0)), Evidence.FIRM, read)
    return weighed(found, pairs.values(), len(pairs) > 2, answers)


def _read(sheet: Sheet, area: Area, pairs: Mapping[int, Pair], options: Options) -> Found:
    if not area._replace(top=0).holds(sheet.whole):
        sheet = sheet.only(area._replace(top=0))
    headings = [sheet.cell(area.top, at) for at in range(area.right + 1)]
    lines, notes = respondent_lines(sheet, area.top, pairs)
    if not options.rules_on(sheet) and (last := in_doubt(sheet, lines, pairs)):
        raise doubtful_rows(sheet, area._replace(top=max(area.top, 0)), last, options)
    require_at_most(len(lines) * len(headings), MAX_CELLS, "cells")
    table = list(islice(zip_longest(*(sheet.rows[line] for line in lines), fillvalue=""), len(headings)))
    table += [("",) * len(lines)] * (len(headings) - len(table))
    strengths = _strength_columns(pairs, table)
    replaced = [at + 1 for at in strengths if strengths[at] == at + 2 and not any(table[at + 1])]
    columns = [at for at in pairs if at not in (*strengths.values(), *replaced)]
    places = (sheet.place(address(area.top, at)) for at in count())
    notes += errors_note([both for both in zip(places, headings, strict=False) if is_error(both[1])], options)

    def asked(at: int, pair: Pair) -> Asked:
        how_much = table[strengths[at]] if at in strengths else None
        return Asked(pair, table[at], how_much, lambda person: address(lines[person], at))

    sets = linked(dict(zip(columns, respelt([pairs[at] for at in columns], options), strict=True)))
    judged, said = gathered([list(starmap(asked, one.items())) for one in sets], sheet, options, True)
    kept = np.flatnonzero(np.any([one.answered.any(axis=-1) for one in judged], axis=0))
    if skipped := len(lines) - len(kept):
        judged = [one.member(kept) for one in judged]
        said.append(f"Skipped {counted(skipped, 'row')} without answers.")
    others = (at for at, cells in enumerate(table) if at not in (*pairs, *strengths.values()) and any(cells))
    details = {at: [table[at][row] for row in kept.tolist()] for at in others}
    told = options.name_column and sheet.column_called(options.name_column, area.top)
    people = _people(headings, details, len(kept), told)
    if listed := in_words([name[:40] for name in people.attributes], 8):
        notes.append(f"Kept as details of each respondent, not as answers: {listed}.")
    # Wording that stands in every heading of a lone set is the question, not a name for it.
    titles = [(under,) if under and len(sets) > 1 else () for (*_, under), *_ in map(dict.values, sets)]
    return Found("Survey", tuple(map(Matrix, [""] * len(sets), judged, titles)), people, (*said, *notes))


def _strength_columns(pairs: Mapping[int, Pair], table: Sequence[Sequence[str]]) -> dict[int, int]:
    """For forms that ask "which?" and "how much?": the second column of each first."""
    samples = [{cell for cell in column[:SAMPLE] if not is_blank(cell)} for column in table]
    found: dict[int, int] = {}
    for at, pair in pairs.items():
        free = (one for one in pairs if one != at and one not in found and one not in found.values())
        # An export that sorts its columns by name may put every "how much?" first.
        twins = sorted((one for one in free if pairs[one][:2] == pair[:2]), key=lambda one: one < at)
        unheaded = at + 1 not in pairs and any(samples[at + 1 : at + 2]) and not (twins and twins[0] < at)
        other = at + 1 if unheaded or not (twins or at + 1 in pairs) else next(iter(twins), 0)
        # A form keeps the empty column of a question that was replaced.
        other += other in pairs and pairs[other] == pairs.get(other + 1) and not samples[other]
        worded = [read_wording(cell, pair) for cell in samples[at] if is_text(cell)]
        named = sum(one.is_equal or not one.strength for one in worded) == len(samples[at]) > 0
        coded = samples[at] <= set("0123") and other == at + 1 and (other not in pairs or len(pairs) >= 6)
        asks_which = (named or coded) and at not in found.values() and 0 < other < len(table)
        if asks_which and not any(read_wording(cell, pair).side for cell in filter(is_text, samples[other])):
            found |= {at: other} if all(0 <= value <= 9 for value in numbers([*samples[other]])) else {}
    first_parts = len(pairs) - sum(other in pairs for other in found.values())
    answered = any(samples[other] for other in found.values())
    return found if answered and len(found) > first_parts / 2 else {}


def _people(headings: Sequence[str], details: Mapping[int, list[str]], people: int, told: object) -> Panel:
    """`told` is the column that names them, "" for none, or None to go by the headings."""
    first = [at for at in list(details)[:1] if at < 2 and not headings[at]]
    headed = (at for at in details if at in first or PERSON.fullmatch(headings[at]))
    varied = (at for at in headed if len(set(details[at])) > people / 2)
    texts = [at for at in varied if any(map(is_text, details[at][:SAMPLE]))]
    naming = texts[:1] if told is None else [at for at in details if at == told]
    if told not in (None, "") and not naming:
        raise AHPError("The column chosen for the names is empty, or holds answers.")
    titles = dict(zip(details, distinct([headings[at] for at in details], "Column"), strict=True))
    attributes = {titles[at]: tuple(cells) for at, cells in details.items() if at not in naming}
    return roster(details[naming[0]] if naming else [""] * people, attributes=attributes)
