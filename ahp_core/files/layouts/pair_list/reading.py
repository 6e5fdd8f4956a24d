"""Lists of judgments, and questionnaires with a box ticked: the evidence for one, and its answers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise

from ahp_core.comparisons import Comparisons
from ahp_core.errors import AHPError, require_choice
from ahp_core.files.layouts.candidate import Candidate, Evidence, weighed
from ahp_core.files.layouts.pair_list.columns import answer_columns, are_records, criteria_columns, person_at
from ahp_core.files.layouts.pair_list.table import SAMPLE, Columns, PairTable, are_headings, find_table
from ahp_core.files.layouts.pair_list.ticks import (
    box_columns,
    has_scale,
    marks_in,
    ticked_ratios,
    ticked_twice,
)
from ahp_core.files.layouts.pair_names import is_complete, linked, share_in_triangles
from ahp_core.files.layouts.pair_sets import Asked, gathered
from ahp_core.files.layouts.spellings import items_of, respelt
from ahp_core.files.limits import MAX_CELLS, require_at_most
from ahp_core.files.model import Found, Matrix, Options, Pair
from ahp_core.files.questions import repeated_pair, unanswered_note, which_column
from ahp_core.files.respondents import roster, turns
from ahp_core.files.sources.sheet import Sheet, address, column_letter
from ahp_core.files.values.cells import is_blank, is_error, is_text, number
from ahp_core.files.values.vocabulary import ALTERNATIVE, REASON
from ahp_core.files.values.wording import are_wordings
from ahp_core.names import in_words, name_key

_MOST_COLUMNS = 8
# Beside a pair, its criterion and its winner may name items too.
_MOST_NAMING = 2


def list_on(sheet: Sheet, pointed: bool = False) -> Candidate | None:
    if not (table := find_table(sheet, pointed)):
        return None
    require_at_most(len(table.lines) * len(table.area.columns), MAX_CELLS, "cells")
    columns = (at for at in table.area.columns if at not in table.item_columns)
    others = {at: cells for at in columns if any(cells := sheet.column(at, table.lines))}
    pairs, person = table.pairs[:SAMPLE], person_at(table, others)
    # Two of a survey's columns, whose answers fill its other columns too.
    names = {name for pair in pairs for name in pair[:2]}
    if not pointed and are_wordings(names) and any(names & set(cells[:SAMPLE]) for cells in others.values()):
        return None
    if boxes := box_columns(sheet, table.lines, *table.item_columns):
        values = {boxes[0]: ["1" for line in table.lines if marks_in(sheet.rows[line], boxes)]}
    else:
        _, values, _ = answer_columns(table, {at: cells for at, cells in others.items() if at != person})
        if not pointed and (not values or (person is not None and len(values) > 3)):
            return None
    headed = are_headings(*map(table.heading, table.item_columns))
    boxed = bool(boxes and has_scale(sheet, table.lines, boxes))
    meeting = headed or len(set(table.item_columns)) == 1 or share_in_triangles(pairs) > 0.5
    sound = boxed or (meeting and not are_records(table, others))
    # Among a survey's many columns of words, two are bound to look like pairs.
    other = len(others) > _MOST_COLUMNS or any(ALTERNATIVE.fullmatch(table.heading(at)) for at in others)
    winners = sum(pairs[0].first in cells[:SAMPLE] for cells in others.values()) > _MOST_NAMING
    if ((other and not sound) or winners) and not (pointed or headed or boxes):
        return None
    answers = (both for cells in values.values() for both in zip(table.pairs, cells, strict=False))
    found = Candidate("pairs", sheet, table.area, Evidence.FIRM, partial(_read, table, others, boxes))
    return weighed(found, pairs, sound, answers)


def _read(table: PairTable, columns: Columns, boxes: range | None, options: Options) -> Found:
    sheet, lines, others, told = table.sheet, table.lines, dict(columns), options.name_column
    person = person_at(table, others) if told is None else sheet.column_called(told, table.area.top)
    people, notes = _filled_down(others.pop(-1 if person is None else person, [""] * len(lines))), list[str]()
    if broken := next((pair for pair in dict.fromkeys(table.pairs) if any(map(is_error, pair))), None):
        row, name = sheet.place(f"row {lines[table.pairs.index(broken)] + 1}"), min(filter(is_error, broken))
        raise AHPError(f"A name in {row} is “{name}”. Mend it, or leave that row out.")
    if boxes:
        notes = unanswered_note(
            in_words(ticked_twice(sheet, lines, table.pairs, boxes)), "Keep one tick in a row.", options
        )
        ticked = ticked_ratios(sheet, lines, table.pairs[0], boxes, options).tolist()
        which, values, used = None, {boxes[0]: list(map(repr, ticked))}, list(boxes)
        options = replace(options, coding="ratio")
    else:
        which, values, used = answer_columns(table, others)
    if unsure := not values:
        values = {at: cells for at, cells in others.items() if at > table.item_columns[0]}
        which, used = None, list(values)
    if not values:
        raise AHPError(f"No column of {sheet.place(table.area)} is left to hold the answers.")
    if (unsure or person is not None) and len(values) > 1:
        raise which_column(sheet, table.area, list(values), options)
    rest = {at: cells for at, cells in others.items() if at not in used and at != which}
    reasoned = [at for at in rest if len(values) == 1 and REASON.fullmatch(table.heading(at))]
    why = [[*rest.pop(at), ""] for at in reasoned]
    under = [rest.pop(at) for at in criteria_columns(table, rest, people)]
    pairs = respelt(_with_criteria(table, under), options)
    if options.people and person is None and len(values) == 1:
        people = [f"Respondent {turn}" for turn in turns(pairs)]
    names = list(dict.fromkeys(people))
    if len(values) > 1:
        names = [sheet.cell(table.header, at)[:60] or f"Respondent {k}" for k, at in enumerate(values, 1)]
        notes.append(f"Each of these columns was read as one person's answers: {in_words(names)}.")
    if unused := in_words([sheet.cell(table.header, at)[:60] or column_letter(at) for at in rest]):
        notes.append(f"These columns of {sheet.place(table.area)} were not used: {unused}.")
    # Row −1 stands for no answer.
    shown = {at: [*cells, ""] for at, cells in (values if which is None else {which: others[which]}).items()}
    strengths = [] if which is None else [*values[min(values)], ""]
    answers = shown | {at: strengths for at in values if strengths}
    rows_of = _rows_by_person(table, pairs, people, answers, len(shown) == 1, options)
    if options.repeats and (idle := set(range(len(lines))).difference(*rows_of.values())):
        listed = sheet.place(in_words([f"row {lines[row] + 1}" for row in sorted(idle)]))
        notes.append(f"Only a person's {options.repeats} answer on a pair counts, so skipped: {listed}.")

    def asked(pair: Pair) -> Asked:
        places = [(row, at) for at in shown for row in rows_of[pair]]
        cells = [shown[at][row] for row, at in places]
        how_much = [strengths[row] for row, _ in places] if strengths else None
        return Asked(pair, cells, how_much, lambda who: address(lines[places[who][0]], places[who][1]))

    def matrix(one: Sequence[Pair], judged: Comparisons) -> Matrix:
        rows = (((who, *pair[:2]), row) for pair in one if why for who, row in enumerate(rows_of[pair]))
        reasons = {key: text for key, row in rows if (text := " ".join(cells[row] for cells in why).strip())}
        place, titles = sheet.place(asked(one[0]).address(0)), (one[0].under,) if one[0].under else ()
        return Matrix("", judged if len(names) > 1 else judged.member(0), titles, place, reasons=reasons)

    # People who write their own list put the winner first; a form's fixed order can hide positions.
    fixed_order = all(Pair(second, first, under) not in rows_of for first, second, under in rows_of)
    sets, surveyed = _sets(list(rows_of)), len(names) > 1 or person is not None
    judged, said = gathered([list(map(asked, one)) for one in sets], sheet, options, surveyed and fixed_order)
    layout, panel = "Questionnaire with ticks" if boxes else "List of pairs", roster(names)
    notes = [*(note for one in sets for note in _stray_names(one)), *said, *notes]
    return Found(layout, tuple(map(matrix, sets, judged)), panel if len(names) > 1 else None, tuple(notes))


def _rows_by_person(
    table: PairTable,
    pairs: Sequence[Pair],
    people: Sequence[str],
    answers: Columns,
    one_a_row: bool,
    options: Options,
) -> dict[Pair, list[int]]:
    """For each pair, the row that holds each person's answer, or −1."""
    index, spelt = {name: k for k, name in enumerate(dict.fromkeys(people))}, dict[object, Pair]()
    alike = {pair: spelt.setdefault(tuple(map(name_key, pair)), pair) for pair in dict.fromkeys(pairs)}
    require_at_most(len(index) * len(spelt), 2 * MAX_CELLS, "pairs for all respondents together")
    rows_of = {pair: [-1] * len(index) for pair in spelt.values()}

    def said(row: int) -> list[object]:
        given = (cells[row] for cells in answers.values() if not is_blank(cells[row]))
        return [round(number(cell) or 0, 5) or name_key(cell) for cell in given]

    require_choice(options.repeats or "last", ("first", "last"), "row that counts")
    for row in range(len(pairs))[:: -1 if options.repeats == "first" else 1]:
        pair = pairs[row]
        rows, who = rows_of[alike[pair]], index[people[row]]
        if options.repeats and one_a_row and said(row):
            turned = spelt.get(tuple(map(name_key, (pair.second, pair.first, pair.under))), alike[pair])
            rows_of[turned][who] = rows[who] = -1
        if rows[who] < 0 or not said(rows[who]):
            rows[who] = row
        elif said(row) not in ([], said(rows[who])):
            cells = in_words([address(table.lines[k], min(answers)) for k in (rows[who], row)])
            raise repeated_pair(pair, table.sheet.place(cells), one_a_row, len(index) == len(answers) == 1)
    return rows_of


