"""One judgment from a cell and its mirror cell."""

from collections.abc import Callable, Sequence

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.files.model import Options
from ahp_core.files.questions import Contradiction
from ahp_core.files.values.answers import Ratios
from ahp_core.pairs import Floats, pair_indices
from ahp_core.scale import Judgment, reconcile, unround

_MOST_ASKED = 500
# In logs. 0.1 may stand for 1/9.
_ROUNDING = 0.12


def settle(
    upper: Ratios,
    lower: Ratios,
    items: Sequence[str],
    cell_name: Callable[..., str],
    place: Callable[[str], str],
    options: Options,
) -> tuple[Comparisons, list[Contradiction]]:
    """The judgments in (..., pairs) cells and their mirrors, and the contradictions still to be decided.

    `cell_name` takes a cell's place in the batch, its row and its column.
    """
    first, second = pair_indices(len(items))
    settled, mirrored = np.array(upper.values, order="C"), ~np.isnan(lower.values)
    both = mirrored & ~np.isnan(settled)
    settled[mirrored] = 1 / lower.values[mirrored]
    contradictory, undecided = np.zeros_like(both), list[Contradiction]()
    settled[both], contradictory[both] = reconcile(upper.values[both], lower.values[both])
    for *batch, pair in np.argwhere(contradictory).tolist():
        at, i, j = (*batch, pair), first[pair], second[pair]
        names = {"upper": cell_name(*batch, i, j), "lower": cell_name(*batch, j, i)}
        written = dict(zip(names, unround(np.array([upper.values[at], lower.values[at]])), strict=True))
        meant, where = {**written, "lower": 1 / written["lower"]}, place(" and ".join(names.values()))
        if trusted := options.mirror or options.mirrors.get(where):
            settled[at] = meant[trusted]
            continue
        above, below = (
            Judgment(float(written[side]), *(() if cells.ends is None else cells.ends[at].tolist()))
            for side, cells in zip(names, (upper, lower), strict=True)
        )
        said = [
            f"{names[side]} = {answer.cell} says “{read.sentence(items[i], items[j])}”"
            for side, answer, read in (("upper", above, above), ("lower", below, below.mirrored))
        ]
        undecided.append(Contradiction(where, *said))
        if len(undecided) == _MOST_ASKED:
            break
    log_ratios = np.log(settled, out=settled)
    return Comparisons(tuple(items), log_ratios, _ranges(upper, lower, log_ratios)), undecided


def _ranges(upper: Ratios, lower: Ratios, middles: Floats) -> Floats | None:
    """Each judgment takes the range of the cell that gave it, the upper if both did."""
    if upper.ends is None and lower.ends is None:
        return None
    ranges = np.full((*middles.shape, 2), np.nan)
    for cells, sign in ((lower, -1), (upper, 1)):
        if cells.ends is not None:
            ends = np.sort(sign * np.log(cells.ends))
            gave = (np.abs(sign * np.log(cells.values) - middles) < _ROUNDING) & ~np.isnan(ends[..., 0])
            ranges[gave] = ends[gave]
    return np.stack([np.minimum(ranges[..., 0], middles), np.maximum(ranges[..., 1], middles)], axis=-1)
