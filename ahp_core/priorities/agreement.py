"""Whether the eigenvector and the robust fit rank alike: the check that Laininen and Hämäläinen advise."""

from dataclasses import dataclass

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.pairs import differences, incidence
from ahp_core.priorities import METHODS, prioritize
from ahp_core.priorities.least_squares import unit_covariance
from ahp_core.priorities.robust import fit_robust

# Half of the last digit shown, so that no one is told of a difference they cannot see.
_TIE = 0.0005


@dataclass(frozen=True)
class Disagreement:
    """`method` puts `ahead` above `behind` and `other` the reverse, chiefly because of judgment `pair`."""

    method: str
    other: str
    ahead: str
    behind: str
    pair: int
    message: str


def find_disagreement(judged: Comparisons, as_given: Comparisons | None = None) -> Disagreement | None:
    """The highest-placed two items that the three main methods order differently, if any.

    If the judgments were moved to another scale, `as_given` lets the message quote the original one.
    """
    for method, other in (("eigenvector", "robust"), ("lls", "robust"), ("eigenvector", "lls")):
        weights = prioritize(judged, method).weights
        lead, other_lead = differences(weights), differences(prioritize(judged, other).weights)
        swapped = (lead * other_lead < 0) & (np.abs(lead - other_lead) > 2 * _TIE)
        swapped &= np.minimum(np.abs(lead), np.abs(other_lead)) > 1e-6
        if swapped.any():
            swap = int(np.argmax(swapped * (np.abs(incidence(judged.n)) @ weights)))
            ahead, behind = sorted(judged.pairs[swap], key=lambda item: -weights[item])
            pair = _strongest_pull(judged, ahead, behind)
            names = judged.items[ahead], judged.items[behind]
            message = (
                f"The methods rank differently: {METHODS[method].label.lower()} puts {names[0]} above "
                f"{names[1]}, {METHODS[other].label.lower()} the reverse. "
                f"The judgment most responsible is “{(as_given or judged).describe(pair)}”."
            )
            return Disagreement(method, other, *names, pair, message)
    return None


def _strongest_pull(judged: Comparisons, ahead: int, behind: int) -> int:
    """Least squares minus the robust fit is a sum of one term per residual; take the largest."""
    covariance = unit_covariance(judged.log_ratios)
    leverage = differences(covariance[ahead] - covariance[behind])
    return int(np.nanargmax(leverage * judged.once(fit_robust).residuals))
