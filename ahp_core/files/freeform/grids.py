"""The parts of nested data that have a row and a column for each item."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.files.freeform.names import Index
from ahp_core.files.freeform.nodes import Node, as_cell, is_nested
from ahp_core.files.values.cells import is_name, is_text, number, numbers, spread

Rows = list[list[str]]
MOST_CELLS = MAX_ITEMS**2


class Grid(NamedTuple):
    """Either axis may be without names."""

    cells: Rows
    side: Sequence[str] = ()
    header: Sequence[str] = ()


def grid_in(node: Node, index: Index, under: str = "") -> Grid | None:
    """None if it is no grid itself, though it may hold some."""
    if not 0 < len(node.value) <= MOST_CELLS:
        return None
    if grid := _from_lists(node, index, under):
        return grid
    return _from_objects(node, index) if isinstance(node.value, dict) else _from_line(node, index, under)


def is_cell(value: Any) -> bool:
    parts = list(value.values()) if isinstance(value, dict) else value
    return not is_nested(value) or (len(parts) <= 3 and all(map(_is_number, parts)))


def _is_number(value: Any) -> bool:
    return not is_nested(value) and number(as_cell(value)) is not None


def _from_lists(node: Node, index: Index, under: str) -> Grid | None:
    """Rows in a list, or under their names."""
    rows = list(node.value.values()) if isinstance(node.value, dict) else node.value
    if len(rows) < 2 or not all(isinstance(row, list) and row and all(map(is_cell, row)) for row in rows):
        return None
    cells = [list(map(as_cell, row)) for row in rows]
    # Several matrices of two or three items have the shape of one with fractions or triples in its cells.
    if all(is_nested(cell) for row in rows for cell in row):
        diagonal = [row[k] for k, row in enumerate(cells) if k < len(row)]
        fuzzy = all(spread(cell) for row in cells for cell in row)
        if set(numbers(diagonal)) != {1} or not (fuzzy or len(rows) > 2 == len(rows[0][0])):
            return None
    if any(is_text(row[0]) for row in cells):
        # It has labels of its own, unless its rows are records.
        wide = isinstance(node.value, list) and len(cells[0]) >= len(rows)
        return Grid(cells) if wide and not _are_triples(cells) else None
    widths = list(map(len, cells))
    if widths == list(range(len(cells), 0, -1)):
        # An upper triangle, with its diagonal or without.
        short = int(any(number(row[0]) != 1 for row in cells))
        cells = [[""] * k + ["1"] * short + row for k, row in enumerate(cells + [[]] * short)]
    elif max(widths) != len(cells):
        return None
    names = list(map(index.named, node.value)) if isinstance(node.value, dict) else []
    names = names if len(names) == len(cells) else index.of_size(node, len(cells), under)
    return Grid(cells, names, names)


def _are_triples(cells: Rows) -> bool:
    return all(len(row) == 3 and is_name(row[0]) and is_name(row[1]) for row in cells)


def _from_objects(node: Node, index: Index) -> Grid | None:
    """{"Cost": {"Speed": 3}}, where the same names come at both levels."""
    rows = {key: row for key, row in node.value.items() if not isinstance(row, str)}
    if not all(isinstance(row, dict) and all(map(is_cell, row.values())) for row in rows.values()):
        return None
    inner = [key for row in rows.values() for key in row]
    keys = list(dict.fromkeys([*rows, *inner]))
    # In a triangle, the first item has no column.
    if not (inner and 1 < len(keys) <= MAX_ITEMS and len(rows.keys() - inner) <= 1):
        return None
    names = list(map(index.named, keys))
    if rows.keys().isdisjoint(inner) and set(index.of_size(node, len(names))) != set(names):
        return None
    cells = [[rows.get(one, {}).get(other, 1 if one == other else "") for other in keys] for one in keys]
    return Grid([list(map(as_cell, row)) for row in cells], names, names)


def _from_line(node: Node, index: Index, under: str) -> Grid | None:
    """A square's cells in one list."""
    n = math.isqrt(len(node.value))
    if n < 2 or n * n != len(node.value) or not all(map(_is_number, node.value)):
        return None
    cells = list(map(as_cell, node.value))
    if set(numbers(cells[:: n + 1])) != {1}:
        return None
    names = index.of_size(node, n, under)
    return Grid([cells[k : k + n] for k in range(0, n * n, n)], names, names)
