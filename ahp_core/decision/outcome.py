"""A decision's result: the scores, how sure they are, and the sentence that says so."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from ahp_core.decision.certainty import Certainty, local_draws
from ahp_core.decision.local import LocalWeights, local_weights
from ahp_core.decision.model import Decision
from ahp_core.decision.synthesis import SYNTHESES, synthesize
from ahp_core.decision.what_if import WhatIf
from ahp_core.names import in_words
from ahp_core.pairs import Floats

CLEAR = 0.9
LIKELY = 0.6


@dataclass(frozen=True)
class Outcome:
    """`draw` gives every node's posterior draws, (draws, items). It is called only if they are needed."""

    decision: Decision
    local: LocalWeights
    draw: Callable[[], LocalWeights]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.decision.labels[item.id] for item in self.decision.ranked)

    @cached_property
    def scores(self) -> Floats:
        return synthesize(self.decision, self.local)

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
        return Certainty(synthesize(self.decision, self.draw()))

    @cached_property
    def headline(self) -> str:
        chances, top = self.certainty.chance_best, self.order[0]
        best = "best" if self.decision.alternatives else "the top priority"
        tied = [self.names[index] for index in self.order if self.scores[top] - self.scores[index] < 1e-9]
        if len(tied) > 1:
            return f"{in_words(tied)} are tied for first."
        name, chance = self.names[top], f"{format_chance(chances[top])} likely to be {best}"
        if chances[top] >= CLEAR:
            return f"{name} is clearly ahead: {chance}."
        if chances[top] >= LIKELY:
            return f"{name} leads: {chance}."
        rival = max(self.order[1:], key=lambda index: chances[index])
        if round(chances[rival], 2) > round(chances[top], 2):
            return (
                f"Too close to call: {name} scores highest, but {self.names[rival]} is likelier "
                f"to be {best}, at {format_chance(chances[rival])} against {format_chance(chances[top])}."
            )
        return (
            f"Too close to call: {name} scores highest and is {chance}, "
            f"against {format_chance(chances[rival])} for {self.names[rival]}."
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
    """Refuses, naming the nodes, while any is unfinished."""
    return Outcome(decision, local_weights(decision), partial(local_draws, decision))


def format_chance(chance: float) -> str:
    """A model cannot support "100%" or "0%"."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
