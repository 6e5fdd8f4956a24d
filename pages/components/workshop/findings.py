"""The group analysis: the answer first, and each part of the working in a tab."""

from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st

from ahp_core.figures import group as figures
from ahp_core.figures.palette import item_colours
from ahp_core.group import GroupAnalysis, tables
from ahp_core.group.analysis import Subgroup
from pages.components import live, navigation
from pages.components.charts import chart
from pages.components.text import literal


def show(analysis: GroupAnalysis) -> None:
    if analysis.problem:
        st.info(f"**There is no result yet.**  \n{literal(analysis.problem)}")
        return
    live.show(
        "group-summary", "workshop/summary.html", analysis=analysis, colours=item_colours(analysis.decision)
    )
    navigation.link("results", "See why, how sure it is, and what would change it")
    parts = {
        "To discuss": _agenda,
        "Camps and groups": _subgroups,
        "Consistency": _quality,
        "Ways of combining": _ways,
    }
    if analysis.movement:
        parts = {"How opinion moved": _movement} | parts
    for tab, part in zip(
        st.tabs(list(parts), key="group-tab", on_change="rerun"), parts.values(), strict=True
    ):
        if tab.open:
            with tab:
                part(analysis)


def _show(table: tables.GroupTable, figure: go.Figure | None = None) -> None:
    st.caption(literal(table.note))
    if figure is not None:
        chart(figure, table.title)
    live.table(
        f"group-table-{table.title.encode().hex()}",
        table.header,
        table.formatted(),
        table.title,
        table.text_columns,
    )


def _agenda(analysis: GroupAnalysis) -> None:
    if analysis.agenda:
        _show(tables.agenda_table(analysis), figures.agenda_figure(analysis))
    else:
        st.markdown("No pair is contested: on each, people's answers lie close together.")


def _compare(analysis: GroupAnalysis, title: str, subgroups: Sequence[Subgroup]) -> None:
    _show(tables.subgroup_table(analysis, title, subgroups), figures.subgroup_figure(analysis, subgroups))


def _subgroups(analysis: GroupAnalysis) -> None:
    if analysis.camps:
        _compare(analysis, "Camps", analysis.camps)
    else:
        st.markdown("No separate camps were found: people differ no more sharply than one mixed crowd would.")
    if analysis.groupings:
        column = st.selectbox("Compare by a column of the survey", list(analysis.groupings))
        _compare(analysis, f"By {column}", analysis.compare_by(column))


def _quality(analysis: GroupAnalysis) -> None:
    _show(tables.consensus_table(analysis), figures.consistency_figure(analysis))


def _ways(analysis: GroupAnalysis) -> None:
    _show(tables.aggregation_table(analysis))


def _movement(analysis: GroupAnalysis) -> None:
    _show(tables.movement_table(analysis), figures.movement_figure(analysis))
