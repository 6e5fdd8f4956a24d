"""The manual's examples run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from importlib import import_module
from inspect import signature
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(name):
    """Python blocks, and `console` blocks, whose lines that start with `$` are commands."""
    return re.findall(
        r"^```(python|console)\n(.*?)^```", PAGES[name].read_text(encoding="utf-8"), re.S | re.M
    )


@pytest.mark.parametrize("name", list(filter(blocks, PAGES)))
def test_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    namespace = {}
    for language, code in blocks(name):
        if language == "python":
            exec(compile(code, name, "exec"), namespace)
            continue
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", code, re.M):
            result = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8")
            assert result.returncode == 0, result.stderr
            assert set(shown.splitlines()) - {"", "…"} <= set(result.stdout.splitlines())


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    text = re.sub(r"`[^`\n]*`", "", PAGES[name].read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\(docs/([\w-]+\.md)\)", PAGES["README.md"].read_text(encoding="utf-8"))
    assert set(listed) == set(PAGES) - {"README.md"}


def entry_points():
    """Each module and name in the API page's table, where an empty first cell repeats the one above."""
    module, text = "", PAGES["api.md"].read_text(encoding="utf-8")
    for home, names in re.findall(r"^\| (?:`(\S+)` )?\| (`.*?`) \|", text, re.M):
        module = home or module
        yield from ((module, name) for name in re.findall(r"\w+", names))


def test_the_api_page_lists_all_that_the_manual_imports():
    code = "".join(code for name in PAGES if name != "architecture.md" for _, code in blocks(name))
    lines = re.findall(r"^from (ahp_core\S*) import (.*)", code, re.M)
    assert {(module, name) for module, names in lines for name in names.split(", ")} <= set(entry_points())


def test_entry_points_describe_what_they_take():
    found = {name: getattr(import_module(module), name).__doc__ or "" for module, name in entry_points()}
    bare = [name for name, text in found.items() if not re.search(r"(Parameters|Attributes)\n *---", text)]
    assert bare == ["AHPError"]
    takes = [
        (name, getattr(import_module(module), name)) for module, name in entry_points() if name not in bare
    ]
    missing = [
        f"{name}.{parameter}"
        for name, entry in takes
        for parameter in signature(entry).parameters
        if not re.search(rf"^ *(\*{{0,2}}\w+, )*\*{{0,2}}{parameter}\b", found[name], re.M)
    ]
    assert missing == []
