"""Tables labelled like a matrix that hold no judgments: blank, worded, or only normalised.

One that belongs in the hierarchy stays in it, unanswered, so that the others give no ranking without it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.errors import AHPError
from ahp_core.files.blocks import labelled_at
from ahp_core.files.cells import Sheet, is_text
from ahp_core.files.grid import Grid
from ahp_core.files.matrices import holds_judgments, titles_of
from ahp_core.files.model import Matrix
from ahp_core.files.placing import homes_of, item_set
from ahp_core.names import checked_names
from ahp_core.pairs import pair_list


class Unread(NamedTuple):
    matrix: Matrix
    worded: bool


def unread_on(sheet: Sheet) -> Iterator[Unread]:
    grid, taken = Grid(sheet), set[tuple[int, int]]()
    for row, line in enumerate(grid.rows):
        for column, cell in enumerate(line):
            if (row, column) in taken or not (is_text(cell) and (block := labelled_at(grid, row, column))):
                continue
            cells = block.texts(grid)
            if not holds_judgments(cells):
                with suppress(AHPError):  # Labels that cannot be items make no matrix.
                    items = checked_names(block.labels)
                    blank = Comparisons(items, np.full(len(pair_list(block.n)), np.nan))
                    matrix = Matrix(
                        "", blank, titles_of(grid, block, items, taken), sheet.place(block.span(grid))
                    )
                    yield Unread(matrix, any(is_text(one) for texts in cells for one in texts))
            taken |= block.cells


def missing(read: Sequence[Matrix], unread: Sequence[Matrix]) -> list[Matrix]:
    """Those of the `unread` that stand above a matrix, or under an item that has none."""
    matrices = [*read, *unread]
    homes = homes_of(matrices)
    # The title that a matrix lacks may stand over its normalised copy.
    unplaced = {item_set(matrix) for matrix, home in zip(read, homes, strict=False) if not home}
    filled = set(homes[: len(read)])
    kept = {home.matrix for home in filled if home} | set(range(len(read)))
    for index, home in enumerate(homes):
        if home and home not in filled and home.matrix in kept and item_set(matrices[index]) not in unplaced:
            kept.add(index)
            filled.add(home)
    return [matrices[index] for index in sorted(kept)[len(read) :]]


def require_everyone(read: Sequence[Matrix], unread: Sequence[Unread]) -> None:
    """A person whose answers cannot be read must not drop out of the group."""
    asked, people = set(map(item_set, read)), {matrix.source for matrix in read}
    for matrix, worded in unread:
        if worded and item_set(matrix) in asked and matrix.source not in people:
            raise AHPError(
                f"The matrix at {matrix.place} holds words, where numbers such as 3 or 1/3 belong."
            )
