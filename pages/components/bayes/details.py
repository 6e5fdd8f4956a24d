"""One model at a time: its tables, chains and draws."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import streamlit as st

from ahp_core.bayes import Posterior, tables, wording
from ahp_core.bayes.export import draws_csv, draws_netcdf
from ahp_core.bayes.options import GROUP_MODEL
from ahp_core.bayes.summaries import format_level
from ahp_core.figures.posterior import (
    MOST_DRAWS_TRACED,
    MOST_ITEMS_TRACED,
    chain_traces,
    chance_map,
    leading_items,
)
from ahp_core.files.csv_export import file_stem
from pages.components import sections, session
from pages.components.charts import chart
from pages.components.whose_answers import fragment


@fragment
def show_details(fits: Mapping[str, Posterior], step: str, level: float) -> None:
    st.subheader("Each model in detail", anchor=False)
    posteriors = sorted(fits.values(), key=lambda posterior: posterior.options.model != GROUP_MODEL)
    tabs = st.tabs([posterior.label for posterior in posteriors], key="bayes-model", on_change="rerun")
    for tab, posterior in zip(tabs, posteriors, strict=True):
        if tab.open:
            with tab:
                left, right = st.columns(2, gap="large")
                with left:
                    _show_figures(posterior, level)
                with right:
                    _show_chains(posterior)
                _show_pairs(posterior, level)
                _offer_draws(posterior, step)


def _show_figures(posterior: Posterior, level: float) -> None:
    sections.show([tables.priority_table(posterior, level)])
    st.markdown(
        f"From the eigenvector: MAD **{posterior.mad:.4f}**, κ **{posterior.kappa:z.4f}**. "
        + wording.describe_spread(posterior)
    )
    st.caption(
        f"{wording.MAD_AND_KAPPA} Sampling alone moves each mean by about "
        f"{posterior.diagnostics.mcse.mean():.4f}; more draws make that smaller."
    )
    if posterior.trust is not None:
        sections.show_long(tables.discount_table(posterior))
    if "tau" in posterior.variables:
        who = "People" if posterior.options.model == GROUP_MODEL else "The matrix's columns"
        st.markdown(
            f"{who} stray from common priorities by **τ = {np.median(posterior.variables['tau']):.2f}** "
            "on the log scale (posterior median). Near zero, they agree."
        )


def _show_chains(posterior: Posterior) -> None:
    items = leading_items(posterior)
    if posterior.judged.n > MOST_ITEMS_TRACED:
        items = st.popover("Choose the items to trace").multiselect(
            "Trace these items",
            range(posterior.judged.n),
            items,
            format_func=posterior.items.__getitem__,
            max_selections=2 * MOST_ITEMS_TRACED,
        )
    if items:
        chart(chain_traces(posterior, items), f"{posterior.label} traces by chain")
    shortened = f" The first {MOST_DRAWS_TRACED:,} are drawn." * (posterior.options.draws > MOST_DRAWS_TRACED)
    st.caption(
        f"Converged: the chains overlap and do not drift. {wording.describe_run(posterior)}{shortened}"
    )


def _show_pairs(posterior: Posterior, level: float) -> None:
    pairs = st.expander("Every pair: differences and P(A > B)", key="bayes-pairs", on_change="rerun")
    if pairs.open:
        with pairs:
            st.caption(
                "The chance, in percent, that the row's priority is above the column's. "
                f"A star marks a pair that is told apart at the {format_level(level)} level."
            )
            chart(chance_map(posterior, level), f"{posterior.label} chances for each pair")
            sections.show_long(tables.difference_table(posterior, level))
    checks = st.expander("Convergence: R-hat, ESS and MCSE", key="bayes-checks", on_change="rerun")
    if checks.open:
        with checks:
            sections.show([tables.diagnostics_table(posterior)])


def _offer_draws(posterior: Posterior, step: str) -> None:
    with st.container(horizontal=True):
        for label, write, ending, mime in (
            ("CSV", draws_csv, "csv", "text/csv"),
            ("NetCDF", draws_netcdf, "nc", "application/x-netcdf"),
        ):
            st.download_button(
                f"Draws as {label}",
                partial(write, posterior, session.byline()),
                f"{file_stem(step)}-{posterior.options.model}-draws.{ending}",
                mime,
                on_click="ignore",
                icon=":material/download:",
            )
