"""The one way in: files or pasted text, and the user's replies so far."""

from collections.abc import Sequence
from dataclasses import replace

from ahp_core.errors import AHPError
from ahp_core.files.assembly import assemble
from ahp_core.files.matrices import read_matrices
from ahp_core.files.model import Found, Options, Reading
from ahp_core.files.text import decode, delimited


def read(data: bytes | str, options: Options | None = None, name: str = "") -> Reading:
    return read_all([(name, data)], options)


def read_all(files: Sequence[tuple[str, bytes | str]], options: Options | None = None) -> Reading:
    from ahp_core.files.spreadsheets import workbook_sheets

    options = options or Options()
    data = files[0][1]
    binary = isinstance(data, bytes) and data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))
    sheets = workbook_sheets(data) if binary else [delimited(data if isinstance(data, str) else decode(data))]
    matrices = [
        replace(
            matrix, titles=(sheet.name, *matrix.titles) if sheet.name else matrix.titles, source=sheet.name
        )
        for sheet in sheets
        if (found := read_matrices(sheet, options))
        for matrix in found.matrices
    ]
    if not matrices:
        raise AHPError("No comparison matrix was found.")
    return assemble(Found("Comparison matrix", tuple(matrices)), options)
