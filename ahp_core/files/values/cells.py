"""What a cell holds: nothing, a name, a number, a range, or a spreadsheet's error."""

import math
import re
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache

from ahp_core.errors import AHPError
from ahp_core.files.values.codings import MOST_BOXES
from ahp_core.files.values.vocabulary import BLANKS, ERROR, month_called
from ahp_core.names import name_key
from ahp_core.scale import is_ratio, parse_judgment, parse_number, parse_ratio

_FULL_DATE = re.compile(
    r"(?:\d{4}[-/.年](\d\d?)[-/.月](\d\d?)日?|(\d\d?)[-/.](\d\d?)[-/.](?:\d\d|\d{4})"
    r"|(\d\d?)[月월] ?(\d\d?)[日일])(?:[ t]0?0:00(?::00)?)?"
)
_DAY_AND_MONTH = re.compile(r"0?([1-9])[-/. ]+([^\W\d]{3,9})\.?(?:[-/. ]+\d{2,4})?")
_MONTH_AND_DAY = re.compile(r"([^\W\d]{3,4})\.?[-/]0?([1-9])")
_YEAR = re.compile(r"(?:19|20)\d\d")
_MIXED_FRACTION = re.compile(r"(\d+) +(\d+/\d+)")
_RANGE = re.compile(r"[\d.,/]+ ?(?:to|\.\.\.?|…) ?[\d.,/]+", re.IGNORECASE)
# Semicolons come first, since they divide numbers that have decimal commas.
_TRIPLES = [
    re.compile(rf"[(\[<{{]? ?{part}{mark}{part}{mark}{part} ?[)\]>}}]?")
    for part, mark in ((r"([\d.,/]+)", " ?; ?"), (r"([\d./]+)", " ?, ?"), (r"([\d.,/]+)", ",? +"))
]
# A type-2 fuzzy number has two lows and two highs, of which the outer count.
_TRIPLES.append(re.compile(r"\(([\d./]+), ?[\d./]+\); ?([\d./]+); ?\([\d./]+, ?([\d./]+)\)"))
# The day numbers of the years 2000 to 2049, which show when a date is formatted as a number.
_SERIAL_DAYS = (36526, 54789)
_LONGEST_NUMBER = 70
# Far past any judgment, but finite, and so is its square.
_HUGE = 1e150
# 0.13 is 4% from the 1/8 that it stands for.
_ROUNDING = 0.045
# How far from 1 the product of a cell and its mirror may be: 0.3 beside 3 is still meant as a third.
MIRRORED = 0.105
# A label such as C1 or NPV, which stands for a longer name.
CODE = re.compile(r"[^\W\d]{1,3}[\d.]+|[A-Z]{1,3}")
# Every cell of a worksheet is tried as a label, some many times.
label_key = lru_cache(maxsize=4096)(name_key)


def is_blank(cell: str) -> bool:
    return cell.casefold() in BLANKS


def is_error(cell: str) -> bool:
    return cell[:1] in "#E" and bool(ERROR.fullmatch(cell))


@lru_cache(maxsize=4096)
def is_text(cell: str) -> bool:
    return not is_blank(cell) and number(cell) is None and not is_error(cell)


@lru_cache(maxsize=4096)
def is_name(cell: str) -> bool:
    """A year is an item's name, never a judgment."""
    return is_text(cell) or (len(cell) == 4 and bool(_YEAR.fullmatch(cell)))


def plain_number(given: object) -> float | None:
    """For files that no spreadsheet has touched, in which 45294 is no date."""
    return parse_number(given) if isinstance(given, str) and len(given) <= _LONGEST_NUMBER else None


@lru_cache(maxsize=4096)
def number(cell: str) -> float | None:
    """The value as written, the middle of a range, or the fraction that a spreadsheet made this date."""
    if len(cell) > _LONGEST_NUMBER:
        return None
    # Typing 1/3 gives 3 January or 1 March. Either way one part is 1, so their order does not matter.
    if (parts := month_and_day(cell)) and 1 in parts:
        return 1 / max(parts)
    if (mixed := _MIXED_FRACTION.fullmatch(cell)) and (part := parse_number(mixed[2])):
        return int(mixed[1]) + part
    value = parse_number(cell.lstrip("'=").strip('"'))
    if value is None:
        return stated[1] if (stated := spread(cell)) else None
    return min(max(value, -_HUGE), _HUGE)


