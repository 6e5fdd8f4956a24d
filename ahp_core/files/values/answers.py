"""Columns of answers, in numbers or words, to ratios."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ahp_core.errors import AHPError, require_choice
from ahp_core.files.model import Options, Pair
from ahp_core.files.questions import CodingChoice, CodingQuestion, Wording, WordsQuestion, errors_note
from ahp_core.files.values.cells import is_blank, is_error, is_text, number, spread
from ahp_core.files.values.codings import CODINGS, Coding, chosen_coding, possible_codings
from ahp_core.files.values.dates import typed_numbers
from ahp_core.files.values.wording import Worded, as_phrase, has_term, read_wording
from ahp_core.names import in_words
from ahp_core.pairs import Floats
from ahp_core.scale import format_ratio, sentence, unround

MAX_WORDINGS = 60
_MOST_WORDED_ANSWERS = 50_000
# Of a column's answers, enough to tell a slip from a habit.
_COUNTED = 2_000
_TOO_VARIED = f"The answer columns hold more than {MAX_WORDINGS} different answers that are not on the scale."


@dataclass(frozen=True)
class AnswerColumn:
    """Answers on one pair. With `strengths`, `cells` say only which item wins. `place` names a row's cell."""

    pair: Pair
    cells: Sequence[str]
    place: Callable[[int], str]
    strengths: Sequence[str] | None = None

    def place_of(self, cell: str) -> str:
        return self.place((self.cells if cell in self.cells else self.strengths or ()).index(cell))


class Ratios(NamedTuple):
    """Answers on one pair, NaN where there is none. `ends` is (answers, 2) if any is a range."""

    values: Floats
    ends: Floats | None = None

    @classmethod
    def joined(cls, parts: Sequence["Ratios"]) -> "Ratios":
        values = np.concatenate([part.values for part in parts])
        if all(part.ends is None for part in parts):
            return cls(values)
        ends = [np.full((len(part.values), 2), np.nan) if part.ends is None else part.ends for part in parts]
        return cls(values, np.concatenate(ends))

    def picked(self, rows: Any) -> "Ratios":
        return Ratios(self.values[rows], None if self.ends is None else self.ends[rows])


