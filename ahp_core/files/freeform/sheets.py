"""Nested data laid out on sheets: its grids under their titles, its records as tables, then all the rest."""

import time
from collections import defaultdict
from typing import Any

from ahp_core.files.freeform.grids import Grid, Rows, grid_in
from ahp_core.files.freeform.names import Index
from ahp_core.files.freeform.nodes import Node, as_cell, is_nested, is_structure, spaced
from ahp_core.files.freeform.pairs import answers_in, with_names
from ahp_core.files.freeform.typed_json import with_rows
from ahp_core.files.limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_MATRICES,
    MAX_SHEETS,
    require_at_most,
    require_time,
)
from ahp_core.files.respondents import distinct
from ahp_core.files.sources.sheet import Sheet
from ahp_core.files.values import vocabulary as words
from ahp_core.files.values.cells import is_name, is_numbering, number

Record = dict[str, str]
_PAIR = ("first", "second", "value")
# Columns that say where a record was. The mark keeps them apart from its own fields.
_MARK = "\0"
_PERSON, _UNDER = f"{_MARK}Person", f"{_MARK}Under"


def nested_sheets(data: dict[str, Any] | list[Any]) -> list[Sheet]:
    """Each person's grids have a sheet of their own. A lone sheet has no name, as a text file's has none."""
    root = Node(with_rows(data))
    layout = _Layout(Index(root))
    layout.add(root)
    if _is_data_frame(data) and (grid := grid_in(root, layout.index)):
        rows = [["", *grid.header], *([name, *row] for name, row in zip(grid.side, grid.cells, strict=True))]
        ways = {"Outer keys as columns": [*map(list, zip(*rows, strict=True))], "Outer keys as rows": rows}
        return [Sheet(name, cells, rival=True) for name, cells in ways.items()]
    sheets = [
        (name if name and len(layout.grids) > 1 else "Matrices", rows) for name, rows in layout.grids.items()
    ]
    sheets += [(name, _table(records)) for name, records in layout.tables]
    if layout.rest:
        sheets.append(("Other fields", layout.rest))
    names = distinct([name for name, _ in sheets], "Sheet") if len(sheets) > 1 else [""] * len(sheets)
    return [Sheet(name, rows) for name, (_, rows) in zip(names, sheets, strict=True)]


def _is_data_frame(data: dict[str, Any] | list[Any]) -> bool:
    """pandas rounds to ten decimals, and writes a frame by columns unless it is told otherwise."""
    inner = list(data.values()) if isinstance(data, dict) else []
    if not all(isinstance(one, dict) and one.keys() == inner[0].keys() for one in inner):
        return False
    return any(
        isinstance(cell, float) and round(cell, 10) == cell != round(cell, 9)
        for one in inner
        for cell in one.values()
    )


