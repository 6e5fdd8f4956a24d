"""Run as a script: a workbook on standard input, its cells as pickled text on standard output.

The workbook library lays out a whole sheet in memory and aborts its process when it cannot, which one
far-away cell is enough to cause. So it runs here, under a memory cap, apart from the product.
"""

import datetime
import io
import pickle
import sys
from contextlib import suppress
from functools import lru_cache

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum


@lru_cache(maxsize=4096, typed=True)
def _text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, datetime.time) and not value.second:
        # Typing the ratio 1:3 gives a time of day.
        return f"{value.hour}:{value.minute:02}"
    return str(value).strip()


def _sheets(data: bytes, most_cells: int, most_sheets: int) -> list[tuple[str, list[list[str]]]] | str:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if len(names) > most_sheets:
        return f"The workbook has {len(names):,} sheets, and the limit is {most_sheets:,}."
    sheets, cells = [], 0
    for name in names:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        if cells > most_cells:
            return (
                f"Sheet “{name}” reaches row {last_row + 1:,} and column {last_column + 1:,}, which takes "
                f"the workbook past the limit of {most_cells:,} cells. Delete any stray cells far away."
            )
        rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        sheets.append((name, rows))
    return sheets


def main(memory: int, most_cells: int, most_sheets: int) -> None:
    with suppress(ImportError, ValueError):  # Windows and macOS have no such cap.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        result = _sheets(sys.stdin.buffer.read(), most_cells, most_sheets)
    except PasswordError:
        result = "The workbook is protected by a password. Save a copy without one."
    except CalamineError:
        # The library does not tell these apart.
        result = "This is not an Excel or OpenDocument spreadsheet, or it is damaged or has too many cells."
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
