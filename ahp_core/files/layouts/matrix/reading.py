"""The judgments in a square of cells."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.errors import AHPError
from ahp_core.files.layouts.matrix.grid import Grid, Square
from ahp_core.files.model import Found, Matrix, Options, Pair, Pointer, Region
from ahp_core.files.questions import ChoiceQuestion, MirrorQuestion, dropping, errors_note, pointing
from ahp_core.files.sources.sheet import UNCALCULATED
from ahp_core.files.values.answers import AnswerColumn, Ratios, decode
from ahp_core.files.values.cells import is_blank, is_error, is_text, number, numbers, spread
from ahp_core.files.values.dates import typed_numbers
from ahp_core.files.values.mirrors import settle
from ahp_core.pairs import pair_indices
from ahp_core.scale import RANGE_HINT, RATIO_RULE, is_ratio, unround


def read_matrix(
    grid: Grid, square: Square, outline: Matrix, doubt: str, notes: list[str], options: Options
) -> Found:
    """A `doubt` about its size, names or diagonal is put to the user."""
    place, items, n = outline.place, outline.judged.items, square.n
    if n > MAX_ITEMS:
        raise AHPError(f"The matrix at {place} is too large: up to {MAX_ITEMS} items can be compared.")
    if doubt:
        region = Region(grid.sheet.key, str(square.area(grid)))
        yes = pointing(f"Yes: read these {n} items as they stand", [Pointer(region, "matrix")], options)
        no = dropping("No: leave it out", [region], options)
        raise ChoiceQuestion("Is this a matrix of judgments?", doubt, [yes, no])

    def cell_name(i: int, j: int) -> str:
        return grid.address(*square.at(i, j))

    whole, said = _ratios(square.texts(grid), items, lambda *at: grid.sheet.place(cell_name(*at)), options)
    upper, lower = whole.picked(pair_indices(n)), whole.picked(pair_indices(n)[::-1])
    judged, undecided = settle(upper, lower, items, cell_name, grid.sheet.place, options)
    if undecided:
        raise MirrorQuestion(undecided)
    if square.lacks_last_row:
        said.append(f"The last column of {place} has no row. It was read as the item “{items[-1]}”.")
    return Found("Comparison matrix", (replace(outline, judged=judged),), notes=(*notes, *said))


def _answered(cells: list[list[str]]) -> dict[tuple[int, int], str]:
    """The filled cells off the diagonal, without the −1 that programs put all over an unused triangle."""
    n = len(cells)
    given = {(i, j): cells[i][j] for i, j in permutations(range(n), 2) if not is_blank(cells[i][j])}
    others = {at: cell for at, cell in given.items() if number(cell) != -1}
    halves = len({i < j for i, j in others}) == 1 and len(given) == 2 * len(others) == n * (n - 1)
    return others if halves and n > 2 and set(numbers([*others.values()])) != {1} else given


def _ratios(
    cells: list[list[str]], items: Sequence[str], place: Callable[[int, int], str], options: Options
) -> tuple[Ratios, list[str]]:
    """Of all the cells, as a square, and notes. Words and signed numbers mean what they would in a survey."""
    given = _answered(cells)
    where, facing = {cell: at for at, cell in given.items()}, [(cells[i][j], cells[j][i]) for i, j in given]
    typed, notes = typed_numbers(where, lambda cell: place(*where[cell]), options, facing), []
    for cell, value in list(typed.items())[:1]:
        at = place(*where[cell])
        notes.append(f"Read dates as the numbers that were typed, such as “{cell}” at {at} as {value:.3g}.")
    ratios, ends = np.full((len(cells),) * 2, np.nan), np.full((len(cells), len(cells), 2), np.nan)
    values = numbers([*where])
    # By itself, −1 says too little of a coding.
    signed = min(values, default=0) < (0 if options.coding else -1) and not any(value % 1 for value in values)
    words = sum(is_text(cell) and cell not in typed and cell not in "xX×" for cell in given.values())
    if signed or words > len(given) / 2:
        pairs = {(i, j): Pair(items[i], items[j]) for i, j in given}
        columns = [AnswerColumn(pairs[at], [given[at]], [place(*at)].__getitem__) for at in given]
        decoded, notes = decode(columns, options if signed else replace(options, coding="ratio"), False)
        ratios[tuple(zip(*given, strict=True))] = Ratios.joined(decoded).values
        return Ratios(ratios), notes
    problems, errors = [], []
    for (i, j), cell in given.items():
        if is_ratio(value := typed.get(cell) or number(cell) or 0):
            ratios[i, j], ends[i, j] = value, (spread(cell) or [np.nan])[::2]
        elif not (number(cell) == 0 or is_error(cell) or cell in "xX×"):
            problems.append((place(i, j), cell[:40]))
        # A formula that only mirrors an answer is not missed.
        elif is_error(cell) and not (cell == UNCALCULATED and number(cells[j][i])):
            errors.append((place(i, j), cell))
    notes += errors_note(problems, options, f"{RATIO_RULE} {RANGE_HINT}")
    ratios = np.where(np.isnan(ratios.T), unround(ratios), ratios)
    return Ratios(ratios, None if np.isnan(ends).all() else ends), notes + errors_note(errors, options)