@lru_cache(maxsize=4096)
def spread(cell: str) -> tuple[float, float, float] | None:
    """The low, middle and high of a range such as "3 to 5", or of a fuzzy triple such as "(2, 3, 4)"."""
    if not 4 <= len(cell) <= _LONGEST_NUMBER:
        return None
    cell = " ".join(cell.split())
    try:
        if _RANGE.fullmatch(cell):
            low, high = parse_judgment(cell)
            return low, math.sqrt(low * high), high
        if triple := next(filter(None, (pattern.fullmatch(cell) for pattern in _TRIPLES)), None):
            # Some write the reciprocal of (2, 3, 4) as (1/2, 1/3, 1/4).
            first, middle, last = map(parse_ratio, triple.groups())
            low, high = sorted((first, last))
            return (low, middle, high) if low <= middle <= high and is_ratio(low) else None
    except AHPError:
        return None
    return None


def as_one_ratio(left: str, right: str) -> str | None:
    """The winner's cell has its strength, and the other 1, 0 or nothing. None if that is not so."""
    left, right = ("" if is_blank(cell) or cell == "0" else cell for cell in (left, right))
    if not ({"", "1"} & {left, right} and f"0{left}{right}".isdecimal()):
        return None
    return f"{left or 1}/{right or 1}" if left or right else ""


def numbers(cells: Sequence[str]) -> list[float]:
    return [number(cell) or 0.0 for cell in cells]


def on_scale(values: Sequence[float]) -> bool:
    """Whether each is one of 1/9 … 1 … 9."""
    return all(map(_is_on_scale, values))


@lru_cache(maxsize=4096)
def _is_on_scale(value: float) -> bool:
    strength = max(value, 1 / value) if value > 0 else 0
    return 1 <= round(min(strength, 99)) <= 9 and abs(strength / round(strength) - 1) < _ROUNDING


def are_reciprocal(one: float, other: float) -> bool:
    return abs(one * other - 1) < MIRRORED


def is_step(value: float) -> bool:
    """A whole number or the reciprocal of one, as people choose and sums seldom give."""
    return value % 1 == 0 or (value < 0.55 and on_scale([value]))


def is_chosen(value: float) -> bool:
    """A step of the scale, the number of a box or a mark between two, with either sign."""
    return abs(value) <= MOST_BOXES and (is_step(abs(value)) or value % 0.5 == 0)


def mostly_chosen(values: Sequence[float]) -> bool:
    """Of those that are not 0, which stands for an empty cell."""
    given = list(filter(None, values))
    return 2 * sum(map(is_chosen, given)) >= len(given)


def is_numbering(cells: Sequence[str]) -> bool:
    return list(map(number, cells)) in (list(range(len(cells))), list(range(1, len(cells) + 1)))


@lru_cache(maxsize=4096)
def month_and_day(cell: str) -> tuple[int, int] | None:
    """Of a date that may have been typed as a fraction. In 1/3/2024, the first part stands for the month."""
    text = cell.casefold()
    if match := _FULL_DATE.fullmatch(text):
        month, day = (int(part) for part in match.groups() if part)
    elif match := _DAY_AND_MONTH.fullmatch(text):
        month, day = month_called(match[2]), int(match[1])
    elif match := _MONTH_AND_DAY.fullmatch(text):
        month, day = month_called(match[1]), int(match[2])
    elif len(text) == 5 and text.isdecimal() and _SERIAL_DAYS[0] <= int(text) < _SERIAL_DAYS[1]:
        _, month, day, *_ = (date(1899, 12, 30) + timedelta(int(text))).timetuple()
    else:
        return None
    return (month, day) if 1 <= month <= 9 and 1 <= day <= 9 else None