def decode(
    columns: Sequence[AnswerColumn], options: Options, may_be_positions: bool
) -> tuple[list[Ratios], list[str]]:
    """Each column's ratios, and notes. Each distinct answer is read once."""
    distinct = [dict.fromkeys(column.cells) for column in columns]
    errors = [
        (column.place_of(cell), cell)
        for column, cells in zip(columns, distinct, strict=True)
        for cell in {**cells, **dict.fromkeys(column.strengths or ())}
        if is_error(cell)
    ]
    notes = errors_note(errors, options)
    # The first column with each answer that stands alone.
    holders = {
        cell: column
        for column, cells in zip(columns[::-1], distinct[::-1], strict=True)
        if not column.strengths
        for cell in cells
    }
    numbers = {cell: value for cell in holders if (value := number(cell)) is not None}
    numbers |= typed_numbers(holders, lambda cell: holders[cell].place_of(cell), options)
    texts = [
        (column.pair, cell)
        for column, cells in zip(columns, distinct, strict=True)
        for cell in cells
        if cell not in numbers
    ]
    if len(texts) > _MOST_WORDED_ANSWERS:
        raise AHPError(_TOO_VARIED)
    worded = {(pair, cell): read_wording(cell, pair) for pair, cell in texts if is_text(cell)}
    counts = Counter(dict.fromkeys(numbers.values(), 0))
    for column in columns:
        spaced = () if column.strengths else column.cells[:: len(column.cells) // _COUNTED + 1]
        for cell, count in Counter(spaced).items():
            if cell in numbers:
                counts[numbers[cell]] += count
    # Only ratios are written as ranges and triples.
    coding = _coding(holders, numbers, counts, options, may_be_positions and not any(map(spread, numbers)))
    decoder = _Decoder(options, coding, numbers, worded)
    ratios = []
    for column, cells in zip(columns, distinct, strict=True):
        answers: Sequence[object] = column.cells
        if column.strengths:
            answers = both = list(zip(column.cells, column.strengths, strict=True))
            table: dict[object, float] = {two: decoder.two_part(*two, column) for two in dict.fromkeys(both)}
        else:
            table = {cell: decoder.single(cell, column) for cell in cells}
        with np.errstate(invalid="ignore"):
            table = dict(zip(table, unround(np.array(list(table.values()))).tolist(), strict=True))
        values = np.fromiter(map(table.__getitem__, answers), float, len(answers))
        ratios.append(Ratios(values, decoder.ends(column, table)))
    if decoder.unknown:
        raise WordsQuestion(list(decoder.unknown.values()))
    return ratios, notes + decoder.notes()


def _coding(
    holders: dict[str, AnswerColumn],
    numbers: dict[str, float],
    values: Counter[float],
    options: Options,
    positions: bool,
) -> Coding:
    if options.coding:
        require_choice(options.coding, CODINGS, "coding")
        return chosen_coding(options.coding, values)
    possible = possible_codings(values, positions) if values else ["ratio"]
    if len(possible) == 1:
        return CODINGS[possible[0]]
    # The sample is an answer on which the codings plainly differ.
    cell = min(numbers, key=lambda cell: (abs(numbers[cell] - (3 if "ratio" in possible[0] else -3)), cell))
    column = holders[cell]
    first, second, _ = column.pair
    choices = [
        CodingChoice(
            name, CODINGS[name].label, sentence(first, second, CODINGS[name].ratio(numbers[cell]) or math.nan)
        )
        for name in possible
    ]
    raise CodingQuestion(
        f"The answer on {first} and {second} at {column.place_of(cell)} is {cell}.",
        [
            *choices,
            CodingChoice(
                "other", CODINGS["other"].label, "Something else, which you then give for each number"
            ),
        ],
    )


class _Decoder:
    """Collects in `unknown` the answers that it cannot read, so that all are asked about at once."""

    def __init__(
        self,
        options: Options,
        coding: Coding,
        numbers: dict[str, float],
        worded: dict[tuple[Pair, str], Worded],
    ) -> None:
        self.given = {
            as_phrase(words) or words.replace("-", "−"): value for words, value in options.answers.items()
        }
        self.coding, self.numbers, self.worded = coding, numbers, worded
        # If one answer's number is a code, none can be taken for a strength.
        self.coded = any(one.side and one.is_at_odds for one in worded.values())
        self.unknown: dict[str, Wording] = {}
        self.terms: dict[str, float] = {}
        self.halves = False

    def single(self, cell: str, column: AnswerColumn) -> float:
        if cell in self.numbers:
            ratio = self.given.get(cell, self.coding.ratio(self.numbers[cell]))
            return self._asked(cell, cell, column) if ratio is None else ratio
        if not is_text(cell):
            return math.nan
        worded = self.worded[column.pair, cell]
        return self._strength(worded, cell, column, plain=worded.wins) ** (worded.side or 1)

    def ends(self, column: AnswerColumn, table: dict[object, float]) -> Floats | None:
        """The low and high of each answer that is a range, read as its middle was."""
        ends = {}
        for answer, ratio in table.items():
            if stated := spread(answer[1] if isinstance(answer, tuple) else str(answer)):
                if column.strengths:
                    ratios = [end ** np.sign(ratio - 1) for end in stated[::2]]
                else:
                    ratios = [self.coding.ratio(end) or math.nan for end in stated[::2]]
                ends[answer] = sorted(ratios)
        answers = zip(column.cells, column.strengths, strict=True) if column.strengths else column.cells
        return np.array([ends.get(answer, [math.nan] * 2) for answer in answers]) if ends else None

    def two_part(self, which: str, how_much: str, column: AnswerColumn) -> float:
        side = self._side(which, column)
        if side == 0:
            return 1.0
        value = number(how_much)
        if is_blank(how_much) or is_error(how_much):
            strength = math.nan
        elif value is not None and 1 <= value <= 9:
            strength = value
        else:
            strength = self._strength(read_wording(how_much, column.pair), how_much, column, plain=True)
        self.halves |= math.isnan(side) != math.isnan(strength) and strength != 1
        return strength**side

    def _side(self, which: str, column: AnswerColumn) -> float:
        if is_blank(which) or is_error(which):
            return math.nan
        worded = self.worded.get((column.pair, which))
        if worded and (worded.is_equal or worded.wins):
            return 0 if worded.is_equal else worded.side
        ratio = self._asked(f"choice {worded.phrase if worded else as_phrase(which)}", which, column)
        return float(np.sign(ratio - 1))

    def _strength(self, worded: Worded, cell: str, column: AnswerColumn, plain: bool) -> float:
        if self._reply(worded.phrase) is None:
            if worded.is_equal:
                return 1.0
            coded = worded.is_at_odds or (self.coded and worded.number is not None)
            if plain and worded.strength and not coded:
                if worded.number is None:
                    self.terms[worded.phrase] = worded.strength
                return worded.strength
        return self._asked(worded.phrase, cell, column, worded.side, worded.suggestion)

    def _reply(self, phrase: str) -> float | None:
        """The value given for the longest run of words that the phrase holds.

        One for "better" is none for "extremely better", which has a strength of its own.
        """
        held = [
            words
            for words in self.given
            if f" {words} " in f" {phrase} " and has_term(words) == has_term(phrase)
        ]
        return self.given[max(held, key=len)] if held else None

    def _asked(
        self,
        phrase: str,
        cell: str,
        column: AnswerColumn,
        side: int = 0,
        suggestion: float | None = None,
    ) -> float:
        phrase = as_phrase(phrase) or phrase
        reply = self._reply(phrase)
        if reply is None and phrase not in self.unknown:
            if len(self.unknown) == MAX_WORDINGS:
                raise AHPError(_TOO_VARIED)
            first, second, _ = column.pair
            where = f"on {first} and {second}, at {column.place_of(cell)}"
            items = (second, first) if side < 0 else (first, second)
            self.unknown[phrase] = Wording(phrase, cell, where, items, suggestion)
        return math.nan if reply is None else reply

    def notes(self) -> list[str]:
        notes = []
        if self.terms:
            terms = sorted(self.terms.items(), key=lambda term: term[1])
            notes.append(
                f"Read {in_words([f'“{words}” as {format_ratio(value)}' for words, value in terms], 9)}."
            )
        if self.halves:
            notes.append("Answers that give only the winner, or only the strength, count as unanswered.")
        if self.coding is CODINGS["ratio"]:
            kept = {cell: value for cell, value in self.numbers.items() if cell not in self.given}
            if 0 in kept.values():
                notes.append("Answers of 0 count as unanswered.")
            if large := sorted(
                (cell for cell, value in kept.items() if value > 9), key=lambda cell: -kept[cell]
            ):
                notes.append(f"Answers past the end of the scale were taken as ratios: {in_words(large)}.")
        return notes
