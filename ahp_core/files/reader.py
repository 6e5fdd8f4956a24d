"""The one way in: files or pasted text, and the user's replies so far."""

import json
import re
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from textwrap import dedent

from ahp_core.errors import AHPError
from ahp_core.files import backup, limits
from ahp_core.files.assembly.ledger import Ledger
from ahp_core.files.assembly.reading import read_sheets
from ahp_core.files.freeform.lines import text_sheet
from ahp_core.files.freeform.sheets import nested_sheets
from ahp_core.files.freeform.typed_json import strict_json
from ahp_core.files.model import Inspection, Options, Reading
from ahp_core.files.questions import Question
from ahp_core.files.returned_questionnaires import Copy, joined
from ahp_core.files.sources.sheet import WORKBOOK_MARK, Sheet
from ahp_core.files.sources.spreadsheets import workbook_sheets
from ahp_core.files.sources.text import LONGEST_WRITTEN_OUT, decode, plain_lines
from ahp_core.files.tools.ahp_os import is_hierarchy_text, read_hierarchy_text, read_project
from ahp_core.files.tools.ahp_os_inputs import ahp_os_inputs
from ahp_core.files.tools.ahpcalc import ahpcalc
from ahp_core.files.tools.ahptools import ahptools
from ahp_core.group import capacity

_WORKBOOK_SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_R_MODEL = re.compile(r"^Goal *:[ \t]*(?:#.*)?\r?$", re.MULTILINE)
_JSON = re.compile(r'\s*(?://.*+\s++)*+(?:\[\s*)*\{\s*(?:["}]|//)|\s*\[\s*\[[\d\s.,/\[\]]*"')
# A key with a list or a further key under it, or a list in brackets after it. What Python prints of a
# dictionary is YAML too.
_YAML = re.compile(
    r"^( *)[^\s#][^\n:]*: *(?:\[|(?:#.*)?\r?\n(?:\s*+#.*+\n)*+\s*?^\1(?: *- | +\S[^\n:]*:))"
    r"|^ *- (?:\[|- |\w+: )|\A[\s\[]*+\{\s*'",
    re.MULTILINE,
)
_YAML_START = 200
# A section's name, and a key with its value.
_TOML = re.compile(r"^ *\[\[?[\w.-]+\]\]?\s*+(?:#.*+\s++)*+[^\n=]++=", re.MULTILINE)
_MOST_JSON_CONTAINERS = 500_000
# Reading takes memory in proportion to the file, and a server has many visitors.
_turns = threading.BoundedSemaphore(limits.READS_AT_ONCE)


def read(data: bytes | str, options: Options | None = None, name: str = "") -> Reading:
    """The decision in a file's bytes or in pasted text.

    Parameters
    ----------
    data
        A spreadsheet, delimited text, a decision file or another tool's model.
    options
        The replies to any questions that an earlier call raised.
    name
        The file's name, which may name a respondent.

    Returns
    -------
    Reading
        With the `decision`, a group's `rounds`, `notes` on what was skipped or assumed, and `outcome()`.

    Raises
    ------
    Question
        If the file and `options` leave its meaning open. The message says how to reply.
    AHPError
        If it cannot be read.
    """
    return read_all([(name, data)], options)


def read_all(files: Sequence[tuple[str, bytes | str]], options: Options | None = None) -> Reading:
    """Read (name, contents) together: the matrices of one hierarchy, or people's questionnaires."""
    return _in_turn(files, options or Options(), Ledger())


def inspect(files: Sequence[tuple[str, bytes | str]], options: Options | None = None) -> Inspection:
    """What the reader finds in files, whether or not it can read them.

    Parameters
    ----------
    files
        The name and contents of each.
    options
        As for `read`.

    Returns
    -------
    Inspection
        The `sheets`, the `blocks` on them, and either the `reading` or the `problem` that `read` would raise.
    """
    ledger = Ledger()
    try:
        reading = _in_turn(files, options or Options(), ledger)
    except AHPError as problem:
        return Inspection(tuple(ledger.sheets), ledger.blocks, problem=problem)
    return Inspection(tuple(ledger.sheets), ledger.blocks, reading)


def _in_turn(files: Sequence[tuple[str, bytes | str]], options: Options, ledger: Ledger) -> Reading:
    limits.require_at_most(len(files), limits.MAX_FILES, "files")
    size = sum(len(data) for _, data in files)
    most = backup.most_bytes(files[0][1] if files else b"", len(files))
    limits.require_size(size, most, "The file" if len(files) == 1 else "The whole upload")
    if not _turns.acquire(timeout=limits.WAIT_SECONDS):
        raise AHPError("The server is busy reading other people's files. Try again in a minute.")
    try:
        return _read(files, options, ledger)
    finally:
        _turns.release()


