"""A sheet of text cells, and the number that a cell stands for."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from ahp_core.scale import parse_number

_BLANKS = frozenset(
    ["", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "-", "--", "–", "—", ".", "?", "*"]
)
# How spreadsheets shorten each month in the main languages written in Latin or Cyrillic letters.
_MONTHS = (
    "jan ene gen jän sty oca янв січ",
    "feb fév fev lut şub фев лют",
    "mar mär mrz mrt maa мар бер",
    "apr abr avr kwi nis апр кві",
    "may mai mag mei maj май мая тра",
    "jun juin giu cze haz июн чер",
    "jul juil lug lip tem июл лип",
    "aug ago aoû agu agt sie ağu авг сер",
    "sep set wrz eyl сен вер",
)
_FULL_DATE = re.compile(
    r"(?:\d{4}[-/.年](\d\d?)[-/.月](\d\d?)日?|(\d\d?)[-/.](\d\d?)[-/.](?:\d\d|\d{4})"
    r"|(\d\d?)[月월] ?(\d\d?)[日일])(?:[ t]0?0:00(?::00)?)?"
)
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/. ]+([^\W\d]{3,9})\.?(?:[-/. ]+\d{2,4})?")
_MONTH_AND_DAY = re.compile(r"([^\W\d]{3,4})\.?[-/](\d\d?)")
_YEAR = re.compile(r"(?:19|20)\d\d")
_MIXED_FRACTION = re.compile(r"(\d+) +(\d+/\d+)")
# The day numbers of the years 2000 to 2049, which show when a date is formatted as a number.
_SERIAL_DAYS = (36526, 54789)
_LONGEST_NUMBER = 60
# The first cell of the sheet that holds the settings, in a workbook that the product wrote.
WORKBOOK_MARK = "AHP Dashboard workbook"


@dataclass(frozen=True)
class Sheet:
    """Cells are stripped text, and rows may differ in length. A text file's one sheet has no name."""

    name: str
    rows: list[list[str]]
    file: str = ""

    def cell(self, row: int, column: int) -> str:
        inside = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row])
        return self.rows[row][column] if inside else ""

    def place(self, cells: str) -> str:
        return ", ".join(filter(None, [self.file, self.name and f"sheet “{self.name}”", cells]))


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def address(row: int, column: int) -> str:
    return f"{column_letter(column)}{row + 1}"


def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


def is_text(cell: str) -> bool:
    return not is_blank(cell) and number(cell) is None


def is_name(cell: str) -> bool:
    """A year is an item's name, never a judgment."""
    return is_text(cell) or bool(_YEAR.fullmatch(cell))


def plain_number(given: object) -> float | None:
    """For files that no spreadsheet has touched, in which 45294 is no date."""
    return parse_number(given) if isinstance(given, str) and len(given) <= _LONGEST_NUMBER else None


def number(cell: str) -> float | None:
    """The value as written, or the fraction that a spreadsheet turned into this date."""
    return _number(cell) if len(cell) <= _LONGEST_NUMBER else None


@lru_cache(maxsize=4096)
def _number(cell: str) -> float | None:
    # Typing 1/3 gives 3 January or 1 March. Either way one part is 1, so their order does not matter.
    if (parts := month_and_day(cell)) and 1 in parts:
        return 1 / max(parts)
    if (mixed := _MIXED_FRACTION.fullmatch(cell)) and (part := parse_number(mixed[2])):
        return int(mixed[1]) + part
    return parse_number(cell.lstrip("'=").strip('"'))


def month_and_day(cell: str) -> tuple[int, int] | None:
    """Of a date that may have been typed as a fraction. In 1/3/2024, the first part stands for the month."""
    text = cell.casefold()
    if match := _FULL_DATE.fullmatch(text):
        month, day = (int(part) for part in match.groups() if part)
    elif match := _DAY_AND_MONTH.fullmatch(text):
        month, day = _month(match[2]), int(match[1])
    elif match := _MONTH_AND_DAY.fullmatch(text):
        month, day = _month(match[1]), int(match[2])
    elif len(text) == 5 and text.isdecimal() and _SERIAL_DAYS[0] <= int(text) < _SERIAL_DAYS[1]:
        _, month, day, *_ = (date(1899, 12, 30) + timedelta(int(text))).timetuple()
    else:
        return None
    return (month, day) if 1 <= month <= 9 and 1 <= day <= 9 else None


def _month(word: str) -> int:
    return next((month for month, names in enumerate(_MONTHS, 1) if word.startswith(tuple(names.split()))), 0)
