"""Matrices before they are placed: without their working copies, and with names."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from ahp_core.comparisons import Comparisons, numbered_items
from ahp_core.files.assembly.ledger import Ledger
from ahp_core.files.assembly.placing import homes_of, item_set
from ahp_core.files.model import TOP, Found, Matrix, Spot
from ahp_core.files.respondents import in_order
from ahp_core.files.values.cells import on_scale
from ahp_core.names import MAX_NAME_LENGTH, in_words, name_key
from ahp_core.pairs import Floats, differences
from ahp_core.priorities.least_squares import fit_scores

UNNAMED_GOAL = "Priorities"
# In logs: a copy may show 1/7 as 0.14.
_SHOWN = 0.025
# In logs: how far the usual ways of finding weights may differ on a ratio.
_BY_METHOD = 0.25


def named(found: Found) -> Found:
    """Each matrix takes the first of its titles that no other has."""
    uses = Counter(title for matrix in found.matrices for title in set(matrix.titles))
    matrices = []
    for number, matrix in enumerate(found.matrices, 1):
        fallback = f"Matrix {number}" if len(found.matrices) > 1 else UNNAMED_GOAL
        name = next((title for title in matrix.titles if uses[title] == 1), fallback)
        matrices.append(replace(matrix, name=matrix.name or name[:MAX_NAME_LENGTH]))
    return replace(found, matrices=tuple(matrices))


def without_copies(found: Found, ledger: Ledger, across_sheets: bool, told: Collection[str]) -> Found:
    """Worksheets repeat a matrix on the way to its weights. Two criteria may also be judged alike.

    `told` are the criteria under which the user put matrices.
    """
    if found.people or len(matrices := found.matrices) < 2:
        return found
    homes, sets = homes_of(matrices), list(map(item_set, matrices))
    bare = [matrix.judged.items == numbered_items(matrix.judged.n) for matrix in matrices]
    worked = [is_worked_out(matrix.judged) for matrix in matrices]
    # On another sheet, only a matrix with a known place in the hierarchy can be told from a coincidence.
    parents = {sets[home.matrix] for home in homes if home}

    def repeats(k: int, earlier: int, across: bool) -> bool:
        one, other, together = (
            matrices[k].judged,
            matrices[earlier].judged,
            matrices[k].source == matrices[earlier].source,
        )
        apart = {title for at in (k, earlier) for title in matrices[at].titles[:1] if title in told}
        if homes[k] not in (None, homes[earlier]) or one.n != other.n or len(apart) > 1:
            return False
        if homes[k] is None and sets[k] not in parents and _are_parallel(matrices[k], matrices[earlier]):
            return False
        from_weights = worked[k] and not worked[earlier]
        if sets[k] != sets[earlier]:
            return bare[k] and together and one.n > 2 and _follows(one, other, from_weights)
        placed = across and (sets[k] in parents or bool(homes[k]))
        return (together or placed) and _follows(in_order(one, other.items), other, from_weights)

    # A sheet that answers some part differently is another scenario, and needs the parts that it shares too.
    firsts: dict[object, int] = {}
    scenarios = {
        matrix.source
        for k, matrix in enumerate(matrices)
        if homes[k]
        and not worked[k]
        and matrix.source != matrices[first := firsts.setdefault((sets[k], homes[k]), k)].source
        and not repeats(k, first, True)
    }
    kept: dict[int, Matrix] = {}
    for k in sorted(range(len(matrices)), key=lambda k: (worked[k], bare[k])):
        across = across_sheets and matrices[k].source not in scenarios
        original, copy = next((earlier for earlier in kept if repeats(k, earlier, across)), k), matrices[k]
        if original != k and copy.judged.ranges is not None and sets[k] == sets[original]:
            # The fuzzy copy says more.
            copy, kept[original] = (
                kept[original],
                replace(kept[original], judged=copy.judged, place=copy.place),
            )
        if kept.setdefault(original, copy) is not copy:
            verb = "follows from" if is_worked_out(copy.judged) else "repeats"
            ledger.amend(copy.place, why=f"it {verb} {kept[original].place}")
    return replace(found, matrices=tuple(kept[k] for k in sorted(kept)))


def _are_parallel(one: Matrix, other: Matrix) -> bool:
    """A working copy has another caption. The same caption under another heading is another subject."""
    first, second = (set(matrix.titles) - {matrix.source} for matrix in (one, other))
    return bool(first & second and first - second and second - first)


def _follows(copy: Comparisons, original: Comparisons, from_weights: bool) -> bool:
    """Whether it is the same judgments, or the ratios of their weights."""
    if from_weights and original.answered.all():
        return np.allclose(copy.log_ratios, _consistent(original), atol=_BY_METHOD, rtol=0)
    return np.allclose(copy.log_ratios, original.log_ratios, atol=_SHOWN, rtol=0, equal_nan=True)


def is_worked_out(judged: Comparisons) -> bool:
    """Wholly consistent, in numbers that no one would choose."""
    chosen = judged.n < 3 or not judged.answered.all() or on_scale(np.exp(judged.log_ratios).tolist())
    return not chosen and np.allclose(judged.log_ratios, _consistent(judged), atol=2 * _SHOWN, rtol=0)


def _consistent(judged: Comparisons) -> Floats:
    return differences(fit_scores(judged.log_ratios))


def labelled_by_titles(found: Found) -> Found:
    """An unlabelled matrix of n items weighs n others, if they have sheets of their own or run K1 to Kn."""
    matrices, count = found.matrices, len(found.matrices) - 1
    for top in (matrix for matrix in matrices if matrix.judged.items == numbered_items(count)):
        others = [matrix for matrix in matrices if matrix is not top]
        names = [matrix.name for matrix in others]
        if len(set(map(item_set, others))) > 1 or len(set(map(name_key, names))) < count:
            continue
        series = {re.sub(r"\d+", "", name) for name in names}
        numbers = [int("".join(re.findall(r"\d+", name))[:3] or 0) for name in names]
        if (
            len(series) == 1
            and sorted(numbers) == [*range(1, count + 1)]
            and all(one.titles for one in others)
        ):
            names = [name for _, name in sorted(zip(numbers, names, strict=True))]
        elif others[0].judged.n == count or len({matrix.source for matrix in matrices}) <= count:
            continue
        note = f"“{top.name}” has no labels. Its rows were taken to be {in_words(names, 30)}, in that order."
        home = matrices.index(top)
        spots = {k: TOP if k == home else Spot(home, matrix.name) for k, matrix in enumerate(matrices)}

        def labelled(matrix: Matrix, items: tuple[str, ...]) -> Matrix:
            return replace(matrix, judged=replace(matrix.judged, items=items))

        # Alternatives that the sheet itself numbers keep those numbers as their names.
        numbered = others[0].judged.items == numbered_items(others[0].judged.n) and others[0].aliases
        matrices = tuple(
            labelled(one, tuple(names) if one is top else numbered or one.judged.items) for one in matrices
        )
        return replace(found, matrices=matrices, notes=(*found.notes, note), spots=spots)
    return found
