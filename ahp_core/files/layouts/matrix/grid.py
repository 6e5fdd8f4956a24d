"""A sheet with its gaps closed, and a square of cells on it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from operator import gt, lt
from typing import Literal

from ahp_core.files.sources.sheet import Area, Sheet
from ahp_core.files.values.cells import is_name, number

Cells = set[tuple[int, int]]


class Grid:
    """A sheet without its empty rows, unless they are `kept`, and with only the `columns`, if given."""

    def __init__(self, sheet: Sheet, columns: Sequence[int] = (), kept: Sequence[int] = ()) -> None:
        self.sheet = sheet
        self.columns = columns or range(sheet.whole.right + 2)
        rows = sheet.rows
        if columns:
            rows = [[row[at] for at in columns[: bisect_left(columns, len(row))]] for row in rows]
        self.lines = [line for line, row in enumerate(rows) if any(row) or line in kept]
        self.rows = [rows[line] for line in self.lines]
        self.cell = Sheet("", self.rows).cell

    def value(self, row: int, column: int) -> float | None:
        cell = self.cell(row, column)
        return None if is_name(cell) else number(cell)

    def across(self, row: int, column: int, n: int) -> list[str]:
        if column < 0 or not 0 <= row < len(self.rows):
            return [self.cell(row, column + k) for k in range(n)]
        cells = self.rows[row][column : column + n]
        return cells + [""] * (n - len(cells))

    def down(self, row: int, column: int, n: int) -> list[str]:
        return [self.cell(row + k, column) for k in range(n)]

    def on_sheet(self, row: int, column: int) -> tuple[int, int]:
        return self.lines[row], self.columns[min(column, len(self.columns) - 1)]

    def address(self, row: int, column: int) -> str:
        return self.sheet.address(*self.on_sheet(row, column))

    def follows_gap(self, row: int) -> bool:
        return not 0 < row < len(self.lines) or self.lines[row] - self.lines[row - 1] > 1


@dataclass(frozen=True)
class Square:
    """`rows` are in the order of the columns. `labels` are given if both axes bear the same.

    In a `triangle`, only the cells on that side of the diagonal count, since it may leave out the row and
    column that would be empty. A `ragged` one's rows start at the diagonal.
    """

    rows: tuple[int, ...]
    left: int
    labels: tuple[str, ...] = ()
    triangle: Literal["", "upper", "lower"] = ""
    ragged: bool = False

    @property
    def n(self) -> int:
        return len(self.rows)

    @property
    def top(self) -> int:
        return min(self.rows)

    @property
    def lacks_last_row(self) -> bool:
        """The row before stands in for it."""
        return self.rows[-1] == self.rows[-2]

    @property
    def cells(self) -> Cells:
        return set(product(self.rows, range(self.left, self.left + self.n)))

    def at(self, i: int, j: int) -> tuple[int, int]:
        return self.rows[i], self.left + (j - i if self.ragged else j)

    def texts(self, grid: Grid) -> list[list[str]]:
        if not self.triangle:
            return [grid.across(row, self.left, self.n) for row in self.rows]
        span, counts = range(self.n), lt if self.triangle == "upper" else gt
        return [[grid.cell(*self.at(i, j)) if counts(i, j) else "" for j in span] for i in span]

    def others(self, grid: Grid) -> list[str]:
        """The cells off the diagonal."""
        return [cell for i, row in enumerate(self.texts(grid)) for cell in row[:i] + row[i + 1 :]]

    def is_upper(self, grid: Grid) -> bool:
        return not any(number(cell) for i, row in enumerate(self.texts(grid)) for cell in row[:i])

    def area(self, grid: Grid) -> Area:
        last = grid.on_sheet(max(self.rows), self.left + self.n - 1)
        return Area(*grid.on_sheet(self.top, self.left), *last)