def _filled_down(cells: Sequence[str]) -> list[str]:
    """A merged cell has its text in the first row only."""
    last = ""
    return [last := cell or last for cell in cells]


def _with_criteria(table: PairTable, columns: Sequence[list[str]]) -> list[Pair]:
    """Each pair with what it is judged under: the text of these columns, or else the title of its section."""
    # Blanks are merged cells if no text repeats the one above, and otherwise the goal.
    merged = [cells[0] and not any(one == other != "" for one, other in pairwise(cells)) for cells in columns]
    columns = [_filled_down(cells) if down else cells for cells, down in zip(columns, merged, strict=True)]
    unders = [" ".join(parts).strip() for parts in zip(*columns, strict=True)]
    if not columns:
        alone = ("".join(row) if len(row) - row.count("") == 1 else "" for row in table.sheet.rows)
        titles = _filled_down([cell if is_text(cell) else "" for cell in alone])
        unders = [titles[line - 1] if line else "" for line in table.lines]
    placed = cache(lambda pair, under: pair._replace(under=pair.under or under))
    return list(map(placed, table.pairs, unders))


def _sets(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """Pairs under one criterion are one set, unless they fall into groups that are each complete."""
    by_criterion, sets = defaultdict(list), []
    for pair in pairs:
        by_criterion[name_key(pair.under)].append(pair)
    for one in by_criterion.values():
        groups = [list(group.values()) for group in linked(dict(enumerate(one)))]
        sets += groups if max(map(len, groups)) > 1 and all(map(is_complete, groups)) else [one]
    return sets


def _stray_names(pairs: Sequence[Pair]) -> list[str]:
    """Another word for an item, used in one row, makes a new item that no spelling reveals."""
    uses, names = Counter(name_key(name) for pair in pairs for name in pair[:2]), items_of(pairs)
    strays = (name for name in names if uses[name_key(name)] == 1 and len(pairs) >= len(names))
    return [f"“{one}” is in only one pair. Check that it is not another name for an item." for one in strays]
