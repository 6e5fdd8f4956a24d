"""A decision's result: the scores, how sure they are, and the sentence that says so."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ahp_core.bayes.summaries import format_chance, format_level
from ahp_core.decision.certainty import Certainty
from ahp_core.decision.draws import Draws
from ahp_core.decision.local import LocalWeights, local_weights
from ahp_core.decision.model import Decision, Node
from ahp_core.decision.synthesis import SYNTHESES, leaf_merit, synthesize
from ahp_core.decision.units import POINTS, ScoreUnit, shares_of
from ahp_core.decision.what_if import WhatIf
from ahp_core.names import in_words
from ahp_core.pairs import Floats

CLEAR = 0.9
LIKELY = 0.6


@dataclass(frozen=True)
class Outcome:
    """`source` gives the draws behind `certainty`. It is asked only if they are needed."""

    decision: Decision
    local: LocalWeights
    source: Draws

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.decision.labels[item.id] for item in self.decision.ranked)

    @cached_property
    def scores(self) -> Floats:
        """Shares that add up to 1 or, under absolute synthesis, each from 0 to 1 against the ideal."""
        return synthesize(self.decision, self.local)

    @property
    def shares(self) -> Floats:
        """The scores, scaled to add up to 1."""
        total = self.scores.sum()
        return self.scores / total if total else np.full(len(self.scores), 1 / len(self.scores))

    def scores_on(self, leaf: Node) -> Floats:
        """The alternatives' scores on one lowest criterion alone, in the same `unit`."""
        weights = self.local[leaf.id]
        return leaf_merit(leaf, weights, "absolute") if self.decision.absolute else weights

    @property
    def unit(self) -> ScoreUnit:
        """How to write the scores, and anything else on their scale."""
        return POINTS if self.decision.absolute else shares_of(len(self.names))

    @cached_property
    def order(self) -> list[int]:
        """Positions in `names`, best first."""
        return np.argsort(-self.scores.round(12), kind="stable").tolist()

    @cached_property
    def what_if(self) -> WhatIf:
        return WhatIf(self.decision, self.local, self.decision.settings.synthesis)

    @property
    def global_weights(self) -> dict[str, Floats]:
        return self.what_if.shares

    @cached_property
    def certainty(self) -> Certainty:
        return Certainty(self.source.scores(), self.decision.settings.level)

    @cached_property
    def headline(self) -> str:
        chances, top = self.certainty.chance_best, self.order[0]
        best = "best" if self.decision.alternatives else "the top priority"
        tied = [self.names[index] for index in self.order if self.scores[top] - self.scores[index] < 1e-9]
        if len(tied) > 1:
            return f"{in_words(tied)} are tied for first."
        name, chance = self.names[top], f"{format_chance(chances[top])} likely to be {best}"
        printed = round(float(chances[top]), 2)
        if printed >= CLEAR:
            return f"{name} is clearly ahead: {chance}."
        if printed >= LIKELY:
            return f"{name} leads: {chance}."
        rival = max(self.order[1:], key=lambda index: chances[index])
        if round(float(chances[rival]), 2) > printed:
            return (
                f"Too close to call: {name} scores highest, but {self.names[rival]} is likelier "
                f"to be {best}, at {format_chance(chances[rival])} against {format_chance(chances[top])}."
            )
        return (
            f"Too close to call: {name} scores highest and is {chance}, "
            f"against {format_chance(chances[rival])} for {self.names[rival]}."
        )

    @cached_property
    def scale_note(self) -> str | None:
        """Says so if any answer is at the scale's end, and gives the model's own figure for the leader."""
        if not any(map(self.source.reaches_end, self.decision.questioned)):
            return None
        top, certainty = self.order[0], self.certainty
        score, centre, low, high = (
            self.unit.text(value)
            for value in (self.scores[top], certainty.centre[top], *certainty.interval()[:, top])
        )
        return (
            f"The end of the scale was reached. The scores take a 9 as exactly 9, and give {self.names[top]} "
            f"{score}. The chances and intervals take it as 9 or more, which gives about "
            f"{centre} ({format_level(certainty.level)} interval {low} to {high})."
        )

    @cached_property
    def synthesis_note(self) -> str | None:
        """Says so if another way of combining the criteria gives another winner."""
        others = []
        for mode in SYNTHESES:
            scores = synthesize(self.decision, self.local, mode)
            if scores.max() - scores[self.order[0]] > 1e-9:
                others.append(f"{mode} synthesis puts {self.names[int(scores.argmax())]} first")
        if not others:
            return None
        return (
            f"The winner depends on how the criteria are combined: {self.decision.settings.synthesis} "
            f"synthesis puts {self.names[self.order[0]]} first, but {in_words(others)}."
        )


def solve(decision: Decision) -> Outcome:
    """The scores of a decision's alternatives from its own answers, and how sure they are.

    Parameters
    ----------
    decision
        From `build` or a file. Without alternatives, its criteria are ranked.

    Returns
    -------
    Outcome
        With `names`, `scores`, `headline` and `certainty`, each worked out when it is first read.

    Raises
    ------
    AHPError
        While any node is unfinished. The message names them.
    """
    return Outcome(decision, local_weights(decision), Draws(decision))
