"""Bytes to text, and delimited text to a sheet."""

import csv
import re
import sys

from ahp_core.errors import AHPError
from ahp_core.files.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, require_at_most
from ahp_core.files.sources.sheet import Sheet

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)', re.IGNORECASE)
# The apostrophe that keeps a name such as =1+1 from being taken for a formula.
_FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@])")
_LINE = re.compile(r".*\n|.+")
SAMPLE_LENGTH = 20_000
# In characters. A longer text is some program's export.
LONGEST_WRITTEN_OUT = 100_000
# The line under a Markdown table's header, or between the rows of one drawn in plain text.
_RULE = re.compile(r"^(?=.*[|+])(?=.*-)[|+:=\- ]+$|^```\w*$", re.MULTILINE)
_DECIMAL_CELL = re.compile(r"(?<=[;\t])\d+,\d+(?=[;\t\n]|$)")


def decode(data: bytes) -> str:
    import chardet

    # A few accents fit many old encodings, and those of DOS and the first Macs would often win.
    detected = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1, prefer_superset=True
    )
    if detected["encoding"] is None:
        raise AHPError(f"This is not a spreadsheet or a text file: it looks like {detected['mime_type']}.")
    return data.decode(detected["encoding"], errors="replace")


def plain_lines(text: str) -> str:
    """With one kind of line end, and without Markdown's rules, fences and bold type."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    require_at_most(text.count("\n"), MAX_ROWS, "rows")
    if len(text) < LONGEST_WRITTEN_OUT and _RULE.search(text):
        return re.sub(r"\*\*([^*|\n]+)\*\*", r"\1", _RULE.sub("", text))
    return text


def delimited(text: str, delimiter: str) -> Sheet:
    if declared := _SEPARATOR_LINE.match(text):
        text = text[declared.end() :]
    require_at_most(text.count(delimiter), MAX_CELLS, "cells")
    # A StringIO would hold the text again, at four bytes a character.
    reader = csv.reader(map(re.Match.group, _LINE.finditer(text)), delimiter=delimiter, skipinitialspace=True)
    try:
        # A survey repeats a few answers millions of times; interning keeps one copy of each.
        rows = [list(map(sys.intern, map(str.strip, row))) for row in reader]
    except (csv.Error, ValueError) as error:
        raise AHPError(f"Line {reader.line_num} cannot be read as a table row: {error}.") from error
    require_at_most(max(map(len, rows), default=0), MAX_COLUMNS, "columns")
    if re.search(r"'[=+\-@]", text):
        rows = [[_FORMULA_GUARD.sub("", cell) for cell in row] for row in rows]
    return Sheet("", rows)


def delimiter_of(text: str) -> str:
    if declared := _SEPARATOR_LINE.match(text):
        return declared[1]
    sample = text.lstrip("\n")[:SAMPLE_LENGTH]
    # A comma that only ever stands within a lone number, as in 1;0,33;5, is a decimal mark.
    rest = _DECIMAL_CELL.sub("", sample)
    present = [mark for mark in ",;\t|" if mark in rest] or [","]
    if len(present) == 1:
        return present[0]
    # It takes longer to load than a small file takes to solve.
    import clevercsv

    dialect = clevercsv.Detector().detect(sample, delimiters=present)
    return (dialect and dialect.delimiter) or ","
