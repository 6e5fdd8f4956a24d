"""What the reader asks when a file does not settle its own meaning.

Each message is for the command line and names the option that replies. A page asks from the fields.
"""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ahp_core.errors import MOST_PROBLEMS_LISTED, AHPError
from ahp_core.files.model import Options, Pair, Pointer, Region
from ahp_core.files.sources.sheet import UNCALCULATED, Area, Sheet, column_letter
from ahp_core.names import counted, in_words
from ahp_core.scale import format_ratio

_MEND = "To get the answers back, mend the file in a spreadsheet and save it."


class Question(AHPError):
    """Read again with `Options` that reply to it."""

    def __init__(self, opening: str, lines: Sequence[str], closing: str = "") -> None:
        listed = [f"  {line}" for line in lines[:MOST_PROBLEMS_LISTED]]
        more = [f"  …and {len(lines) - len(listed)} more."] if len(lines) > len(listed) else []
        super().__init__("\n".join([opening, *listed, *more, closing]).strip())


@dataclass(frozen=True)
class Reply:
    """`option` gives it on the command line, and `changes` to `Options` in Python."""

    label: str
    option: str
    changes: Mapping[str, Any]


def dropping(label: str, regions: Sequence[Region], options: Options) -> Reply:
    option = " ".join(f'--drop "{region}"' for region in regions)
    return Reply(label, option, {"dropped": (*options.dropped, *regions)})


def pointing(label: str, pointers: Sequence[Pointer], options: Options) -> Reply:
    option = " ".join(
        f'--range "{region}={kind}{under and " wrt "}{under}"' for region, kind, under in pointers
    )
    return Reply(label, option, {"pointed": (*options.pointed, *pointers)})


class ChoiceQuestion(Question):
    """Any question that has a few replies, of which one is to be picked."""

    def __init__(self, title: str, situation: str, replies: Sequence[Reply]) -> None:
        self.title, self.situation, self.replies = title, situation, tuple(replies)
        super().__init__(f"{situation} {title}", [f"{reply.option}: {reply.label}" for reply in replies])


def which_column(sheet: Sheet, area: Area, columns: Sequence[int], options: Options) -> ChoiceQuestion:
    regions = {at: Region(sheet.key, str(area._replace(left=at, right=at))) for at in columns}
    replies = [
        dropping(
            f"Column {column_letter(at)}: {sheet.cell(area.top, at)[:60]}",
            [region for other, region in regions.items() if other != at],
            options,
        )
        for at in columns
    ]
    situation = f"Several columns of {sheet.place(area)} could be the answers."
    return ChoiceQuestion("Which holds the answers?", situation, replies)


def repeated_pair(pair: Pair, place: str, one_a_row: bool, unnamed: bool) -> AHPError:
    """A row may hold several people's answers. If no one is named, one's answers may follow another's."""
    situation = (
        f"“{pair.first}” over “{pair.second}” has two different answers, at {place}. "
        "If they are under different criteria, add a column headed Criterion."
    )
    people = Reply("Each time a pair comes again, it is the next person's", "--people", {"people": True})
    changed = [
        Reply(f"An answer was changed, and the {row} row counts", f"--repeats {which}", {"repeats": which})
        for row, which in (("lower", "last"), ("upper", "first"))
    ]
    replies = [people, *changed] if unnamed else changed
    return (
        ChoiceQuestion("Why does the pair come again?", situation, replies)
        if one_a_row
        else AHPError(situation)
    )


def doubtful_rows(sheet: Sheet, area: Area, lines: Sequence[int], options: Options) -> ChoiceQuestion:
    """For the last `lines` of a survey."""
    rows = Region(sheet.key, str(area._replace(top=lines[0], bottom=lines[-1])))
    sample = ", ".join(cell[:20] for cell in list(filter(None, sheet.rows[lines[0]]))[:5])
    return ChoiceQuestion(
        "Are these respondents too?",
        f"The cells at {sheet.place(rows.cells)} are unlike the answers above. They start with {sample}.",
        [
            dropping("No: leave them out", [rows], options),
            pointing("Yes: count them", [Pointer(Region(sheet.key, str(area)), "survey")], options),
        ],
    )


def errors_note(errors: Sequence[tuple[str, str]], options: Options, advice: str = _MEND) -> list[str]:
    """`errors` are the places and texts of cells that fail to give an answer."""
    shown = {UNCALCULATED: "a formula with no saved value"}
    listed = in_words([f"{place} holds {shown.get(cell, f'“{cell}”')}" for place, cell in errors])
    return unanswered_note(listed and f"the cell at {listed}", advice, options)


def unanswered_note(fault: str, advice: str, options: Options) -> list[str]:
    """Ask whether to go on without some answers. `fault` is a clause, or empty if there is none."""
    if not fault or options.skip_errors:
        return [f"Left unanswered, since {fault}."] * bool(fault)
    raise ChoiceQuestion(
        "Go on without those answers?",
        f"{fault[0].upper()}{fault[1:]}. {advice}",
        [Reply("Leave them unanswered", "--skip-errors", {"skip_errors": True})],
    )


