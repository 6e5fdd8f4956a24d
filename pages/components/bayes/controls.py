"""What to fit, and how."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from ahp_core.bayes import ENGINES, MODELS, FitOptions
from ahp_core.bayes import options as limits
from ahp_core.bayes.summaries import LEVEL, format_level
from ahp_core.decision import Decision, Node
from ahp_core.group.panel import asked
from pages.components import session

_LEVELS = (0.5, 0.8, 0.9, 0.95, 0.99)
_EXTRAS = {
    "robust-error": "Discounts judgments that do not fit the rest, and shows by how much.",
    "hierarchical-logit": "Lets the columns of the matrix share what they know.",
}


@dataclass(frozen=True)
class Plan:
    fits: tuple[FitOptions, ...]
    level: float


def choose_node(decision: Decision) -> Node:
    """The choice is shared with the other pages."""
    ids = [node.id for node in asked(decision)]
    chosen = session.view("node", in_address=True)
    if len(ids) > 1:
        st.session_state["bayes-node"] = chosen if chosen in ids else ids[0]
        st.selectbox(
            "Judgments under",
            ids,
            format_func=decision.labels.__getitem__,
            key="bayes-node",
            on_change=lambda: session.set_view("node", st.session_state["bayes-node"]),
            width=340,
        )
    return decision.node(chosen if chosen in ids else ids[0])


def _kept(name: str) -> dict[str, Any]:
    return {"key": f"bayes-{name}", "persist_state": "session"}


def choose_plan() -> Plan:
    with st.popover("More models", icon=":material/add:"):
        extras = [
            model
            for model, purpose in _EXTRAS.items()
            if st.checkbox(f"**{MODELS[model].label}.** {purpose}", **_kept(model))
        ]
        st.caption("These run in PyMC. The first fit of each size takes up to a minute; later ones, seconds.")
    with st.popover("Settings", icon=":material/tune:"):
        level = st.select_slider("Interval level", _LEVELS, LEVEL, format_level, **_kept("level"))
        engine = st.radio(
            "Engine for logit and probit",
            list(ENGINES),
            format_func=ENGINES.__getitem__,
            captions=["At once", "The same models by NUTS"],
            horizontal=True,
            **_kept("engine"),
        )
        left, right = st.columns(2)
        draws = left.number_input("Draws a chain", 100, 50_000, limits.DRAWS, 500, **_kept("draws"))
        chains = right.number_input("Chains", 1, limits.MOST_CHAINS, limits.CHAINS, **_kept("chains"))
        seed = left.number_input("Seed", 0, None, limits.SEED, **_kept("seed"))
        weight = right.number_input(
            "Evidence weight",
            *limits.EVIDENCE_RANGE,
            limits.EVIDENCE_WEIGHT,
            step=0.1,
            format="%.3f",
            help="Votes for each unit of a ratio, in the logit and probit models. More narrows their "
            "intervals. The default, 5/9, reproduces the paper's example.",
            **_kept("weight"),
        )
    common = FitOptions(draws=draws, chains=chains, seed=seed, evidence_weight=weight)
    fits = [replace(common, model=link, engine=engine) for link in limits.LINKS]
    fits += [replace(common, model=model, engine=None) for model in (limits.VERDICT_MODEL, *extras)]
    return Plan(tuple(fits), level)
