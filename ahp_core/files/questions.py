"""What the reader asks when a file does not settle its own meaning.

Each message is for the command line and names the option that replies. A page asks from the fields.
"""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ahp_core.errors import MOST_PROBLEMS_LISTED, AHPError
from ahp_core.files.model import Pair
from ahp_core.names import counted
from ahp_core.scale import format_ratio


class Question(AHPError):
    """Read again with `Options` that reply to it."""

    def __init__(self, opening: str, lines: Sequence[str], closing: str = "") -> None:
        listed = [f"  {line}" for line in lines[:MOST_PROBLEMS_LISTED]]
        more = [f"  …and {len(lines) - len(listed)} more."] if len(lines) > len(listed) else []
        super().__init__("\n".join([opening, *listed, *more, closing]).strip())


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
    """`typed` gives, for each value of `Options.dates`, the fraction that the sample would have been."""

    def __init__(self, cell: str, place: str, month: int, day: int) -> None:
        self.sample = f"The cell at {place} holds “{cell}”, a fraction that a spreadsheet turned into a date."
        self.typed = {"month-first": f"{month}/{day}", "day-first": f"{day}/{month}"}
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
            "run in the order 1–2, 1–3, 2–3.",
        )
