"""Judgments and decisions to time. The seed changes from run to run, so nothing can be tuned to them."""

import numpy as np

from ahp_core import Comparisons
from ahp_core.decision import Branch, Decision, build, from_comparisons
from tests.cases import noisy

rng = np.random.default_rng()


def judgments(n: int, *, gaps: float = 0.0, names: list[str] | None = None) -> Comparisons:
    items = names or [f"Item {number}" for number in range(1, n + 1)]
    return Comparisons(tuple(items), noisy(rng, n, gaps=gaps).log_ratios)


def single_matrix(n: int, gaps: float = 0.0) -> Decision:
    return from_comparisons(judgments(n, gaps=gaps))


def hierarchy(widths: tuple[int, ...], alternatives: int, gaps: float = 0.0) -> Decision:
    """`widths` are the children of each node, level by level."""
    options = [f"Item {number}" for number in range(1, alternatives + 1)]

    def branch(name: str, below: tuple[int, ...]) -> Branch:
        children = [branch(f"{name}.{number + 1}", below[1:]) for number in range(below[0] if below else 0)]
        items = [child.name for child in children] or options
        return Branch(name, children, judgments(len(items), gaps=gaps, names=items))

    return build(branch("C", widths), options)
