"""Summaries of draws, and Hahn's two measures of distance from the eigenvector. All take batch axes."""

from dataclasses import dataclass

import numpy as np

from ahp_core.errors import AHPError
from ahp_core.pairs import Floats

# The level of the paper's intervals.
LEVEL = 0.95


@dataclass(frozen=True)
class Summary:
    """`low` and `high` bound the central interval."""

    mean: Floats
    sd: Floats
    low: Floats
    high: Floats


def check_level(level: float) -> None:
    if not 0 < level < 1:
        raise AHPError(f"The interval level must lie between 0 and 1, like 0.95, not {level}.")


def format_level(level: float) -> str:
    return f"{level * 100:g}%"


def summarize(draws: Floats, level: float = LEVEL) -> Summary:
    """(..., draws, quantities) to (..., quantities)."""
    check_level(level)
    low, high = np.quantile(draws, [(1 - level) / 2, (1 + level) / 2], axis=-2)
    return Summary(draws.mean(axis=-2), draws.std(axis=-2, ddof=1), low, high)


def mean_absolute_deviation(eigenvector: Floats, estimate: Floats) -> Floats:
    """The paper's MAD."""
    return np.abs(eigenvector - estimate).mean(axis=-1)


def extremity(eigenvector: Floats, estimate: Floats) -> Floats:
    """The paper's κ: positive where the eigenvector's priorities are the more extreme."""
    side = np.sign((eigenvector - 1 / eigenvector.shape[-1]).round(12))
    return ((eigenvector - estimate) * side).mean(axis=-1)
