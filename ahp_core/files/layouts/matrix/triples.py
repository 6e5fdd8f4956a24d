"""Fuzzy matrices that give each item three columns, low, middle and high, or a trapezoid's four."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from statistics import fmean, harmonic_mean

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.files.sources.sheet import Area, Sheet
from ahp_core.files.values.cells import are_reciprocal, is_numbering, is_text, number, numbers, spread

# One triple in five may be a slip.
_SOUND = 0.8


def fuzzy_matrices(sheet: Sheet) -> Iterator[tuple[Area, Sheet, int]]:
    """Each on a sheet of its own, a triple to a cell, and the columns that a cell stands for."""
    # They show by a 1, 1, 1 or 1, 1, 3 along a diagonal.
    starts = {
        (line, at)
        for line, row in enumerate(sheet.rows)
        for at, cell in enumerate(row[1:-1])
        if cell[:1] == "1"
        and number(cell) == 1
        and 0 < (number(row[at]) or 0) <= 1 <= (number(row[at + 2]) or 0)
    }
    for (top, left), width in product(sorted(starts), (3, 4)):
        n = next((k for k in range(MAX_ITEMS) if (top + k, left + width * k) not in starts), MAX_ITEMS)
        area = Area(top, left, top + n - 1, left + width * n - 1)
        before = [sheet.cell(line, left - 1) for line in area.rows]
        if n < 2 or (top - 1, left - width) in starts or (any(numbers(before)) and not is_numbering(before)):
            continue
        # Only this matrix's own lines of text are kept above it.
        start = next((k for k in range(top, 0, -1) if any(numbers(sheet.rows[k - 1][left : area.right]))), 0)
        columns = area.columns[::width]
        joined = [[_joined(row[at : at + width]) for at in columns] for row in sheet.rows[start : top + n]]
        if _are_triples(joined[-n:]):
            rows = [[""] * (area.right + 1) for _ in range(top + n)]
            for line, cells in enumerate(joined, start):
                rows[line][left - 1 : left] = [sheet.cell(line, left - 1)][:left]
                # A row of "l, m, u" names nothing.
                rows[line][left::width] = cells if len(set(cells)) > 1 or line >= top else [""] * n
            yield area._replace(top=start), replace(sheet, rows=rows), width


def _are_triples(body: list[list[str]]) -> bool:
    """Each rises through a middle that mirrors its opposite's."""
    both = [(one, body[j][i]) for i, row in enumerate(body) for j, one in enumerate(row) if one and i != j]
    triples = [(spread(one), spread(mirror)) for one, mirror in both]
    sound = [one for one, mirror in triples if one and (not mirror or are_reciprocal(one[1], mirror[1]))]
    alike = len({row[k] for k, row in enumerate(body)}) == 1
    return alike and len(sound) >= _SOUND * len(both) and any(low < mid < high for low, mid, high in sound)


def _joined(cells: list[str]) -> str:
    """A name stands over any one of its columns. A trapezoid's middle is the centre of its top."""
    values = numbers(cells)
    if len(values) == 4 and values == sorted(values) and values[0] > 0:
        values[1:3] = [fmean(values[1:3]) if values[2] > 1 else harmonic_mean(values[1:3])]
    triple = f"({'; '.join(f'{value:.9g}' for value in values)})" if any(cells) else ""
    return next(filter(is_text, cells), triple)
