"""Where on a sheet the square blocks of judgments lie.

A block shows itself by its diagonal of ones, or by the same labels above it and beside it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import isclose, prod

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.files.cells import Sheet, address, is_blank, is_name, is_text, month_and_day, number
from ahp_core.files.limits import MAX_MATRICES, require_at_most
from ahp_core.names import name_key

TOTAL = re.compile(
    r"(?:col(?:umn)? )?(?:totale?s?|sums?|summe|som[am]e?|suma|jumlah|tổng|toplam|итого|сумма|合計|σ):?"
)


class Grid:
    """A sheet without its empty rows."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.lines = [line for line, row in enumerate(sheet.rows) if any(row)]
        self.rows = [sheet.rows[line] for line in self.lines]
        self.cell = Sheet("", self.rows).cell

    def value(self, row: int, column: int) -> float | None:
        cell = self.cell(row, column)
        return None if is_name(cell) else number(cell)

    def across(self, row: int, column: int, n: int) -> list[str]:
        return [self.cell(row, column + k) for k in range(n)]

    def down(self, row: int, column: int, n: int) -> list[str]:
        return [self.cell(row + k, column) for k in range(n)]

    def address(self, row: int, column: int) -> str:
        return address(self.lines[row], column)

    def follows_gap(self, row: int) -> bool:
        return not 0 < row < len(self.lines) or self.lines[row] - self.lines[row - 1] > 1


@dataclass(frozen=True)
class Block:
    """`rows` are in the order of the columns. `labels` are given if both axes bear the same.

    A triangle may leave out the row and column that would be empty. It then has a `side`: 1 for the upper
    triangle and −1 for the lower.
    """

    rows: tuple[int, ...]
    left: int
    labels: tuple[str, ...] = ()
    side: int = 0

    @property
    def n(self) -> int:
        return len(self.rows)

    @property
    def top(self) -> int:
        return min(self.rows)

    @property
    def cells(self) -> set[tuple[int, int]]:
        return {(row, self.left + k) for row in self.rows for k in range(self.n)}

    def texts(self, grid: Grid) -> list[list[str]]:
        return [
            [
                grid.cell(row, self.left + j) if not self.side or (j - i) * self.side > 0 else ""
                for j in range(self.n)
            ]
            for i, row in enumerate(self.rows)
        ]

    def span(self, grid: Grid) -> str:
        return f"{grid.address(self.top, self.left)}:{grid.address(max(self.rows), self.left + self.n - 1)}"


def find_blocks(grid: Grid) -> list[Block]:
    """In reading order. Of blocks that overlap, the largest stands."""
    candidates: list[Block] = []
    for candidate in _candidates(grid):
        candidates.append(candidate)
        require_at_most(len(candidates), 5 * MAX_MATRICES, "blocks that look like matrices")
    blocks, taken = [], set[tuple[int, int]]()
    for block in sorted(candidates, key=lambda block: (-block.n, not block.labels, -block.top)):
        if taken.isdisjoint(block.cells):
            blocks.append(block)
            taken |= block.cells
    standing, sizes = [], {(block.top, block.left): block.n for block in blocks}
    taken.clear()
    for block in sorted(blocks, key=lambda block: (block.top, block.left)):
        stacked = sizes.get((block.top + block.n, block.left)) == block.n
        if block.labels or not _amid_numbers(grid, block, taken, stacked):
            standing.append(block)
            taken |= block.cells
    return standing


def _candidates(grid: Grid) -> Iterator[Block]:
    for row, cells in enumerate(grid.rows):
        for column, cell in enumerate(cells):
            if not cell:
                continue
            before = grid.value(row, column - 1)
            if (
                number(cell) == 1
                and (before in (None, 0) or (before == 1 and grid.value(row - 1, column - 1) != 1))
                and (run := _run(grid, row, column))
            ):
                yield run
            if (before is None or is_text(cell)) and (labelled := _labelled(grid, row, column)):
                yield labelled
            if before is None and is_text(cell) and (triangle := _short_triangle(grid, row, column)):
                yield triangle
            if is_text(cell) and (labelled := _labelled_on_the_right(grid, row, column)):
                yield labelled


