"""Where on a sheet the square blocks of judgments lie.

A block shows itself by its diagonal of ones, or by the same labels above it and beside it.
"""

from collections.abc import Iterator, Mapping, Sequence

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.files.cells import Sheet, is_blank, is_name, is_text, month_and_day, number
from ahp_core.files.grid import Block, Grid, spaced_columns
from ahp_core.files.limits import MAX_MATRICES, require_at_most
from ahp_core.files.margins import are_totals, is_numbering, is_unused_slot, numbers, on_scale
from ahp_core.files.triangles import ragged_triangle, short_triangle, with_last_item
from ahp_core.names import name_key


def find_blocks(sheet: Sheet) -> tuple[Grid, list[Block]]:
    """Empty columns divide matrices, unless one runs across them."""
    grid = Grid(sheet)
    blocks = _blocks(grid)
    if used := spaced_columns(sheet):
        closed = Grid(sheet, used)
        joined, sizes = _blocks(closed), {grid.on_sheet(block.top, block.left): block.n for block in blocks}
        if any(_runs_across_gap(closed, block, sizes) for block in joined):
            return closed, joined
    return grid, blocks


def _runs_across_gap(grid: Grid, block: Block, sizes: Mapping[tuple[int, int], int]) -> bool:
    """Not if it is made of matrices side by side, whose `sizes` are given by their first cells."""
    columns = grid.columns[max(block.left - bool(block.labels), 0) : block.left + block.n]
    if columns[-1] - columns[0] < len(columns):
        return False
    if block.labels or block.ragged:
        return True
    gap = next(k for k, column in enumerate(columns) if column > columns[0] + k)
    cells = block.texts(grid)
    crossing = any(
        number(cells[i][j]) or number(cells[j][i]) for i in range(gap) for j in range(gap, block.n)
    )
    neighbour = sizes.get(grid.on_sheet(block.top, block.left + gap), 0)
    return block.n > 2 and crossing and neighbour < min(gap, block.n - gap)


def _mirror(upper: float, lower: float) -> bool:
    return abs(upper * lower - 1) < 0.1


def _blocks(grid: Grid) -> list[Block]:
    """In reading order. Of blocks that overlap, the largest stands."""
    candidates: list[Block] = []
    for candidate in _candidates(grid):
        candidates.append(candidate)
        require_at_most(len(candidates), 5 * MAX_MATRICES, "blocks that look like matrices")
    blocks, taken = [], set[tuple[int, int]]()
    for block in sorted(
        candidates, key=lambda block: (-block.n, not block.ragged, not block.labels, -block.top)
    ):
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
    return [with_last_item(grid, block, taken) or block for block in standing]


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
            if before is None and number(cell) == 1 and (triangle := ragged_triangle(grid, row, column)):
                yield triangle
            if (
                (before is None or is_text(cell))
                and not all(
                    is_name(one) and not month_and_day(one) for one in grid.across(row + 1, column, 2)
                )
                and (labelled := labelled_at(grid, row, column))
            ):
                yield labelled
            if before is None and is_text(cell) and (triangle := short_triangle(grid, row, column)):
                yield triangle
            if is_text(cell) and (labelled := _labelled_on_the_right(grid, row, column)):
                yield labelled


def labelled_at(grid: Grid, row: int, column: int) -> Block | None:
    """The block whose first column label is this cell."""
    beside = grid.cell(row + 1, column - 1)
    if not beside or is_name(beside) != is_name(grid.cell(row, column)):
        return None
    above: list[str] = []
    left: list[str] = []
    n = 0
    for k in range(MAX_ITEMS + 1):
        heading, label = name_key(grid.cell(row, column + k)), name_key(grid.cell(row + 1 + k, column - 1))
        if not heading or not label or heading in above or label in left:
            break
        if heading == "0" and is_unused_slot(grid, row + 1, column, k):
            break
        above.append(heading)
        left.append(label)
        if set(above) == set(left) and not are_totals(grid, row + 1, column, k):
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


def _run(grid: Grid, top: int, left: int) -> Block | None:
    """Follow the diagonal. A wrong cell on it does not end a matrix whose mirror cells go on."""
    n = 1
    while n <= MAX_ITEMS and top + n < len(grid.rows) and not is_unused_slot(grid, top, left, n):
        upper, lower = grid.down(top, left + n, n), grid.across(top + n, left, n)
        reciprocal, beside = sum(map(_mirror, numbers(upper), numbers(lower))), (*upper, *lower)
        # An item belongs even if it has been compared with none of those before it.
        compared = any(number(cell) or month_and_day(cell) for cell in beside)
        unanswered = all(is_blank(cell) or number(cell) == 0 for cell in beside)
        on_diagonal = grid.value(top + n, left + n) == 1 and (
            compared or (unanswered and not grid.follows_gap(top + n))
        )
        if not (
            on_diagonal or (reciprocal > n / 2 and (n > 1 or grid.value(top + 2, left + 2) == 1))
        ) or are_totals(grid, top, left, n):
            break
        n += 1
    return Block(tuple(range(top, top + n)), left) if n > 1 else None


def _amid_numbers(grid: Grid, block: Block, taken: set[tuple[int, int]], stacked: bool) -> bool:
    """Whether these ones line up by chance, inside some other table. A `stacked` block has its like below."""
    top, left, n = block.top, block.left, block.n

    def foreign(cells: Sequence[str], at: tuple[int, int]) -> bool:
        numeric = not any(is_blank(cell) or is_name(cell) for cell in cells)
        return numeric and at not in taken and not is_numbering(cells)

    inside = [grid.cell(*at) for at in block.cells]
    below = [numbers(grid.across(top + n + k, left, n)) for k in range(2)]
    stacked &= grid.value(top, left + n) is None
    return (
        foreign(grid.down(top, left - 1, n), (top, left - 1))
        or (not grid.follows_gap(top) and foreign(grid.across(top - 1, left, n), (top - 1, left)))
        or (all(map(on_scale, below)) and not stacked and not grid.follows_gap(top + n))
        or sum(is_text(cell) and not month_and_day(cell) for cell in inside) > n * n / 4
        or sum(not is_blank(cell) for cell in inside) <= n
        or set(numbers([*inside, *grid.down(top, left + n, n)])) == {1}
    )
