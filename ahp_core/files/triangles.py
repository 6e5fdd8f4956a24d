"""Triangles of judgments that are not laid out as a whole square."""

from itertools import takewhile

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.files.cells import is_name, is_text
from ahp_core.files.grid import Block, Grid
from ahp_core.files.margins import (
    are_weights_or_ranks,
    column_beside,
    heads_result,
    is_numbering,
    is_upper_triangle,
    numbers,
    on_scale,
)
from ahp_core.names import name_key


def short_triangle(grid: Grid, row: int, column: int) -> Block | None:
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


def ragged_triangle(grid: Grid, top: int, left: int) -> Block | None:
    """Rows that each start with their 1 and are a cell shorter than the last. The lone 1 may be left out."""

    def length(row: int) -> int:
        cells = (grid.cell(row, left + k) for k in range(MAX_ITEMS + 1))
        return len(list(takewhile(bool, cells))) if grid.value(row, left) == 1 else 0

    if grid.value(top + 1, left) != 1 or (n := length(top)) < 3:
        return None
    rows = tuple(takewhile(lambda row: length(row) == n - (row - top), range(top, top + n)))
    if len(rows) < n - 1 or any(any(grid.across(row, left + n - k, k)) for k, row in enumerate(rows)):
        return None
    # More numbers above or below would make these rows the end or the start of something larger.
    above, below = grid.across(top - 1, left, n), grid.across(rows[-1] + 1, left, n)
    if (grid.value(top - 1, left) and grid.value(top - 1, left + 1) and not is_numbering(above)) or (
        any(numbers(below)) and not grid.follows_gap(rows[-1] + 1)
    ):
        return None
    return Block((*rows, rows[-1])[:n], left, side=1, ragged=True)


def with_last_item(grid: Grid, block: Block, taken: set[tuple[int, int]]) -> Block | None:
    """An upper triangle needs no last row. A column that may be ranks or weights is not taken for an item."""
    if block.side or list(block.rows) != sorted(block.rows) or not is_upper_triangle(grid, block):
        return None
    beside, after = column_beside(grid, block, taken), block.top + block.n
    heading = grid.cell(block.top - 1, block.left + block.n)
    if (
        not beside
        or are_weights_or_ranks(beside)
        or heads_result(heading)
        or not (all(beside) or is_name(heading))
        or on_scale(numbers(grid.down(block.top, block.left + block.n + 1, block.n)))
        or any(grid.value(row, block.left + k) not in (None, 0, 1) for k, row in enumerate(block.rows))
        or (any(numbers(grid.across(after, block.left, block.n + 1))) and not grid.follows_gap(after))
    ):
        return None
    return Block((*block.rows, block.rows[-1]), block.left, side=1)
