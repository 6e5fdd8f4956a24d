"""What the group model says of each person, and of the groups that they belong to."""

from itertools import combinations

import streamlit as st

from ahp_core.bayes import GroupPosterior, tables, wording
from ahp_core.figures.posterior import people_chart
from ahp_core.figures.posterior_densities import group_densities, group_difference_densities
from ahp_core.group.fit_inputs import CAMPS
from pages.components import sections
from pages.components.charts import chart
from pages.components.text import literal
from pages.components.whose_answers import fragment

_MOST_LISTED = 200


@fragment
def show_people(posterior: GroupPosterior, level: float) -> None:
    """Nothing for a reader who may not see people's own answers."""
    if posterior.people.names is None:
        return
    st.subheader("Each person", anchor=False)
    st.markdown(literal(wording.describe_at_random(posterior)))
    chart(people_chart(posterior, level), "Each person beside the population")
    listed = st.expander("Each person's priorities", key="bayes-people", on_change="rerun")
    if listed.open:
        with listed:
            sections.show_long(tables.people_table(posterior, _MOST_LISTED))


@fragment
def show_groups(posterior: GroupPosterior, by: str, level: float) -> None:
    pairs = list(combinations(posterior.groups, 2))
    if not pairs:
        return
    st.subheader("Between the camps" if by == CAMPS else literal(f"By {by}"), anchor=False)
    pair = pairs[0]
    if len(pairs) > 1:
        pair = st.selectbox("Compare", pairs, format_func=" with ".join, width=420)
    st.markdown(f"**{literal(wording.describe_groups(posterior, *pair, level))}**")
    if by == CAMPS:
        st.caption(
            "The camps were found from these same answers, so they were bound to differ. This shows where."
        )
    left, right = st.columns(2, gap="large")
    with left:
        chart(group_densities(posterior, pair, level), "Posterior densities of each group's priorities")
    with right:
        chart(
            group_difference_densities(posterior, *pair, level),
            "Posterior densities of the differences between groups",
        )
    listed = st.expander("Every group's figures", key="bayes-groups", on_change="rerun")
    if listed.open:
        with listed:
            sections.show_long(tables.group_table(posterior, level))
            sections.show_long(tables.group_difference_table(posterior, level))
