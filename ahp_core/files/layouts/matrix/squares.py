"""Where on a sheet the squares of judgments lie.

A square shows itself by its diagonal, or by the same labels above it and beside it.
"""

from collections.abc import Iterator
from itertools import chain, takewhile

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.files.layouts.matrix.grid import Grid, Square
from ahp_core.files.layouts.matrix.totals import are_totals, column_beside, is_amid_numbers, with_last_item
from ahp_core.files.limits import MAX_MATRICES, require_at_most
from ahp_core.files.sources.sheet import Sheet
from ahp_core.files.values.cells import (
    are_reciprocal,
    is_blank,
    is_error,
    is_name,
    is_text,
    label_key,
    month_and_day,
    number,
    numbers,
    on_scale,
)


def find_squares(sheet: Sheet) -> tuple[Grid, list[Square]]:
    """Empty columns divide matrices, unless closing them up accounts for more judgments."""
    # A title may stand in a column that is otherwise empty.
    rows = (row for row in sheet.rows if sum(map(bool, row)) > 2 or not any(map(is_text, row)))
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    grids = [Grid(sheet), Grid(sheet, used)] if used and used[-1] - used[0] >= len(used) else [Grid(sheet)]
    return max(((grid, _squares(grid)) for grid in grids), key=lambda found: _judgments(*found))


def _judgments(grid: Grid, squares: list[Square]) -> int:
    """A triangle may go on in a column that has no row."""
    taken = {cell for square in squares for cell in square.cells}
    beside = [column_beside(grid, one, taken) for one in squares if not one.labels and one.is_upper(grid)]
    inside = [grid.value(*cell) or 0 for one in squares if one.n > 2 or one.labels for cell in one.cells]
    return sum(on_scale([value]) for value in chain(inside, *beside))


def _squares(grid: Grid) -> list[Square]:
    """In reading order. Of squares that overlap, the largest stands."""
    squares, taken = [], set[tuple[int, int]]()
    found = _on_labelled_diagonals(list(filter(None, _candidates(grid))))
    for square in sorted(found, key=lambda one: (-one.n, not one.ragged, not one.labels, -one.top)):
        if taken.isdisjoint(square.cells):
            squares.append(square)
            taken |= square.cells
    require_at_most(len(squares), 5 * MAX_MATRICES, "blocks that look like matrices")
    squares = [with_last_item(grid, square, taken) for square in squares]
    standing, sizes = [], {(one.top, one.left): one.n for one in squares}
    taken.clear()
    for square in sorted(squares, key=lambda one: (one.top, one.left)):
        stacked = sizes.get((square.top + square.n, square.left), 0) >= min(square.n, 3)
        if square.labels or not is_amid_numbers(grid, square, taken, stacked):
            standing.append(square)
            taken |= square.cells
    return standing


def _on_labelled_diagonals(found: list[Square]) -> Iterator[Square]:
    """Labels settle where a matrix's diagonal is, though not where it ends."""
    offsets = {cell: one.top - one.left for one in found if one.labels and one.n > 2 for cell in one.cells}
    for one in found:
        if one.labels or one.ragged or offsets.get((one.top, one.left)) in (None, one.top - one.left):
            yield one


def _candidates(grid: Grid) -> Iterator[Square | None]:
    for row, cells in enumerate(grid.rows):
        for column, cell in enumerate(cells):
            before = grid.value(row, column - 1)
            if number(cell) == 1:
                if not before or grid.value(row - 1, column - 1) != 1:
                    yield _along_diagonal(grid, row, column)
                    yield _ragged(grid, row, column)
            elif before is None and not (is_text(cell) or number(cell)):
                yield _without_ones(grid, row, column)
            if is_text(cell) or (cell and before is None):
                yield _labelled(grid, row, column) or _short_triangle(grid, row, column)


def _labelled(grid: Grid, row: int, column: int) -> Square | None:
    """The square whose first column label is this cell. Row labels come before the numbers, or after."""
    first, side = grid.cell(row, column), column - 1
    if is_text(first) and not (is_text(grid.cell(row, side)) or grid.cell(row + 1, side)):
        side = next((at for at in range(column, column + MAX_ITEMS) if is_text(grid.cell(row + 1, at))), side)
    if not grid.cell(row + 1, side) or is_name(grid.cell(row + 1, side)) != is_name(first):
        return None
    above = list(takewhile(bool, map(label_key, grid.rows[row][column : column + MAX_ITEMS + 1])))
    if label_key(grid.cell(row + 1, side)) not in above:
        return None
    beside = list(map(label_key, grid.down(row + 1, side, len(above))))
    sizes = (n for n in range(len(above), 1, -1) if sorted(set(above[:n])) == sorted(beside[:n]))
    n = next((n for n in sizes if not are_totals(grid, row + 1, column, n - 1)), 0)
    # Among small numbers, a few always meet their like.
    meant = is_name(first) or first in ("0", "1") or grid.value(row + 1, column) == 1
    if not (n and meant and side in (column - 1, column + n)):
        return None
    rows = tuple(row + 1 + beside.index(heading) for heading in above[:n])
    return Square(rows, column, tuple(grid.across(row, column, n)))


