"""Judgments and decisions to time. The seed changes from run to run, so nothing can be tuned to them."""

import io

import numpy as np

from ahp_core import Comparisons
from ahp_core.decision import Branch, Decision, build, from_comparisons
from ahp_core.pairs import differences, pair_list
from ahp_core.scale import to_steps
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


def survey_csv(people: int, n: int = 9) -> bytes:
    """One row a respondent, with signed answers: negative favours the item on the right."""
    opinions = differences(rng.normal(np.linspace(-1, 1, n), 0.5, (people, n)))
    steps = np.clip(np.rint(to_steps(opinions + rng.normal(0, 0.3, opinions.shape))), -8, 8).astype(int)
    signed = np.where(steps < 0, steps - 1, steps + 1)
    header = ",".join(["id", *(f"Item {i + 1} vs Item {j + 1}" for i, j in pair_list(n))])
    file = io.BytesIO()
    np.savetxt(file, np.c_[np.arange(people), signed], "%d", ",", header=header, comments="")
    return file.getvalue()
