"""Judgments listed one by one, gathered into matrices."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.errors import refuse_if_any
from ahp_core.files.cells import Sheet, address
from ahp_core.files.headings import is_complete, linked
from ahp_core.files.limits import MAX_CELLS, MAX_MATRICES, require_at_most
from ahp_core.files.mirrors import settle
from ahp_core.files.model import Found, Matrix, Options, Pair
from ahp_core.files.questions import MirrorQuestion
from ahp_core.files.respondents import roster
from ahp_core.files.spellings import items_of, respelt
from ahp_core.names import name_key
from ahp_core.pairs import Floats


@dataclass(frozen=True)
class Entries:
    """Judgments one by one: the row of the table, the sheet's column, the person and the ratio of each."""

    rows: Sequence[int]
    columns: Sequence[int]
    people: Sequence[str]
    ratios: Floats


def gathered(
    sheet: Sheet, lines: Sequence[int], pairs: Sequence[Pair], entries: Entries, options: Options
) -> Found:
    people = {name: index for index, name in enumerate(dict.fromkeys(entries.people))}
    panel = roster(list(people)) if len(people) > 1 else None
    pairs = respelt(pairs, options)
    entries_of = defaultdict(list)
    for entry, row in enumerate(entries.rows):
        entries_of[pairs[row]].append(entry)
    sets = _sets(list(entries_of))
    require_at_most(len(sets), MAX_MATRICES, "matrices")
    person = np.array([people[name] for name in entries.people])

    def cell_of(entry: int) -> str:
        return address(lines[entries.rows[entry]], entries.columns[entry])

    matrices, undecided, cells = [], [], 0
    for one in sets:
        items = items_of(one)
        cells += len(people) * len(items) ** 2
        require_at_most(cells, 2 * MAX_CELLS, "pairs for all respondents together")
        position = {name_key(item): index for index, item in enumerate(items)}
        source = np.full((len(people), len(items), len(items)), -1, dtype=np.int32)
        ratios = np.append(entries.ratios, np.nan)
        for pair in one:
            given = np.array(entries_of[pair])
            given = given[~np.isnan(ratios[given])]
            slot = source[:, position[name_key(pair.first)], position[name_key(pair.second)]]
            given = np.concatenate([slot[slot >= 0], given])
            slot[person[given]] = given
            clashing = given[~np.isclose(ratios[given], ratios[slot[person[given]]])][:20]
            refuse_if_any(
                [
                    f"“{pair.first}” over “{pair.second}” has two different answers, at "
                    f"{sheet.place(cell_of(entry))} and {cell_of(slot[person[entry]])}. "
                    "If they are different people's or criteria's, add a column headed Person or Criterion."
                    for entry in clashing
                ]
            )
        log_ratios, open_pairs = settle(
            ratios[source], items, lambda *at, source=source: cell_of(source[at]), sheet.place, options
        )
        undecided += open_pairs
        judged = Comparisons(items, log_ratios if panel else log_ratios[0])
        matrices.append(
            Matrix(
                "",
                judged,
                (one[0].under,) if one[0].under else (),
                sheet.place(cell_of(entries_of[one[0]][0])),
            )
        )
    if undecided:
        raise MirrorQuestion(undecided)
    return Found("", tuple(matrices), panel, tuple(note for one in sets for note in _stray_names(one)))


def _sets(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """Pairs under one criterion are one set, unless they fall into groups that are each complete."""
    by_criterion = defaultdict(list)
    for pair in pairs:
        by_criterion[name_key(pair.under)].append(pair)
    sets = []
    for one in by_criterion.values():
        # Spelt alike, so that no pair seems to be asked again.
        alike = defaultdict(list)
        for pair in one:
            alike[Pair(*sorted(map(name_key, pair[:2])))].append(pair)
        groups = [list(group.values()) for group in linked(dict(enumerate(alike)))]
        if len(groups) > 1 and max(map(len, groups)) > 1 and all(map(is_complete, groups)):
            sets += [[pair for key in group for pair in alike[key]] for group in groups]
        else:
            sets.append(one)
    return sets


def _stray_names(pairs: Sequence[Pair]) -> list[str]:
    """Another word for an item, used in one row, makes a new item that no spelling reveals."""
    uses = Counter(name_key(name) for pair in pairs for name in pair[:2])
    if len(pairs) < len(uses):
        return []
    strays = [name for pair in pairs for name in pair[:2] if uses[name_key(name)] == 1]
    return [
        f"“{name}” is in only one pair. Check that it is not another name for an item." for name in strays
    ]