def _labelled(grid: Grid, row: int, column: int) -> Block | None:
    """The block whose first column label is this cell."""
    beside = grid.cell(row + 1, column - 1)
    if (
        not beside
        or all(is_name(cell) and not month_and_day(cell) for cell in grid.across(row + 1, column, 2))
        or is_name(beside) != is_name(grid.cell(row, column))
    ):
        return None
    above: list[str] = []
    left: list[str] = []
    n = 0
    for k in range(MAX_ITEMS + 1):
        heading, label = name_key(grid.cell(row, column + k)), name_key(grid.cell(row + 1 + k, column - 1))
        if not heading or not label or heading in above or label in left:
            break
        above.append(heading)
        left.append(label)
        if set(above) == set(left) and not _are_totals(grid, row + 1, column, k):
            n = k + 1
    if n < 2:
        return None
    rows = tuple(row + 1 + left.index(heading) for heading in above[:n])
    return Block(rows, column, tuple(grid.across(row, column, n)))


def _labelled_on_the_right(grid: Grid, row: int, column: int) -> Block | None:
    """The block whose first column label is this cell, if its row labels follow the numbers."""
    if is_text(grid.cell(row, column - 1)) or is_text(grid.cell(row + 1, column - 1)):
        return None
    n = next((k for k in range(MAX_ITEMS + 1) if is_text(grid.cell(row + 1, column + k))), 0)
    labels = grid.across(row, column, n)
    above, right = list(map(name_key, labels)), list(map(name_key, grid.down(row + 1, column + n, n)))
    if n < 2 or len(set(above)) < n or set(above) != set(right) or not all(above):
        return None
    return Block(tuple(row + 1 + right.index(heading) for heading in above), column, tuple(labels))


def _short_triangle(grid: Grid, row: int, column: int) -> Block | None:
    """Rows A, B, C under columns B, C, D, or the other way round, with nothing across the diagonal."""
    if not is_text(grid.cell(row + 1, column - 1)) or not grid.value(row + 1, column):
        return None
    above = list(takewhile(is_text, grid.across(row, column, MAX_ITEMS)))
    left = list(takewhile(is_text, grid.down(row + 1, column - 1, len(above))))
    k = len(left)
    columns, rows = list(map(name_key, above[:k])), list(map(name_key, left))
    lines = tuple(range(row + 1, row + 1 + k))
    if k > 1 and columns[:-1] == rows[1:] and not grid.value(row + 2, column):
        return Block((*lines, row), column - 1, (left[0], *above[:k]), side=1)
    if k > 1 and columns[1:] == rows[:-1] and not grid.value(row + 1, column + 1):
        return Block((row, *lines), column, (above[0], *left), side=-1)
    return None


def _run(grid: Grid, top: int, left: int) -> Block | None:
    """Follow the diagonal. A wrong cell on it does not end a matrix whose mirror cells go on."""
    n = 1
    while n <= MAX_ITEMS and top + n < len(grid.rows):
        mirrors = zip(grid.down(top, left + n, n), grid.across(top + n, left, n), strict=True)
        values = [(number(upper), number(lower)) for upper, lower in mirrors]
        reciprocal = sum(bool(upper and lower and abs(upper * lower - 1) < 0.1) for upper, lower in values)
        beside = (*grid.down(top, left + n, n), *grid.across(top + n, left, n))
        # An item belongs even if it has been compared with none of those before it.
        compared = any(number(cell) or month_and_day(cell) for cell in beside)
        unanswered = all(is_blank(cell) or number(cell) == 0 for cell in beside)
        on_diagonal = grid.value(top + n, left + n) == 1 and (
            compared or (unanswered and not grid.follows_gap(top + n))
        )
        if not (
            on_diagonal or (reciprocal > n / 2 and (n > 1 or grid.value(top + 2, left + 2) == 1))
        ) or _are_totals(grid, top, left, n):
            break
        n += 1
    return Block(tuple(range(top, top + n)), left) if n > 1 else None


def _numbers(cells: Sequence[str]) -> list[float]:
    return [number(cell) or 0.0 for cell in cells]


def on_scale(values: Sequence[float]) -> bool:
    strengths = [max(value, 1 / value) if value > 0 else 0 for value in values]
    return all(1 <= round(min(one, 99)) <= 9 and abs(one / round(one) - 1) < 0.045 for one in strengths)


