"""Whose answers a result rests on. Every page, screen, file and command gets its result from here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from ahp_core.decision import Decision, Node, Outcome, solve
from ahp_core.decision.answers import kind_of
from ahp_core.decision.edits import configure
from ahp_core.decision.local import NOTHING_TO_RANK, local_weights, unfinished
from ahp_core.decision.settings import AGGREGATIONS
from ahp_core.errors import AHPError, refuse_if_any
from ahp_core.group.aggregation import pool
from ahp_core.group.analysis import GroupAnalysis
from ahp_core.group.anonymity import FEWEST_SHOWN
from ahp_core.group.comparison import GroupComparison, grouping_named
from ahp_core.group.narrowing import left_out_note, one_node, shared_items
from ahp_core.group.outcome import NO_ANSWERS
from ahp_core.group.panel import Panel, as_answered_by, group_nodes
from ahp_core.group.profile import Profile
from ahp_core.group.reasons import Reason, own_reasons
from ahp_core.group.screening import Screening, rule_sentence, screen
from ahp_core.names import counted

WHOSE = {"group": "The group", "person": "One person", "own": "Your own"}
# The owner at the screen; someone to whom they hand a document, with or without names; and anyone
# outside the edit link.
Reader = Literal["owner", "named", "anonymous", "public"]
_THE_OWNERS = "the owner's own"
# What a decision file takes as its `origin`, and what stands there between the label and the provisos.
_LONGEST_ORIGIN = 5000
_OF_THE_ORIGINAL = ". Of the original: "


@dataclass(frozen=True)
class Gap:
    """One reason why there is no result, and what or whom it waits for."""

    message: str
    needs: Literal["setup", "owner", "people", "reveal"]
    node: Node | None = None


@dataclass(frozen=True, eq=False)
class Basis:
    """A decision, its group's rounds, and the choice of whose answers to show to which reader.

    Attributes
    ----------
    decision, rounds
        What was asked, with the owner's answers; and the people's answers in each round.
    whose
        "group", "person" or "own". By default it is the group once anyone has answered.
    person, round, part
        A place in the panel; a round, counted from 1 and by default the last; and a node to narrow to.
    reader
        "owner"; "named" or "anonymous", who are handed a document; or "public", outside the edit link.
    hidden
        Whether the facilitator has yet to reveal the result, so that there is none.
    by
        A survey's column, whose groups are to be compared.
    few
        Whether an "anonymous" reader is also given the answers and weights that are one or two people's.
    """

    decision: Decision
    rounds: Sequence[Panel] = ()
    whose: str = ""
    person: int = 0
    round: int = 0
    part: Node | None = None
    reader: Reader = "owner"
    hidden: bool = False
    by: str = ""
    few: bool = False

    def __post_init__(self) -> None:
        whose = self.whose if self.rounds else "own"
        if whose not in WHOSE:
            whose = "group" if any(panel.took_part.any() for panel in self.rounds) else "own"
        object.__setattr__(self, "whose", whose)
        if not 0 < self.round <= len(self.rounds):
            object.__setattr__(self, "round", len(self.rounds))

    @cached_property
    def _in_view(self) -> tuple[Decision, Sequence[Panel]]:
        return self._narrowed(self.rounds[: self.round])

    def _narrowed(self, rounds: Sequence[Panel]) -> tuple[Decision, Sequence[Panel]]:
        decision = self.decision
        if self.whose == "own":
            return decision, ()
        if self.part:
            decision, rounds = one_node(decision, rounds, self.part)
        if self.round < len(self.rounds) and (earlier := shared_items(decision, rounds[-1:]))[0] != decision:
            return earlier
        return decision, rounds

    @cached_property
    def group(self) -> GroupAnalysis | None:
        """The analysis of the answers that count, if the group's are in view."""
        if self.whose != "group":
            return None
        counting = [screening.panel for screening in self.screenings]
        anonymous = self.reader in ("anonymous", "public")
        return GroupAnalysis(*self._narrowed(counting), anonymous=anonymous, screened=True)

    @cached_property
    def screenings(self) -> list[Screening]:
        """What the rule for inconsistent answers makes of each round, up to the one in view."""
        return [screen(self.decision, panel) for panel in self.rounds[: self.round]]

    @cached_property
    def without_rule(self) -> Basis:
        if self.decision.settings.leave_out == "nobody":
            return self
        return replace(self, decision=configure(self.decision, leave_out="nobody"))

    @property
    def rule(self) -> str:
        """A sentence on what the rule left out of a group's result, if there is a rule."""
        return rule_sentence(self.decision.settings, self.screenings[-1]) if self.group else ""

    @cached_property
    def everyone(self) -> Profile | None:
        """The group's figures at every node. Outside the edit link there is only what the room is shown."""
        withheld = frozenset(node.id for node in self.telling_weights)
        return Profile("Everyone", self.group, withheld) if self.group and self.reader != "public" else None

    @cached_property
    def comparisons(self) -> list[GroupComparison]:
        """Of the groups that `by` makes or, without it, that each fit column of a survey does."""
        if self.by and not self.group:
            raise AHPError(f"Comparing by “{self.by}” takes a group's answers, with a column of that name.")
        if not (self.group and self.everyone):
            return []
        columns = [grouping_named(self.group, self.by)] if self.by else self.group.groupings
        return [GroupComparison(self.group, column) for column in columns]

    @cached_property
    def peoples_nodes(self) -> tuple[Node, ...]:
        """Where participants' answers are used. Everywhere else, the owner's are."""
        decision, rounds = self._in_view
        return group_nodes(decision, rounds[-1]) if rounds else ()

    @cached_property
    def _answers(self) -> Decision:
        decision, rounds = self._in_view
        if self.group:
            return pool(decision, self.group.panel) if self.group.problem else self.group.outcome.decision
        return as_answered_by(decision.uncredited(), rounds[-1], self.person) if rounds else decision

    @cached_property
    def answers(self) -> Decision:
        """A decision that holds just the answers in view, and whose own scores are the result's."""
        if self.reader == "public" and self.rounds and self.gaps:
            return self._in_view[0].without_answers().without_names()
        answers = self._answers
        if self.whose != "own":
            provisos = " ".join(self._provisos(_THE_OWNERS)).removesuffix(".")
            origin = f"{self.label}{provisos and _OF_THE_ORIGINAL}{provisos}"[:_LONGEST_ORIGIN]
            answers = (
                replace(answers, pooled_from=origin) if self.group else replace(answers, copied_from=origin)
            )
        return answers if self.reader in ("owner", "named") else answers.without_names()

    @property
    def telling_nodes(self) -> list[Node]:
        """Where a reader without names is not shown the pooled answers, some being one or two people's."""
        return self.group.thin_nodes if self.group and self.group.anonymous and not self.few else []

    @cached_property
    def telling_weights(self) -> list[Node]:
        """Those of them whose weights would give the answers away too."""
        return [node for node in self.telling_nodes if self.group and self.group.has_thin_weights(node)]

    @property
    def withheld(self) -> str:
        """What a document leaves out for the sake of one or two people, if anything."""
        if not self.telling_nodes or self.reader == "public":
            return ""
        names = self._answers.quoted(self.telling_nodes)
        return (
            f"Fewer than {FEWEST_SHOWN} people gave some of the answers under {names}. "
            "The result counts them, but the answers there are withheld"
            + (", and the result is not broken down." if self.telling_weights else ".")
        )

    @property
    def reasons(self) -> list[Reason]:
        """Those given for the answers in view, as far as the reader may see. The owner's have no name."""
        if self.reader == "public" and self.gaps:
            return []
        return own_reasons(self._answers) + (self.group.reasons if self.group else [])

    @cached_property
    def gaps(self) -> list[Gap]:
        if self.hidden:
            return [Gap("The facilitator has not revealed the results.", "reveal")]
        decision = self._answers
        if len(decision.ranked) < 2:
            return [Gap(NOTHING_TO_RANK, "setup")]
        if self.group and not self.group.nodes:
            return [Gap(f"{NO_ANSWERS} {self.rule}".strip(), "people")]
        gaps = list(map(self._gap_at, unfinished(decision)))
        if not gaps and decision.settings.synthesis == "multiplicative":
            try:
                local_weights(decision)
            except AHPError as error:
                gaps.append(Gap(str(error), "owner"))
        if self.group and self.reader == "public" and (thin := self.group.thin_nodes):
            message = (
                f"Fewer than {FEWEST_SHOWN} people have answered some of the questions under "
                f"{self._answers.quoted(thin)}. A result would give their answers away."
            )
            gaps.append(Gap(message, "people", thin[0]))
        return gaps

    def _is_peoples(self, node: Node) -> bool:
        return any(node.id == each.id for each in self.peoples_nodes)

    def _gap_at(self, node: Node) -> Gap:
        theirs, kind = self._is_peoples(node), kind_of(node)
        cause = kind.problem(self._answers, node) or ""
        if theirs and not kind.answered(self._answers, node).any():
            cause = "No one whose answers count has answered it." if self.group else "They did not answer it."
        if theirs and self.rule:
            cause += f" {self.rule}"
        elif self.whose != "own" and not theirs:
            cause += f" That is for {'you' if self.reader == 'owner' else 'the facilitator'} to fill in."
        return Gap(
            f"{self._answers.quoted([node])} is unfinished. {cause}", "people" if theirs else "owner", node
        )

    @cached_property
    def outcome(self) -> Outcome:
        """The result. Refuses, with the reasons in `gaps`, while there is none that the reader may see."""
        refuse_if_any([gap.message for gap in self.gaps])
        return self.group.outcome if self.group else solve(self._answers)

    @property
    def kept(self) -> tuple[Decision, Sequence[Panel]]:
        """What a download or a copy holds: what is in view, with people's own answers only under names."""
        if self.group and self.reader in ("owner", "named"):
            decision, rounds = self._in_view
            return pool(decision, rounds[-1].subset([])).uncredited(), rounds
        kept = self.answers
        for node in (kept.nodes[node.id] for node in self.telling_nodes if node.id in kept.nodes):
            kept = kind_of(node).with_answers(kept, node, kind_of(node).own(kept, node) * np.nan)
        return kept, ()

    @property
    def label(self) -> str:
        """Completes "Based on …"."""
        return self._label(self._owners)

    def _label(self, owners: str) -> str:
        when = f" in round {self.round}" if len(self.rounds) > 1 else ""
        if self.group:
            way = AGGREGATIONS[self.decision.settings.aggregation].lower()
            return f"the {way} of {counted(self.group.size, 'participant')}{when}"
        if self.whose == "person":
            name = self.rounds[self.round - 1].names[self.person]
            return f"the answers of {'one participant' if self.reader == 'anonymous' else name}{when}"
        if origin := self.decision.origin.partition(_OF_THE_ORIGINAL)[0]:
            return f"a copy of {origin}, with any changes made to it since"
        return f"{owners} answers"

    @property
    def credit(self) -> str:
        """Whose answers made the result, in full: who counts, by how much, and what the owner supplied."""
        return " ".join([f"Based on {self.label}.", *self.provisos])

    @property
    def byline(self) -> str:
        """The credit for a table or chart that is passed on alone. Empty if only the owner ever answered."""
        if not (self.rounds or self.decision.origin):
            return ""
        return " ".join([f"Based on {self._label(_THE_OWNERS)}.", *self._provisos(_THE_OWNERS)])

    @property
    def provisos(self) -> list[str]:
        """What the label leaves unsaid."""
        return self._provisos(self._owners)

    def _provisos(self, owners: str) -> list[str]:
        sentences = []
        if self.whose == "own" and self.decision.origin:
            theirs = self.decision.origin.partition(_OF_THE_ORIGINAL)[2]
            sentences = [
                theirs and f"Of the original: {theirs}.",
                "The chances read the average as one person's answers, so they are not the group's."
                * bool(self.decision.pooled_from),
            ]
        elif self.part and self.whose != "own":
            sentences.append(f"This is the part “{self.decision.labels[self.part.id]}” alone.")
        elif self.whose != "own":
            sentences += [self._owners_share(owners), left_out_note(self.decision, self._answers)]
        return list(filter(None, [*sentences, *self._who_counts(), self.rule, self.withheld]))

    @property
    def _owners(self) -> str:
        return "your own" if self.reader == "owner" else _THE_OWNERS

    def _owners_share(self, owners: str) -> str:
        nodes = [node for node in self._answers.questioned if not self._is_peoples(node)]
        if not nodes:
            return ""
        share = ""
        if not (self.gaps or any(node.children for node in [*nodes, *self.telling_weights])):
            share = f", {sum(self.outcome.global_weights[node.id] for node in nodes):.0%} of the weight"
        verb = "decide" if any(node.children for node in nodes) else "score the alternatives on"
        return f"{owners.capitalize()} answers alone {verb} {self._answers.quoted(nodes)}{share}."

    def _who_counts(self) -> list[str]:
        if not self.group or not self.group.size:
            return []
        panel, sentences = self.group.panel, []
        fewest = min(int(panel.voters(node.id).sum()) for node in self.group.nodes)
        if fewest < self.group.size:
            verb = "counts in" if self.screenings[-1].matrices else "answered"
            sentences.append(f"Not everyone {verb} every part: one part has {fewest:,}.")
        if named := [node for node in self.group.nodes if isinstance(node.answered_by, tuple)]:
            sentences.append(f"Only people chosen by the owner answered {self._answers.quoted(named)}.")
        if np.ptp(weights := panel.weights[panel.counted]):
            sentences.append(f"People are weighted, by up to {weights.max() / weights.min():.3g} to 1.")
        if left_out := int((panel.took_part & ~panel.counted & ~self.screenings[-1].people).sum()):
            sentences.append(f"The owner left out {left_out:,} more who answered.")
        return sentences
