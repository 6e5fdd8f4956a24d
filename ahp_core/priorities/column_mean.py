"""The hand calculation in most textbooks: normalise each column, then average each row."""

import numpy as np

from ahp_core.pairs import Floats, square
from ahp_core.priorities.least_squares import fill_gaps


def weights(log_ratios: Floats) -> Floats:
    complete = fill_gaps(log_ratios)
    matrix = np.exp(square(complete, -complete))
    return (matrix / matrix.sum(axis=-2, keepdims=True)).mean(axis=-1)