class DirectionQuestion(Question):
    """`samples` gives each criterion its lowest and highest cell. `Options.lower_better` replies."""

    def __init__(self, place: str, region: Region, samples: Mapping[str, tuple[str, str]]) -> None:
        self.place, self.region, self.samples = place, region, dict(samples)
        super().__init__(
            f"The table at {place} scores the alternatives. On which criteria is a lower number better?",
            [f"{name}: from {low} to {high}" for name, (low, high) in samples.items()],
            f'Name them, with commas between, as in --lower-better "{next(iter(samples))}", '
            "or give --lower-better none. "
            f'To go without the table, give --drop "{region}".',
        )


@dataclass(frozen=True)
class CodingChoice:
    coding: str
    label: str
    sentence: str


class CodingQuestion(Question):
    def __init__(self, sample: str, choices: Sequence[CodingChoice]) -> None:
        self.sample, self.choices = sample, tuple(choices)
        super().__init__(
            f"The file does not say what its numbers mean. {sample} Choose its meaning with --coding:",
            [f"--coding {choice.coding}: {choice.sentence}" for choice in choices],
        )


@dataclass(frozen=True)
class Contradiction:
    """`upper` and `lower` each give a cell and what it says, as a sentence."""

    place: str
    upper: str
    lower: str


class MirrorQuestion(Question):
    def __init__(self, pairs: Sequence[Contradiction]) -> None:
        self.pairs = tuple(pairs)
        super().__init__(
            f"In {counted(len(pairs), 'pair')} the two cells are not reciprocal, as 3 and 1/3 are:",
            [f"{pair.place}. {pair.upper}, but {pair.lower}." for pair in pairs],
            "Correct the file, or say which cell to trust with --mirror upper or --mirror lower.",
        )


class DateQuestion(Question):
    """`typed` gives, for each value of `Options.dates`, the number that the sample would have been."""

    def __init__(self, cell: str, place: str, typed: Mapping[str, str]) -> None:
        self.sample = f"The cell at {place} holds “{cell}”, a number that a spreadsheet turned into a date."
        self.typed = dict(typed)
        super().__init__(
            f"{self.sample} Say what was typed with --dates:",
            [f"--dates {order}: {fraction}" for order, fraction in self.typed.items()],
        )


class SpellingQuestion(Question):
    """`doubts` gives each doubtful name the item that it looks like."""

    def __init__(self, doubts: Mapping[str, str]) -> None:
        self.doubts = dict(doubts)
        super().__init__(
            "Some names look alike and are never compared with each other:",
            [
                f'If “{rare}” means “{common}”, add --item "{rare}={common}". '
                f'If it is an item of its own, add --item "{rare}".'
                for rare, common in doubts.items()
            ],
        )


@dataclass(frozen=True)
class Wording:
    """An answer that needs a value, given in `Options.answers` under `phrase`.

    The value is the ratio of the first of `items` to the second. They are the example's pair, led by the item
    that it names, if any.
    """

    phrase: str
    example: str
    place: str
    items: tuple[str, str]
    suggestion: float | None = None

    @property
    def option(self) -> str:
        """Replies are matched by whole words, so a long phrase is cut between two."""
        words = textwrap.shorten(self.phrase, 300, placeholder="")
        return f'--answer "{words}={format_ratio(self.suggestion) if self.suggestion else "VALUE"}"'


class WordsQuestion(Question):
    def __init__(self, wordings: Sequence[Wording]) -> None:
        self.wordings = tuple(wordings)
        super().__init__(
            "Some answers have no known value on the 1 to 9 scale:",
            [f"“{wording.example[:80]}” ({wording.place}): {wording.option}" for wording in wordings],
            "Add each --answer as shown; its number is only a suggestion. For an answer that names an item, "
            "VALUE is that item's ratio to the other. For the rest it is 3 if the pair's first item wins, "
            "1/3 if its second does, 1 if they are equal, or - for no answer.",
        )


@dataclass(frozen=True)
class Heading:
    letter: str
    text: str
    examples: tuple[str, ...]
    holds_answers: bool
    pair: Pair | None = None


class ColumnsQuestion(Question):
    def __init__(self, headings: Sequence[Heading]) -> None:
        self.headings = tuple(headings)
        letter = next((heading.letter for heading in headings if heading.holds_answers), "B")
        super().__init__(
            "No comparison matrix or list of pairs was found. If this is a survey, the headings of these "
            "columns do not say which two items they compare:",
            [f"{heading.letter}: {heading.text[:80]}" for heading in headings if heading.holds_answers],
            f'Name each as in --column "{letter}=Cost vs Speed", or use --items "Cost,Speed,Comfort" if they '
            "run in the order 1–2, 1–3, 2–3. If it is no survey, point at the judgments, as in "
            '--range "B2:E5=matrix", with the addresses that --cells prints.',
        )
