"""Hahn's whole Monte Carlo study against a single warm plain PyMC probit fit, and the lessons' simulations.

The study draws its 40 matrices and fits both links to each, with 5,000 draws a fit. PyMC takes 4,000 draws
for one matrix of four items.
"""

from collections.abc import Iterator

import numpy as np

from ahp_core.studies.coverage import Judges, simulate_coverage
from ahp_core.studies.links import compare_links
from ahp_core.studies.outliers import simulate_outliers
from ahp_core.studies.papers import FOREST, MATRIX_5
from ahp_core.studies.reproduction import reproduce
from benchmarks.bench_bayes import warm_plain_pymc
from benchmarks.timing import Row, seconds_each


def run() -> Iterator[Row]:
    rng = np.random.default_rng(2004)
    one_fit, _ = warm_plain_pymc(FOREST, "probit")
    (study,) = seconds_each(lambda: compare_links(rng))
    yield Row("40 matrices, both links, against one PyMC probit fit", study, one_fit, 1)
    tasks = {
        "outlier simulation, 200 replications": lambda: simulate_outliers(MATRIX_5, rng),
        "coverage, 600 matrices, three models": lambda: simulate_coverage(Judges(), 0.9, rng),
        "every figure of both papers": reproduce,
    }
    for name, task in tasks.items():
        yield Row(name, *seconds_each(task))
