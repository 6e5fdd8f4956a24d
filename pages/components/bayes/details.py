"""One model at a time: its tables, chains and draws."""

from collections.abc import Mapping
from functools import partial

import numpy as np
import streamlit as st

from ahp_core.bayes import Posterior, tables
from ahp_core.bayes.export import draws_csv, draws_netcdf
from ahp_core.bayes.summaries import format_level
from ahp_core.figures.posterior import (
    MOST_DRAWS_TRACED,
    MOST_ITEMS_TRACED,
    chain_traces,
    chance_map,
    leading_items,
)
from pages.components import live
from pages.components.charts import chart


@st.fragment
def show_details(fits: Mapping[str, Posterior], level: float) -> None:
    st.subheader("Each model in detail", anchor=False)
    tabs = st.tabs([posterior.label for posterior in fits.values()], key="bayes-model", on_change="rerun")
    for tab, posterior in zip(tabs, fits.values(), strict=True):
        if tab.open:
            with tab:
                left, right = st.columns(2, gap="large")
                with left:
                    _show_figures(posterior, level)
                with right:
                    _show_chains(posterior)
                _show_pairs(posterior, level)
                _offer_draws(posterior)


def _show_figures(posterior: Posterior, level: float) -> None:
    live.table("bayes-priorities", *tables.priority_table(posterior, level))
    with st.container(horizontal=True):
        st.metric(
            "Distance from the eigenvector (MAD)",
            f"{posterior.mad:.4f}",
            help="The mean absolute difference between this model's priorities and the eigenvector's.",
        )
        st.metric(
            "Moderation (κ)",
            f"{posterior.kappa:z.4f}",
            help="Above zero, this model's priorities lie closer together than the eigenvector's.",
        )
    st.caption(
        f"Sampling alone moves each mean by about {posterior.diagnostics.mcse.mean():.4f}. "
        "More draws, under Settings, make that smaller."
    )
    if posterior.trust is not None:
        st.markdown("**How far each judgment is discounted**")
        st.caption("One that fits the rest exactly counts in full. Ordinary noise costs 10% to 20%.")
        with st.container(height="content" if posterior.judged.n <= 5 else 400, border=False):
            live.table("bayes-discounts", *tables.discount_table(posterior))
    elif posterior.options.model == "hierarchical-logit" and posterior.scale is not None:
        st.markdown(
            f"The matrix's columns stray from common priorities by **τ = {np.median(posterior.scale):.2f}** "
            "on the log scale (posterior median). Near zero, they agree."
        )


def _show_chains(posterior: Posterior) -> None:
    items = leading_items(posterior)
    if posterior.judged.n > MOST_ITEMS_TRACED:
        items = st.multiselect(
            "Trace these items",
            range(posterior.judged.n),
            items,
            format_func=posterior.items.__getitem__,
            max_selections=2 * MOST_ITEMS_TRACED,
        )
    if items:
        chart(chain_traces(posterior, items), f"{posterior.label} traces by chain")
    shortened = f" The first {MOST_DRAWS_TRACED:,} are drawn." * (posterior.options.draws > MOST_DRAWS_TRACED)
    st.caption(f"Converged: the chains overlap and do not drift. {tables.describe_run(posterior)}{shortened}")


def _show_pairs(posterior: Posterior, level: float) -> None:
    pairs = st.expander("Every pair: differences and P(A > B)", key="bayes-pairs", on_change="rerun")
    if pairs.open:
        with pairs:
            st.caption(
                "The chance, in percent, that the row's priority is above the column's. "
                f"A star marks a pair that is told apart at the {format_level(level)} level."
            )
            chart(chance_map(posterior, level), f"{posterior.label} chances for each pair")
            with st.container(height="content" if posterior.judged.n <= 5 else 480, border=False):
                live.table("bayes-differences", *tables.difference_table(posterior, level))
    checks = st.expander("Convergence: R-hat, ESS and MCSE", key="bayes-checks", on_change="rerun")
    if checks.open:
        with checks:
            st.caption(
                "From ArviZ. R-hat near 1 says that the chains agree, ESS how many independent draws they "
                "are worth, and MCSE how far another seed would move the mean."
            )
            live.table("bayes-diagnostics", *tables.diagnostics_table(posterior))


def _offer_draws(posterior: Posterior) -> None:
    with st.container(horizontal=True):
        for label, write, ending, mime in (
            ("CSV", draws_csv, "csv", "text/csv"),
            ("NetCDF", draws_netcdf, "nc", "application/x-netcdf"),
        ):
            st.download_button(
                f"Draws as {label}",
                partial(write, posterior),
                f"{posterior.options.model}-draws.{ending}",
                mime,
                on_click="ignore",
                icon=":material/download:",
            )
