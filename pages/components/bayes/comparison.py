"""The models side by side: what may be concluded, the priorities and their differences."""

from collections.abc import Mapping

import numpy as np
import streamlit as st

from ahp_core.bayes import Posterior
from ahp_core.bayes.options import VERDICT_MODEL
from ahp_core.bayes.summaries import format_level
from ahp_core.bayes.tables import WHY_WIDTHS_DIFFER
from ahp_core.figures.posterior_densities import MOST_PAIRS_SHOWN, difference_densities, priority_densities
from ahp_core.names import in_words
from pages.components.charts import chart
from pages.components.text import literal


def show_conclusions(fits: Mapping[str, Posterior], level: float) -> None:
    verdict = fits[VERDICT_MODEL].conclusion(level) if VERDICT_MODEL in fits else None
    others: dict[str, list[str]] = {}
    for model, posterior in fits.items():
        if model != VERDICT_MODEL:
            others.setdefault(posterior.conclusion(level), []).append(posterior.label.lower())
    with st.container(border=True):
        if verdict:
            st.markdown(f"**{literal(verdict)}**")
            st.caption("By the judgment-error model, which every verdict here rests on.")
        for conclusion, labels in others.items():
            finding = "The same conclusion." if conclusion == verdict else literal(conclusion)
            st.markdown(f"**{in_words(labels).capitalize()}:** {finding}")


def show_densities(fits: Mapping[str, Posterior], level: float) -> None:
    posteriors = list(fits.values())
    judged = posteriors[0].judged
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Priorities", anchor=False)
        st.caption(f"Where each priority is likely to lie. The bars are {format_level(level)} intervals.")
        chart(priority_densities(posteriors, level), "Posterior densities of the priorities")
    with right:
        st.subheader("Differences", anchor=False)
        st.caption("A bar that stays clear of the zero line tells two items apart.")
        item = None
        if len(judged.pairs) > MOST_PAIRS_SHOWN:
            item = st.selectbox(
                "Compare the others with",
                np.argsort(-posteriors[0].mean).tolist(),
                format_func=judged.items.__getitem__,
            )
        chart(difference_densities(posteriors, level, item), "Posterior densities of the differences")
    st.markdown(f"**Why the widths differ.** {WHY_WIDTHS_DIFFER}")
