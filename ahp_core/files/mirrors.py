"""One judgment from a cell and its mirror cell."""

from collections.abc import Callable, Sequence

import numpy as np

from ahp_core.files.model import Options
from ahp_core.files.questions import Contradiction
from ahp_core.pairs import Floats, pair_indices
from ahp_core.scale import format_ratio, reconcile, sentence, unround

_MOST_ASKED = 500


def settle(
    ratios: Floats,
    items: Sequence[str],
    cell_name: Callable[..., str],
    place: Callable[[str], str],
    options: Options,
) -> tuple[Floats, list[Contradiction]]:
    """(..., n, n) ratios to (..., pairs) log ratios, and the contradictions that are still to be decided."""
    first, second = pair_indices(len(items))
    upper, lower = ratios[..., first, second], ratios[..., second, first]
    settled, contradictory = reconcile(upper, lower)
    readings = {"upper": unround(upper), "lower": 1 / unround(lower)}
    if options.mirror:
        return np.log(np.where(contradictory, readings[options.mirror], settled)), []
    undecided = []
    for *batch, pair in np.argwhere(contradictory).tolist():
        at, i, j = (*batch, pair), first[pair], second[pair]
        cells = {"upper": (*batch, i, j), "lower": (*batch, j, i)}
        where = place(" and ".join(cell_name(*cell) for cell in cells.values()))
        if where in options.mirrors:
            settled[at] = readings[options.mirrors[where]][at]
            continue
        said = [
            f"{cell_name(*cell)} = {format_ratio(float(unround(ratios[cell])))} says "
            f"“{sentence(items[i], items[j], float(readings[side][at]))}”"
            for side, cell in cells.items()
        ]
        undecided.append(Contradiction(where, *said))
        if len(undecided) == _MOST_ASKED:
            break
    return np.log(settled), undecided
