"""Tell which layout each sheet has, and gather what they all hold."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import PurePath

from ahp_core.errors import AHPError
from ahp_core.files.ahp_os_inputs import read_inputs
from ahp_core.files.cells import Sheet, is_text
from ahp_core.files.headings import share_in_triangles
from ahp_core.files.legends import titled_by_legend
from ahp_core.files.limits import MAX_MATRICES, MAX_SEARCHED_CELLS, require_at_most, require_time
from ahp_core.files.matrices import beside_matrices, read_matrices
from ahp_core.files.model import Found, Matrix, Options
from ahp_core.files.pair_rows import read_pair_rows
from ahp_core.files.questions import Contradiction, MirrorQuestion
from ahp_core.files.stacking import as_one_survey
from ahp_core.files.survey import read_survey
from ahp_core.files.survey_header import ask_for_columns
from ahp_core.files.unread import missing, require_everyone, unread_on
from ahp_core.names import in_words, tidy

_DEFAULT_NAME = re.compile(
    r"(?:sheet|hoja|feuil|feuille|tabelle|planilha|plan|foglio|blad|arkusz|лист|シート) ?\d*"
)
# In cells. A longer list is some program's export, which holds nothing else.
_LARGEST_WORKSHEET = 20_000


def read_sheets(sheets: Sequence[Sheet], options: Options) -> Found:
    filled = [sheet for sheet in sheets if any(map(any, sheet.rows))]
    if not filled:
        raise AHPError("The file is empty. If it is all formulas, open and save it first.")
    largest = max(filled, key=_size)
    if options.ask_columns:
        ask_for_columns(largest, options)
    if options.columns or options.items:
        results = [(largest, read_survey(largest, options, 1))]
    else:
        results = _each(filled, options)
    found = [(sheet, one) for sheet, one in results if one]
    if not found:
        ask_for_columns(largest, options)
        raise AHPError(
            "No judgments were found. A matrix needs 1 along its diagonal, or the same labels on its rows "
            "and columns. A list needs two columns of names and one of values."
        )
    surveys = [(sheet, one) for sheet, one in found if one.people]
    used = _joinable(surveys) if surveys else found
    sources = [[*_outer_titles(sheet), sheet.name][0] for sheet, _ in surveys]
    # Equally many unnamed rows may be the same people on another criterion, so then the user has to say.
    if (options.people or len(used) < len(surveys)) and (
        whole := as_one_survey([one for _, one in surveys], sources)
    ):
        return replace(whole, matrices=titled_by_legend(whole.matrices, filled))
    notes = list(dict.fromkeys(note for _, one in used for note in one.notes))
    unused = [sheet for sheet in sheets if not any(sheet is other for other, _ in used)]
    if skipped := [sheet.place("") for sheet in unused if any(map(any, sheet.rows))]:
        why = "Only the survey was read" if len(used) < len(found) else "No judgments were found"
        why = "Only the largest survey was read" if len(used) < len(surveys) else why
        notes.append(f"{why}, so skipped: {in_words(skipped)}.")
    sourced = [_sourced(matrix, sheet, len(one.matrices)) for sheet, one in used for matrix in one.matrices]
    matrices = titled_by_legend(sourced, filled)
    if surveys:
        return replace(used[0][1], matrices=matrices, notes=tuple(notes))
    if gaps := _gaps(matrices, filled, options):
        places = in_words([matrix.place for matrix in gaps])
        notes.append(f"Left unanswered, since the cells are not judgments such as 3 or 1/3: {places}.")
    idle = tuple(title for sheet in unused for title in _outer_titles(sheet))
    return replace(used[0][1], matrices=(*matrices, *gaps), notes=tuple(notes), idle=idle)


def _gaps(matrices: Sequence[Matrix], sheets: Sequence[Sheet], options: Options) -> list[Matrix]:
    """The parts of the hierarchy that could not be read."""
    searched = zip(sheets, _within_room(sheets), strict=True)
    tables = [(sheet, list(unread_on(sheet))) for sheet, small in searched if small]
    unread = [
        one._replace(matrix=_sourced(one.matrix, sheet, len(some))) for sheet, some in tables for one in some
    ]
    require_at_most(len(matrices), MAX_MATRICES, "matrices")
    if options.people:
        require_everyone(matrices, unread)
        return []
    return missing(matrices, [one.matrix for one in unread[:MAX_MATRICES]]) if unread else []


def _within_room(sheets: Sequence[Sheet]) -> Iterator[bool]:
    """Whether each sheet may be searched for matrices."""
    room = MAX_SEARCHED_CELLS
    for size in map(_size, sheets):
        yield size <= room
        room -= size if size <= room else 0


def _size(sheet: Sheet) -> int:
    return sum(map(len, sheet.rows))


def _each(sheets: Sequence[Sheet], options: Options) -> list[tuple[Sheet, Found | None]]:
    """Contradictions on all sheets are asked about together."""
    results, undecided = [], list[Contradiction]()
    started = time.monotonic()
    for sheet, small in zip(sheets, _within_room(sheets), strict=True):
        require_time(started)
        try:
            results.append((sheet, _read_sheet(sheet, options, small)))
        except MirrorQuestion as question:
            undecided += question.pairs
    if undecided:
        raise MirrorQuestion(undecided)
    return results


def _read_sheet(sheet: Sheet, options: Options, small: bool) -> Found | None:
    """The most telling signs come first: answers of 1 can line up like a diagonal by chance."""
    return (
        read_inputs(sheet)
        or read_survey(sheet, options, least_pairs=3)
        or _list_and_matrices(sheet, options)
        or (read_matrices(sheet, options) if small else None)
        or read_survey(_with_joined_headings(sheet), options, least_pairs=1)
    )


def _list_and_matrices(sheet: Sheet, options: Options) -> Found | None:
    """A worksheet may list some pairs beside its matrices, and neither may hide the other."""
    rest = beside_matrices(sheet) if _size(sheet) <= _LARGEST_WORKSHEET else None
    listed = read_pair_rows(rest or sheet, options)
    if not (listed and rest):
        return listed
    if listed.people:
        note = f"Only the people's answers were read, not the matrices on {sheet.place('') or 'the sheet'}."
        return replace(listed, notes=(*listed.notes, note))
    found = read_matrices(sheet, options)
    return found and replace(
        found, matrices=found.matrices + listed.matrices, notes=found.notes + listed.notes
    )


def _with_joined_headings(sheet: Sheet) -> Sheet:
    """Some surveys name each pair's first item in one header row and its second in the next."""
    for line, (upper, lower) in enumerate(zip(sheet.rows[:6], sheet.rows[1:7], strict=False)):
        columns = list(zip_longest(upper, lower, fillvalue=""))
        named = [both for both in columns if all(map(is_text, both))]
        if share_in_triangles(named) > 0.5 and len(set(named)) > 2:
            joined = [" vs ".join(both) if both in named else both[1] or both[0] for both in columns]
            return replace(sheet, rows=[*[[]] * (line + 1), joined, *sheet.rows[line + 2 :]])
    return sheet


def _joinable(surveys: Sequence[tuple[Sheet, Found]]) -> list[tuple[Sheet, Found]]:
    """Sheets that ask the same people different questions are one survey."""
    first = max(surveys, key=lambda survey: _size(survey[0]))
    names = {one.people.names for _, one in surveys if one.people}
    titled = not any(_DEFAULT_NAME.fullmatch(sheet.name.casefold()) for sheet, _ in surveys)
    return list(surveys) if len(names) == 1 and titled else [first]


def _outer_titles(sheet: Sheet) -> list[str]:
    name = "" if _DEFAULT_NAME.fullmatch(sheet.name.casefold()) else sheet.name
    return [tidy(title) for title in (name, PurePath(sheet.file).stem) if tidy(title)]


def _sourced(matrix: Matrix, sheet: Sheet, on_sheet: int) -> Matrix:
    outer = _outer_titles(sheet)
    titles = (*outer, *matrix.titles) if on_sheet == 1 else (*matrix.titles, *outer)
    return replace(matrix, titles=titles, source=tidy(PurePath(sheet.file).stem or sheet.name))
