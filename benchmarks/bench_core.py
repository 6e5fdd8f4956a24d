"""Priorities, consistency and whole decisions from Python, against AHPy and pyDecision."""

import runpy
from collections.abc import Iterator
from importlib.metadata import distribution

import ahpy
import numpy as np

from ahp_core import Comparisons, check_consistency, prioritize
from ahp_core.consistency.revisions import suggest_repair
from ahp_core.decision import Decision, sensitivity, solve
from ahp_core.decision.questions import advise
from ahp_core.priorities import MAIN_METHODS
from benchmarks.inputs import hierarchy, judgments, rng
from benchmarks.timing import Row, seconds_each
from tests.cases import noisy

# Importing the package would load dozens of unrelated methods and their dependencies.
ahp_method = runpy.run_path(str(distribution("pyDecision").locate_file("pyDecision/algorithm/ahp.py")))[
    "ahp_method"
]


def _ours(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    judged = Comparisons.from_matrix(matrix)
    return prioritize(judged, "eigenvector").weights, check_consistency(judged).ratio


def _against_ahpy(name: str, matrices: list[Comparisons], target: float | None) -> Row:
    """AHPy is handed its own input format ready-made."""
    raw = [judged.matrix for judged in matrices]
    pairs = [
        {
            (judged.items[i], judged.items[j]): judged.matrix[i, j]
            for i, j in np.array(judged.pairs)[judged.answered]
        }
        for judged in matrices
    ]
    ours, theirs = seconds_each(
        lambda: [_ours(matrix) for matrix in raw],
        lambda: [ahpy.Compare("goal", given) for given in pairs],
        budget=1,
    )
    return Row(f"{name}, against AHPy", ours / len(raw), theirs / len(raw), target)


def _with_missing(judged: Comparisons, count: int) -> Comparisons:
    while True:
        gappy = Comparisons(
            judged.items, np.where(rng.permutation(len(judged.pairs)) < count, np.nan, judged.log_ratios)
        )
        if gappy.connected:
            return gappy


def _decision_rows(name: str, widths: tuple[int, ...], alternatives: int) -> Iterator[Row]:
    def whole(decision: Decision) -> object:
        return solve(decision).headline

    def what_would_change_it(decision: Decision) -> object:
        outcome = solve(decision)
        return sensitivity.flips(outcome), sensitivity.influential_judgments(outcome)

    for label, task, gaps in (
        ("ranking and chances", whole, 0),
        ("sensitivity", what_would_change_it, 0),
        ("next question", advise, 0.4),
    ):
        # Results are remembered, so each timing takes a new decision.
        decisions = [hierarchy(widths, alternatives, gaps) for _ in range(4)]
        yield Row(
            f"{name}: {label}", *seconds_each(lambda task=task, left=decisions: task(left.pop()), budget=0)
        )


def run() -> Iterator[Row]:
    for n in (3, 9, 15, 30):
        yield _against_ahpy(
            f"Eigenvector and CR, {n} items", [judgments(n) for _ in range(20)], 3 if n == 9 else None
        )
    yield _against_ahpy(
        "The same, 9 items, 11 of 36 missing", [_with_missing(judgments(9), 11) for _ in range(5)], 50
    )
    batch = noisy(rng, 9, (10_000,)).matrix
    ours, theirs = seconds_each(
        lambda: _ours(batch), lambda: [ahp_method(matrix, wd="me") for matrix in batch]
    )
    yield Row("The same, 10,000 matrices, against pyDecision", ours, theirs, 10)
    for n in (3, 9, 15, 30):
        matrices = [judgments(n, gaps=0.3).matrix for _ in range(10)]

        def all_methods(matrices: list[np.ndarray] = matrices) -> object:
            return [
                [prioritize(judged, m) for m in MAIN_METHODS]
                for judged in map(Comparisons.from_matrix, matrices)
            ]

        yield Row(f"Three methods, {n} items with gaps", seconds_each(all_methods)[0] / len(matrices))
    for n in (9, 30):
        careless = noisy(rng, n, noise=0.9)
        yield Row(
            f"Coach's suggestions, {n} items", *seconds_each(lambda judged=careless: suggest_repair(judged))
        )
    yield from _decision_rows("30 criteria × 10", (5, 6), 10)
    yield from _decision_rows("6 levels × 10", (2,) * 6, 10)
