"""What lies round a matrix: its totals and weights, or more judgments."""

from collections.abc import Sequence

from ahp_core.files.layouts.matrix.evidence import mirrored_pairs, values_in
from ahp_core.files.layouts.matrix.grid import Cells, Grid, Square
from ahp_core.files.layouts.summaries import HUNDREDTH, are_shares, sums_up
from ahp_core.files.values.cells import MIRRORED, is_blank, is_name, is_numbering, numbers, on_scale
from ahp_core.files.values.vocabulary import RESULT, TOTAL, WORKING


def _are_results(values: Sequence[float]) -> bool:
    return are_shares(values) or sorted(values) == list(range(1, len(values) + 1))


def are_totals(grid: Grid, top: int, left: int, n: int) -> bool:
    """Whether the row below n × n cells holds their sums, or the column beside them their weights."""
    label, heading = grid.cell(top + n, left - 1).casefold(), grid.cell(top - 1, left + n).casefold()
    # "Weight" may be a criterion, but would then be on the diagonal.
    unlike = grid.value(top + n, left + n) != grid.value(top, left)
    if n < 2 or TOTAL.fullmatch(label) or (unlike and RESULT.fullmatch(label)):
        return n > 1
    below, beside = numbers(grid.across(top + n, left, n)), numbers(grid.down(top, left + n, n))
    if (label and label == heading) or not (any(below) or grid.value(top + 1, left)):
        return False
    summed = sums_up(below, (numbers(grid.down(top, left + k, n)) for k in range(n)), [sum])
    # Column sums are close to the reciprocals of the weights, so only a very close match is a mirror.
    tolerance = MIRRORED if on_scale(beside) else HUNDREDTH
    if all(abs(one * other - 1) < tolerance for one, other in zip(below, beside, strict=True)):
        # A consistent matrix's sums and weights mirror too. An item would have its 1.
        return (summed or are_shares(beside)) if unlike else summed and _is_no_item(grid, top, left, n)
    # A row with an empty column is no item of a matrix whose other columns are filled, unless it fits in.
    if grid.value(top, left + n - 1) and not (heading or any(grid.down(top, left + n, n))) and any(below):
        headed = all(map(is_name, grid.across(top - 1, left, n)))
        if on_scale(below):
            return headed and grid.follows_gap(top + n)
        return headed or summed or are_shares(below)
    weights = are_shares(beside) and all(beside) and not on_scale(beside)
    return weights or (summed and all(below) and (any(beside) or not on_scale(below)))


def _is_no_item(grid: Grid, top: int, left: int, n: int) -> bool:
    """For a row that is worth all those above: totals are named unlike items, and seldom on the scale."""
    *sides, label = grid.down(top, left - 1, n + 1)
    *header, heading = grid.across(top - 1, left, n + 1)
    named = all(map(is_name, sides))
    if (named and not label) or WORKING.fullmatch(heading):
        return True
    renamed = named and sides == header and label[:3] != heading[:3]
    chosen_above = n > 2 and on_scale(numbers(grid.across(top, left, n)))
    unchosen = not on_scale(numbers(grid.across(top + n, left, n)))
    return unchosen and bool(renamed or chosen_above or WORKING.search(heading))


def column_beside(grid: Grid, square: Square, taken: Cells) -> list[float]:
    """The values in the next column, if they may be judgments."""
    top, after, n = square.top, square.left + square.n, square.n
    beside, heading = numbers(grid.down(top, after, n)), grid.cell(top - 1, after)
    rows, given = [numbers(row) for row in square.texts(grid)], list(filter(None, beside))
    steps = [grid.on_sheet(top, at)[1] - grid.on_sheet(top, at - 1)[1] for at in (after - 1, after)]
    # Past an empty column, one with a neighbour belongs to another table.
    set_off = square.labels and steps[1] > steps[0] and any(grid.down(top, after + 1, n))
    if square.triangle or set_off or (top, after) in taken or not on_scale(given):
        return []
    if square.is_upper(grid):
        # Half a row has no sum or product worth writing, so any match with one is chance.
        headed = RESULT.search(heading) and (_are_results(beside) or len(given) < n)
        return beside if len(given) >= (1 if heading else 2) and not headed else []
    # The same matrix may start again there, in decimals.
    again = sums_up(beside, [row[:1] for row in rows])
    result = again or RESULT.search(heading) or _are_results(beside) or sums_up(beside, rows)
    return beside if len(given) == n and not result and (heading or not square.labels) else []


