"""How strongly a square of cells looks like judgments."""

import numpy as np

from ahp_core.files.layouts.candidate import Evidence
from ahp_core.files.layouts.matrix.grid import Grid, Square
from ahp_core.files.layouts.summaries import are_shares
from ahp_core.files.sources.sheet import UNCALCULATED
from ahp_core.files.values.cells import MIRRORED, is_error, is_text, month_and_day, number, on_scale
from ahp_core.files.values.wording import are_wordings
from ahp_core.pairs import Floats, pair_indices

WORDED = "it holds words, where numbers such as 3 or 1/3 belong"
CHANCE = "two ones on a diagonal may be chance"
AMID = "ones within a larger table may be chance"


def values_in(grid: Grid, square: Square) -> Floats:
    """0 for no number. Any date may be a fraction, and so may −3."""
    cells = square.texts(grid)
    values = np.array([[number(cell) or bool(month_and_day(cell)) for cell in row] for row in cells], float)
    return np.where((values < 0) & (values % 1 == 0), -1 / np.minimum(values, -1), values)


def mirrored_pairs(values: Floats) -> int:
    """Pairs of ones do not count, since they agree in any table of small whole numbers."""
    return int(np.count_nonzero((np.abs(values * values.T - 1) < MIRRORED) & (values > 1)))


def evidence_in(
    grid: Grid, square: Square, values: Floats, named: bool, labelled: bool
) -> tuple[Evidence, str]:
    """It is `named` if either axis has names, and `labelled` if both have the same."""
    n, others, telling = square.n, square.others(grid), mirrored_pairs(values)
    given, words = values[~np.eye(n, dtype=bool) & (values != 0)].tolist(), list(filter(is_text, others))
    if len(words) > 2 * len(given):
        return (Evidence.SOUND, "") if are_wordings(words, share=0.5) else (Evidence.NONE, WORDED)
    if not given:
        error = next(filter(is_error, others), "").replace(UNCALCULATED, "formulas with no saved value")
        return Evidence.NONE, f"it holds {error} and no judgments" if error else "it is blank"
    shares = values.max() <= 1 and (not on_scale(given) or grid.value(*square.at(0, 0)) == 0)
    if n > 2 and shares and (_add_up(values) or _add_up(values.T)):
        return Evidence.NONE, "it holds priorities that add up to 1, not the judgments behind them"
    # Normalised and weighted copies have other numbers on the diagonal; a typo spoils only one.
    wrong = sum(value not in (0, 1) for value in values.diagonal())
    if wrong > 1 or (wrong and telling < max(n, 3)):
        return Evidence.NONE if wrong >= max(n / 2, 2) else Evidence.FLAWED, "its diagonal is not 1"
    upper, lower = values[pair_indices(n)], values.T[pair_indices(n)]
    unmirrored = np.count_nonzero((upper * lower)[np.abs(upper * lower - 1) >= MIRRORED])
    chosen = sum(on_scale([value]) for value in given) > len(given) / 2
    links = max(given) <= 1 and upper.any() and lower.any() and (upper != lower).any() and not unmirrored
    # Ratios that were not chosen from the scale would be positive, and lie on both sides of 1.
    small = (n > 2 or (unmirrored and not values.diagonal().any())) and (max(given) <= 1 or min(given) < 0)
    lopsided = small or (min(given) >= 1 and unmirrored)
    if links or (lopsided and not chosen):
        return Evidence.NONE, "its numbers are no ratios, but perhaps correlations, distances or logs"
    # A template may start with ones below its diagonal, and have them still.
    if unmirrored > max(telling, labelled) and not (labelled and set(lower) == {1}):
        return Evidence.FLAWED if named or n > 2 else Evidence.WEAK, "its cells do not mirror as 3 and 1/3 do"
    if not (named or telling or n - square.lacks_last_row > 2):
        return Evidence.WEAK, CHANCE
    return Evidence.FIRM if telling > 1 or square.labels else Evidence.SOUND, ""


def _add_up(values: Floats) -> bool:
    """Whether each column that is in use holds whole sets of priorities, as a supermatrix's do."""
    return all(are_shares([total / max(round(total), 1)]) for total in values.sum(axis=0) if total)
