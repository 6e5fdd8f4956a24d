"""Matrices filled at random from Saaty's scale, and the random index that they define."""

from dataclasses import dataclass

import numpy as np

from ahp_core.comparisons import Comparisons, numbered_items
from ahp_core.consistency import check_consistency
from ahp_core.pairs import Flags, Floats, pair_list
from ahp_core.scale import STEPS, from_steps
from ahp_core.studies.limits import Limit

ITEMS = Limit("The number of items", 3, 15)
MATRICES = Limit("The number of random matrices", 100, 20_000)
_SHARES_TRIED = 6


def random_matrices(n: int, count: int, rng: np.random.Generator) -> Comparisons:
    """Each judgment is any of the 17 values from 1/9 to 9, with equal chance."""
    return Comparisons(numbered_items(n), rng.choice(from_steps(STEPS), (count, len(pair_list(n)))))


def random_pairs(shape: tuple[int, ...], chosen: int, rng: np.random.Generator) -> Flags:
    """Exactly `chosen` of the pairs, afresh for each member of the batch."""
    return rng.permuted(np.broadcast_to(np.arange(shape[-1]) < chosen, shape), axis=-1)


def random_indices(n: int, count: int, rng: np.random.Generator, unanswered: int = 0) -> Floats:
    """The CI of random matrices, whose mean is the random index. Any that gaps disconnect are left out."""
    ITEMS.check(n)
    MATRICES.check(count)
    full = random_matrices(n, count, rng)
    gaps = random_pairs(full.log_ratios.shape, unanswered, rng)
    judged = Comparisons(full.items, np.where(gaps, np.nan, full.log_ratios))
    return check_consistency(judged).index[judged.connected]


@dataclass(frozen=True)
class GapCheck:
    """For each share of redundant pairs answered: the simulated random index, and the rule's."""

    share: Floats
    simulated: Floats
    rule: Floats


def check_gap_rule(n: int, count: int, rng: np.random.Generator) -> GapCheck:
    """The rule scales the simulated index of complete matrices, so that no table's error enters."""
    redundant = len(pair_list(n)) - (n - 1)
    answered = np.unique(np.ceil(redundant * np.arange(1, _SHARES_TRIED + 1) / _SHARES_TRIED)).astype(int)
    simulated = np.array([random_indices(n, count, rng, redundant - kept).mean() for kept in answered])
    share = answered / redundant
    return GapCheck(share, simulated, share * simulated[-1])
