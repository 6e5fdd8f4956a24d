"""What a worded answer says: which item it names, and how strongly."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ahp_core.files.headings import TOKEN, whole_words
from ahp_core.files.model import Pair
from ahp_core.scale import parse_number

ITEM, OTHER = "[item]", "[other]"
_WORD = re.compile(r"\[(?:item|other)\]|(?<!\w)-?\d+(?:[./,]\d+)?|\d+|[^\W\d_]+|[<>]")
# Only the scale's own five terms are read unasked. "Slightly" is 2 on some forms and 3 on others.
_TERMS = {
    1: r"equal|same\b|igual|égal|ugual|gleich|gelijk|равн|одинаков|sama\b|eşit|\w*同等|\w*同じ|\w*同样",
    3: r"moderat|moderad|modér|mäßig|умерен",
    7: r"(?:very|muy|muito|très|molto|sehr|очень) (?:strong|fuert|fort|stark|сильн)",
    5: r"strong|fuert|fort|stark|сильн",
    9: r"extr[eê]m|estrem|absolu|assolut|абсолют",
}
_TERM = re.compile("|".join(rf"\b(?P<t{strength}>{words})" for strength, words in _TERMS.items()))
_GUESSES = {"very much": 7, "far": 7, "much": 5, "slightly": 3, "somewhat": 3, "little": 3}
_REVERSING = re.compile(
    r"\b(?:less|worse|not|no|menos|moins|meno|weniger|minder|менее|kurang|az|un(?:im|w)\w+)\b"
)
_FIRST_WINS = re.compile(r"\b(?:more|better|prefer\w*|over|más|mais|plus|più|wichtiger|важнее|lebih)\b")
_SIDES = {
    1: r"\b(?:firs\w*|left|l)\b|^a\b(?= \d|$)|\d a$",
    -1: r"\b(?:second\w*|right|r)\b|^b\b(?= \d|$)|\d b$",
}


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
        return self.term == 1 and not _REVERSING.search(self.phrase)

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
            (value for words, value in _GUESSES.items() if f" {words} " in f" {self.phrase} "), None
        )
        strength = self.term or guessed or (self.strength if self.side else None)
        return 1 / strength if strength and _REVERSING.search(self.phrase) else strength


def as_phrase(text: str) -> str:
    return " ".join(_WORD.findall(text.casefold()))


@lru_cache(maxsize=1024)
def _name_pattern(name: str) -> re.Pattern[str]:
    return whole_words(TOKEN.findall(name))


def read_wording(answer: str, pair: Pair) -> Worded:
    text = answer
    # The longer name goes first, since it may hold the shorter.
    for name, mark in sorted([(pair.first, "\1"), (pair.second, "\2")], key=lambda named: -len(named[0])):
        text = _name_pattern(name).sub(mark, text)
    marks = list(dict.fromkeys(re.findall("[\1\2]", text)))
    for mark, placeholder in zip(marks, (ITEM, OTHER), strict=False):
        text = text.replace(mark, f" {placeholder} ")
    phrase = as_phrase(text)
    if marks:
        side = 1 if marks[0] == "\1" else -1
    else:
        side = sum(side for side, words in _SIDES.items() if re.search(words, phrase))
    wins = bool(side and not _REVERSING.search(phrase) and (len(marks) < 2 or _FIRST_WINS.search(phrase)))
    numbers = [value for word in phrase.split() if (value := parse_number(word)) is not None]
    terms = [int(str(match.lastgroup)[1:]) for match in _TERM.finditer(phrase)]
    term = sum(terms) / len(terms) + bool(re.search("(?:moderate|strong) plus", phrase)) if terms else None
    return Worded(phrase or answer, side, wins, numbers[0] if numbers else None, term)
