"""Convergence checks, by ArviZ."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ahp_core.pairs import Floats

# The thresholds of Vehtari et al. (2021).
R_HAT_LIMIT = 1.01
FEWEST_EFFECTIVE = 400
MOST_DIVERGENT = 0.005


@dataclass(frozen=True)
class Diagnostics:
    """One value an item. `mcse` is that of the mean; `divergent` is the share of NUTS steps that failed."""

    r_hat: Floats
    ess_bulk: Floats
    ess_tail: Floats
    mcse: Floats
    divergent: float

    @property
    def problem(self) -> str | None:
        """Why the fit cannot be trusted, if it cannot."""
        fewest = np.minimum(self.ess_bulk, self.ess_tail).min()
        if self.divergent > MOST_DIVERGENT:
            return f"{self.divergent:.1%} of the sampler's steps diverged"
        if not self.r_hat.max() < R_HAT_LIMIT:
            return f"R-hat is {self.r_hat.max():.3f}, and should be under {R_HAT_LIMIT}"
        if not fewest >= FEWEST_EFFECTIVE:
            return f"it has {fewest:.0f} effective draws, and needs {FEWEST_EFFECTIVE}"
        return None


def load_arviz() -> Any:
    """ArviZ's statistics on arrays, without its plotting. The first call takes about a second."""
    from arviz_stats.base import array_stats

    return array_stats


def diagnose(weights: Floats, divergences: int = 0) -> Diagnostics:
    """`weights` is (chain, draw, item)."""
    arviz, axes = load_arviz(), {"chain_axis": 0, "draw_axis": 1}
    divergent = divergences / weights[..., 0].size
    if len(weights) == 1:
        # ArviZ gives no R-hat for a single chain, so its halves stand in for two.
        weights = weights[0, weights.shape[1] % 2 :].reshape(2, -1, weights.shape[-1])
    return Diagnostics(
        arviz.rhat(weights, **axes),
        arviz.ess(weights, method="bulk", **axes),
        arviz.ess(weights, method="tail", prob=(0.05, 0.95), **axes),
        arviz.mcse(weights, method="mean", **axes),
        divergent,
    )