def _read(files: Sequence[tuple[str, bytes | str]], options: Options, ledger: Ledger) -> Reading:
    sheets = ledger.sheets
    whole: list[tuple[str, Reading]] = []
    copies: list[Copy] = []
    started = time.monotonic()
    for name, data in files:
        limits.require_time(started)
        file = _unused(name or "file", {sheet.file for sheet in (*sheets, *(copy.form for copy in copies))})
        try:
            opened = _open(data, file if name else "", options)
        except AHPError as error:
            if len(files) == 1 or isinstance(error, Question) or file in str(error):
                raise
            raise AHPError(f"{name}: {error}") from error
        if isinstance(opened, Reading):
            whole.append((name, opened))
        else:
            copies += [each for each in opened if isinstance(each, Copy)]
            sheets += [
                replace(each, file=file * (len(files) > 1)) for each in opened if isinstance(each, Sheet)
            ]
        cells = sum(sheet.size for sheet in sheets) if len(files) > 1 else 0
        limits.require_at_most(cells, limits.MAX_CELLS, "cells")
    if len(whole) > 1 or (whole and sheets):
        raise AHPError(
            f"{whole[-1][0]} holds a whole decision, so only its filled questionnaires can go with it."
        )
    if copies and sheets:
        raise AHPError(f"{sheets[0].file} is not a copy of the questionnaire that the other files answer.")
    if copies:
        return joined(copies, options, whole[0][1] if whole else None)
    return whole[0][1] if whole else read_sheets(options, ledger, [ahp_os_inputs, ahpcalc, ahptools])


def _unused(name: str, taken: set[str]) -> str:
    """Files from different folders may have one name."""
    path = PurePath(name)
    names = (f"{path.stem} ({k}){path.suffix}" if k > 1 else name for k in range(1, len(taken) + 2))
    return next(one for one in names if one not in taken)


def _open(data: bytes | str, file: str, options: Options) -> Reading | list[Sheet] | list[Copy]:
    """A file that states its own hierarchy is read at once. Their readers load slowly, so only on demand."""
    if isinstance(data, bytes) and backup.is_packed(data):
        data = backup.unpacked(data)
    if isinstance(data, bytes) and data.startswith(_WORKBOOK_SIGNATURES):
        sheets = workbook_sheets(data)
        if not any(sheet.cell(0, 0) == WORKBOOK_MARK for sheet in sheets):
            return sheets
        from ahp_core.files.own_workbook import read_own_workbook

        return read_own_workbook(sheets, file, options)
    text = (data if isinstance(data, str) else decode(data)).lstrip("\ufeff")
    text = plain_lines(text) if len(text) < LONGEST_WRITTEN_OUT else text
    if not text.strip():
        raise AHPError("The file is empty.")
    if _JSON.match(text):
        return _read_json(text)
    if re.match(r"\s*<(?:!doctype|html|\?xml|table)", text, re.IGNORECASE):
        raise AHPError("This is a web page or XML. Open it in a spreadsheet and save it as XLSX or CSV.")
    if "Goal" in text and _R_MODEL.search(model := dedent(text)):
        from ahp_core.files.tools.r_ahp import read_r_ahp

        return read_r_ahp(model)
    # A large table may hold such lines in a cell, so there only the start counts.
    if _YAML.search(text, 0, len(text) if len(text) <= limits.MAX_YAML_BYTES else _YAML_START):
        from ahp_core.files.tools.yaml_models import nested_data

        if nested := nested_data(text):
            return nested_sheets(nested)
    if len(text) < LONGEST_WRITTEN_OUT and _TOML.search(text):
        import tomllib

        try:
            nested = tomllib.loads(text)
        except (ValueError, RecursionError):
            return [text_sheet(text)]
        return nested_sheets(nested)
    return read_hierarchy_text(text) if is_hierarchy_text(text) else [text_sheet(text)]


def _read_json(text: str) -> Reading | list[Sheet]:
    lists, values = _MOST_JSON_CONTAINERS, limits.MAX_CELLS
    if backup.is_decision_file(text):
        # Beside its answers, a group has its people's other columns.
        lists, values = capacity.MAX_LISTS, capacity.MAX_ENTRIES + limits.MAX_CELLS
    else:
        text = strict_json(text)
    limits.require_at_most(text.count("[") + text.count("{"), lists, "lists and objects")
    limits.require_at_most(text.count(","), values, "values")
    try:
        data = json.loads(text)
        # An escape can stand for half a character, which nothing can store or print.
        if re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(data, ensure_ascii=False).encode()
    except RecursionError as error:
        raise AHPError("This JSON is nested too deeply.") from error
    except ValueError as error:
        raise AHPError(f"This JSON is damaged or cut short: {error}.") from error
    if isinstance(data, dict) and "pj" in data:
        return read_project(data)
    if not (isinstance(data, dict) and data.get("format") == "ahp-dashboard"):
        return nested_sheets(data)
    from ahp_core.files.decision_from_data import from_document

    return from_document(data, "Decision file")
