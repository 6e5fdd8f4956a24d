"""The manual's examples run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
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
