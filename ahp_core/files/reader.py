"""The one way in: files or pasted text, and the user's replies so far."""

import json
import re
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from ahp_core.errors import AHPError
from ahp_core.files import limits
from ahp_core.files.ahp_os import is_hierarchy_text, read_hierarchy_text, read_project
from ahp_core.files.assembly import assemble
from ahp_core.files.cells import WORKBOOK_MARK, Sheet
from ahp_core.files.layouts import read_sheets
from ahp_core.files.model import Options, Reading
from ahp_core.files.questions import Question
from ahp_core.files.respondents import as_one_panel
from ahp_core.files.spreadsheets import workbook_sheets
from ahp_core.files.text import decode, delimited

_WORKBOOK_SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_R_MODEL = re.compile(r"^Goal *:[ \t]*(?:#.*)?\r?$", re.MULTILINE)
_MOST_JSON_CONTAINERS = 500_000
# Reading takes memory in proportion to the file, and a server has many visitors.
_turns = threading.BoundedSemaphore(limits.READS_AT_ONCE)


def read(data: bytes | str, options: Options | None = None, name: str = "") -> Reading:
    """Read a file's bytes or pasted text. Raises a `Question` if `options` leave its meaning open."""
    return read_all([(name, data)], options)


def read_all(files: Sequence[tuple[str, bytes | str]], options: Options | None = None) -> Reading:
    """Read (name, contents) together: the matrices of one hierarchy, or people's questionnaires."""
    limits.require_at_most(len(files), limits.MAX_FILES, "files")
    size = sum(len(data) for _, data in files)
    limits.require_size(size, limits.MAX_BYTES, "The file" if len(files) == 1 else "The whole upload")
    if not _turns.acquire(timeout=limits.WAIT_SECONDS):
        raise AHPError("The server is busy reading other people's files. Try again in a minute.")
    try:
        return _read(files, options or Options())
    finally:
        _turns.release()


def _read(files: Sequence[tuple[str, bytes | str]], options: Options) -> Reading:
    sheets: list[Sheet] = []
    whole: list[Reading] = []
    started = time.monotonic()
    for name, data in files:
        limits.require_time(started)
        try:
            opened = _open(data, PurePath(name).stem, options)
        except AHPError as error:
            if len(files) == 1 or isinstance(error, Question):
                raise
            raise AHPError(f"{name}: {error}") from error
        if isinstance(opened, Reading):
            if len(files) > 1 and opened.layout != "Questionnaire":
                raise AHPError(f"{name} holds a whole decision, so it cannot be combined with other files.")
            whole.append(opened)
        else:
            sheets += [replace(sheet, file=name if len(files) > 1 else "") for sheet in opened]
        cells = sum(sum(map(len, sheet.rows)) for sheet in sheets) if len(files) > 1 else 0
        limits.require_at_most(cells, limits.MAX_CELLS, "cells")
    if not whole:
        return assemble(read_sheets(sheets, options), options)
    if len(files) == 1:
        return whole[0]
    if sheets:
        raise AHPError(f"{sheets[0].file} is not a copy of the questionnaire that the other files answer.")
    return as_one_panel(whole, [name for name, _ in files])


def _open(data: bytes | str, stem: str, options: Options) -> Reading | list[Sheet]:
    """A file that states its own hierarchy is read at once. Their readers load slowly, so only on demand."""
    if isinstance(data, bytes) and data.startswith(_WORKBOOK_SIGNATURES):
        sheets = workbook_sheets(data)
        if not any(sheet.cell(0, 0) == WORKBOOK_MARK for sheet in sheets):
            return sheets
        from ahp_core.files.own_workbook import read_own_workbook

        return read_own_workbook(sheets, stem, options)
    text = (data if isinstance(data, str) else decode(data)).lstrip("\ufeff")
    if not text.strip():
        raise AHPError("The file is empty.")
    if re.match(r'\s*\{\s*["}]', text):
        return _read_json(text)
    if re.match(r"\s*<(?:!doctype|html|\?xml|table)", text, re.IGNORECASE):
        raise AHPError("This is a web page or XML. Open it in a spreadsheet and save it as XLSX or CSV.")
    if _R_MODEL.search(text):
        from ahp_core.files.r_ahp import read_r_ahp

        return read_r_ahp(text)
    return read_hierarchy_text(text) if is_hierarchy_text(text) else [delimited(text)]


def _read_json(text: str) -> Reading:
    limits.require_at_most(text.count("[") + text.count("{"), _MOST_JSON_CONTAINERS, "lists and objects")
    limits.require_at_most(text.count(","), limits.MAX_CELLS, "values")
    try:
        data = json.loads(text)
        # An escape can stand for half a character, which nothing can store or print.
        if re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(data, ensure_ascii=False).encode()
    except RecursionError as error:
        raise AHPError("This JSON is nested too deeply.") from error
    except ValueError as error:
        raise AHPError(f"This JSON is damaged or cut short: {error}.") from error
    if "pj" in data:
        return read_project(data)
    if "format" not in data:
        raise AHPError("This JSON is neither an AHP Dashboard decision file nor an AHP-OS project.")
    from ahp_core.files.document import from_document

    return from_document(data, "Decision file")
