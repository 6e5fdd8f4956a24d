"""Logit and probit carried through the whole decision, beside the verdict."""

from dataclasses import replace

import numpy as np
import streamlit as st

from ahp_core import AHPError
from ahp_core.bayes import MODELS
from ahp_core.bayes.options import LINKS, VERDICT_MODEL
from ahp_core.decision.carried import start_carrying
from ahp_core.decision.outcome import format_chance
from ahp_core.figures.posterior_densities import densities
from pages.components import live
from pages.components.audience import Answers
from pages.components.bayes.controls import Plan
from pages.components.bayes.running import run_of
from pages.components.charts import chart
from pages.components.text import literal

_MOST_SHOWN = 12


def show_whole_decision(answers: Answers, plan: Plan) -> None:
    st.subheader("The whole decision", anchor=False)
    try:
        outcome = answers.outcome()
    except AHPError as error:
        st.caption(f"Finish judging to carry the models through every criterion. {literal(str(error))}")
        return
    st.caption("Fit logit and probit under every criterion, and combine their draws into overall scores.")
    run = run_of("whole")
    fits = [replace(options, engine="direct") for options in plan.fits if options.model in LINKS]
    if st.button("Carry through the whole decision", icon=":material/account_tree:"):
        run.start(answers.decision, fits, start_carrying)
    carried = run.results(answers.decision, fits)
    if not carried:
        return
    carried[VERDICT_MODEL] = outcome.certainty
    shown = outcome.order[:_MOST_SHOWN]
    names = [outcome.names[index] for index in shown]
    st.markdown(f"**{literal(outcome.headline)}** That is the judgment-error model's verdict.")
    left, right = st.columns(2, gap="large")
    with left:
        draws = {model: certainty.draws[:, shown] for model, certainty in carried.items()}
        chart(densities(names, draws, plan.level, "Overall score"), "Posterior densities of the scores")
    with right:
        chances = np.array([certainty.chance_best[shown] for certainty in carried.values()]).T
        live.table(
            "bayes-chances",
            ["Chance of being first", *(MODELS[model].label for model in carried)],
            [[name, *map(format_chance, row)] for name, row in zip(names, chances, strict=True)],
        )
        if len(shown) < len(outcome.order):
            st.caption(f"The first {len(shown)} of {len(outcome.order)} are shown.")
