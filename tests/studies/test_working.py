import re

import numpy as np
import pytest

from ahp_core import prioritize
from ahp_core.priorities import METHODS
from ahp_core.studies.papers import CHOCOLATE, FOREST
from ahp_core.studies.working import WORKINGS, as_fraction, best_completion
from tests.cases import MATRICES, noisy, upper


def column(step, name):
    return [float(row[step.table.header.index(name)]) for row in step.table.rows]


def test_every_method_has_a_working():
    assert set(METHODS) < set(WORKINGS)


def test_chocolate_by_hand():
    sums, shares = WORKINGS["column-mean"](CHOCOLATE)
    assert sums.table.rows[-1] == ["Sum", "1.7500", "3.5000", "7.0000"]
    assert column(shares, "Mean") == [0.5714, 0.2857, 0.1429]
    assert column(next(WORKINGS["lls"](CHOCOLATE)), "exp β") == [2, 1, 0.5]


def test_the_forest_matrix_ends_at_the_papers_figures():
    assert column(next(WORKINGS["eigenvector"](FOREST)), "In the end") == [0.5762, 0.2648, 0.0874, 0.0716]
    assert list(WORKINGS["consistency"](FOREST))[-1].formula.endswith("{0.90} = 0.0688")


def test_the_completion_is_that_of_bozoki_fulop_and_ronyai():
    case = MATRICES["bfr_incomplete_4"]
    completed = best_completion(upper(case["upper"]))
    assert completed.matrix[2, 3] == pytest.approx(case["printed"]["completion"][0], abs=1e-4)


def test_with_gaps_the_shown_matrix_stretches_every_priority_alike():
    judged = noisy(np.random.default_rng(1), 7, gaps=0.5)
    *_, last = WORKINGS["eigenvector"](judged)
    assert np.ptp(column(last, "Aw / w")) <= 1e-4
    assert column(last, "w") == pytest.approx(prioritize(judged).weights, abs=5e-5)


@pytest.mark.parametrize("text", ["3", "2 - 3", "9 1/9 9", "1 5 2 3 4 -", "1000000 1 1/1000000"])
@pytest.mark.parametrize("name", WORKINGS)
def test_awkward_matrices_show_only_numbers(name, text):
    steps = list(WORKINGS[name](upper(text)))
    assert steps
    assert not re.search(r"\b(nan|inf)\b", str(steps))


def test_fractions_are_written_as_in_the_papers():
    assert [as_fraction(ratio) for ratio in (7 / 9, 3.0, 1.23, 1e-6, np.nan)] == [
        "7/9",
        "3",
        "1.23",
        "1/1000000",
        "",
    ]
