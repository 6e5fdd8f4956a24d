"""Matrices that label their items C1, C2 and so on, with the names in a legend."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from ahp_core.files.cells import Sheet, is_text
from ahp_core.files.limits import MAX_SEARCHED_CELLS
from ahp_core.files.model import Matrix
from ahp_core.files.placing import mentions
from ahp_core.names import tidy

_CODE = re.compile(r"[^\W\d]{1,3}[\d.]+|[A-Z]{1,3}")
_ENTRY = re.compile(r"(\S{1,8}) ?[=:–-] ?(\S.*)")
_MOST_ENTRIES = 60


def titled_by_legend(matrices: Sequence[Matrix], sheets: Sequence[Sheet]) -> tuple[Matrix, ...]:
    """A matrix titled "Cost" is also titled "C1", so that it finds its place in the hierarchy."""
    if len(matrices) < 2:
        return tuple(matrices)
    legend = _legend({item for matrix in matrices for item in matrix.judged.items}, sheets)

    def titles(matrix: Matrix) -> tuple[str, ...]:
        codes = [code for code, name in legend if any(mentions(title, name) for title in matrix.titles)]
        return (*matrix.titles, *codes) if len(codes) == 1 else matrix.titles

    return tuple(replace(matrix, titles=titles(matrix)) for matrix in matrices)


def _legend(items: set[str], sheets: Sequence[Sheet]) -> list[tuple[str, str]]:
    """Short labels with the name that follows, in the next cell or as in "C1 = Cost".

    A header row names nothing: its last label is followed by "Weight", but the others by labels.
    """
    cells = (
        run
        for sheet in sheets
        for row in sheet.rows
        for run in zip(["", *row], row, [*row[1:], ""], strict=False)
    )
    entries: dict[tuple[str, str], None] = {}
    for before, cell, following in islice(cells, MAX_SEARCHED_CELLS):
        code, name = entry.groups() if (entry := _ENTRY.fullmatch(cell)) else (cell, following)
        if code in items and _CODE.fullmatch(code) and items.isdisjoint([before, name]) and is_text(name):
            entries[code, tidy(name)] = None
    return list(entries)[:_MOST_ENTRIES]
