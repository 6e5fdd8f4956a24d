"""Matrices that are different people's answers, as one panel."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from ahp_core.errors import AHPError
from ahp_core.files.assembly.batches import gathered_rows
from ahp_core.files.assembly.ledger import Ledger
from ahp_core.files.assembly.placing import homes_of, item_set
from ahp_core.files.assembly.tidying import is_worked_out
from ahp_core.files.model import Found, Matrix
from ahp_core.files.respondents import in_order, roster
from ahp_core.files.values.cells import on_scale
from ahp_core.files.values.vocabulary import NUMBERED_PERSON, POOLED, SUMMARY
from ahp_core.names import name_key
from ahp_core.pairs import Flags, Floats

# In logs: a mean that is shown with two decimals, and one that was rounded to the scale.
_SHOWN, ROUNDED_MEAN = 0.04, 0.7
_NO_ONES = "the other matrices are titled as people's, and it is not"
_MEAN = "it is the mean of the people's matrices"


def by_person_titles(found: Found, ledger: Ledger) -> Found | None:
    """With each matrix's source set to its person, if all but their means are titled as "Expert 2" is.

    Such a title may head several matrices, across or down, if everyone then has the same comparisons.
    """
    matrices = found.matrices
    titles = list(map(_person_in, matrices))
    if found.people or len({name_key(title) for title in titles if title}) < 2:
        return None
    means = _means_among(matrices)
    untitled = [matrices[k] for k, title in enumerate(titles) if not title and k not in means]
    if all(is_worked_out(matrix.judged) for matrix in untitled) and len(untitled) < 2:
        found = replace(found, matrices=tuple(map(_from, matrices, titles)))
        return _without(
            found, untitled, ledger, "it holds the ratios of some weights, and is no one's answers"
        )
    counts = Counter(filter(None, titles)).values()
    if len(untitled) < min(counts) == max(counts):
        found = replace(found, matrices=tuple(map(_from, matrices, titles)))
        return _without(found, [*untitled, *(matrices[k] for k in means if not titles[k])], ledger, _NO_ONES)
    headings = {k: title for k, title in enumerate(titles) if title or k in means}
    for order in (range(len(matrices)), ledger.down_the_columns([matrix.place for matrix in matrices])):
        heading, under = None, defaultdict[str | None, list[Matrix]](list)
        for k in order:
            heading = headings.get(k, heading)
            under[heading].append(_from(matrices[k], heading or ""))
        asked = [Counter(map(item_set, some)) for some in under.values()]
        if None not in under and all(one == asked[0] for one in asked):
            return _without(replace(found, matrices=tuple(chain(*under.values()))), under[""], ledger)
    return None


def _person_in(matrix: Matrix) -> str:
    """The only one that a title names, as "Costs, by expert 2" does."""
    named = ([one[0].rstrip(":.") for one in NUMBERED_PERSON.finditer(title)] for title in matrix.titles)
    return next((some[0] for some in named if len(some) == 1), "")


def _from(matrix: Matrix, source: str) -> Matrix:
    return replace(matrix, source=source)


def are_by_sheet(matrices: Sequence[Matrix]) -> bool:
    """Whether the sheets are people. If each repeats a comparison of its own, they are criteria instead."""
    sources = {matrix.source for matrix in matrices}
    asked = Counter(zip(_asked(matrices), (matrix.source for matrix in matrices), strict=True))
    own = len(asked) == len({topic for topic, _ in asked}) and min(asked.values()) > 1
    return len(sources) > 1 and not own


def as_people(found: Found, ledger: Ledger) -> Found:
    """Each sheet or file is a person. On one sheet, each repeat of the comparisons is the next person."""
    matrices, pooled = found.matrices, _means_among(found.matrices)
    # A sheet of means is no person, and the people may all be on one other sheet.
    answering = {matrix.source for k, matrix in enumerate(matrices) if k not in pooled}
    if answering and (means_only := [matrix for matrix in matrices if matrix.source not in answering]):
        return as_people(_without(found, means_only, ledger), ledger)
    if not are_by_sheet(matrices):
        # A sheet may pool only some of the comparisons.
        if not _turns(_asked(matrices)) and pooled:
            return as_people(_without(found, [matrices[k] for k in pooled], ledger), ledger)
        matrices = _by_turn(matrices)
    names = list(dict.fromkeys(matrix.source for matrix in matrices))
    seen, given = Counter[object](), defaultdict[object, list[tuple[list[int], Matrix]]](list)
    for matrix, topic in zip(matrices, _topics(matrices), strict=True):
        asked = item_set(matrix), topic
        seen[matrix.source, asked] += 1
        titles = tuple(title for title in matrix.titles if title != matrix.source)
        given[asked, seen[matrix.source, asked]].append(
            ([names.index(matrix.source)], replace(matrix, name="", titles=titles))
        )
    merged = [gathered_rows(some, len(names)) for some in given.values()]
    answers = np.hstack([matrix.judged.log_ratios for matrix in merged])
    called = [
        [name, *(title for one in matrices if one.source == name for title in one.titles)] for name in names
    ]
    if means := {names[k] for k in _means(answers, called)}:
        found = replace(found, matrices=tuple(matrices))
        return as_people(_without(found, [one for one in matrices if one.source in means], ledger), ledger)
    return replace(found, matrices=tuple(merged), people=roster(names))


def _without(found: Found, skipped: Sequence[Matrix], ledger: Ledger, why: str = _MEAN) -> Found:
    for matrix in skipped:
        ledger.amend(matrix.place, why=why)
    places = {matrix.place for matrix in skipped}
    return replace(found, matrices=tuple(one for one in found.matrices if one.place not in places))


def _asked(matrices: Sequence[Matrix]) -> list[object]:
    return list(zip(map(item_set, matrices), homes_of(matrices), strict=True))


def _turns(topics: Sequence[object]) -> list[int]:
    """Whose each matrix is, if all come equally often, or if one run of them is repeated throughout."""
    counts = set(Counter(topics).values())
    if (people := math.gcd(*counts)) < 2:
        return []
    if len(counts) == 1:
        return [topics[:k].count(topic) for k, topic in enumerate(topics)]
    each = len(topics) // people
    return [k // each for k in range(len(topics))] if topics[each:] == topics[:-each] else []


def _by_turn(matrices: Sequence[Matrix]) -> tuple[Matrix, ...]:
    """A person is named by a title of their first matrix."""
    asked = _asked(matrices)
    # Titles that come round again may tell apart one person's matrices of the same items.
    turns = _turns(list(zip(asked, (matrix.titles for matrix in matrices), strict=True)))
    in_rounds = turns and turns == sorted(turns) and len(set(asked)) > 1
    if not (turns := turns if in_rounds else _turns(asked)):
        raise AHPError("These matrices compare different items, so they are not one for each person.")
    return tuple(
        _from(matrix, matrices[turns.index(turn)].name) for matrix, turn in zip(matrices, turns, strict=True)
    )


def _means_among(matrices: Sequence[Matrix]) -> set[int]:
    """The positions of those that pool the others on the same question."""
    groups = defaultdict[object, list[int]](list)
    for k, topic in enumerate(_asked(matrices)):
        groups[topic].append(k)
    means = set()
    for some in groups.values():
        rows = [in_order(matrices[k].judged, matrices[some[0]].judged.items).log_ratios for k in some]
        means |= {some[k] for k in _means(np.array(rows), [matrices[k].titles for k in some])}
    return means


def _means(answers: Floats, titles: Sequence[Sequence[str]]) -> list[int]:
    """The rows that were worked out from the others: with values that no one would choose, or so titled."""
    chosen = np.array([on_scale(np.exp(row[~np.isnan(row)]).tolist()) for row in answers])
    called = np.array([any(map(POOLED.search, some)) for some in titles])
    # A title that all have, such as "Group decision", says nothing of one.
    called &= called.sum() < len(called) / 2

    def pools(k: int, among: Flags) -> bool:
        others = answers[among & (np.arange(len(answers)) != k)]
        given = ~np.isnan(answers[k]) & ~np.isnan(others).any(axis=0)
        own, others = answers[k, given], others[:, given]
        if len(others) < 2 or not given.any() or not (called[k] or np.ptp(others, axis=0).any()):
            return False
        means = others.mean(axis=0), np.log(np.exp(others).mean(axis=0)), np.median(others, axis=0)
        return any(np.allclose(own, mean, atol=ROUNDED_MEAN if called[k] else _SHOWN) for mean in means)

    # One mean must not count towards another.
    peers = (~called, chosen & ~called)
    suspects = np.flatnonzero(called | ~chosen).tolist()
    named = [k for k, some in enumerate(titles) if len(titles) > 2 and some and SUMMARY.fullmatch(some[0])]
    return [k for k in suspects if k in named or any(pools(k, among) for among in peers)]


def _topics(matrices: Sequence[Matrix]) -> list[object]:
    """What tells apart a person's matrices of the same items, since another may skip or reorder them.

    It is the criterion that a matrix is under, or else a title of its own that someone else uses too.
    """
    sets = [item_set(matrix) for matrix in matrices]
    each = Counter((matrix.source, items) for matrix, items in zip(matrices, sets, strict=True))
    repeated = {items for (_, items), count in each.items() if count > 1}
    users = defaultdict[str, list[str]](list)
    for matrix in matrices:
        for title in set(map(name_key, matrix.titles)):
            users[title].append(matrix.source)
    shared = {title for title, sources in users.items() if len(set(sources)) == len(sources) > 1}
    return [
        (home or next(filter(shared.__contains__, map(name_key, matrix.titles)), None))
        if items in repeated
        else None
        for matrix, items, home in zip(matrices, sets, homes_of(matrices), strict=True)
    ]
