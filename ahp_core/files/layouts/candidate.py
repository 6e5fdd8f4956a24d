"""What a layout offers: a block of cells, how sure it is, and a way to read it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.files.model import Found, Matrix, Options, Pair, Region
from ahp_core.files.sources.sheet import Area, Sheet
from ahp_core.files.values.cells import is_blank, is_text, number
from ahp_core.files.values.codings import MOST_BOXES
from ahp_core.files.values.wording import read_wording

# Rows or cells enough to judge a table by.
SAMPLE = 200
# Two items with their labels, title, totals and weights fill up to this many times their own cells.
_SPECK = 7


class Evidence(IntEnum):
    # Laid out like judgments but without any, as a blank or normalised matrix is.
    NONE = 0
    # Could be chance, as two ones on a diagonal could.
    WEAK = 1
    # Either judgments with a mistake in them, or some other table.
    FLAWED = 2
    SOUND = 3
    # Two signs that agree, such as reciprocal cells and a diagonal of ones. No other layout is tried.
    FIRM = 4
    # The user pointed at it, or a known tool wrote it.
    CERTAIN = 5


@dataclass(frozen=True, eq=False)
class Candidate:
    """`doubt` says, as a clause, why the evidence is less than sound.

    A matrix has an `outline`, its names and titles without answers, by which it can be placed unread.
    `under` is the criterion that the user gave it, and `covers` the other sheets that a tool's reader uses.
    """

    kind: str
    sheet: Sheet
    area: Area
    evidence: Evidence
    read: Callable[[Options], Found]
    doubt: str = ""
    outline: Matrix | None = None
    under: str = ""
    covers: tuple[Sheet, ...] = ()

    @property
    def place(self) -> str:
        return self.sheet.place(self.area)

    @property
    def region(self) -> Region:
        return Region(self.sheet.key, str(self.area))


class Part(NamedTuple):
    """A candidate that has been read."""

    candidate: Candidate
    found: Found


def is_speck(sheet: Sheet, area: Area, labelled: bool = False) -> bool:
    """Whether it lies within a far larger table, in which something is bound to line up by chance."""
    island = next((one for one in sheet.islands if one.overlaps(area)), area)
    return island.size > (_SPECK**2 if labelled else _SPECK) * area.size


def weighed(
    found: Candidate, pairs: Iterable[Pair], linked: bool, answers: Iterable[tuple[Pair, str]]
) -> Candidate:
    """A survey or a list, with any doubt. It is `linked` if its items keep meeting, or headings say so."""
    given = list(islice(((pair, cell) for pair, cell in answers if not is_blank(cell)), SAMPLE))
    worded = [read_wording(cell, pair) for pair, cell in given if is_text(cell)]
    meant = sum(bool(one.side or one.term) for one in worded)
    meant += sum(not is_text(cell) and abs(number(cell) or 0) <= MOST_BOXES for _, cell in given)
    if not given:
        return replace(found, evidence=Evidence.NONE, doubt="none of its pairs is answered")
    if not linked:
        # A single pair may still have a place in a hierarchy.
        (first, second, under), *others = dict.fromkeys(pairs)
        outline = Matrix("", Comparisons((first, second), np.full(1, np.nan)), (under,) if under else ())
        doubt = "too few of its names are compared with each other"
        return replace(found, evidence=Evidence.WEAK, doubt=doubt, outline=None if others else outline)
    flawed = replace(found, evidence=Evidence.FLAWED, doubt="its answers were not recognised")
    return found if 2 * meant >= len(given) else flawed
