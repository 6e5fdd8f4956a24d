"""What a worded answer says: which item it names, and how strongly."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from ahp_core.files.model import Pair
from ahp_core.files.values.vocabulary import FIRST_WINS, GUESSES, REVERSING, SIDES, TERMS, name_pattern
from ahp_core.scale import parse_number

ITEM, OTHER = "[item]", "[other]"
_WORD = re.compile(r"\[(?:item|other)\]|(?<!\w)-?\d+(?:[./,]\d+)?|\d+|[^\W\d_]+|[<>]+=?")
# An item's code before an answer, as in "C2.1. Prefer Fuel", holds no strength.
_CODE = re.compile(r"^[A-Z]{1,2}\d+(?:[.):]|(?:\.\d+)+[.):]?)\s")
_TERM = re.compile("|".join(rf"\b(?P<t{strength}>{words})" for strength, words in TERMS.items()))


@dataclass(frozen=True)
class Worded:
    """`phrase` is the answer without punctuation or names. `side` is +1 if it is about the pair's first item,
    −1 if about its second, and 0 if it does not say. `wins` is whether that item plainly wins."""

    phrase: str
    side: int
    wins: bool
    number: float | None
    term: float | None

    @property
    def is_equal(self) -> bool:
        return self.term == 1 and not REVERSING.search(self.phrase)

    @property
    def is_at_odds(self) -> bool:
        """Whether its number is some code other than the strength, as in "1: A is extremely better"."""
        if self.number is None or self.is_equal:
            return False
        unlike_term = self.term is not None and abs(abs(self.number) - self.term) > 1
        return unlike_term or not 1 <= abs(self.number) <= 9

    @property
    def strength(self) -> float | None:
        return self.term if self.number is None else abs(self.number)

    @property
    def suggestion(self) -> float | None:
        if self.number is not None and 9 < abs(self.number) <= 100 and self.side:
            return max(round(abs(self.number) * 9 / 100), 1)
        guessed = next(
            (value for words, value in GUESSES.items() if f" {words} " in f" {self.phrase} "), None
        )
        strength = self.term or guessed or (self.strength if self.side else None)
        return 1 / strength if strength and REVERSING.search(self.phrase) else strength


def as_phrase(text: str) -> str:
    return " ".join(_WORD.findall(text.casefold()))


def has_term(text: str) -> bool:
    """Whether it has one of the scale's own words, such as "moderately"."""
    return bool(_TERM.search(text.casefold()))


def are_wordings(texts: Collection[str], share: float = 1.0) -> bool:
    """Whether that `share` are the steps of a scale, such as "Equal" and "Much more", and no items' names."""
    steps = [one for one in texts if has_term(one) or FIRST_WINS.search(one) or REVERSING.search(one)]
    return len(steps) >= share * len(texts) and any(map(has_term, steps))


def read_wording(answer: str, pair: Pair) -> Worded:
    text = answer
    # The longer name goes first, since it may hold the shorter.
    for name, mark in sorted([(pair.first, "\1"), (pair.second, "\2")], key=lambda named: -len(named[0])):
        text = name_pattern(name).sub(mark, text)
    marks = list(dict.fromkeys(re.findall("[\1\2]", text)))
    for mark, placeholder in zip(marks, (ITEM, OTHER), strict=False):
        text = text.replace(mark, f" {placeholder} ")
    phrase = as_phrase(_CODE.sub("", text) if marks else text)
    if marks:
        side = 1 if marks[0] == "\1" else -1
    else:
        side = sum(side for side, words in SIDES.items() if words.search(phrase))
    wins = bool(side and not REVERSING.search(phrase) and (len(marks) < 2 or FIRST_WINS.search(phrase)))
    numbers = [value for word in phrase.split() if (value := parse_number(word)) is not None]
    terms = [int(str(match.lastgroup)[1:]) for match in _TERM.finditer(phrase)]
    term = sum(terms) / len(terms) + bool(re.search("(?:moderate|strong) plus", phrase)) if terms else None
    return Worded(phrase or answer, side, wins, numbers[0] if numbers else None, term)