class _Layout:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.grids = defaultdict[str, Rows](list)
        self.tables: list[tuple[str, list[Record]]] = []
        self.rest: Rows = []
        self._count, self._started = 0, time.monotonic()

    def add(self, node: Node, under: str = "") -> None:
        """`under` is the criterion that its place in a list gives it."""
        require_time(self._started)
        if grid := grid_in(node, self.index, under):
            self._add_grid(grid, node, [under] if under else self.index.titles(node))
        elif answers := answers_in(node, self.index, under):
            self._add_records([dict(zip(_PAIR, one, strict=True)) for one in answers], node, under)
        elif records := self._records(node):
            self._add_records(with_names(records, self.index.lists_for(node, under)), node, under)
        else:
            self._add_rest(node)
            criteria = self._criteria_in_turn(node)
            for child in node.children:
                self.add(child, criteria[child.position - 1] if criteria else under)

    def _add_grid(self, grid: Grid, node: Node, titles: list[str]) -> None:
        self._count += 1
        require_at_most(self._count, MAX_MATRICES, "matrices")
        side = grid.side or [""] * len(grid.cells)
        rows = self.grids[node.person]
        rows += [[title] for title in titles[::-1] if title]
        rows += [["", *grid.header]] if grid.header else []
        rows += [*([name, *cells] for name, cells in zip(side, grid.cells, strict=True)), []]

    def _criteria_in_turn(self, node: Node) -> list[str]:
        """A bare list has a matrix of the alternatives for each criterion, perhaps after the criteria's."""
        if not all(isinstance(one, list) for one in node.value) or not node.value or node.children[0].person:
            return []
        lists = self.index.lists_for(node)
        compared = any(one.are_alternatives and len(one.names) == len(node.value[-1]) for one in lists)
        for one in lists if compared else ():
            if not one.are_alternatives and 0 <= (before := len(node.value) - len(one.names)) <= 1:
                return [""] * before + list(map(self.index.named, one.names))
        return []

    def _records(self, node: Node) -> list[Record]:
        """Of a list, or of an object whose entries are records. None of them may hold a grid or a table."""
        if len(node.children) < len(node.value) or (isinstance(node.value, dict) and len(node.value) < 2):
            return []
        records = []
        for child in node.children:
            require_time(self._started)
            if (fields := self._fields(child)) is None or (child.key and is_structure(child.key)):
                return []
            records.append(({"Name": self.index.named(child.key)} if child.key else {}) | fields)
        alike = all(one.keys() == records[0].keys() for one in records)
        return records if alike or isinstance(node.value, list) else []

    def _fields(self, node: Node) -> Record | None:
        """An inner object's fields are columns too, and so are the entries of a short list."""
        # A flat record may name pairs too, but is then one row of a survey.
        flat = node.position and not node.children and isinstance(node.value, dict)
        if len(node.value) > MAX_COLUMNS or (
            not flat and (grid_in(node, self.index) or answers_in(node, self.index))
        ):
            return None
        if isinstance(node.value, list):
            cells = [self.index.named(as_cell(one)) for one in node.value]
            if node.children:
                return None
            if len(cells) == 3 and is_name(cells[0]) and is_name(cells[1]) and number(cells[2]):
                return dict(zip(_PAIR, cells, strict=True))
            return {str(at): cell for at, cell in enumerate(cells, 1)}
        fields: Record = {}
        for key, value in node.value.items():
            if not is_nested(value):
                fields[key] = as_cell(value) if key == "id" else self.index.named(as_cell(value))
            elif len(value) == 3 and words.VALUE.search(spaced(key)) and number(as_cell(value)):
                fields[key] = as_cell(value)
            elif (inner := self._fields(Node(value, key, 0, node))) is None:
                return None
            else:
                plain = isinstance(value, dict) and is_structure(key) and fields.keys().isdisjoint(inner)
                fields |= {name if plain else f"{key} {name}": cell for name, cell in inner.items()}
        return fields

    def _add_records(self, records: list[Record], node: Node, under: str) -> None:
        """Records with much the same fields are one table wherever they are, with columns that say where."""
        place = {_PERSON: node.person} if node.person else {}
        place[_UNDER] = next(
            filter(None, [under, *self.index.titles(node), "" if node.person else node.key]), "Goal"
        )
        name = next((each.key for each in node.lineage[::-1] if each.key), "Records")
        tables: dict[tuple[str, ...], list[Record]] = {}
        for record in records:
            if (keys := tuple(record)) not in tables:
                tables[keys] = self._table_for(place | record, name)
            tables[keys].append(place | record)

    def _table_for(self, record: Record, name: str) -> list[Record]:
        for _, table in self.tables:
            known, own = (one.keys() - {_PERSON, _UNDER} for one in (table[0], record))
            if 2 * len(known & own) > len(known | own) and (_PERSON in record) == (_PERSON in table[0]):
                return table
        require_at_most(len(self.tables), MAX_SHEETS, "tables")
        self.tables.append((name, []))
        return self.tables[-1][1]

    def _add_rest(self, node: Node) -> None:
        """A list is a row, so that names can be pointed at. An object's plain fields have a row each."""
        if isinstance(node.value, list):
            cells = [as_cell(one) for one in node.value[: MAX_COLUMNS - 1] if not is_nested(one)]
            rows = [[node.key, *cells], []] if cells else []
        else:
            rows = [[key, as_cell(one)] for key, one in node.value.items() if not is_nested(one)]
        self.rest += rows


def _table(records: list[Record]) -> Rows:
    """A column that says where the records were is left out if it says the same of all."""
    keys = list(dict.fromkeys(key for record in records for key in record))
    require_at_most(len(keys) * len(records), MAX_CELLS, "cells")
    places = {key: {one[key] for one in records} for key in (_PERSON, _UNDER) if key in keys}
    keys = [key for key in keys if key not in places or len(places[key]) > 1]
    header = [key.removeprefix(_MARK) for key in keys]
    rows = [[one.get(key, "") for key in keys] for one in records]
    # Lists have no keys, and may have a header of their own.
    return rows if is_numbering(header) else [header, *rows]
