"""The fewest changes of judgment, on Saaty's scale, that bring CR under the threshold."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.consistency.indices import THRESHOLD, check_consistency
from ahp_core.consistency.random_index import DEFAULT_RANDOM_INDEX
from ahp_core.pairs import Floats, differences
from ahp_core.priorities.least_squares import fit_scores
from ahp_core.scale import STEPS, from_steps, to_steps

# Matrix cells to evaluate per added change. Up to 7 items this covers every set of one or two pairs.
_BUDGET = 400_000
_MOST_CHANGES = 150


@dataclass(frozen=True)
class Revision:
    """Set judgment `pair` to `log_ratio`. `ratio_alone` is the CR if only this change is made."""

    pair: int
    log_ratio: float
    ratio_alone: float


@dataclass(frozen=True)
class Repair:
    """`revised` has every revision made, and the CR `ratio`."""

    revisions: tuple[Revision, ...]
    revised: Comparisons
    ratio: float


def suggest_repair(
    judged: Comparisons, random_index_table: str = DEFAULT_RANDOM_INDEX, threshold: float = THRESHOLD
) -> Repair | None:
    """A beam search over sets of changed pairs, smallest first. None if no change is needed or helps."""

    def ratios(candidates: Floats) -> Floats:
        return check_consistency(Comparisons(judged.items, candidates), random_index_table).ratio

    original = judged.log_ratios
    lowest = check_consistency(judged, random_index_table).ratio
    if not lowest > threshold:
        return None
    beam = original[None]
    # A gap makes each evaluation a small optimisation of its own.
    room = _BUDGET // (judged.n**2 * (1 if judged.answered.all() else 6))
    for changes in range(1, _MOST_CHANGES + 1):
        candidates = _with_one_more_change(beam, original, max(room // max(changes - 1, 1), 24))
        found = ratios(candidates) if len(candidates) else np.array([np.inf])
        if found.min() >= lowest:
            break
        order = np.argsort(found, kind="stable")
        _, best_of_each_set = np.unique(_changed(candidates[order], original), axis=0, return_index=True)
        beam, lowest = candidates[order[np.sort(best_of_each_set)]], found.min()
        if lowest <= threshold:
            break
    pairs = np.flatnonzero(_changed(beam[0], original))
    if not pairs.size:
        return None
    alone = ratios(np.where(np.eye(len(original), dtype=bool)[pairs], beam[0], original))
    revisions = (Revision(int(pairs[k]), float(beam[0, pairs[k]]), float(alone[k])) for k in alone.argsort())
    return Repair(tuple(revisions), Comparisons(judged.items, beam[0]), float(lowest))


def _changed(candidates: Floats, original: Floats) -> np.ndarray:
    return np.abs(candidates - original) > 1e-9


def _with_one_more_change(beam: Floats, original: Floats, room: int) -> Floats:
    """Each of the best candidates with one more pair moved, worst-fitting pairs first."""
    open_pairs = int((~np.isnan(original) & ~_changed(beam[0], original)).sum())
    values = len(STEPS) if open_pairs * len(STEPS) * len(beam) <= room else 3
    breadth = min(open_pairs, max(room // values // min(len(beam), 3), 1))
    beam = beam[: max(room // max(values * breadth, 1), 1)]
    fitted = differences(fit_scores(beam))
    misfit = np.where(_changed(beam, original), -1, np.nan_to_num(np.abs(beam - fitted), nan=-1))
    rows, ranks, offsets = (
        np.array(list(product(range(len(beam)), range(breadth), range(values)))).reshape(-1, 3).T
    )
    rows, ranks = rows.astype(int), ranks.astype(int)
    pairs = np.argsort(-misfit, axis=-1, kind="stable")[rows, ranks]
    candidates, each = beam[rows], np.arange(len(rows))
    if values == len(STEPS):
        steps = STEPS[offsets]
    else:
        # The fit has been pulled towards the judgment by 2/n of their distance; undo that.
        n = fit_scores(beam).shape[-1]
        implied = (fitted[rows, pairs] - 2 / n * beam[rows, pairs]) / (1 - 2 / n)
        steps = np.clip(np.rint(to_steps(implied)), -7, 7) + offsets - 1
    candidates[each, pairs] = from_steps(steps)
    return candidates
