"""The matrices on a sheet, or in a range that the user pointed at, as candidates."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ahp_core.comparisons import Comparisons, numbered_items
from ahp_core.errors import AHPError
from ahp_core.files.layouts.candidate import Candidate, Evidence, is_speck
from ahp_core.files.layouts.matrix.evidence import AMID, evidence_in, mirrored_pairs, values_in
from ahp_core.files.layouts.matrix.grid import Cells, Grid, Square
from ahp_core.files.layouts.matrix.labels import labels_of, titles_of
from ahp_core.files.layouts.matrix.reading import read_matrix
from ahp_core.files.layouts.matrix.squares import find_squares
from ahp_core.files.layouts.matrix.totals import flaw_in
from ahp_core.files.layouts.matrix.triples import fuzzy_matrices
from ahp_core.files.model import Matrix
from ahp_core.files.sources.sheet import Area, Sheet
from ahp_core.files.values.cells import is_name, is_numbering, is_step, is_text, number, numbers
from ahp_core.names import counted
from ahp_core.pairs import pair_list


def matrices_on(sheet: Sheet, pointed: bool = False) -> list[Candidate]:
    fuzzy, found = list(fuzzy_matrices(sheet)), []
    for _, part, width in (None, sheet.without(area for area, *_ in fuzzy), 1), *fuzzy:
        grid, squares = find_squares(part)
        taken = {cell for square in squares for cell in square.cells}
        for one in filter(None, (_candidate(grid, square, taken, pointed) for square in squares)):
            found.append(replace(one, area=one.area._replace(right=one.area.right + width - 1)))
    return sorted(found, key=lambda one: one.area)


def matrix_at(sheet: Sheet, area: Area) -> list[Candidate]:
    """The user's word that this is a matrix, with or without its labels. Texts round it may still name it."""
    rows = [
        [cell if is_text(cell) or area.holds(Area(line, at, line, at)) else "" for at, cell in enumerate(row)]
        for line, row in enumerate(sheet.rows[: area.bottom + 1])
    ]
    sheet = replace(sheet, rows=rows + [[]] * (area.bottom + 1 - len(rows)))
    found = [one for one in matrices_on(sheet, pointed=True) if one.evidence and area.holds(one.area)]
    lines = [line for line in area.rows if not _are_labels(sheet.rows[line][area.left : area.right + 1])]
    columns = [at for at in area.columns if not _are_labels(sheet.column(at, area.rows))]
    (corner, *header), *below = sheet.cells(area)
    framed = not number(corner) and header == [row[0] for row in below] and len(set(header)) == len(header)
    # Labels may be numbers, and answers words.
    if framed or (len(lines) < 2 and not found):
        lines, columns = list(area.rows[framed:]), list(area.columns[framed:])
    if len(lines) == len(columns) > 1:
        grid = Grid(sheet, kept=lines)
        square = Square(tuple(map(grid.lines.index, lines)), columns[0])
        # A firm find is better if its rows are in another order, or if the selection takes in its totals.
        firm = [one for one in found if one.evidence == Evidence.FIRM]
        chosen = all(map(is_step, numbers(square.texts(grid)[-1])))
        if not firm or (chosen and len(firm) == 1 and firm[0].area != square.area(grid)):
            found = list(filter(None, [_candidate(grid, square, set(), pointed=True)]))
    if not found:
        size = f"{counted(len(lines), 'row')} and {counted(len(columns), 'column')}"
        raise AHPError(f"A matrix has as many rows as columns, but {sheet.place(area)} has {size}.")
    return found


def _are_labels(cells: Sequence[str]) -> bool:
    return sum(map(is_text, cells)) > sum(number(cell) is not None for cell in cells)


def _candidate(grid: Grid, found: Square, taken: Cells, pointed: bool) -> Candidate | None:
    """`taken` are the cells of all the squares. The size and diagonal of a `pointed` one are not in doubt."""
    square = found if pointed else _in_use(grid, found)
    n, area, values = square.n, square.area(grid), values_in(grid, square)
    items, others, flaw = labels_of(grid, square)
    # A label on each side of two ones is as likely to be chance as the ones are.
    has_names = any(map(is_name, square.labels))
    labelled = has_names or is_numbering(square.labels or "x")
    named = labelled or (items != numbered_items(n) and n > 2)
    # "Equal" is an answer too: under the same names on both axes, it is no accident.
    varied = named and n > 2 and (labelled or {*values.flat} - {0, 1})
    stacked = n > 2 and {(square.top - 1, square.left + k) for k in range(n)} <= taken
    telling = has_names or varied or stacked or mirrored_pairs(values)
    speck = not (pointed or telling) and is_speck(grid.sheet, area, labelled)
    # Named ones that stand by themselves may still turn out to be part of the hierarchy.
    listed = not taken.isdisjoint([(square.top - 1, square.left), (square.top + n, square.left)])
    if speck and (listed or others or items == numbered_items(n) or {*values.flat} - {0, 1}):
        return None
    evidence, doubt = (Evidence.WEAK, AMID) if speck else evidence_in(grid, square, values, named, labelled)
    blank = Comparisons(items, np.full(len(pair_list(n)), np.nan))
    outline = Matrix("", blank, titles_of(grid, square, items, taken), grid.sheet.place(area), aliases=others)
    notes = [f"Left out a template's spare rows after {outline.place}."] if n < found.n else []
    flaw = "" if pointed else flaw or flaw_in(grid, square, taken | found.cells)
    read = partial(read_matrix, grid, square, outline, flaw, notes)
    return Candidate("matrix", grid.sheet, area, evidence, read, doubt, outline)


def _in_use(grid: Grid, square: Square) -> Square:
    """Without a template's spare rows: all 1 or empty, and unnamed or numbered on as "Criterion 6" is."""
    values, n = values_in(grid, square), square.n
    names = square.labels or grid.down(square.top, square.left - 1, n)
    stem = re.sub(r"\d+$", "", names[-1])
    while n > 2 and names[n - 1] in ("", "0", f"{stem}{n}") and {*values[n - 1], *values[:, n - 1]} <= {0, 1}:
        n -= 1
    # If those in use are unnamed or numbered too, these may be real and equal.
    if square.triangle or n == square.n or not is_text(names[n - 1]) or names[n - 1] == f"{stem}{n}":
        return square
    return Square(square.rows[:n], square.left, square.labels[:n])
