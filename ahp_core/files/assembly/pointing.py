"""What the user said about a file's cells: which to leave out, and what others are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ahp_core.comparisons import numbered_items
from ahp_core.errors import AHPError, require_choice
from ahp_core.files.layouts.candidate import Candidate, Evidence
from ahp_core.files.layouts.matrix.finding import matrix_at
from ahp_core.files.layouts.pair_list.reading import list_on
from ahp_core.files.layouts.survey.reading import survey_at
from ahp_core.files.model import KINDS, Matrix, Options, Pointer, Region
from ahp_core.files.questions import ColumnsQuestion
from ahp_core.files.sources.sheet import Area, Sheet
from ahp_core.names import checked_names, counted, in_words, name_key


def located(region: Region, sheets: Sequence[Sheet]) -> list[tuple[Sheet, Area]]:
    """A sheet's name alone means that sheet in every file, and a file's name all its sheets."""
    named = [sheet for sheet in sheets if sheet.key == region.sheet] or [
        sheet
        for sheet in sheets
        if name_key(region.sheet) in map(name_key, filter(None, (sheet.key, sheet.name, sheet.file)))
    ]
    if not region.sheet and len(filled := [sheet for sheet in sheets if not sheet.is_empty]) == 1:
        named = filled
    if not named:
        keys = in_words([f"“{sheet.key}”" for sheet in sheets if sheet.key], 12) or "none with a name"
        wrong = (
            f"There is no sheet “{region.sheet}”" if region.sheet else f"Say which sheet {region.cells} is on"
        )
        raise AHPError(f"{wrong}. The sheets are {keys}.")
    return [(sheet, sheet.area(region.cells)) for sheet in named]


def pointed_at(
    sheets: Sequence[Sheet], options: Options, *kinds: str
) -> Iterator[tuple[Pointer, Sheet, Area]]:
    for pointer in options.pointed:
        require_choice(pointer.kind, KINDS, "kind of range")
        if pointer.kind in kinds:
            for sheet, area in located(pointer.region, sheets):
                if not any(map(any, sheet.only(area).rows)):
                    raise AHPError(f"There is nothing at {sheet.place(pointer.region.cells)}.")
                yield pointer, sheet, area


def pointed_candidates(sheets: Sequence[Sheet], options: Options) -> Iterator[Candidate]:
    surveyed = {sheet.key for _, sheet, _ in pointed_at(sheets, options, "survey")}
    for pointer, sheet, area in pointed_at(sheets, options, "matrix", "pairs", "survey"):
        if pointer.kind == "matrix":
            found = matrix_at(sheet, area)
        elif pointer.kind == "survey":
            found = [_survey_at(sheet, area, surveyed, _with_items(sheets, options))]
        elif listed := list_on(sheet.only(area), pointed=True):
            found = [listed]
        else:
            raise AHPError(
                f"A list of pairs needs two columns of names and one of answers, unlike {sheet.place(area)}."
            )
        yield from (replace(one, evidence=Evidence.CERTAIN, doubt="", under=pointer.under) for one in found)


def _survey_at(sheet: Sheet, area: Area, surveyed: set[str], options: Options) -> Candidate:
    """Where surveys on several sheets are pointed at, a column is called as in "Costs!B"."""
    own, others = f"{sheet.key}!", tuple(f"{key}!" for key in surveyed - {sheet.key})
    columns = {
        at.removeprefix(own): pair for at, pair in options.columns.items() if not at.startswith(others)
    }
    try:
        return survey_at(sheet, area, replace(options, columns=columns))
    except ColumnsQuestion as question:
        headings = [replace(one, letter=own * bool(others) + one.letter) for one in question.headings]
        raise ColumnsQuestion(headings) from question


def _with_items(sheets: Sequence[Sheet], options: Options) -> Options:
    """Without a matrix to label, a line of names is the items of a survey in the usual order."""
    lines = [names for _, names in _names(sheets, options) if names]
    labels_matrix = any(pointer.kind == "matrix" for pointer in options.pointed)
    return (
        replace(options, items=tuple(lines[0]))
        if len(lines) == 1 and not (options.items or labels_matrix)
        else options
    )


def _names(sheets: Sequence[Sheet], options: Options) -> Iterator[tuple[dict[str, str], list[str]]]:
    """For each range of names, a legend of codes and names if it has two columns, or else its one line."""
    for _, sheet, area in pointed_at(sheets, options, "names"):
        rows = [filled for row in sheet.cells(area) if (filled := list(filter(None, row)))]
        if len(rows) > 1 and all(len(row) == 2 for row in rows):
            yield {name_key(code).removeprefix("#"): name for code, name in rows}, []
        elif len(names := [cell for row in rows for cell in row]) > 1:
            yield {}, names
        else:
            # One name would name nothing, so the cell holds them all.
            yield {}, re.split(r" *[,;] *" if re.search("[,;]", names[0]) else " +", names[0])


def with_names(matrices: Sequence[Matrix], sheets: Sequence[Sheet], options: Options) -> list[Matrix]:
    """A line names the items of each matrix of its size that has no names or, failing any, that has others.

    Several lines of one size go to those matrices in turn, and the last to all that remain.
    """
    named, given = list(matrices), list(_names(sheets, options))
    for legend, _ in given:
        named = [
            _renamed(one, [legend.get(name_key(item).removeprefix("#"), item) for item in one.judged.items])
            for one in named
        ]
    for size in dict.fromkeys(len(line) for _, line in given if line):
        lines = [line for _, line in given if len(line) == size]
        fitting = [k for k, one in enumerate(named) if one.judged.n == size]
        if not fitting:
            raise AHPError(
                f"There are {counted(size, 'name')}, {in_words(lines[0])}, but no matrix of that size."
            )
        unnamed = [k for k in fitting if named[k].judged.items == numbered_items(size)]
        alike = [k for k in fitting if named[k].judged.items == named[fitting[0]].judged.items]
        for turn, k in enumerate(unnamed or alike):
            named[k] = _renamed(named[k], lines[min(turn, len(lines) - 1)])
    return named


def _renamed(matrix: Matrix, names: Sequence[str]) -> Matrix:
    if tuple(names) == matrix.judged.items:
        return matrix
    new = dict(zip(matrix.judged.items, checked_names(names), strict=True))
    reasons = {
        (who, new.get(one, one), new.get(other, other)): text
        for (who, one, other), text in matrix.reasons.items()
    }
    judged = replace(matrix.judged, items=tuple(new.values()))
    return replace(matrix, judged=judged, aliases=matrix.judged.items, reasons=reasons)
