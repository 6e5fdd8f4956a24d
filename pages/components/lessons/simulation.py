"""Lesson 3: Laininen and Hämäläinen's outlier simulation and their Table 1."""

import numpy as np
import streamlit as st

from ahp_core import Comparisons
from ahp_core.figures.lesson_outliers import weight_distributions
from ahp_core.priorities import METHODS
from ahp_core.studies import outliers, papers
from ahp_core.studies.limits import Limit
from ahp_core.tables import TextTable
from pages.components.lessons import controls, stage

_PERCENT = Limit("The noise", 0, round(100 * outliers.NOISE.most))
_OUTLIERS = Limit("The number of outliers", 0, 6)
# Every replication is sent to the browser to be drawn.
_REPLICATIONS = outliers.REPLICATIONS._replace(most=2000)


def show() -> None:
    page = stage.set_up()
    with page.controls:
        percent = round(100 * outliers.PAPER_NOISE)
        noise = controls.slider("Noise in each judgment", "noise", _PERCENT, percent, format="%d%%") / 100
        count = controls.slider("Outliers: judgments set to 1", "outliers", _OUTLIERS, 1)
        runs = controls.slider("Replications", "replications", _REPLICATIONS, outliers.PAPER_REPLICATIONS, 20)
        seed = controls.seed("seed")
        with st.popover("Change the matrix", width="stretch"):
            st.caption("The matrix's eigenvector is taken as the truth.")
            judged = controls.matrix("truth", {"Matrix (5)": papers.MATRIX_5, "Forest": papers.FOREST})
    with page.view:
        study = outliers.simulate_outliers(judged, np.random.default_rng(seed), noise, count, runs)
        stage.chart(weight_distributions(study), "Distributions of the priorities")
    page.answer(_answer(study))
    stage.table("outlier-table", _table(study), f"Means and standard deviations of {runs:,} replications")
    st.caption("A star marks a mean that differs from the correct weight in a t test at the 5% level.")
    if _as_in_paper(judged, noise, count):
        stage.table("published-table", _published(study), "As published: Table 1, of 200 replications")
        st.caption(
            "The robust fit has a slight bias of its own, so which of its means get a star varies by seed."
        )


def _as_in_paper(judged: Comparisons, noise: float, count: int) -> bool:
    same_matrix = judged.n == papers.MATRIX_5.n and np.allclose(judged.log_ratios, papers.MATRIX_5.log_ratios)
    return same_matrix and (noise, count) == (outliers.PAPER_NOISE, 1)


def _answer(study: outliers.OutlierStudy) -> str:
    eigenvector, robust = (round(100 * study.error(method), 2) for method in ("eigenvector", "robust"))
    if eigenvector == robust:
        return f"Neither is ahead: both miss a true priority by {robust:.2f} percentage points on average."
    if robust < eigenvector:
        winner, other, near, far = "The robust fit", "eigenvector", robust, eigenvector
    else:
        winner, other, near, far = "Here, the eigenvector", "robust fit", eigenvector, robust
    return (
        f"{winner}: it misses a true priority by {near:.2f} percentage points on average, "
        f"and the {other} by {far:.2f}."
    )


def _with_items(study: outliers.OutlierStudy, columns: dict[str, list[str]]) -> TextTable:
    correct = [f"{weight:.4f}" for weight in study.correct]
    rows = zip(study.items, correct, *columns.values(), strict=True)
    return TextTable(["Item", "Correct", *columns], [list(row) for row in rows])


def _table(study: outliers.OutlierStudy) -> TextTable:
    columns = {}
    for method in study.weights:
        means = zip(study.mean(method), study.biased(method), strict=True)
        columns[f"{METHODS[method].label} mean"] = [f"{mean:.4f}{'*' * int(star)}" for mean, star in means]
        columns[f"{METHODS[method].label} SD"] = [f"{sd:.4f}" for sd in study.sd(method)]
    return _with_items(study, columns)


def _published(study: outliers.OutlierStudy) -> TextTable:
    columns = {
        f"{METHODS[method].label} {label}": printed[statistic].split()
        for method, printed in papers.OUTLIER_TABLE.items()
        for statistic, label in (("mean", "mean"), ("sd", "SD"))
    }
    return _with_items(study, columns)
