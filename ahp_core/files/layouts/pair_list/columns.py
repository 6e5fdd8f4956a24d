"""What each of a list's other columns holds: the person, the answer, or the criterion."""

import re
from collections.abc import Iterable, Sequence
from itertools import starmap

from ahp_core.files.layouts.pair_list.table import MOST, SAMPLE, Columns, PairTable, are_headings
from ahp_core.files.layouts.pair_names import linked, share_in_triangles
from ahp_core.files.layouts.summaries import summarises
from ahp_core.files.values import vocabulary as words
from ahp_core.files.values.cells import (
    CODE,
    are_reciprocal,
    as_one_ratio,
    is_blank,
    is_text,
    mostly_chosen,
    numbers,
    spread,
)
from ahp_core.files.values.scores import is_grade
from ahp_core.files.values.wording import are_wordings, has_term, read_wording

_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}")
_SIGN = re.compile(r"[-+<>=]*|[A-Za-z]")


def person_at(table: PairTable, others: Columns) -> int | None:
    """An ID that differs in every row numbers the rows."""
    recurring = (at for at in others if table.heading(at) != "id" or len(set(others[at])) < len(table.lines))
    return next((at for at in recurring if words.PERSON.fullmatch(table.heading(at))), None)


def are_records(table: PairTable, others: Columns) -> bool:
    """Whether each row is a named thing, such as a project, whose teams or grades only look like pairs."""
    pairs, first = table.pairs[:SAMPLE], table.item_columns[0]
    if first and all(is_grade(name) for pair in pairs for name in pair[:2]):
        return True
    texts = {at: set(cells[:SAMPLE]) for at, cells in others.items() if all(map(is_text, cells[:SAMPLE]))}
    distinct = [at for at in texts if len(texts[at]) == len(pairs)]
    repeated = len({frozenset(pair[:2]) for pair in pairs}) < len(pairs) / 2 and len(distinct) == len(texts)
    return any(
        repeated
        or not (CODE.fullmatch(cell) or words.NO_ANSWERS.fullmatch(heading) or pairs[0].first in cell)
        for at, cell, heading in ((at, others[at][0], table.heading(at)) for at in distinct)
        if at < first and (len(pairs) > 3 or words.ALTERNATIVE.fullmatch(heading))
    )


def answer_columns(table: PairTable, others: Columns) -> tuple[int | None, Columns, list[int]]:
    """The column that says which item wins, if any; the values, a column a person; and where they are."""
    (first, second), which, values, spoken = table.item_columns, None, [], []
    if sided := _left_equal_right(table, others):
        return None, {first + 1: sided}, list(range(first + 1, second))
    for at, cells in others.items():
        filled = [both for both in zip(cells[:SAMPLE], table.pairs, strict=False) if not is_blank(both[0])]
        worded = [read_wording(cell, pair) for cell, pair in filled if is_text(cell)]
        # Days on which answers were given, as against answers such as 1/3 that became dates.
        if worded and all(_DATE.match(cell) for cell, _ in filled):
            continue
        heading = table.heading(at)
        numeric = at > first and sum(not one.strength for one in worded) < len(filled) / 2
        if sum(one.is_equal or (one.wins and not one.strength) for one in worded) > MOST * len(filled):
            which = at
        elif words.VALUE.fullmatch(heading) or (numeric and not words.NO_ANSWERS.fullmatch(heading)):
            values.append(at)
        elif at > first and are_wordings({one.phrase for one in worded}):
            spoken.append(at)
    if not values and spoken:
        # "Less important" says by itself which item wins.
        values, which = spoken[:1], None if any(map(words.REVERSING.search, others[spoken[0]])) else which
    signs = others.get(first + 1, []) if second == first + 2 else []
    if not values and all(map(_SIGN.fullmatch, signs)) and set(signs) - {"", "-"}:
        # Here a dash is an answer, to be asked about like the others.
        return None, {first + 1: [sign.replace("-", "−") for sign in signs]}, [first + 1]
    if which is None:
        which = next((at for at in others if _may_say_which(table, others, at, values)), None)
        values = [at for at in values if at != which]
    if joined := _as_one(table, others, values):
        return None, {values[0]: joined}, values
    if sum(first < at < second for at in values) > 1:
        return which, {}, values
    if len(values) == 2 and all(map(are_reciprocal, *(numbers(others[at]) for at in values))):
        values = values[:1]
    # Means, weights and logs stand beside the answers, which are chosen from the scale. Alone, they count.
    own = [at for at in values if not words.SUMMARY.fullmatch(table.heading(at))]
    if len(own) > 2 and summarises(others[own[-1]], zip(*map(others.__getitem__, own[:-1]), strict=True)):
        own.pop()
    named = [at for at in own if words.VALUE.fullmatch(table.heading(at))]
    values = named[:1] or [at for at in own if mostly_chosen(numbers(others[at][:SAMPLE]))] or own or values
    values = values if which is None else values[:1]
    return which, {at: others[at] for at in values}, values


