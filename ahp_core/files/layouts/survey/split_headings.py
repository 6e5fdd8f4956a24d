"""Surveys that name a pair's two items in two cells, rewritten with one heading a pair."""

from collections.abc import Sequence
from dataclasses import replace

from ahp_core.files.layouts.pair_names import share_in_triangles
from ahp_core.files.layouts.survey.header import widest_row
from ahp_core.files.sources.sheet import Sheet
from ahp_core.files.values.cells import is_text


def with_joined_headings(sheet: Sheet) -> Sheet | None:
    """Every answer keeps its address."""
    return _stacked(sheet, widest_row(sheet))


def _keep_meeting(pairs: Sequence[tuple[str, str]]) -> bool:
    return len(set(pairs)) > 2 and share_in_triangles(pairs) > 0.5


def _stacked(sheet: Sheet, line: int) -> Sheet | None:
    """One header row has the first items, and the next the second."""
    columns = [(sheet.cell(line, at), sheet.cell(line + 1, at)) for at in sheet.whole.columns]
    if not _keep_meeting(named := [both for both in columns if all(map(is_text, both))]):
        return None
    joined = [" vs ".join(both) if both in named else both[1] or both[0] for both in columns]
    return replace(sheet, rows=[*[[]] * (line + 1), joined, *sheet.rows[line + 2 :]])
