"""Figures of a group: where it is split, who wants what, and how it moved."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from ahp_core.consistency import THRESHOLD
from ahp_core.figures.base import figure, name_axis, plain
from ahp_core.figures.palette import NEUTRAL, SERIES_COLOURS, WARNING, ink_on, item_colours
from ahp_core.group import GroupAnalysis
from ahp_core.group.analysis import Subgroup

_MOST_ITEMS = 8
_CR_BIN = 0.025
_CR_BINS = 20


def group_figures(analysis: GroupAnalysis) -> dict[str, go.Figure]:
    """Every figure that has something to show, by the title of its table in `group_tables`."""
    figures = {
        "Consensus and consistency": consistency_figure(analysis),
        "Discussion agenda": agenda_figure(analysis),
        "Camps": subgroup_figure(analysis, analysis.camps),
        **{f"By {name}": subgroup_figure(analysis, analysis.compare_by(name)) for name in analysis.groupings},
        "How opinion moved": movement_figure(analysis),
    }
    return {title: drawn for title, drawn in figures.items() if drawn is not None}


def agenda_figure(analysis: GroupAnalysis) -> go.Figure | None:
    if not (topics := analysis.agenda):
        return None
    rows, labels = list(range(len(topics))), analysis.decision.labels
    sides = {"For the first": SERIES_COLOURS[0], "Equal": NEUTRAL, "For the second": SERIES_COLOURS[1]}
    bars = [
        go.Bar(
            x=[topic.sides[side] for topic in topics],
            y=rows,
            orientation="h",
            name=name,
            marker_color=colour,
            texttemplate="%{x:.0%}",
            textfont_color=ink_on(colour),
            textposition="inside",
            insidetextanchor="middle",
            hovertemplate="%{x:.0%}",
        )
        for side, (name, colour) in enumerate(sides.items())
    ]
    ticks = [
        f"{plain(f'{topic.first} or {topic.second}', 30)}<br><sub>{plain(labels[topic.node_id][:40])}</sub>"
        for topic in topics
    ]
    return figure(
        bars,
        height=70 + 62 * len(topics),
        barmode="stack",
        uniformtext={"minsize": 12, "mode": "hide"},
        xaxis={"visible": False, "range": [0, 1]},
        yaxis=name_axis(ticks, downwards=True) | {"ticktext": ticks},
    )


def subgroup_figure(analysis: GroupAnalysis, subgroups: Sequence[Subgroup]) -> go.Figure | None:
    """Each subgroup's scores with their 90% intervals."""
    solved = {f"{each.name} ({len(each.members):,})": each.outcome for each in subgroups if each.outcome}
    if not solved:
        return None
    scores = np.array([outcome.scores for outcome in solved.values()])
    low, high = np.stack([outcome.certainty.interval() for outcome in solved.values()], axis=1)
    colours = item_colours(analysis.decision)
    bars = [
        go.Bar(
            y=scores[:, index].tolist(),
            name=plain(analysis.outcome.names[index], 30),
            marker_color=colours[index],
            error_y={
                "array": (high - scores)[:, index].clip(0).tolist(),
                "arrayminus": (scores - low)[:, index].clip(0).tolist(),
                "color": NEUTRAL,
                "width": 3,
            },
            hovertemplate="%{y:.1%}",
        )
        for index in analysis.outcome.order[:_MOST_ITEMS]
    ]
    return figure(
        bars, xaxis=name_axis(list(solved)), yaxis={"tickformat": ".0%", "title": "Score, with 90% range"}
    )


def movement_figure(analysis: GroupAnalysis) -> go.Figure | None:
    if not (rounds := analysis.movement):
        return None
    colours = item_colours(analysis.decision)
    lines = [
        go.Scatter(
            y=[float(each.outcome.scores[index]) for each in rounds.values()],
            name=plain(analysis.outcome.names[index], 30),
            mode="lines+markers",
            line={"color": colours[index], "width": 3},
            marker_size=10,
            hovertemplate="%{y:.1%}",
        )
        for index in analysis.outcome.order[:_MOST_ITEMS]
    ]
    return figure(
        lines,
        xaxis=name_axis([f"Round {number}" for number in rounds]),
        yaxis={"tickformat": ".0%", "title": "Score", "rangemode": "tozero"},
    )


def consistency_figure(analysis: GroupAnalysis) -> go.Figure | None:
    ratios = analysis.people.worst_ratio[analysis.panel.counted]
    if not (ratios := ratios[~np.isnan(ratios)]).size:
        return None
    counts = np.bincount(
        (np.ceil(ratios / _CR_BIN) - 1).clip(0, _CR_BINS).astype(int), minlength=_CR_BINS + 1
    )
    middles = (np.arange(_CR_BINS + 1) + 0.5) * _CR_BIN
    kinds = {
        "Consistent enough": (middles < THRESHOLD, SERIES_COLOURS[0]),
        "Inconsistent": (middles > THRESHOLD, WARNING),
    }
    bars = [
        go.Bar(
            x=middles[side].tolist(),
            y=counts[side].tolist(),
            name=name,
            marker_color=colour,
            hovertemplate="%{y:,}",
        )
        for name, (side, colour) in kinds.items()
    ]
    return figure(
        bars,
        height=260,
        barmode="stack",
        xaxis={"title": f"Each person's highest CR (last bar: over {_CR_BIN * _CR_BINS:g})"},
        yaxis={"title": "People", "dtick": 1 if counts.max() < 6 else None},
    )
