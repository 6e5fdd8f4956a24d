"""Lesson 6: how often each model's interval holds the truth, as judges get noisier."""

import numpy as np
import streamlit as st

from ahp_core.bayes import MODELS
from ahp_core.figures.lesson_links import coverage_lines, width_lines
from ahp_core.studies import coverage
from ahp_core.studies.coverage import NOISES, CoverageStudy, Judges
from ahp_core.studies.limits import Limit
from ahp_core.tables import TextTable
from pages.components.lessons import controls, stage

_LEVELS = Limit("The level", 50, 95)
_REVERSED = Limit("Reversed judgments", 0, round(100 * coverage.REVERSED.most))


@st.cache_resource(max_entries=32, show_spinner=False)
def _run(judges: Judges, level: float, seed: int) -> CoverageStudy:
    with stage.simulating(f"Fitting three models to {judges.count * len(NOISES):,} matrices…") as progress:
        return coverage.simulate_coverage(judges, level, np.random.default_rng(seed), progress)


def show() -> None:
    page, usual = stage.set_up(), Judges()
    with page.controls:
        items = controls.slider("Items", "items", coverage.ITEMS, usual.items)
        spread = controls.slider(
            "How unequal the true priorities are",
            "spread",
            coverage.SPREAD,
            usual.spread,
            0.1,
            help="The standard deviation of their logs. At 0 all items are equal.",
        )
        slips = controls.slider("Judgments reversed by mistake", "reversed", _REVERSED, 0, 5, format="%d%%")
        level = controls.slider("Interval", "level", _LEVELS, 90, 5, format="%d%%") / 100
        left, right = st.columns(2)
        with left:
            count = controls.slider("Judges", "judges", coverage.JUDGES, usual.count, 50)
        with right:
            seed = controls.seed("coverage_seed")
    with page.view:
        with st.container():
            study = _run(Judges(items, count, spread, slips / 100), level, seed)
        stage.chart(coverage_lines(study), "Coverage as judges get noisier")
    page.answer(_answer(study))
    words, widths = st.columns(2, gap="medium")
    with words:
        _show_finding()
    with widths:
        stage.chart(width_lines(study), "Width of the intervals")
    stage.table("coverage-table", _table(study), "Intervals that held the truth, with standard errors")


def _answer(study: CoverageStudy) -> str:
    ends = {
        model: f"{found.covered[0]:.0%} to {found.covered[-1]:.0%}" for model, found in study.models.items()
    }
    short = [(found.covered + 2 * found.error < study.level).any() for found in study.models.values()]
    return (
        f"{'Not always' if any(short) else 'Here, yes'}. From careful to careless judges, the share of "
        f"{study.level:.0%} intervals that hold the truth goes from {ends['logit']} under logit, "
        f"{ends['probit']} under probit, and {ends['judgment-error']} under judgment error."
    )


def _show_finding() -> None:
    st.subheader("What the comparison finds", anchor=False)
    st.markdown(
        "- **Logit and probit cover alike.** What matters is not the link, but that both read judgments "
        "as votes.\n"
        "- **Their intervals ignore contradiction.** Noise makes ratios larger, larger ratios count as more "
        "votes, and so the intervals *narrow* just as the judge gets worse.\n"
        "- **Judgment-error intervals widen with noise** and keep their coverage steadier. They too fall "
        "short for judges noisier than the 0.5 that their prior expects.\n"
        "- **No model sees past the end of the scale.** Make the true priorities very unequal: their ratios "
        "pass 9, the judgments cannot, and all three fall short even for careful judges."
    )
    st.caption(
        "Each simulated judge has true priorities of their own, errs normally in the log of each ratio, and "
        "rounds to the 1 to 9 scale. Rounding and reversals aside, that is what the judgment-error model "
        "assumes, which favours it. The bars span two standard errors each way."
    )


def _table(study: CoverageStudy) -> TextTable:
    rows = [["Median CR", *(f"{ratio:.2f}" for ratio in study.median_cr)]]
    for model, found in study.models.items():
        shares = zip(found.covered, found.error, strict=True)
        rows.append([MODELS[model].label, *(f"{share:.1%} ± {100 * error:.1f}" for share, error in shares)])
    return TextTable(["Noise", *map(str, NOISES)], rows)
