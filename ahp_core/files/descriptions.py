"""Rows under a survey's header that explain its columns, and would otherwise count as respondents."""

import re
from collections.abc import Mapping, Sequence

from ahp_core.files.cells import Sheet, is_blank, is_text
from ahp_core.files.margins import is_numbering
from ahp_core.files.model import Pair
from ahp_core.files.survey_header import SAMPLE
from ahp_core.files.wording import read_wording

_MOST_ROWS = 3
# Fewer answers may well be 1, 2, 3.
_FEWEST_NUMBERED = 6
# A question, a range, or what SurveyMonkey puts under each heading.
_ASKING = re.compile(r"[?？]\W*$|\? \(|\d ?(?:to|[-–…]|\.\.) ?\+?\d|^response$", re.IGNORECASE)
_EXAMPLE = re.compile(
    r"(?:example|e\.g\.|ejemplo|exemplo|exemple|beispiel|contoh|пример|例):?", re.IGNORECASE
)


def described_in(sheet: Sheet, lines: Sequence[int], pairs: Mapping[int, Pair]) -> int:
    """How many of the first `lines` describe the columns."""
    count = min(_MOST_ROWS, len(lines) - 1)
    for k, line in enumerate(lines[:count]):
        later = [sheet.cell(other, at) for other in lines[count:SAMPLE] for at in pairs]
        if not _describes(sheet, line, pairs, [cell for cell in later if not is_blank(cell)]):
            return k
    return max(count, 0)


def _describes(sheet: Sheet, line: int, pairs: Mapping[int, Pair], later: Sequence[str]) -> bool:
    """Above numbers, words are a description unless they plainly answer. Above words, they must ask."""
    cells = {at: cell for at in pairs if not is_blank(cell := sheet.cell(line, at))}
    if min(pairs) and _EXAMPLE.fullmatch(sheet.cell(line, 0)):
        return True
    if len(cells) >= _FEWEST_NUMBERED and min(pairs) and is_numbering(list(filter(None, sheet.rows[line]))):
        return True
    if not cells or not all(map(is_text, cells.values())) or not set(later).isdisjoint(cells.values()):
        return False
    worded = [read_wording(cell, pairs[at]) for at, cell in cells.items()]
    alike = len({one.phrase for one in worded}) == 1
    if all(map(_ASKING.search, cells.values())) and (alike or not any(one.wins for one in worded)):
        return True
    answering = [one.is_equal or (one.side and one.strength and not alike) for one in worded]
    return bool(later) and not any(map(is_text, later)) and not any(answering)
