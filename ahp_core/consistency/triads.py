"""The three answers that contradict each other most, in words."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.pairs import Indices, square
from ahp_core.scale import format_ratio

_EQUAL = 1e-9


@dataclass(frozen=True)
class Contradiction:
    """`pairs` are the three judgments' positions. A `circular` one goes A over B over C over A."""

    pairs: tuple[int, ...]
    circular: bool
    message: str


@cache
def _triads(n: int) -> Indices:
    return np.array(list(combinations(range(n), 3)), dtype=np.intp).reshape(-1, 3).T


def worst_contradiction(judged: Comparisons) -> Contradiction | None:
    """The worst circle if there is one, otherwise the triad whose strengths add up least."""
    logs = square(judged.log_ratios, -judged.log_ratios)
    i, j, k = _triads(judged.n)
    legs = np.stack([logs[i, j], logs[j, k], logs[k, i]])
    mismatch = np.nan_to_num(np.abs(legs.sum(axis=0)))
    if not (mismatch > _EQUAL).any():
        return None
    circles = (legs.min(axis=0) > _EQUAL) | (legs.max(axis=0) < -_EQUAL)
    worst = int(np.argmax(mismatch * circles if circles.any() else mismatch))
    members = _triads(judged.n)[:, worst].tolist()
    # Tell it as a chain of two preferences, so that the third answer is the surprise.
    chains = [(a, b, c) for a, b, c in permutations(members) if min(logs[a, b], logs[b, c]) > -_EQUAL]
    a, b, c = max(chains, key=lambda chain: logs[chain[0], chain[1]] + logs[chain[1], chain[2]])
    names = judged.items

    def said(x: int, y: int) -> str:
        if abs(logs[x, y]) < _EQUAL:
            return f"{names[x]} equal to {names[y]}"
        x, y = (x, y) if logs[x, y] > 0 else (y, x)
        return f"{names[x]} over {names[y]} ({format_ratio(np.exp(logs[x, y]))}×)"

    message = f"{said(a, b)}, {said(b, c)}, yet {said(a, c)}."
    if logs[a, c] > _EQUAL:
        message += f" The first two imply {format_ratio(np.exp(logs[a, b] + logs[b, c]))}×."
    pairs = tuple(judged.pairs.index(pair) for pair in combinations(members, 2))
    return Contradiction(pairs, bool(circles[worst]), message)
