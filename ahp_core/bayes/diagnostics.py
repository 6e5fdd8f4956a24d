"""The convergence checks of Vehtari et al. (2021), by ArviZ."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ahp_core.pairs import Floats

R_HAT_LIMIT = 1.01
FEWEST_EFFECTIVE = 400
MOST_DIVERGENT = 0.005


@dataclass(frozen=True)
class Diagnostics:
    """One value an item, for these `weights`. `divergent` is the share of NUTS steps that failed."""

    r_hat: Floats
    ess_bulk: Floats
    ess_tail: Floats
    weights: Floats = field(repr=False)
    divergent: float

    @cached_property
    def mcse(self) -> Floats:
        """The Monte Carlo error of each mean. It is no check, so it waits until it is read."""
        drawn = self.weights.transpose(2, 0, 1)
        return drawn.std(axis=(1, 2), ddof=1) / np.sqrt(load_arviz().ess(_halves(drawn), method="identity"))

    @property
    def fewest(self) -> float:
        """The least effective number of draws."""
        return float(np.minimum(self.ess_bulk, self.ess_tail).min())

    @property
    def problem(self) -> str | None:
        """Why the fit cannot be trusted, if it cannot."""
        if self.divergent > MOST_DIVERGENT:
            return f"{self.divergent:.1%} of the sampler's steps diverged"
        if not self.r_hat.max() < R_HAT_LIMIT:
            return f"R-hat is {self.r_hat.max():.3f}, and should be under {R_HAT_LIMIT}"
        if not self.fewest >= FEWEST_EFFECTIVE:
            return f"it has {self.fewest:.0f} effective draws, and needs {FEWEST_EFFECTIVE}"
        return None


def load_arviz() -> Any:
    """ArviZ's statistics on arrays, without its plotting. Loading takes a second, so it waits for a fit."""
    from arviz_stats.base import array_stats

    return array_stats


@lru_cache(maxsize=4)
def _normal_scores(size: int) -> Floats:
    """Blom's score for each rank from 1 to `size`, in the half steps that ties need."""
    from scipy.special import ndtri

    return ndtri((np.arange(2, 2 * size + 1) / 2 - 3 / 8) / (size + 1 / 4))


def _rank_normalized(halves: Floats) -> Floats:
    """Each item's draws as the normal scores of their ranks.

    ArviZ would do this for each item and each check apart, which takes most of a fit's time.
    """
    flat = halves.reshape(len(halves), -1)
    scores = np.empty(flat.shape)
    for values, order, row in zip(flat, flat.argsort(), scores, strict=True):
        ordered = values[order]
        edges = np.concatenate([[True], ordered[1:] != ordered[:-1], [True]]).nonzero()[0]
        row[order] = _normal_scores(len(row))[edges[:-1] + edges[1:] - 1].repeat(np.diff(edges))
    return scores.reshape(halves.shape)


def _ordered(drawn: Floats) -> Floats:
    """Each item's draws in order, (rank, item, 1, 1). Sorting is several times quicker than `np.quantile`."""
    return np.sort(drawn.reshape(len(drawn), -1)).T[..., None, None]


def _halves(drawn: Floats) -> Floats:
    """(item, chain, draw), with each chain split in two."""
    half = drawn.shape[-1] // 2
    return np.ascontiguousarray(np.concatenate([drawn[..., :half], drawn[..., -half:]], axis=1))


def diagnose(weights: Floats, divergences: int = 0) -> Diagnostics:
    """Rank-normalised split R-hat and effective sizes for `weights`, (chain, draw, item)."""
    arviz, drawn = load_arviz(), weights.transpose(2, 0, 1)
    halves = _halves(drawn)
    bulk, middle = _rank_normalized(halves), halves[0].size // 2
    folded = _rank_normalized(np.abs(halves - _ordered(halves)[middle - 1 : middle + 1].mean(axis=0)))
    tails = halves <= _ordered(drawn)[(np.array([0.05, 0.95]) * (drawn[0].size - 1)).astype(int)]
    # An item that takes all the priority never varies, which leaves its R-hat 0/0 and nothing to converge.
    with np.errstate(divide="ignore", invalid="ignore"):
        r_hat = np.fmax(*arviz.rhat(np.stack([bulk, folded]), method="identity"))
    bulk_size, *tail_sizes = arviz.ess(np.stack([bulk, *tails]), method="identity")
    return Diagnostics(
        np.where(np.ptp(halves, axis=(1, 2)) == 0, 1.0, r_hat),
        bulk_size,
        np.minimum(*tail_sizes),
        weights,
        divergences / drawn[0].size,
    )
