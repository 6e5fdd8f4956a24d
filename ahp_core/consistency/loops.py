"""The loop of answers that contradict each other most, in words."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.pairs import Floats, square
from ahp_core.scale import Judgment, format_ratio

_EQUAL = 1e-9


@dataclass(frozen=True)
class Loop:
    """`pairs` are the judgments' positions."""

    pairs: tuple[int, ...]
    message: str


def worst_contradiction(judged: Comparisons) -> Loop | None:
    """The strongest of the shortest circles or, failing one, the loop whose strengths add up least."""
    judged = judged.on_scale("saaty")
    logs = square(judged.log_ratios, -judged.log_ratios, np.nan)
    circle = next(_heaviest_loops(np.where(logs > _EQUAL, logs, -np.inf), judged.n), None)
    loops = _heaviest_loops(np.where(np.isnan(logs), -np.inf, logs), 3 if judged.complete else judged.n)
    # By mismatch for each answer. The first of equals is the shortest, which passes no item twice.
    found = circle or max(loops, key=lambda loop: round(loop[0] / len(loop[1]), 9), default=None)
    if found is None or found[0] < _EQUAL:
        return None
    members = found[1]
    legs = zip(members, members[1:] + members[:1], strict=True)
    pairs = sorted(judged.pairs.index((min(leg), max(leg))) for leg in legs)
    note = " A range counts as its middle." * any(judged.answers[pair].is_range for pair in pairs)
    return Loop(tuple(pairs), _in_words(judged, logs, members) + note)


def _heaviest_loops(legs: Floats, longest: int) -> Iterator[tuple[float, list[int]]]:
    """For each length from three up, the closed walk with the greatest sum of `legs`, and that sum."""
    walks = [legs]
    for length in range(2, longest + 1):
        walks.append((walks[-1][:, :, None] + legs).max(axis=1))
        if np.isinf(walks[-1]).all():
            return
        start = int(walks[-1].diagonal().argmax())
        if length > 2 and np.isfinite(total := walks[-1][start, start]):
            backwards = [start]
            for shorter in reversed(walks[:-1]):
                backwards.append(int((shorter[start] + legs[:, backwards[-1]]).argmax()))
            yield float(total), [start, *backwards[:0:-1]]


def _in_words(judged: Comparisons, logs: Floats, members: list[int]) -> str:
    """Told as a chain of preferences, so that the last answer is the surprise."""
    names, answers = judged.items, judged.answer_matrix()

    def said(x: int, y: int) -> str:
        return answers[x][y].clause(names[x], names[y])

    def strength(chain: list[int]) -> tuple[int, float]:
        legs = logs[chain[:-1], chain[1:]]
        return int((legs > -_EQUAL).sum()), round(legs.sum(), 9)

    turns = [members[start:] + members[:start] for start in range(len(members))]
    chain = max(sorted(turns + [turn[::-1] for turn in turns]), key=strength)
    first, last, legs = chain[0], chain[-1], logs[chain[:-1], chain[1:]]
    told = ", ".join(map(said, chain, chain[1:]))
    message = f"{told}, yet {said(first, last)}."
    if legs.min() < -_EQUAL:
        implied = Judgment(float(np.exp(legs.sum()))).clause(names[first], names[last])
        return f"{message} The others imply {implied}."
    if logs[first, last] > _EQUAL:
        others = "first two" if len(legs) == 2 else "others"
        return f"{message} The {others} imply {format_ratio(np.exp(legs.sum()))}×."
    return message