def _as_one(table: PairTable, others: Columns, values: Sequence[int]) -> list[str]:
    """One answer a row from a fuzzy number's three columns, or from two that score the items as 3 to 1."""
    if len(values) not in (2, 3):
        return []
    headings, rows = list(map(table.heading, values)), list(zip(*(others[at] for at in values), strict=True))
    if len(values) == 3:
        triples = [f"({'; '.join(parts)})" if any(parts) else "" for parts in rows]
        headed = not any(headings) or words.TRIPLE.fullmatch(" ".join(headings))
        return triples if headed and all(map(spread, filter(None, triples))) else []
    between = table.item_columns[0] < values[0] and values[1] < table.item_columns[1]
    sided = between or (are_headings(*headings) and all(map(words.VALUE.match, headings)))
    return _as_ratios(rows) if sided else []


def _as_ratios(rows: Iterable[Sequence[str]]) -> list[str]:
    ratios = list(starmap(as_one_ratio, rows))
    return [] if None in ratios else [one or "" for one in ratios]


def _left_equal_right(table: PairTable, others: Columns) -> list[str]:
    """Of three columns between the items, each row fills one: a strength on the winner's side, or "equal"."""
    between = range(table.item_columns[0] + 1, table.item_columns[1])
    if len(between) != 3 or not all(at in others or table.heading(at) for at in between):
        return []
    columns = (table.sheet.column(at, table.lines) for at in between)
    rows = [["" if is_blank(cell) else cell for cell in row] for row in zip(*columns, strict=True)]
    if any(equal and (left or right or len(equal) > 1 or equal in "23456789") for left, equal, right in rows):
        return []
    # With one column in use, the others may as well be for remarks.
    if sum(at in others for at in between) < 2 and not has_term(table.heading(between[1])):
        return []
    return _as_ratios(("1" if equal else left, right) for left, equal, right in rows)


def _may_say_which(table: PairTable, others: Columns, at: int, values: Sequence[int]) -> bool:
    """Beside strengths that are never below 1, two or three recurring marks may name the winner."""
    strengths = numbers([cell for other in values if other != at for cell in others[other][:SAMPLE]])
    marks, pairs = [cell for cell in others[at][:SAMPLE] if cell], table.pairs[:SAMPLE]
    if min(filter(None, strengths), default=0) < 1 or len(set(marks)) > 3:
        return False
    # A sentence that names the items only explains the number.
    relations = are_wordings(marks) and not any(name in mark for name in pairs[0][:2] for mark in marks)
    if "<" in marks or (relations and any(map(words.REVERSING.search, marks))):
        return True
    recurring = len(marks) > max(len(pairs) / 2, len(set(marks))) and len(set(marks)) > 1
    worded = at not in values and not any(map(str.isdigit, "".join(marks)))
    # A column of criteria recurs too, but with the same pairs under each, or with pairs that never meet.
    under = [[pair for pair, cell in zip(pairs, others[at], strict=False) if cell == one] for one in {*marks}]
    divides = under[1:] == under[:-1] or len(linked(dict(enumerate(set(pairs))))) > 1
    one_set = not (divides or words.UNDER.fullmatch(table.heading(at)))
    return bool(words.WHICH.search(table.heading(at))) or (recurring and worded and one_set)


def criteria_columns(table: PairTable, others: Columns, people: Sequence[str]) -> list[int]:
    """Those so headed and, while pairs are still asked again, any others that tell the repeats apart."""
    items, chosen = {name for pair in set(table.pairs) for name in pair[:2]}, list[int]()
    for at in sorted(others, key=lambda at: not words.UNDER.fullmatch(table.heading(at))):
        cells, heading = others[at], table.heading(at)
        asked = list(zip(people, table.pairs, *(others[one] for one in chosen), strict=True))
        # Each person has one team, which must not be taken for the criterion that they judge under.
        team = len(set(zip(people, cells, strict=True))) == len(set(people)) > 1 and items.isdisjoint(cells)
        headed = words.UNDER.fullmatch(heading) and not (team and words.TEAM_OR_UNDER.fullmatch(heading))
        leading = at < table.item_columns[0] and len(set(cells)) < len(cells)
        labels = (leading or any(map(is_text, set(cells)))) and not _scatters(table, cells)
        if headed or (labels and len(set(zip(asked, cells, strict=True))) > len(set(asked))):
            chosen.append(at)
    return sorted(chosen)


def _scatters(table: PairTable, cells: Sequence[str]) -> bool:
    """Each answer's time or sentence tells repeats apart too, but leaves no whole sets of comparisons."""
    pairs = table.pairs[:SAMPLE]
    if not (_DATE.match(cells[0]) or all(name in cells[0] for name in pairs[0][:2])):
        return False
    apart = [(cell + one, cell + other) for cell, (one, other, _) in zip(cells, pairs, strict=False)]
    return share_in_triangles(apart) < share_in_triangles(pairs) / 2
