"""Surveys that name a pair's two items in two cells, rewritten with one heading a pair."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ahp_core.files.layouts.candidate import SAMPLE
from ahp_core.files.layouts.pair_names import share_in_triangles
from ahp_core.files.layouts.survey.header import widest_row
from ahp_core.files.sources.sheet import Sheet
from ahp_core.files.values.cells import as_one_ratio, is_text


def with_joined_headings(sheet: Sheet) -> Sheet | None:
    """Every answer keeps its address."""
    line = widest_row(sheet)
    # Question numbers that are merged over both columns may come first.
    return _stacked(sheet, line) or _side_by_side(sheet, line) or _side_by_side(sheet, line + 1)


def _keep_meeting(pairs: Sequence[tuple[str, str]]) -> bool:
    return len(set(pairs)) > 2 and share_in_triangles(pairs) > 0.5


def _stacked(sheet: Sheet, line: int) -> Sheet | None:
    """One header row has the first items, and the next the second."""
    columns = [(sheet.cell(line, at), sheet.cell(line + 1, at)) for at in sheet.whole.columns]
    if not _keep_meeting(named := [both for both in columns if all(map(is_text, both))]):
        return None
    joined = [" vs ".join(both) if both in named else both[1] or both[0] for both in columns]
    return replace(sheet, rows=[*[[]] * (line + 1), joined, *sheet.rows[line + 2 :]])


def _side_by_side(sheet: Sheet, line: int) -> Sheet | None:
    """Each item of a pair heads a column, and the strength stands under the winner."""
    headings = [sheet.cell(line, at) for at in sheet.whole.columns]
    uses = Counter(filter(is_text, headings))
    columns = [at for at, heading in enumerate(headings) if uses[heading] > 1]
    lefts, below = columns[::2], sheet.whole.rows[line + 1 :]

    def both(row: int, at: int) -> tuple[str, str]:
        return sheet.cell(row, at), sheet.cell(row, at + 1)

    if columns[1::2] != [at + 1 for at in lefts] or not _keep_meeting([both(line, at) for at in lefts]):
        return None
    sample = [as_one_ratio(*both(row, at)) for row in below[:SAMPLE] for at in lefts]
    if sum(map(bool, sample)) <= sample.count(None):
        return None
    rows = list(map(list, sheet.rows))
    for at in lefts:
        rows[line][at : at + 2] = " vs ".join(both(line, at)), ""
        for row in below:
            if any(cells := both(row, at)):
                rows[row][at : at + 2] = _answer(*cells), ""
    return replace(sheet, rows=rows, left_out=sheet.left_out | {at + 1 for at in lefts})


def _answer(left: str, right: str) -> str:
    """What is no ratio becomes words, which are asked about."""
    ratio = as_one_ratio(left, right)
    return f"{left or 'nothing'} to {right or 'nothing'}?" if ratio is None else ratio
