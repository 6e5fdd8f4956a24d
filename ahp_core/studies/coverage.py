"""How often each model's interval holds the true priority, for simulated judges whose truth is known."""

from dataclasses import dataclass

import numpy as np

from ahp_core.bayes import draw_weights, summarize
from ahp_core.bayes.options import COMPARED, Progress, no_progress
from ahp_core.comparisons import Comparisons, numbered_items
from ahp_core.consistency import check_consistency
from ahp_core.pairs import Floats, differences, softmax
from ahp_core.scale import round_to_scale
from ahp_core.studies.limits import Limit

ITEMS = Limit("The number of items", 3, 7)
JUDGES = Limit("The number of judges", 50, 500)
SPREAD = Limit("The spread of the true priorities", 0, 1.5)
REVERSED = Limit("The share of reversed judgments", 0, 0.3)
# Standard deviations of the error in a log ratio.
NOISES = (0.1, 0.3, 0.5, 0.7, 0.9, 1.1)
_DRAWS = 400


@dataclass(frozen=True)
class Judges:
    """`spread` is the standard deviation of the true log weights."""

    items: int = 5
    count: int = 100
    spread: float = 0.7
    reversed_share: float = 0.0

    def __post_init__(self) -> None:
        ITEMS.check(self.items)
        JUDGES.check(self.count)
        SPREAD.check(self.spread)
        REVERSED.check(self.reversed_share)


@dataclass(frozen=True)
class Coverage:
    """One value for each of `NOISES`. `error` is the standard error of `covered`; `width` is a mean."""

    covered: Floats
    error: Floats
    width: Floats


@dataclass(frozen=True)
class CoverageStudy:
    level: float
    median_cr: Floats
    models: dict[str, Coverage]


def simulate_coverage(
    judges: Judges, level: float, rng: np.random.Generator, progress: Progress = no_progress
) -> CoverageStudy:
    """The same judges err more at each noise level, so that chance does not blur the trend."""
    scores = judges.spread * rng.standard_normal((judges.count, judges.items))
    truth, exact = softmax(scores), differences(scores)
    errors = rng.standard_normal(exact.shape)
    signs = np.where(rng.random(exact.shape) < judges.reversed_share, -1, 1)
    ratios = []
    rows: dict[str, list[tuple[float, float, float]]] = {model: [] for model in COMPARED}
    for done, noise in enumerate(NOISES, 1):
        judged = Comparisons(numbered_items(judges.items), round_to_scale(signs * (exact + noise * errors)))
        ratios.append(np.median(check_consistency(judged).ratio))
        for model in COMPARED:
            interval = summarize(draw_weights(judged, model, _DRAWS, rng), level)
            # One judge's intervals hit or miss together, so the judge is the unit of the standard error.
            held = ((interval.low <= truth) & (truth <= interval.high)).mean(axis=-1)
            error = held.std(ddof=1) / np.sqrt(judges.count)
            rows[model].append((held.mean(), error, (interval.high - interval.low).mean()))
        progress(done / len(NOISES))
    models = {model: Coverage(*np.transpose(found)) for model, found in rows.items()}
    return CoverageStudy(level, np.array(ratios), models)
