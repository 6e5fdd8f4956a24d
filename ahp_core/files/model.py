"""What goes into the reader and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ahp_core.comparisons import Comparisons
from ahp_core.decision import Branch, Decision, Outcome, Settings, build
from ahp_core.decision.local import as_given
from ahp_core.errors import AHPError
from ahp_core.files.sources.sheet import Area, Sheet
from ahp_core.group import Basis, Panel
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
KINDS = ("matrix", "pairs", "survey", "scores", "names")


class Region(NamedTuple):
    """Some cells of a file.

    Attributes
    ----------
    sheet
        The sheet's `Sheet.key`. A single text file needs none.
    cells
        A range such as "B2:E5". By default, the whole sheet.
    """

    sheet: str = ""
    cells: str = ""

    def __str__(self) -> str:
        return "!".join(filter(None, self))


class Pointer(NamedTuple):
    """The user's word on what some cells hold.

    Attributes
    ----------
    region
        The cells.
    kind
        "matrix", "pairs", "survey", "scores" or "names".
    under
        The criterion that they were judged under, if any.
    """

    region: Region
    kind: str
    under: str = ""


@dataclass(frozen=True)
class Options:
    """The user's replies to the reader's questions, and what they pointed at.

    Attributes
    ----------
    coding
        What the numbers in a survey or a list of pairs mean: a key of `values.codings.CODINGS`.
    mirror, mirrors
        The cell to trust, "upper" or "lower": in every contradictory pair, or by `Contradiction.place`.
    answers
        The values of worded answers, NaN for none.
    columns, items, ask_columns
        What survey columns ask, by heading or letter; the items of columns in the usual order; and whether to
        ask even if the headings are understood.
    people, spots
        Several matrices are different people's, or go by index to their spots, or are left out.
    dates
        How numbers became dates: a key of `values.dates.TYPINGS`.
    spellings
        For a doubtful name, the item that it means, which may be itself.
    dropped, pointed
        Regions to read as if they were empty, and regions to read as the user says.
    name_column
        The heading or letter of the column that names the people or the alternatives. "" is none.
    hidden
        Whether to "skip" or "keep" hidden rows.
    skip_errors
        Whether #REF!, a matrix's other bad cells and rows with two ticks count as unanswered.
    repeats
        Which row counts, "first" or "last", where a list has several by one person on one pair.
    lower_better
        The criteria of a score table on which a lower number is better.
    decimal
        The decimal mark of a score table whose numbers leave it open: "point" or "comma".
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
    dropped: tuple[Region, ...] = ()
    pointed: tuple[Pointer, ...] = ()
    name_column: str | None = None
    hidden: str | None = None
    skip_errors: bool = False
    lower_better: tuple[str, ...] | None = None
    decimal: str | None = None
    repeats: str | None = None

    def rules_on(self, sheet: Sheet) -> bool:
        """Whether the user has said which of its cells count."""
        regions = (*self.dropped, *(pointer.region for pointer in self.pointed))
        return any(region.cells and region.sheet in ("", sheet.key, sheet.name) for region in regions)


@dataclass(frozen=True)
class Matrix:
    """`titles` are nearby texts that may say what it is about, likeliest first. `source` is its sheet.

    `aliases` are other names that the sheet gives its items, and `reasons` are by person and pair of items.
    `behind` a group's average are its people and their own judgments.
    """

    name: str
    judged: Comparisons
    titles: tuple[str, ...] = ()
    place: str = ""
    source: str = ""
    aliases: tuple[str, ...] = ()
    reasons: Mapping[tuple[int, str, str], str] = field(default_factory=dict)
    behind: tuple[Panel, Comparisons] | None = field(default=None, compare=False)

    def basis(self, settings: Settings) -> Basis:
        """The answers `behind` the matrix, as a decision of their own."""
        assert self.behind
        people, judged = self.behind
        decision = build(Branch(self.name), judged.items, settings=settings)
        return Basis(
            decision, [people.with_answers(decision.goal, judged.log_ratios, judged.ranges)], "group"
        )


@dataclass(frozen=True, eq=False)
class Found:
    """Matrices not yet put together. With `people`, a batch has one set of judgments a person.

    `spots` say where each goes, if that is already known.
    """

    layout: str
    matrices: tuple[Matrix, ...]
    people: Panel | None = None
    notes: tuple[str, ...] = ()
    spots: Mapping[int, Spot] = field(default_factory=dict)


@dataclass(frozen=True)
class Scores:
    """A score table: the alternatives, a branch for each criterion that it answers, and its other columns."""

    names: tuple[str, ...]
    branches: Mapping[str, Branch]
    descriptions: Mapping[str, str]
    columns: Mapping[str, Mapping[str, float | str]]
    synthesis: str
    notes: tuple[str, ...]

    def decision(self, goal: Branch) -> Decision:
        settings = Settings(synthesis=self.synthesis)
        return build(
            goal, self.names, settings=settings, descriptions=self.descriptions, columns=self.columns
        )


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

    @cached_property
    def basis(self) -> Basis:
        """Whose answers the result rests on. Refuses if the matrices form no hierarchy."""
        if self.decision is None:
            names = in_words([f"{number} ({matrix.name})" for number, matrix in enumerate(self.loose, 1)])
            raise AHPError(
                f"The matrices {names} form no hierarchy. Choose one with --matrix, "
                "or use --people if they are different people's answers."
            )
        return Basis(self.decision, self.rounds)

    @property
    def people(self) -> Panel | None:
        """The respondents of the last round, with or without a hierarchy."""
        behind = (matrix.behind[0] for matrix in self.loose if matrix.behind)
        return self.rounds[-1] if self.rounds else next(behind, None)

    def pooled(self) -> Decision:
        """The decision to solve: with respondents, it holds the last round's group judgments."""
        return self.basis.answers

    def outcome(self) -> Outcome:
        """The group's result if there are respondents. Refuses while any node is unfinished."""
        return self.basis.outcome

    @cached_property
    def matrices(self) -> tuple[Matrix, ...]:
        """Every set of pairwise judgments that has answers; a survey's are the group's geometric means."""
        if self.decision is None:
            return self.loose
        if self.rounds and self.decision.settings.aggregation != "judgments":
            settings = replace(self.decision.settings, aggregation="judgments")
            return replace(self, decision=replace(self.decision, settings=settings)).matrices
        return matrices_of(self.pooled())


@dataclass(frozen=True)
class SheetBlock:
    """Something found on a sheet. `kind` is one of the `KINDS`, or "" for a table that is none of them.

    `why` says why it was skipped, as a clause such as "it is hidden". It is empty for a block that is `used`.
    """

    sheet: str
    area: Area
    kind: str
    name: str = ""
    why: str = ""

    @property
    def used(self) -> bool:
        return not self.why

    @property
    def region(self) -> Region:
        return Region(self.sheet, str(self.area))


@dataclass(frozen=True)
class Inspection:
    """How far reading got: either a `reading`, or the `problem` or question that stopped it.

    `sheets` hold the cells as they are in the files. A file that is no table has none.
    """

    sheets: tuple[Sheet, ...]
    blocks: tuple[SheetBlock, ...]
    reading: Reading | None = None
    problem: AHPError | None = None


def matrices_of(decision: Decision) -> tuple[Matrix, ...]:
    return tuple(
        Matrix(decision.labels[node.id], as_given(decision, node))
        for node in decision.paired
        if decision.comparisons(node).answered.any()
    )
