"""What goes into the reader and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ahp_core.comparisons import Comparisons
from ahp_core.decision import Decision, Outcome, solve
from ahp_core.decision.local import as_given
from ahp_core.errors import AHPError
from ahp_core.group import Panel, pool, solve_group
from ahp_core.group.panel import answered_nodes, asked
from ahp_core.names import in_words


class Pair(NamedTuple):
    """What a survey column asks. `under` is the criterion, or any text that holds its name."""

    first: str
    second: str
    under: str = ""


class Spot(NamedTuple):
    """Where a matrix goes in a hierarchy: under an item of the matrix with this index.

    With the index of `TOP`, it goes under a new criterion of a goal that no matrix weighs yet.
    """

    matrix: int
    item: str


TOP = Spot(-1, "")


@dataclass(frozen=True)
class Options:
    """The user's replies to the reader's questions.

    `mirror` is the cell to trust in every contradictory pair, "upper" or "lower", and `mirrors` the same for
    single pairs, by `Contradiction.place`. `answers` gives worded answers their values, NaN for none.
    `columns` says what survey columns ask, by heading or letter; `items` does so for columns in the usual
    order; `ask_columns` asks even if the headings are understood. Several matrices are `people`, or go by
    index to their `spots`, or are left out. `dates` is "month-first" or "day-first": how fractions became
    dates. `spellings` gives a doubtful name the item that it means, which may be itself.
    """

    coding: str | None = None
    mirror: str | None = None
    mirrors: Mapping[str, str] = field(default_factory=dict)
    answers: Mapping[str, float] = field(default_factory=dict)
    columns: Mapping[str, Pair] = field(default_factory=dict)
    items: tuple[str, ...] = ()
    ask_columns: bool = False
    people: bool = False
    spots: Mapping[int, Spot] = field(default_factory=dict)
    dates: str | None = None
    spellings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Matrix:
    """`titles` are nearby texts that may say what it is about, likeliest first. `source` is its sheet."""

    name: str
    judged: Comparisons
    titles: tuple[str, ...] = ()
    place: str = ""
    source: str = ""


@dataclass(frozen=True)
class Found:
    """Matrices not yet put together. With `people`, each has one set of judgments a person.

    `idle` are the names of sheets and files on which no judgments were found.
    """

    layout: str
    matrices: tuple[Matrix, ...]
    people: Panel | None = None
    notes: tuple[str, ...] = ()
    idle: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reading:
    """What was understood. `decision` is None if the matrices form no hierarchy.

    `loose` holds the matrices as they were found, a survey's pooled, and `spots` where each seems to go.
    Both are empty for a file that states its own hierarchy. `notes` say what was skipped or assumed.
    """

    layout: str
    decision: Decision | None
    rounds: tuple[Panel, ...] = ()
    notes: tuple[str, ...] = ()
    loose: tuple[Matrix, ...] = ()
    spots: Mapping[int, Spot] = field(default_factory=dict)

    def pooled(self) -> Decision:
        """The decision to solve: with respondents, it holds the last round's group judgments."""
        if self.decision is None:
            names = in_words([f"{number} ({matrix.name})" for number, matrix in enumerate(self.loose, 1)])
            raise AHPError(
                f"The matrices {names} form no hierarchy. Choose one with --matrix, "
                "or use --people if they are different people's answers."
            )
        return pool(self.decision, self.rounds[-1]) if self.rounds else self.decision

    def outcome(self, aggregation: str = "judgments") -> Outcome:
        """The group's result if there are respondents. Refuses while any node is unfinished."""
        if self.decision and self.rounds and answered_nodes(self.decision, self.rounds[-1]):
            return solve_group(self.decision, self.rounds[-1], aggregation)
        return solve(self.pooled())

    @cached_property
    def matrices(self) -> tuple[Matrix, ...]:
        """Every set of pairwise judgments that has answers; a survey's are the group's."""
        return self.loose if self.decision is None else matrices_of(self.pooled())


def matrices_of(decision: Decision) -> tuple[Matrix, ...]:
    return tuple(
        Matrix(decision.labels[node.id], as_given(decision, node))
        for node in asked(decision)
        if decision.comparisons(node).answered.any()
    )
