"""What one judgment of the paper's consistent matrix (5) does to each method when it is wrong."""

from functools import lru_cache

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.pairs import Floats
from ahp_core.priorities import prioritize
from ahp_core.priorities.robust import fit_robust
from ahp_core.studies.papers import MATRIX_5, with_entry

RATIOS = np.geomspace(1 / 9, 9, 121)


def three_fits(judged: Comparisons, tuning: float) -> dict[str, Floats]:
    plain = {method: prioritize(judged, method).weights for method in ("eigenvector", "lls")}
    return plain | {"robust": fit_robust(judged, tuning).weights}


def largest_shift(weights: Floats) -> Floats:
    return np.abs(weights - prioritize(MATRIX_5).weights).max(axis=-1)


@lru_cache(maxsize=64)
def shifts_over_scale(pair: int, tuning: float) -> dict[str, Floats]:
    """By method, the largest shift of any priority at each of `RATIOS`."""
    fits = three_fits(with_entry(MATRIX_5, pair, RATIOS), tuning)
    return {method: largest_shift(weights) for method, weights in fits.items()}
