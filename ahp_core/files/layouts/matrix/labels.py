"""What a matrix's items are called, and the texts nearby that may say what it is about."""

from collections.abc import Sequence

from ahp_core.comparisons import numbered_items
from ahp_core.errors import AHPError
from ahp_core.files.layouts.matrix.grid import Cells, Grid, Square
from ahp_core.files.respondents import distinct
from ahp_core.files.values.cells import CODE, is_error, is_name, is_numbering, is_text
from ahp_core.names import checked_names, in_words, name_key, tidy

_TITLE_ROWS = 14


def labels_of(grid: Grid, square: Square) -> tuple[tuple[str, ...], tuple[str, ...], str]:
    """The items' names; any others, such as codes on the other axis; and what is wrong with them."""
    n, place = square.n, grid.sheet.place(square.area(grid))
    first, *others = _lines(grid, square) or [numbered_items(n)]
    items = [name or fallback for name, fallback in zip(first, numbered_items(n), strict=True)]
    keys, flaw = list(map(name_key, items)), ""
    moved = (k for line in others for k, name in enumerate(line) if name_key(name) in {*keys} - {keys[k]})
    if list(moved):
        flaw = f"At {place}, the labels {in_words(items)} do not match {in_words(others[0])}."
    if broken := next(filter(is_error, items), None):
        flaw = f"A name of the matrix at {place} is “{broken}”."
    try:
        return checked_names(items), tuple(map(tidy, others[0])) if others else square.labels, flaw
    except AHPError as error:
        return distinct(items, ""), (), f"At {place}: {error}"


def _lines(grid: Grid, square: Square) -> list[Sequence[str]]:
    """The lines of names beside and above it, or else after or below it. Codes come last."""
    top, left, n = square.top, square.left, square.n
    if square.labels and not is_numbering(square.labels):
        return [square.labels]

    def names(*lines: Sequence[str]) -> list[Sequence[str]]:
        varied = (line for line in lines if all(line) and len(set(line)) > 1)
        return [line for line in varied if sum(map(is_name, line)) > n / 2]

    side, header = _row_labels(grid, square), grid.across(top - 1, left, n)
    # Names may stand one further out, past numbers or an empty column.
    beside = names(grid.down(top, left - 2, n) if not any(side[:-1]) or is_numbering(side) else side)
    above = names(grid.across(top - 2, left, n) if is_numbering(header) else header)
    after = [] if square.labels else names(grid.down(top, left + n, n), grid.across(top + n, left, n))
    # One name may be missing.
    gappy = [
        line for line in (side, header) if any(map(is_text, line)) and "" in line and len(set(line)) == n > 2
    ]
    nearest_first = beside + above if any(side) else above + beside
    lines = sorted(nearest_first, key=lambda line: (len(set(line)) < n, all(map(CODE.fullmatch, line))))
    return lines or [*after, *gappy][:1]


def _row_labels(grid: Grid, square: Square) -> list[str]:
    """An item without a row is named above its column, or alone on the line where its row would be."""
    left = square.left
    # Matrices that touch share the labels of the first, unless their headings are other names.
    while all(grid.value(row, left - square.n + k) == 1 for k, row in enumerate(square.rows)):
        left -= square.n
    labels = grid.down(square.top, left - 1, square.n)
    header = grid.across(square.top - 1, square.left, square.n)
    own = header != grid.across(square.top - 1, left, square.n) and all(map(is_name, header))
    if own and not all(map(str.__contains__, header, labels)):
        return [""] * square.n
    if square.lacks_last_row:
        heading, after = grid.cell(square.top - 1, square.left + square.n - 1), square.rows[-1] + 1
        alone = not grid.follows_gap(after) and not any(grid.across(after, square.left, square.n))
        labels[-1] = heading if is_name(heading) else labels[-1] if alone else ""
    return labels


def titles_of(grid: Grid, square: Square, items: Sequence[str], taken: Cells) -> tuple[str, ...]:
    """A text beside all the rows, the corner cell, then lines of text above the square, nearest first."""
    own, top, left, after = set(map(name_key, items)), square.top, square.left, square.left + square.n
    # The corner is on the right if the row labels are, or if it has nothing under it.
    on_the_right = name_key(grid.cell(top, after)) in own or not any(grid.down(top, after, square.n))
    corner = grid.cell(top - 1, left - 1) or (grid.cell(top - 1, after) if on_the_right else "")
    # The last label of a matrix above or beside it is no corner.
    corner *= taken.isdisjoint([(top, left - 1), (top - 1, left)])
    beside = set(grid.down(top, left - 2, square.n)) - {""}
    titles, set_off = [*beside, corner] if len(beside) == 1 else [corner], []
    # Every heading may hold the title, as "Cost.Van" and "Cost.Bike" do.
    stems = set(map(str.removesuffix, grid.across(top - 1, left, square.n), items))
    titles += [stem.strip(" ._:-") for stem in stems if len(stems) == 1 and stem != grid.cell(top - 1, left)]
    margin = next((at + 1 for at in range(left - 2, -1, -1) if (top, at) in taken), 0)
    for row in range(top - 1, max(top - _TITLE_ROWS, -1), -1):
        if (row, left) in taken or (row, left + 1) in taken:
            break
        over = [cell for cell in grid.across(row, left - 1, square.n + 1) if cell]
        line = [cell for cell in grid.across(row, margin, after - margin) if cell]
        if len(over) == 1:
            titles += over
        elif row == top - 1 and over:
            set_off += [cell for cell in line[: -len(over)] if len(line) == len(over) + 1]
        elif len(line) <= 2 and row >= top - 3 and all(map(is_text, line)):
            # A title may stand further left, or in two cells, as "Criterion:" and "Cost".
            set_off += [] if any(map(CODE.fullmatch, line[:-1])) else line[::-1]
    worded = (title for title in titles + set_off if is_text(title) and any(map(str.isalnum, title)))
    return tuple(tidy(title) for title in worded if name_key(title) not in own)
