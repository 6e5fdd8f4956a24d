"""Lesson 7: copies of one alternative can reorder the others, depending on the synthesis."""

from collections.abc import Mapping, Sequence

import streamlit as st

from ahp_core.decision import Decision, solve
from ahp_core.decision.synthesis import SYNTHESES
from ahp_core.examples import classics
from ahp_core.figures.lesson_methods import before_and_after
from ahp_core.studies import reversal
from ahp_core.studies.limits import Limit
from ahp_core.studies.reversal import Reversal
from ahp_core.tables import TextTable
from pages.components.lessons import controls, stage

_DECISIONS = {
    "Belton and Gear": reversal.belton_gear,
    "House": classics.house,
    "Leader": classics.leader,
    "Family car": classics.family_car,
}
_PERCENT = Limit("Merit", round(100 * reversal.STRENGTH.least), round(100 * reversal.STRENGTH.most))
_CHARTED = ("distributive", "ideal")


def show() -> None:
    page = stage.set_up(0.24)
    with page.controls:
        decision = controls.choose("Decision", "example", _DECISIONS)()
        outcome = solve(decision)
        places = {f"Ranked {place}": item for place, item in enumerate(outcome.order[:3], 1)}
        original = controls.choose("Alternative to copy", "copy", places)
        copies = controls.slider(f"Copies of {outcome.names[original]}", "copies", reversal.COPIES, 1)
        merit = controls.slider(
            "A copy's merit, against the original's", "merit", _PERCENT, 100, 5, format="%d%%"
        )
    results = reversal.add_copies(decision, original, copies, merit / 100)
    page.answer(_answer(outcome.names, results) if copies else "There is no copy yet. Add one.")
    top = max(max(results[mode].before.max(), results[mode].after.max()) for mode in _CHARTED)
    for column, mode in zip(page.view.columns(2), _CHARTED, strict=True):
        with column:
            st.subheader(SYNTHESES[mode], anchor=False)
            chart = before_and_after(outcome.names, results[mode], original, top)
            stage.chart(chart, f"{SYNTHESES[mode]} scores before and after")
    words, numbers = st.columns(2, gap="medium")
    words.markdown(
        "- **Distributive** synthesis shares each criterion's weight among all the alternatives. A copy "
        "dilutes most the criteria on which its original is strong.\n"
        "- **Ideal** synthesis measures each alternative against the best on that criterion. A copy changes "
        "nothing unless it becomes the new best: try a merit above 100%.\n"
        "- **Multiplicative** synthesis multiplies ratios, and no newcomer can change those."
    )
    with numbers:
        stage.table("local-priorities", _local_table(decision), "Priorities on each criterion, before")
        st.caption(f"Source: {decision.source}")


def _answer(names: Sequence[str], results: Mapping[str, Reversal]) -> str:
    if not any(result.swaps for result in results.values()):
        return "Not this time: under every synthesis, the original alternatives keep their order."
    findings, winner_falls = [], False
    for mode, result in results.items():
        if result.swaps:
            riser, faller = result.swaps[0]
            winner_falls |= faller == result.before.argmax()
            findings.append(f"Under {mode} synthesis, {names[riser]} overtakes {names[faller]}.")
    steady = " and ".join(mode for mode, result in results.items() if not result.swaps)
    start = "Yes, though no judgment changed." if winner_falls else "Not the winner, but the order below."
    return f"{start} {' '.join(findings)} Under {steady} synthesis, the order holds."


def _local_table(decision: Decision) -> TextTable:
    outcome = solve(decision)
    rows = [
        [leaf.name, *(f"{share:.1%}" for share in (outcome.global_weights[leaf.id], *outcome.local[leaf.id]))]
        for leaf in decision.leaves
    ]
    return TextTable(["Criterion", "Weight", *outcome.names], rows)
