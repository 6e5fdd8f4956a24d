"""The comparison matrices on a sheet, with their labels and titles."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ahp_core.comparisons import MAX_ITEMS, Comparisons, numbered_items
from ahp_core.errors import AHPError, refuse_if_any
from ahp_core.files.blocks import find_blocks
from ahp_core.files.cells import Sheet, is_blank, is_name, is_text, month_and_day, number
from ahp_core.files.dates import typed_fractions
from ahp_core.files.grid import Block, Grid
from ahp_core.files.margins import is_numbering, overhang
from ahp_core.files.mirrors import settle
from ahp_core.files.model import Found, Matrix, Options
from ahp_core.files.questions import MirrorQuestion
from ahp_core.names import checked_names, counted, in_words, name_key, tidy
from ahp_core.pairs import Floats
from ahp_core.scale import RATIO_RULE, is_ratio

_TITLE_ROWS = 14


def read_matrices(sheet: Sheet, options: Options) -> Found | None:
    grid, blocks = find_blocks(sheet)
    taken = {cell for block in blocks for cell in block.cells}
    matrices, undecided, skipped, notes, dates = [], [], [], [], 0
    for block in blocks:
        cells = block.texts(grid)
        place = sheet.place(block.span(grid))
        if not holds_judgments(cells):
            skipped += [block.span(grid)] if any(number(cell) for row in cells for cell in row) else []
            continue
        if block.n > MAX_ITEMS:
            raise AHPError(f"The matrix at {place} is too large: up to {MAX_ITEMS} items can be compared.")
        if extra := overhang(grid, block, taken):
            raise AHPError(f"The matrix at {place} is not square: {extra}.")

        def cell_name(i: int, j: int, block: Block = block) -> str:
            return grid.address(*block.at(i, j))

        items = _labels(grid, block, place)
        if block.lacks_last_row:
            notes.append(f"The last column of {place} has no row. It was read as the item “{items[-1]}”.")
        ratios = _ratios(grid, block, cells, options)
        log_ratios, open_pairs = settle(ratios, items, cell_name, sheet.place, options)
        undecided += open_pairs
        dates += sum(bool(month_and_day(cell)) for row in cells for cell in row)
        matrices.append(
            Matrix("", Comparisons(items, log_ratios), titles_of(grid, block, items, taken), place)
        )
    if undecided:
        raise MirrorQuestion(undecided)
    if skipped:
        notes.append(f"Skipped as working, since the diagonal is not 1: {sheet.place(in_words(skipped))}.")
    if dates:
        notes.append(
            f"Read {counted(dates, 'date')} as the fractions that were typed, such as 3 January as 1/3."
        )
    return Found("Comparison matrix", tuple(matrices), notes=tuple(notes)) if matrices else None


def beside_matrices(sheet: Sheet) -> Sheet | None:
    """The sheet without its matrices, if it has any with the same labels on both axes."""
    (grid, blocks), rows = find_blocks(sheet), [list(row) for row in sheet.rows]
    blocks = [block for block in blocks if block.labels]
    for block in blocks:
        columns = grid.columns[max(block.left - 1, 0) : block.left + block.n]
        for row in range(max(block.top - 1, 0), max(block.rows) + 1):
            cells, span = rows[grid.lines[row]], slice(columns[0], columns[-1] + 1)
            cells[span] = [""] * len(cells[span])
    return replace(sheet, rows=rows) if any(holds_judgments(one.texts(grid)) for one in blocks) else None


def holds_judgments(cells: Sequence[Sequence[str]]) -> bool:
    """Normalised and weighted copies have other numbers on the diagonal; a typo spoils only one."""
    n = len(cells)
    diagonal = [number(cells[k][k]) for k in range(n)]
    others = [number(cells[i][j]) or month_and_day(cells[i][j]) for i in range(n) for j in range(n) if i != j]
    return any(others) and sum(value not in (None, 0, 1) for value in diagonal) < max(n / 2, 2)


def _ratios(grid: Grid, block: Block, cells: Sequence[Sequence[str]], options: Options) -> Floats:
    def place(i: int, j: int) -> str:
        return grid.sheet.place(grid.address(*block.at(i, j)))

    positions = {cell: (i, j) for i, row in enumerate(cells) for j, cell in enumerate(row)}
    typed = typed_fractions(positions, lambda cell: place(*positions[cell]), options)
    ratios, problems = np.full((block.n, block.n), np.nan), []
    for i, row in enumerate(cells):
        for j, cell in enumerate(row):
            value = typed.get(cell) or number(cell)
            if is_blank(cell) or value == 0 or (value is None and (i == j or cell in "xX×")):
                continue
            if value is not None and (value == 1 if i == j else is_ratio(value)):
                ratios[i, j] = value
                continue
            rule = "An item compared with itself must be 1." if i == j else RATIO_RULE
            problems.append(f"The cell at {place(i, j)} holds “{cell[:40]}”. {rule}")
    refuse_if_any(problems)
    return ratios


def _labels(grid: Grid, block: Block, place: str) -> tuple[str, ...]:
    top, left, n = block.top, block.left, block.n
    if block.labels:
        return numbered_items(n) if is_numbering(block.labels) else checked_names(block.labels)

    def names(lines: Sequence[Sequence[str]]) -> list[Sequence[str]]:
        return [line for line in lines if all(line) and sum(map(is_name, line)) > n / 2]

    side = _row_labels(grid, block)
    beside = names([side]) or names([grid.down(top, left - 2, n)] if not any(side[:-1]) else [])
    above = names([grid.across(top - 1, left, n)])
    if beside and above:
        columns = [name_key(label) for label in above[0]]
        if any(name_key(label) in columns[:k] + columns[k + 1 :] for k, label in enumerate(beside[0])):
            raise AHPError(
                f"The rows of the matrix at {place} are {in_words(beside[0])}, "
                f"which do not match its columns, {in_words(above[0])}."
            )
    lines = beside or above or names([grid.down(top, left + n, n), grid.across(top + n, left, n)])
    if lines:
        return checked_names(lines[0])
    for line in (side, grid.across(top - 1, left, n)):
        if any(map(is_text, line)) and sum(map(bool, line)) == n - 1 > 1:
            return checked_names(
                label or fallback for label, fallback in zip(line, numbered_items(n), strict=True)
            )
    return numbered_items(n)


def _row_labels(grid: Grid, block: Block) -> list[str]:
    """An item without a row is named above its column, or alone on the line where its row would be."""
    labels = grid.down(block.top, block.left - 1, block.n)
    if block.lacks_last_row:
        heading, after = grid.cell(block.top - 1, block.left + block.n - 1), block.rows[-1] + 1
        alone = not grid.follows_gap(after) and not any(grid.across(after, block.left, block.n))
        labels[-1] = heading if is_name(heading) else labels[-1] * alone
    return labels


def titles_of(grid: Grid, block: Block, items: Sequence[str], taken: set[tuple[int, int]]) -> tuple[str, ...]:
    """A text beside all the rows, the corner cell, then lone texts above the block, nearest first."""
    own, after = set(map(name_key, items)), block.left + block.n
    on_the_right = name_key(grid.cell(block.top, after)) in own
    corner = grid.cell(block.top - 1, block.left - 1) or (
        grid.cell(block.top - 1, after) if on_the_right else ""
    )
    beside = set(grid.down(block.top, block.left - 2, block.n)) - {""}
    titles = [*beside, corner] if len(beside) == 1 else [corner]
    for row in range(block.top - 1, max(block.top - _TITLE_ROWS, -1), -1):
        if (row, block.left) in taken:
            break
        filled = [cell for cell in grid.across(row, block.left - 1, block.n + 1) if cell]
        if len(filled) == 1:
            titles.append(filled[0])
    return tuple(
        tidy(title)
        for title in titles
        if is_text(title) and any(map(str.isalnum, title)) and name_key(title) not in own
    )
