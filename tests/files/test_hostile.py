"""Damaged, unrelated and oversized files."""

import io
import json
import os
import random
import re
import subprocess
import sys
import zipfile
from contextlib import suppress

import openpyxl
import pytest

from ahp_core import AHPError
from ahp_core.files import Options, limits, read, reader
from ahp_core.files.decision_file import write_decision
from tests.files.samples import RATIOS, as_csv, as_ods, as_xlsx, labelled
from tests.files.test_other_tools import r_model
from tests.files.test_pair_rows import LAYOUTS
from tests.files.test_survey import VERSUS, WINNERS, survey

SURVEY = as_csv(survey(VERSUS, RATIOS))
SEEDS = [
    as_csv([*labelled(), [], ["Cost"], *labelled(items="WXYZ")]),
    SURVEY,
    as_csv(survey(VERSUS, [f"{winner} {n}" for winner, _, n in WINNERS])),
    *(as_csv(LAYOUTS[name]) for name in ("a row a person", "ticks under a scale", "which and how much")),
    r_model(" {Ann: {pairwise: [[Cost, Speed, 8]]}, Bo: {score: [Cost: 1, Speed: 8]}}"),
    "Van: Cost=0.75, Speed=0.25; Cost: Fuel, Tax;",
    '{"pj": [{"project_hText": "V: A, B;"}], '
    '"pwc": [{"pwc_part": "a", "pwc_node": "V", "pwc_ab": "0", "pwc_intense": "3"}]}',
    write_decision(read(SURVEY).decision, read(SURVEY).rounds).decode(),
]
JUNK = [
    "",
    "0",
    "-1",
    "1",
    "1e999",
    "1e-320",
    "1/0",
    "nan",
    "null",
    "[]",
    "{}",
    '"',
    ",",
    "\n",
    "\0",
    "\\ud800",
    "Cost",
    "*a",
    "é" * 300,
]


def mangled(text, rng):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(parts))
        parts[at : at + rng.choice([1, 1, 1, 3, 20])] = [rng.choice([*JUNK, *rng.choices(parts, k=9)])]
    return "".join(parts).encode()


@pytest.mark.parametrize("seed", range(len(SEEDS)))
def test_mangled_text_gives_a_result_or_a_refusal(seed):
    rng, results = random.Random(seed), 0
    for _ in range(120):
        with suppress(AHPError):
            options = rng.choice([Options(), Options(coding="ratio", mirror="upper", people=True)])
            reading = read(mangled(SEEDS[seed], rng), options)
            results += 1
            assert reading.outcome().scores.sum() == pytest.approx(1)
    assert results


def test_mangled_workbooks_give_a_result_or_name_the_damage():
    rng, whole = random.Random(1), zipfile.ZipFile(io.BytesIO(as_xlsx(Van=labelled())))
    items, results, refusals = read(as_xlsx(Van=labelled())).matrices[0].judged.n, [], []
    for _ in range(12):
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as archive:
            for name in whole.namelist():
                archive.writestr(
                    name, mangled(whole.read(name).decode(), rng) if "sheet1" in name else whole.read(name)
                )
        try:
            results.append(read(out.getvalue()).matrices[0].judged.n)
        except AHPError as error:
            refusals.append(str(error))
    assert set(results) == {items}
    # A worker that crashes is refused too, but in other words than these.
    assert refusals and all(re.search("not an Excel or OpenDocument|sheet “Van”", each) for each in refusals)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7\n\0\1\2\3", "pdf"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image/png"),
        (b"<html><table></table></html>", "web page"),
        (b'{"name": 1}', "No judgments were found"),
        (b'{"format": "ahp-dashboard", "ver', "cut short"),
        (as_xlsx(Van=labelled())[:900], "cut short"),
        (b"Dear all,\nthe meeting is on Monday.", "No judgments"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(data, cause):
    with pytest.raises(AHPError, match=cause):
        read(data)


def compressed():
    out = io.BytesIO()
    with (
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/x.xml", "w") as file,
    ):
        for _ in range(251):
            file.write(bytes(limits.MEGABYTE))
    return out.getvalue()


def far_cell(*cells):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for cell in cells:
        book.active[cell] = 1
    book.save(out)
    return out.getvalue()


def aliases(level):
    """Nine levels, each of which uses the one below nine times."""
    lines = ["l0: &l0 {}", *(f"l{k}: &l{k} {level(f'*l{k - 1}')}" for k in range(1, 10))]
    return "\n".join([*lines, "Goal:", "  children: *l9"]).encode()


OVERSIZED = {
    "bytes": (lambda: b"1," * (13 * limits.MEGABYTE), "limit of 25 MB"),
    "cells": (lambda: (b"1," * 999 + b"1\n") * 7000, "too many cells"),
    "rows": (lambda: b"1\n" * 2_000_000, "too many rows"),
    "compressed": (compressed, "Unpacked"),
    "far cell": (lambda: far_cell("A1", "XFD1048576"), "cells"),
    "lone far cell": (lambda: far_cell("XFD1048576"), "cells"),
    "repeated cells": (
        lambda: as_ods(
            '<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
            'office:value-type="float" office:value="1" table:number-columns-repeated="16000"/>'
            "</table:table-row>"
        ),
        "cells",
    ),
    "aliases": (
        lambda: aliases(
            lambda below: json.dumps({k: {"children": "@"} for k in "abcdefghi"}).replace('"@"', below)
        ),
        "too many",
    ),
    "merge keys": (lambda: aliases(lambda below: f"{{<<: [{', '.join([below] * 9)}]}}"), "nothing to rank"),
    "nested YAML": (lambda: b"Goal:\n  a: " + b"[" * 50_000, "nested too deeply"),
    "nested JSON": (lambda: b'{"format": ' + b"[" * 100_000, "nested too deeply"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces these caps")
@pytest.mark.parametrize("kind", OVERSIZED)
@pytest.mark.slow
def test_oversized_files_are_refused_within_caps_on_memory_and_work(kind):
    make, cause = OVERSIZED[kind]
    capped = (
        "import resource; resource.setrlimit(resource.RLIMIT_AS, (600 * 2**20,) * 2); "
        "resource.setrlimit(resource.RLIMIT_CPU, (15, 15)); from ahp_core.cli import main; main()"
    )
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-c", capped, "solve", "-"], input=make(), capture_output=True, env=environment
    )
    assert done.returncode == 1
    assert re.search(f"^Error: .*{cause}", done.stderr.decode(), re.MULTILINE)


def test_only_a_few_files_are_read_at_once(monkeypatch):
    monkeypatch.setattr(limits, "WAIT_SECONDS", 0)
    with reader._turns, reader._turns, pytest.raises(AHPError, match="busy"):
        read(SURVEY)
    assert read(SURVEY).rounds