def _match(values: Sequence[float], expected: Sequence[float]) -> bool:
    return all(isclose(one, other, rel_tol=0.02) for one, other in zip(values, expected, strict=True))


def _are_totals(grid: Grid, top: int, left: int, n: int) -> bool:
    """Whether the row below n × n cells holds their sums, or the column beside them their weights."""
    if n < 2:
        return False
    below, beside = _numbers(grid.across(top + n, left, n)), _numbers(grid.down(top, left + n, n))
    label, heading = name_key(grid.cell(top + n, left - 1)), name_key(grid.cell(top - 1, left + n))
    # Column sums are close to the reciprocals of the weights, so only a very close match is a mirror.
    tolerance = 0.1 if on_scale(beside) else 0.011
    mirrored = all(abs(one * other - 1) < tolerance for one, other in zip(below, beside, strict=True))
    if TOTAL.fullmatch(label):
        return True
    if (label and label == heading) or not (any(below) or grid.value(top + 1, left)):
        return False
    sums = [sum(_numbers(grid.down(top, left + k, n))) for k in range(n)]
    if mirrored:
        # A consistent matrix's sums and weights do mirror. An item would have its 1, and a name.
        unnamed = not label and is_text(grid.cell(top, left - 1))
        return _match(below, sums) and (unnamed or grid.value(top + n, left + n) != grid.value(top, left))
    weights = abs(sum(beside) - 1) < 0.011 and all(beside) and not on_scale(beside)
    return weights or (_match(below, sums) and all(below) and (any(beside) or not on_scale(below)))


def is_numbering(cells: Sequence[str]) -> bool:
    return _numbers(cells) in (list(range(len(cells))), list(range(1, len(cells) + 1))) and all(cells)


def _amid_numbers(grid: Grid, block: Block, taken: set[tuple[int, int]], stacked: bool) -> bool:
    """Whether these ones line up by chance, inside some other table. A `stacked` block has its like below."""
    top, left, n = block.top, block.left, block.n

    def foreign(cells: Sequence[str], at: tuple[int, int]) -> bool:
        numeric = not any(is_blank(cell) or is_name(cell) for cell in cells)
        return numeric and at not in taken and not is_numbering(cells)

    inside = [grid.cell(*at) for at in block.cells]
    below = [_numbers(grid.across(top + n + k, left, n)) for k in range(2)]
    stacked &= grid.value(top, left + n) is None
    return (
        foreign(grid.down(top, left - 1, n), (top, left - 1))
        or (not grid.follows_gap(top) and foreign(grid.across(top - 1, left, n), (top - 1, left)))
        or (all(map(on_scale, below)) and not stacked and not grid.follows_gap(top + n))
        or sum(is_text(cell) and not month_and_day(cell) for cell in inside) > n * n / 4
        or sum(not is_blank(cell) for cell in inside) <= n
    )


def overhang(grid: Grid, block: Block, taken: set[tuple[int, int]]) -> str | None:
    """A column or row of further judgments that makes the block not square."""
    if block.side:
        return None
    top, left, n = block.top, block.left, block.n
    rows = [_numbers(grid.across(top + k, left, n)) for k in range(n)]
    beside, below = _numbers(grid.down(top, left + n, n)), _numbers(grid.across(top + n, left, n))
    by_weight = sorted(range(n), key=lambda k: -prod(filter(None, rows[k])))
    summaries = (
        [sum(row) for row in rows],
        [sum(row) / n for row in rows],
        [prod(row) for row in rows],
        [abs(prod(row)) ** (1 / n) for row in rows],
        [by_weight.index(k) + 1 for k in range(n)],
    )
    summarised = abs(sum(beside) - 1) < 0.011 or any(_match(beside, summary) for summary in summaries)
    if on_scale(beside) and not summarised and (top, left + n) not in taken:
        start = grid.address(top, left + n)
        return f"the column from {start} has no row to match; add one, if only with a name and a 1"
    totals = abs(sum(below) - 1) < 0.011 or _match(below, [sum(column) for column in zip(*rows, strict=True)])
    if on_scale(below) and not totals and (top + n, left) not in taken and not grid.follows_gap(top + n):
        return f"the row from {grid.address(top + n, left)} has no column to match"
    return None