def with_last_item(grid: Grid, square: Square, taken: Cells) -> Square:
    """An upper triangle needs no last row. A column that may be ranks or weights is not taken for an item."""
    top, left, n = square.top, square.left, square.n
    beside, heading = column_beside(grid, square, taken), grid.cell(top - 1, left + n)
    further = list(filter(None, numbers(grid.down(top, left + n + 1, n))))
    if (
        not (beside and square.is_upper(grid) and (all(beside) or is_name(heading)))
        or _are_results(beside)
        or RESULT.search(heading)
        or (further and on_scale(further))
        or (any(numbers(grid.across(top + n, left, n + 1))) and not grid.follows_gap(top + n))
    ):
        return square
    return Square((*square.rows, square.rows[-1]), left, triangle="upper")


def flaw_in(grid: Grid, square: Square, taken: Cells) -> str:
    """Further judgments that make the square not square, or a wrong number on its diagonal."""
    uneven = f"The matrix at {grid.sheet.place(square.area(grid))} is not square"
    if column_beside(grid, square, taken):
        return f"{uneven}: the column from {grid.address(square.top, square.left + square.n)} has no row."
    row, left = square.top + square.n, square.left
    below, label = numbers(grid.across(row, left, square.n)), grid.cell(row, left - 1)
    apart = square.triangle or (row, left) in taken or grid.follows_gap(row) or (square.labels and not label)
    columns = map(numbers, zip(*square.texts(grid), strict=True))
    result = RESULT.search(label) or are_shares(below) or sums_up(below, columns, [sum])
    if on_scale(below) and not (apart or result):
        return f"{uneven}: the row from {grid.address(row, left)} has no column."
    for k, cells in enumerate(square.texts(grid)):
        if numbers(cells)[k] not in (0, 1):
            at = grid.sheet.place(grid.address(*square.at(k, k)))
            return f"The cell at {at} holds “{cells[k][:40]}”, but an item compared with itself must be 1."
    return ""


def is_amid_numbers(grid: Grid, square: Square, taken: Cells, stacked: bool) -> bool:
    """Whether a diagonal lines up by chance, in some other table. A `stacked` square has another below."""
    top, left, n = square.top, square.left, square.n
    mirrors = mirrored_pairs(values_in(grid, square)) >= max(n, 3)

    def foreign(cells: Sequence[str], at: tuple[int, int]) -> bool:
        numeric = not any(is_blank(cell) or is_name(cell) for cell in cells)
        # Cells that mirror are no chance, but may be the corner of a larger matrix.
        rival = not mirrors or on_scale(numbers(cells))
        return numeric and rival and at not in taken and not is_numbering(cells)

    inside, below = square.others(grid), [numbers(grid.across(top + n + k, left, n)) for k in range(2)]
    rest = [value for row in square.rows for value in numbers(grid.rows[row]) if value]
    beside = numbers(grid.down(top, left + n, n))
    alone = are_shares(beside) or len(rest) == n + sum(map(bool, numbers(inside)))
    stacked = stacked and not any(beside)
    goes_on = all(map(on_scale, below)) and not any(map(grid.follows_gap, (top + n, top + n + 1)))
    return (
        foreign(grid.down(top, left - 1, n), (top, left - 1))
        or (not grid.follows_gap(top) and foreign(grid.across(top - 1, left, n), (top - 1, left)))
        or (goes_on and not (stacked or mirrors))
        or all(map(is_blank, inside))
        # Judgments after an empty column make two ones the corner of something larger.
        or (n == 2 and min(numbers(inside)) in (0, 1) and not alone and on_scale(rest))
        or {*numbers(inside), *beside} == {1}
        # The products and means of an all-equal matrix are ones too.
        or ((top, left - 1) in taken and any(map(RESULT.fullmatch, grid.across(top - 1, left, n))))
    )
