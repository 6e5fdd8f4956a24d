"""Where on a sheet a table with one row a pair lies, and which two items each row names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice

from ahp_core.files.layouts.pair_names import find_pairs, share_in_triangles
from ahp_core.files.model import Pair
from ahp_core.files.sources.sheet import Area, Sheet
from ahp_core.files.values.cells import is_blank, is_name, is_text
from ahp_core.files.values.vocabulary import FIRST, SECOND, SUMMARY, VALUE
from ahp_core.names import tidy

SAMPLE = 500
_WIDEST = 60
FEWEST_BOXES = 5
# Of a table's rows. The others may be titles, notes and slips.
MOST = 0.6
# In a lone row, any letter might stand between two texts. The second x is Cyrillic.
_NO_TICK = re.compile(r"(?![xхvoy])\w", re.IGNORECASE)
Columns = dict[int, list[str]]


@dataclass(frozen=True)
class PairTable:
    """`lines` are the rows that hold a pair. `header` is −1 without one."""

    sheet: Sheet
    lines: list[int]
    pairs: list[Pair]
    item_columns: tuple[int, int]
    header: int

    def heading(self, at: int) -> str:
        return self.sheet.cell(self.header, at).casefold()

    @cached_property
    def area(self) -> Area:
        """On each side it ends at an empty column, once it has its answers."""
        top, (first, second) = self.lines[0] if self.header < 0 else self.header, self.item_columns
        filled = [not self.sheet.is_gap(at, [top, *self.lines[:SAMPLE]]) for at in self.sheet.whole.columns]
        answers = next((at for at in range(first + 1, len(filled)) if filled[at] and at != second), second)
        right = next((at for at in range(max(answers, second), len(filled)) if not filled[at]), len(filled))
        left = next((at for at in range(first, -1, -1) if not filled[at]), -1)
        return Area(top, left + 1, self.lines[-1], right - 1)


def find_table(sheet: Sheet, pointed: bool = False) -> PairTable | None:
    """In a table that is `pointed` at, failing all else, the first two columns of names hold the items."""
    sample = list(islice(filter(any, sheet.rows), SAMPLE))
    if columns := _two_columns(sample):
        return _listed(sheet, sample, *columns)
    if (found := _one_column(sheet, sample)) or not pointed:
        return found
    cells = Sheet("", sample).columns()
    likely = [[sum(map(test, column)) > len(sample) / 2 for test in (is_name, bool)] for column in cells]
    best = sorted(sorted(range(len(cells)), key=likely.__getitem__, reverse=True)[:2])
    return _listed(sheet, sample, *best) if len(best) == 2 else None


def _two_columns(sample: Sequence[Sequence[str]]) -> tuple[int, int] | None:
    """Two columns of names in which the same items keep meeting, or whose headings say so."""
    texts, headed = defaultdict[int, dict[int, str]](dict), set[int]()
    for line, row in enumerate(sample):
        # Under a header such as "first, second, value", even bare numbers are items.
        for at in range(min(len(row), _WIDEST) - 2) if line < 5 else ():
            if are_headings(*row[at : at + 2]) and VALUE.fullmatch(row[at + 2]):
                headed |= {at, at + 1}
        for at, cell in enumerate(row[:_WIDEST]):
            if (is_name(cell) or (cell and at in headed)) and not cell.startswith("{"):
                texts[at][line] = cell.casefold()
    best, best_score = None, (0.0, 0.5, 0)
    for left, right in combinations(sorted(texts), 2):
        lines = [line for line in texts[left] if line in texts[right]]
        met = [(texts[left][line], texts[right][line]) for line in lines]
        unlike = [pair for pair in met if pair[0] != pair[1]]
        boxed = _are_boxed((sample[line] for line in lines), left, right)
        ticked = boxed and lines and not _NO_TICK.match("".join(sample[lines[0]][left + 1 : right]))
        if len(unlike) < (1 if ticked else 2) or len(unlike) < MOST * len(met):
            continue
        filled = sum(len(row) > right and bool(row[left] and row[right]) for row in sample[lines[0] :])
        if len(met) < MOST * filled:
            continue
        shared = {pair[0] for pair in unlike} & {pair[1] for pair in unlike}
        named = (are_headings(*met[0]) or are_headings(*met[0][::-1])) and shared.isdisjoint(met[0])
        overlap = sum(not shared.isdisjoint(pair) for pair in unlike) / len(unlike)
        score = (round(share_in_triangles(unlike), 1) + (named or boxed), overlap, len(unlike))
        if score > best_score:
            best, best_score = (left, right), score
    return best


def _listed(sheet: Sheet, sample: Sequence[Sequence[str]], left: int, right: int) -> PairTable | None:
    named, first = dict[int, tuple[str, str]](), ""
    for line, row in enumerate(sheet.rows):
        # A first item that is merged over all its pairs stands only in their top row.
        first = (row[left] or first) if len(row) > right and row[right] else ""
        if first and (row[left] or (is_name(row[right]) and not SUMMARY.fullmatch(row[right]))):
            named[line] = first, row[right]
    if not named:
        return None
    start, top = min(named), sheet.rows[min(named)]
    others = (row for row in sample if len(row) > right and row[: right + 1] != top[: right + 1])
    recurs = any(row[left] in named[start] or row[right] in named[start] for row in others)
    values = sum(not is_blank(cell) and not is_name(cell) for cell in top[left:])
    header = () if recurs or values == 1 or _are_boxed([top], left, right) else named[start]
    step = -1 if header and are_headings(*header[::-1]) else 1
    pairs = {
        names: Pair(*map(tidy, names[::step]))
        for names in set(named.values())
        if names != header and names[0].casefold() != names[1].casefold()
    }
    lines = [line for line, names in named.items() if names in pairs]
    listed = [pairs[named[line]] for line in lines]
    return PairTable(sheet, lines, listed, (left, right), start if header else -1) if lines else None


def _are_boxed(rows: Iterable[Sequence[str]], left: int, right: int) -> bool:
    """Whether an odd number of boxes, with one mark a row, lies between two columns."""
    boxes, marks = right - left - 1, ("".join(row[left + 1 : right]) for row in rows)
    return boxes >= FEWEST_BOXES and boxes % 2 == 1 and all(len(one) == 1 and is_text(one) for one in marks)


def are_headings(first: str, second: str) -> bool:
    return bool(FIRST.fullmatch(first) and SECOND.fullmatch(second))


def _one_column(sheet: Sheet, sample: Sequence[Sequence[str]]) -> PairTable | None:
    """One column that names both items, as "Cost vs Speed" does."""
    for at in range(6):
        texts = list(dict.fromkeys(row[at] for row in sample if at < len(row) and is_text(row[at])))
        if len(find_pairs(texts)) < max(3, len(texts) / 2):
            continue
        cells = sheet.column(at, sheet.whole.rows)
        texts = list(dict.fromkeys(cells))
        known = {texts[index]: pair for index, pair in find_pairs(texts).items()}
        lines = [line for line, cell in enumerate(cells) if cell in known]
        # Several in a row are a matrix's labels.
        if lines and not any(sum(cell in known for cell in row) > 2 for row in sample):
            header = lines[0] - 1 if sum(map(bool, sheet.rows[lines[0] - 1])) > 1 else -1
            return PairTable(sheet, lines, [known[cells[line]] for line in lines], (at, at), header)
    return None
