"""Sheets to a reading: leave out what the user dropped, choose what counts, and put it together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NoReturn

from ahp_core.decision import Decision
from ahp_core.errors import AHPError
from ahp_core.files.assembly.choosing import candidates_in, choose, likeliest_survey
from ahp_core.files.assembly.descriptions import described
from ahp_core.files.assembly.hierarchy import assemble
from ahp_core.files.assembly.ledger import DROPPED, Ledger
from ahp_core.files.assembly.pointing import located, pointed_at
from ahp_core.files.assembly.scoring import scores_alone, scores_for
from ahp_core.files.layouts.candidate import Candidate, Evidence
from ahp_core.files.layouts.survey.header import ask_for_columns
from ahp_core.files.limits import MAX_MATRICES, MAX_SEARCHED_CELLS
from ahp_core.files.model import Found, Options, Reading, Scores
from ahp_core.files.sources.sheet import Area, Sheet
from ahp_core.files.values.cells import number, on_scale
from ahp_core.files.values.scores import is_score
from ahp_core.names import in_words

# A reader of another tool's workbooks gives its candidates, which take the place of all others.
Tool = Callable[[Sequence[Sheet]], list[Candidate]]


def read_sheets(options: Options, ledger: Ledger, tools: Sequence[Tool]) -> Reading:
    if all(sheet.is_empty for sheet in ledger.sheets):
        raise AHPError("The file is empty. If it is all formulas, open and save it first.")
    dropped = [place for region in options.dropped for place in located(region, ledger.sheets)]
    sheets = [
        _as_shown(sheet, [area for on, area in dropped if on is sheet], options) for sheet in ledger.sheets
    ]
    folded = [
        sheet.place()
        for sheet in sheets
        if options.hidden == "skip" and (sheet.hidden_rows or sheet.hidden_columns)
    ]
    notes = [f"Left out what is hidden on {in_words(folded)}."] * bool(folded)
    overruled = options.columns or any(pointer.kind != "names" for pointer in options.pointed)
    known = [] if overruled else next(filter(None, (tool(sheets) for tool in tools)), [])
    candidates = [
        one
        for one in known or candidates_in(sheets, options)
        if not any(on.key == one.sheet.key and area.holds(one.area) for on, area in dropped)
    ]
    for sheet, area in dropped:
        ledger.enter(sheet, area, "", why=DROPPED)
    for _, sheet, area in pointed_at(sheets, options, "names"):
        ledger.enter(sheet, area, "names")
    try:
        reading = _reading(candidates, sheets, options, ledger)
        if reading.decision and not known:
            reading = replace(reading, decision=described(reading.decision, _rest(sheets, ledger), ledger))
    finally:
        for sheet in [] if known else _rest(sheets, ledger):
            _enter_tables(sheet, ledger)
    return replace(reading, notes=(*notes, *ledger.notes(), *reading.notes))


def _as_shown(sheet: Sheet, areas: list[Area], options: Options) -> Sheet:
    if options.hidden == "skip":
        areas += [sheet.whole._replace(top=line, bottom=line) for line in sheet.hidden_rows]
        areas += [sheet.whole._replace(left=at, right=at) for at in sheet.hidden_columns]
    # Only a range that is taller than it is wide can be meant as columns.
    columns = {at for area in areas if len(area.rows) > len(area.columns) for at in area.columns}
    return replace(sheet.without(areas), left_out=frozenset(columns)) if areas else sheet


def _reading(
    candidates: Sequence[Candidate], sheets: Sequence[Sheet], options: Options, ledger: Ledger
) -> Reading:
    # A square with the same names on both axes is no score table. Other doubtful blocks may be in one.
    squares = [(one.sheet.key, one.area.with_labels) for one in candidates if _is_labelled(one)]
    pointed = {sheet.key for _, sheet, _ in pointed_at(sheets, options, "scores")}

    def scored(decision: Decision, found: Found, placed: set[str]) -> Scores | None:
        used = [(one.sheet, one.area) for one in ledger.blocks if one.used]
        rest = _without(sheets, [place for place in squares + used if place[0] not in pointed])
        return scores_for(decision, found, placed, rest, options, ledger)

    if all(one.evidence < Evidence.SOUND for one in candidates):
        flawed = [(one.sheet.key, one.area) for one in candidates if one.evidence == Evidence.FLAWED]
        if reading := scores_alone(_without(sheets, squares), flawed, options, ledger):
            return reading
    if found := choose(candidates, sheets, options, ledger):
        return assemble(found, options, ledger, scored)
    _refuse(sheets, options, ledger)


def _is_labelled(candidate: Candidate) -> bool:
    outline = candidate.outline
    return bool(
        outline and outline.aliases == outline.judged.items and not any(map(is_score, outline.aliases))
    )


def _without(sheets: Sequence[Sheet], places: Sequence[tuple[str, Area]]) -> list[Sheet]:
    areas: dict[str, list[Area]] = {}
    for key, area in places:
        areas.setdefault(key, []).append(area)
    return [sheet.without(areas.get(sheet.key, ())) for sheet in sheets]


def _rest(sheets: Sequence[Sheet], ledger: Ledger) -> list[Sheet]:
    return _without(sheets, [(block.sheet, block.area) for block in ledger.blocks])


def _enter_tables(sheet: Sheet, ledger: Ledger) -> None:
    """Any other group of cells with numbers in several rows and columns."""
    if sheet.is_empty:
        return
    if sheet.size > MAX_SEARCHED_CELLS:
        ledger.enter(sheet, sheet.whole, "", why="it is too large to search for matrices")
        return
    blocks = [block.area for block in ledger.blocks if block.sheet == sheet.key]
    for area in sheet.islands[:MAX_MATRICES]:
        wider = Area(area.top - 1, area.left - 1, area.bottom + 1, area.right + 1)
        rows = (
            row[area.left : area.right + 1]
            for row in sheet.rows[area.top : min(area.top + 50, area.bottom + 1)]
        )
        lines = [[value for value in map(number, row) if value is not None] for row in rows]
        # What touches a block is its labels, totals and weights, but those are not chosen from the scale.
        if any(map(wider.overlaps, blocks)):
            lines = [line for line in lines if on_scale(line)]
        if sum(len(line) > 1 for line in lines) > 1:
            ledger.enter(sheet, area, "", why="no comparisons were recognised there")


def _refuse(sheets: Sequence[Sheet], options: Options, ledger: Ledger) -> NoReturn:
    squares = [block for block in ledger.blocks if block.kind == "matrix" and len(block.area.rows) > 2]
    rest = _without(sheets, [(block.sheet, block.area) for block in squares])
    if not (largest := likeliest_survey(rest)).is_empty and not any(
        block.sheet == largest.key for block in squares
    ):
        ask_for_columns(largest, options)
    raise AHPError(
        "\n".join(
            [
                "No judgments were found. A matrix needs 1 along its diagonal, or the same labels on its "
                "rows and columns. A list needs two columns of names and one of values.",
                *(ledger.notes() if ledger.blocks else ()),
                'If they are there, point at them: on the sheet, or as in --range "B2:E5=matrix", '
                "with the addresses that --cells prints.",
            ]
        )
    )
