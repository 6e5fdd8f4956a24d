"""Ask every layout what it finds on a sheet."""

from collections.abc import Callable, Iterator
from functools import partial

from ahp_core.files.layouts.candidate import Candidate, Evidence
from ahp_core.files.layouts.matrix.evidence import WORDED
from ahp_core.files.layouts.matrix.finding import matrices_on
from ahp_core.files.layouts.pair_list.reading import list_on
from ahp_core.files.layouts.sections import sections
from ahp_core.files.layouts.survey.reading import small_survey_on, survey_on
from ahp_core.files.sources.sheet import Sheet
from ahp_core.files.values.cells import is_text
from ahp_core.files.values.wording import has_term

# In cells. A longer list is some program's export, in which matrices would be sought in vain.
_LARGEST_WORKSHEET = 20_000
_MOST_SIDE_BY_SIDE = 20


def candidates_on(sheet: Sheet, small: bool) -> list[Candidate]:
    """Firm finds are taken off the sheet as they are made. Matrices are sought only on a `small` one."""
    found: list[Candidate] = []

    def rest() -> Sheet:
        # A table without judgments is still no list, and nor are the labels round a matrix.
        return sheet.without(
            one.area.with_labels if one.kind == "matrix" else one.area
            for one in found
            if one.evidence in (Evidence.FIRM, Evidence.NONE) and one.doubt != WORDED
        )

    surveys, lists = partial(_each, survey_on), partial(_each, list_on)
    later = (lists, _matrices) if sheet.size > _LARGEST_WORKSHEET else (_matrices, lists)
    for step in (surveys, *(later if small else [lists])):
        if (remaining := rest()).is_empty:
            return found
        found += step(remaining)
    if all(one.evidence < Evidence.SOUND for one in found):
        found += filter(None, [small_survey_on(rest())])
    return found


def _matrices(sheet: Sheet) -> Iterator[Candidate]:
    return (one for one in matrices_on(sheet) if not _lies_among_answers(sheet, one))


def _lies_among_answers(sheet: Sheet, matrix: Candidate) -> bool:
    """A survey's few wordings line up like labels by chance. They then stand among the labels and within."""
    area = matrix.area
    if not (inside := {cell for row in sheet.cells(area) for cell in row if is_text(cell)}):
        return False
    table = next((one for one in sheet.islands if one.overlaps(area)), area)
    labels = {sheet.cell(area.top - 1, at) for at in area.columns}
    labels |= {sheet.cell(line, area.left - 1) for line in table.rows}
    # Cells may also hold the winners' names, which are labels too.
    return bool(inside & labels) and any(map(has_term, labels | inside if matrix.evidence else labels))


def _each(find: Callable[[Sheet], Candidate | None], sheet: Sheet) -> Iterator[Candidate]:
    for section in sections(sheet):
        for _ in range(_MOST_SIDE_BY_SIDE):
            if section.is_empty or not (found := find(section)):
                break
            yield found
            section = section.without([found.area])
