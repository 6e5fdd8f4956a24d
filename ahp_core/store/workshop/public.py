"""What the whole room may see: on the projector, on phones and through a read-only link."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import sqlalchemy as sa

from ahp_core.decision import Decision, Node, Outcome
from ahp_core.errors import AccessDenied
from ahp_core.group import GroupAnalysis, Panel
from ahp_core.group.agenda import Topic
from ahp_core.group.panel import asked
from ahp_core.pairs import Floats, pair_list
from ahp_core.store.decisions import Store, is_key
from ahp_core.store.tables import decisions, workshops
from ahp_core.store.workshop import state
from ahp_core.store.workshop.sheet import Sheet, read_sheet
from ahp_core.store.workshop.state import NO_WORKSHOP, Workshop

# From the average of two, either could work out the other's answers.
FEWEST_SHOWN = 3


@dataclass(frozen=True)
class Result:
    """A revealed result. `camps` are sizes with first choices, and `before` the previous round's scores."""

    outcome: Outcome
    size: int
    notes: list[str]
    agenda: list[Topic]
    camps: list[tuple[int, str]]
    before: Floats | None


@dataclass(frozen=True)
class Attendance:
    """`names` says who is done, and is empty unless the facilitator has turned names on."""

    joined: int
    done: int
    share_answered: float
    names: dict[str, bool]


def current_nodes(workshop: Workshop, decision: Decision) -> tuple[Node, ...]:
    """What the room is answering now. If the node that it was on has gone, people pace themselves."""
    return tuple(node for node in asked(decision) if node.id == workshop.focus) or asked(decision)


def question_count(decision: Decision, nodes: tuple[Node, ...]) -> int:
    return sum(len(pair_list(len(decision.items(node)))) for node in nodes)


class Room:
    """Gives out no key and no one's answers. `stamp` changes when the facilitator changes anything."""

    def __init__(self, store: Store, workshop: Workshop, decision: Decision, decision_version: int) -> None:
        self._store, self._workshop, self._decision = store, workshop, decision
        self.round, self.is_open, self.revealed = workshop.round, workshop.is_open, workshop.revealed
        settings = vars(workshop) | {"version": decision_version}
        self.stamp = hashlib.sha256(repr(settings).encode()).hexdigest()[:16]

    @cached_property
    def outline(self) -> Decision:
        """The decision without the facilitator's own answers."""
        return Decision(self._decision.goal, self._decision.alternatives)

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        return current_nodes(self._workshop, self._decision)

    @property
    def focus(self) -> Node | None:
        return self.nodes[0] if self.nodes and self.nodes[0].id == self._workshop.focus else None

    @cached_property
    def _sheet(self) -> Sheet:
        return read_sheet(self._store, self._workshop)

    @cached_property
    def attendance(self) -> Attendance:
        total = max(question_count(self._decision, self.nodes), 1)
        counts = self._sheet.dealt_with(self._decision, self.nodes, self.round).tolist()
        present = {
            person.name: count
            for person, count in zip(self._sheet.people, counts, strict=True)
            if person.source != "survey"
        }
        done = {name: count == total for name, count in present.items()}
        share = sum(present.values()) / (total * max(len(present), 1))
        return Attendance(len(done), sum(done.values()), share, done if self._workshop.show_names else {})

    def result(self, *, whole: bool = False) -> Result | None:
        """Of the node that everyone is on, if any, unless `whole`. None while too few have answered."""
        if not self.revealed:
            raise AccessDenied("The facilitator has not revealed the results.")
        numbers = range(max(self.round - 1, 1), self.round + 1)
        rounds = [_anonymous(self._sheet.panel(self._decision, number)) for number in numbers]
        analysis = GroupAnalysis(self._decision, rounds, self._workshop.aggregation)
        if self.focus and not whole:
            analysis = analysis.part(self.focus)
        if analysis.problem:
            return None
        notes = [note for note in (analysis.consensus_note, analysis.borrowed_note) if note]
        camps = [
            (len(camp.members), camp.outcome.names[camp.outcome.order[0]])
            for camp in analysis.camps
            if camp.outcome
        ]
        before = analysis.movement[1].outcome.scores if analysis.movement else None
        return Result(analysis.outcome, analysis.size, notes, analysis.agenda, camps, before)


def _anonymous(panel: Panel) -> Panel:
    shown = {key: given for key, given in panel.log_ratios.items() if panel.voters(key).sum() >= FEWEST_SHOWN}
    return replace(panel, names=("",) * len(panel.names), log_ratios=shown, attributes={})


def watch(store: Store, screen_key: str) -> tuple[Room, Workshop]:
    """The projector's view, and the workshop's row for its join link and code."""
    query = sa.select(workshops, decisions.c.view_key).join(decisions).where(workshops.c.live)
    with store.engine.connect() as connection:
        row = (
            connection.execute(query.where(workshops.c.screen_key == screen_key)).first()
            if is_key(screen_key)
            else None
        )
    if row is None:
        raise AccessDenied(NO_WORKSHOP)
    *fields, view_key = row
    workshop, opened = Workshop(*fields), store.open(view_key)
    return Room(store, workshop, opened.decision, opened.version), workshop


def shared_room(store: Store, key: str) -> Room | None:
    """The group of a decision as its read-only link sees it, if it has one."""
    opened = store.open(key)
    workshop = state.find(store, opened.id)
    return Room(store, workshop, opened.decision, opened.version) if workshop else None