def _short_triangle(grid: Grid, row: int, column: int) -> Square | None:
    """Rows A, B, C under columns B, C, D, or the other way round, with nothing across the diagonal."""
    if not grid.value(row + 1, column):
        return None
    above = list(takewhile(is_text, grid.rows[row][column : column + MAX_ITEMS]))
    left = list(takewhile(is_text, grid.down(row + 1, column - 1, len(above))))
    k = len(left)
    columns, rows = list(map(label_key, above[:k])), list(map(label_key, left))
    lines = tuple(range(row + 1, row + 1 + k))
    if k > 1 and columns[:-1] == rows[1:] and not grid.value(row + 2, column):
        return Square((*lines, row), column - 1, (left[0], *above[:k]), "upper")
    if k > 1 and columns[1:] == rows[:-1] and not grid.value(row + 1, column + 1):
        return Square((row, *lines), column, (above[0], *left), "lower")
    return None


def _along_diagonal(grid: Grid, top: int, left: int) -> Square | None:
    """Follow the first cell's like. A wrong cell does not end a matrix whose mirror cells go on."""
    n, unit = 1, grid.value(top, left) or 0
    while n <= MAX_ITEMS and top + n < len(grid.rows):
        upper, lower = grid.down(top, left + n, n), grid.across(top + n, left, n)
        reciprocal, beside = sum(map(are_reciprocal, numbers(upper), numbers(lower))), (*upper, *lower)
        # An item belongs even if it has been compared with none of those before it.
        compared = any(number(cell) or month_and_day(cell) or is_error(cell) for cell in beside)
        unanswered = unit and all(is_blank(cell) or number(cell) == 0 for cell in beside)
        on_diagonal = (grid.value(top + n, left + n) or 0) == unit and (
            compared or (unanswered and not grid.follows_gap(top + n))
        )
        mirrored = reciprocal > n / 2 and (n > 1 or grid.value(top + 2, left + 2) == 1)
        # Past an empty row, the numbers of another table may mirror by chance.
        mirrored = mirrored and grid.follows_gap(top + n) <= grid.follows_gap(top + 1)
        if not (on_diagonal or mirrored) or are_totals(grid, top, left, n):
            break
        n += 1
    return Square(tuple(range(top, top + n)), left) if n > 1 else None


def _without_ones(grid: Grid, top: int, left: int) -> Square | None:
    """Zeros, dashes or nothing make a diagonal only of a sound matrix, and not beside a line of ones."""
    marked = grid.cell(top, left) or is_text(grid.cell(top, left - 1))
    compared = marked and (grid.value(top + 1, left) or grid.value(top, left + 1))
    if not compared or not (square := _along_diagonal(grid, top, left)) or square.n < 3:
        return None
    cells = [numbers(row) for row in square.texts(grid)]
    pairs = {(i - j, cells[i][j], cells[j][i]) for i in range(square.n) for j in range(i)}
    one_sided = not any(lower for _, lower, _ in pairs) or not any(upper for *_, upper in pairs)
    sound = one_sided or all(are_reciprocal(*both) for _, *both in pairs)
    shifted = all(max(both) == 1 for apart, *both in pairs if apart == 1)
    return square if sound and not shifted and on_scale([max(both) for _, *both in pairs]) else None


def _ragged(grid: Grid, top: int, left: int) -> Square | None:
    """Rows that each start with their 1 and are a cell shorter than the last. The lone 1 may be left out."""
    rows = tuple(takewhile(lambda row: grid.value(row, left) == 1, range(top, top + MAX_ITEMS)))
    if len(rows) < 2 or (n := len(list(takewhile(bool, grid.across(top, left, MAX_ITEMS))))) < 3:
        return None
    cells = [grid.across(row, left, n) for row in rows]
    filled = [[True] * (n - k) + [False] * k for k in range(max(len(rows), n - 1))]
    if [list(map(bool, row)) for row in cells] != filled or any(is_text(cell) for cell in cells[0]):
        return None
    # More numbers below would make these rows the start of something larger.
    goes_on = any(numbers(grid.across(rows[-1] + 1, left, n))) and not grid.follows_gap(rows[-1] + 1)
    return None if goes_on else Square((*rows, rows[-1])[:n], left, triangle="upper", ragged=True)
