"""A sheet of text cells, and a rectangle of cells on it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import NamedTuple

from ahp_core.errors import AHPError
from ahp_core.names import name_key

# The first cell of the sheet that holds the settings, in a workbook that the product wrote.
WORKBOOK_MARK = "AHP Dashboard workbook"
# Stands in a cell whose formula was never calculated, as an error such as #REF! stands in its own.
UNCALCULATED = "#FORMULA!"
_FLOAT = re.compile(r"-?\d+(?:\.\d+)?(?:e[+-]\d+)?")
_CORNER = re.compile(r"\$?([A-Z]{0,3})\$?([1-9]\d{0,6})?")


class Area(NamedTuple):
    """Rows and columns count from 0, and both ends belong to it. As text it is a range, such as B2:E5."""

    top: int
    left: int
    bottom: int
    right: int

    def __str__(self) -> str:
        return ":".join(dict.fromkeys([address(self.top, self.left), address(self.bottom, self.right)]))

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    @property
    def turned(self) -> Area:
        return Area(self.left, self.top, self.right, self.bottom)

    @property
    def with_labels(self) -> Area:
        return self._replace(top=self.top - 1, left=self.left - 1)

    def overlaps(self, other: Area) -> bool:
        return (
            self.top <= other.bottom
            and other.top <= self.bottom
            and self.left <= other.right
            and other.left <= self.right
        )

    def holds(self, other: Area) -> bool:
        return (
            self.top <= other.top
            and self.left <= other.left
            and other.bottom <= self.bottom
            and other.right <= self.right
        )


@dataclass(frozen=True, eq=False)
class Sheet:
    """Cells are stripped text, and rows may differ in length. A text file's one sheet has no name.

    `file` is given only when several files are read together. `typed` are a workbook's texts that look like
    decimals; a text file has None, since it is all text. Pasted cells are not `lettered`.
    """

    name: str
    rows: list[list[str]]
    file: str = ""
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    # Columns that the user emptied, which do not end a table as an empty one does.
    left_out: frozenset[int] = frozenset()
    typed: frozenset[str] | None = None
    lettered: bool = True
    # One of several ways to lay out the same data, of which only the user knows the right one.
    rival: bool = False

    @property
    def key(self) -> str:
        """What `Region.sheet` calls it: its name, after its file's if there are several."""
        return ":".join(filter(None, [self.file, self.name]))

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.rows))

    @cached_property
    def whole(self) -> Area:
        return Area(0, 0, len(self.rows) - 1, max(map(len, self.rows), default=0) - 1)

    @cached_property
    def is_empty(self) -> bool:
        return not any(map(any, filter(None, self.rows)))

    def cell(self, row: int, column: int) -> str:
        inside = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row])
        return self.rows[row][column] if inside else ""

    def column(self, at: int, lines: Iterable[int]) -> list[str]:
        rows, count = self.rows, len(self.rows)
        return [rows[line][at] if line < count and at < len(rows[line]) else "" for line in lines]

    def is_gap(self, at: int, lines: Iterable[int]) -> bool:
        return at < 0 or not (at in self.left_out or any(self.column(at, lines)))

    def columns(self) -> list[list[str]]:
        return [list(column) for column in zip_longest(*self.rows, fillvalue="")]

    def column_called(self, name: str, header: int, needed: bool = True) -> int | None:
        """By its letter, or its heading in the `header` row or the one above. No name is no column."""
        columns = self.whole.columns
        known = {name_key(self.cell(line, at)): at for line in (header - 1, header) for at in columns} | {
            "": None
        }
        known |= {column_letter(at): at for at in columns}
        if needed and name not in known and name_key(name) not in known:
            raise AHPError(f"There is no column “{name}”.")
        return known.get(name, known.get(name_key(name)))

    def is_exact(self, cell: str) -> bool:
        """Whether a spreadsheet held it as a number, so that its point is a decimal point."""
        return self.typed is not None and cell not in self.typed and bool(_FLOAT.fullmatch(cell))

    def address(self, row: int, column: int) -> str:
        return address(row, column) if self.lettered else f"row {row + 1}, column {column + 1}"

    def cells(self, area: Area) -> list[list[str]]:
        return [[self.cell(row, column) for column in area.columns] for row in area.rows]

    def place(self, cells: object = "") -> str:
        if isinstance(cells, Area) and not self.lettered:
            cells = self.address(cells.top, cells.left)
        return ", ".join(filter(None, [self.file, self.name and f"sheet “{self.name}”", str(cells)]))

    def area(self, cells: str) -> Area:
        """The part of a range that is on the sheet: B2:E5, E2, whole rows as 3:5 or whole columns as C:D."""
        if not cells:
            return self.whole
        if not is_range(cells):
            raise AHPError(f"“{cells[:40]}” is not a range of cells, such as B2:E5.")
        letters, lines = zip(*(_CORNER.findall(end)[0] for end in cells.upper().split(":")), strict=True)
        rows = [int(line) - 1 for line in lines] if all(lines) else [0, self.whole.bottom]
        columns = list(map(column_at, letters)) if all(letters) else [0, self.whole.right]
        # A triangle's last row or column may be empty, and so lie past the last cell.
        bottom, right = min(max(rows), self.whole.bottom + 1), min(max(columns), self.whole.right + 1)
        if min(rows) > self.whole.bottom or min(columns) > self.whole.right:
            raise AHPError(f"There is nothing at {self.place(cells)}.")
        return Area(min(rows), min(columns), bottom, right)

    def without(self, areas: Iterable[Area]) -> Sheet:
        """With these cells emptied. Every other cell keeps its address."""
        if not (areas := list(areas)):
            return self
        rows = list(self.rows)
        for area in areas:
            left, after = max(area.left, 0), area.right + 1
            lines = range(max(area.top, 0), min(area.bottom + 1, len(rows)))
            if left == 0 and area.right >= self.whole.right:
                rows[lines.start : lines.stop] = [[]] * len(lines)
                continue
            for line in lines:
                kept = rows[line][after:]
                rows[line] = rows[line][:left] + ([""] * (after - left) + kept if kept else [])
        return replace(self, rows=rows)

    def only(self, area: Area) -> Sheet:
        """With all other cells emptied."""
        kept = [
            [""] * area.left + row[area.left : area.right + 1]
            for row in self.rows[area.top : area.bottom + 1]
        ]
        return replace(self, rows=[*[[]] * area.top, *kept])

    @cached_property
    def islands(self) -> list[Area]:
        """The groups of cells that empty rows and columns set apart."""
        found = []
        for rows in runs(line for line, row in enumerate(self.rows) if any(row)):
            columns = zip_longest(*self.rows[rows.start : rows.stop])
            for span in runs(at for at, column in enumerate(columns) if any(column)):
                inside = (line for line in rows if any(self.rows[line][span.start : span.stop]))
                found += [Area(lines[0], span[0], lines[-1], span[-1]) for lines in runs(inside)]
        return found


def runs(places: Iterable[int]) -> list[range]:
    """Rising numbers, as stretches without a gap."""
    listed = list(places)
    breaks = [k for k in range(1, len(listed)) if listed[k] > listed[k - 1] + 1]
    return [
        range(listed[first], listed[last - 1] + 1)
        for first, last in pairwise([0, *breaks, len(listed)])
        if last
    ]


def is_range(text: str) -> bool:
    """A lone end needs both its letter and its number, so that a sheet may be called Raw or 2024."""
    ends = [_CORNER.fullmatch(end) for end in text.upper().split(":")]
    return len(ends) <= 2 and all(end and (any if len(ends) > 1 else all)(end.groups()) for end in ends)


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def column_at(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1])) - 1


def address(row: int, column: int) -> str:
    return f"{column_letter(column)}{row + 1}"
