"""An Excel workbook under construction, in which text is never a formula or a link."""

import io
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

import xlsxwriter
from xlsxwriter.worksheet import Worksheet

from ahp_core.files.tables import Cell, Table

_LONGEST_SHEET_NAME = 26
_WIDEST_COLUMN = 60


class Book:
    def __init__(self) -> None:
        self._out = io.BytesIO()
        # Rows go to a temporary file as they are written, so each sheet is filled from the top down.
        self._workbook = xlsxwriter.Workbook(self._out, {"constant_memory": True})
        self._names: set[str] = set()
        self._headings = {
            side: self.style(bold=True, bg_color="#DDE6F1", bottom=1, num_format="@", align=side)
            for side in ("left", "right")
        }
        # In a cell formatted as text, a typed 1/3 does not turn into a date.
        self._styles = {str: self.style(num_format="@"), float: self.style(num_format="0.0000")}

    def style(self, **properties: Any) -> Any:
        return self._workbook.add_format(properties)

    def sheet(self, name: str) -> Worksheet:
        name = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", name)[:_LONGEST_SHEET_NAME].strip() or "Table"
        if name.casefold() in self._names:
            name = f"{name} {len(self._names)}"
        self._names.add(name.casefold())
        sheet = self._workbook.add_worksheet(name)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        return sheet

    def put(
        self, sheet: Worksheet, row: int, cells: Iterable[Cell], style: Any = None, start: int = 0
    ) -> None:
        for column, cell in enumerate(cells, start):
            if isinstance(cell, str):
                # XlsxWriter takes text between <r> and </r> for its own markup.
                text = f"{cell} " if cell.endswith("</r>") else cell
                write = sheet.write_string if text else sheet.write_blank
                write(row, column, text, style or self._styles[str])
            elif math.isfinite(cell):
                sheet.write_number(row, column, cell, style or self._styles.get(type(cell)))

    def table(self, table: Table, above: Sequence[Cell] = ()) -> Worksheet:
        """A sheet for one table, perhaps with a row `above` its header."""
        sheet, top = self.sheet(table.name), int(bool(above))
        for column, cells in enumerate(zip(table.header, *table.rows[:200], strict=False)):
            longest = max(len(cell) if isinstance(cell, str) else 8 for cell in cells)
            sheet.set_column(column, column, min(longest + 3, _WIDEST_COLUMN))
        sheet.freeze_panes(top + 1, 0)
        self.put(sheet, 0, above)
        sheet.set_header("&C&A")
        sheet.repeat_rows(top)
        for column, (heading, *below) in enumerate(zip(table.header, *table.rows[:1], strict=False)):
            side = "left" if all(isinstance(cell, str) for cell in below) else "right"
            self.put(sheet, top, [heading], self._headings[side], column)
        for row, values in enumerate(table.rows, top + 1):
            self.put(sheet, row, values)
        return sheet

    def finish(self) -> bytes:
        self._workbook.close()
        return self._out.getvalue()
