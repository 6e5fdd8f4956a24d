"""The one place that decides which candidates are read.

The best evidence wins. A doubtful block beside sound ones is skipped, unless the hierarchy needs it.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ahp_core.errors import AHPError
from ahp_core.files.assembly.ledger import Ledger
from ahp_core.files.assembly.placing import item_set, missing
from ahp_core.files.assembly.pointing import pointed_candidates, with_names
from ahp_core.files.assembly.surveys import one_panel
from ahp_core.files.assembly.titles import titled
from ahp_core.files.layouts.candidate import SAMPLE, Candidate, Evidence, Part, is_speck
from ahp_core.files.layouts.matrix.evidence import AMID, CHANCE, WORDED
from ahp_core.files.layouts.search import candidates_on
from ahp_core.files.layouts.survey.reading import survey_at
from ahp_core.files.limits import MAX_MATRICES, MAX_SEARCHED_CELLS, require_at_most, require_time
from ahp_core.files.model import Found, Matrix, Options, Pointer, Region
from ahp_core.files.questions import (
    ChoiceQuestion,
    Contradiction,
    MirrorQuestion,
    Question,
    Reply,
    Wording,
    WordsQuestion,
    dropping,
    pointing,
)
from ahp_core.files.sources.sheet import Area, Sheet, column_letter
from ahp_core.files.values.answers import MAX_WORDINGS
from ahp_core.files.values.cells import numbers
from ahp_core.files.values.codings import MOST_BOXES
from ahp_core.files.values.vocabulary import CRITERIA, JUDGMENTS, METADATA, NUMBERED_PERSON
from ahp_core.names import counted, in_words

# Of equally good readings of the same cells: answers of 1 can line up like a diagonal by chance.
_PRECEDENCE = ("survey", "pairs", "matrix")


def candidates_in(sheets: Sequence[Sheet], options: Options) -> list[Candidate]:
    found, room, started = list(pointed_candidates(sheets, options)), MAX_SEARCHED_CELLS, time.monotonic()
    for sheet in sheets:
        require_time(started)
        small = sheet.size <= room
        room -= sheet.size * small
        found += candidates_on(sheet, small)
    told = options.columns or options.items or options.ask_columns
    if told and not any(pointer.kind == "survey" for pointer in options.pointed):
        found += _surveys_as_told(sheets, found, options)
    require_at_most(len(found), 5 * MAX_MATRICES, "blocks that look like matrices")
    return found


def likeliest_survey(sheets: Sequence[Sheet]) -> Sheet:
    return max(sheets, key=lambda sheet: (not sheet.is_empty, not sheet.hidden, sheet.size))


def _surveys_as_told(
    sheets: Sequence[Sheet], found: Sequence[Candidate], options: Options
) -> Iterator[Candidate]:
    """What the user said of the columns holds for every sheet that starts alike."""
    surveyed = {one.sheet.key for one in found if one.kind == "survey" and one.evidence >= Evidence.FLAWED}
    main = likeliest_survey([sheet for sheet in sheets if sheet.key in surveyed] or sheets)
    for sheet in sheets:
        if sheet is main or (sheet.rows[:1] == main.rows[:1] and any(main.rows[0]) and not sheet.hidden):
            yield replace(survey_at(sheet, sheet.whole, options), evidence=Evidence.FIRM)


def choose(
    candidates: Sequence[Candidate], sheets: Sequence[Sheet], options: Options, ledger: Ledger
) -> Found | None:
    """The judgments of the best candidates, or None if there are none."""
    standing = _without_overlaps(candidates)
    shown = [one for one in standing if not _is_hidden(one, options)]
    if any(one.evidence >= Evidence.FLAWED for one in shown):
        for one in standing:
            ledger.record(one, "it is hidden")
        standing = shown
    floor = min(max([Evidence.WEAK, *(one.evidence for one in standing)]), Evidence.SOUND)
    for one in standing:
        ledger.record(one, one.doubt * (one.evidence < floor))
    chosen = [one for one in standing if one.evidence >= floor]
    _ask_between_rivals(chosen, options)
    _ask_before_hidden_sheets(chosen, sheets, options)
    notes = _hidden_rows(chosen, options)
    if not (
        parts := _read_weak(chosen, options, ledger) if floor == Evidence.WEAK else _read(chosen, options)
    ):
        return None
    needed = _needed(parts, [one for one in standing if one.evidence < floor], sheets, options)
    for one in needed:
        ledger.record(one)
    parts += _read([one for one in needed if one.evidence], options)
    if gaps := [one for one in needed if not one.evidence]:
        parts += [Part(one, Found("", (one.outline,))) for one in gaps if one.outline]
        notes += [f"Left unanswered, since {one.doubt}: {one.place}." for one in gaps]
    order = {sheet.key: position for position, sheet in enumerate(sheets)}
    parts = titled(
        sorted(parts, key=lambda part: (order[part.candidate.sheet.key], part.candidate.area)), sheets
    )
    found = one_panel(parts, options, ledger)
    matrices = tuple(with_names(found.matrices, sheets, options))
    return replace(found, matrices=matrices, notes=tuple(dict.fromkeys([*found.notes, *notes])))


def _without_overlaps(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Of two readings of the same cells, the better stands. Of the user's own, the later does."""
    standing: dict[str, list[Candidate]] = {}
    for one in sorted(candidates, key=lambda one: (one.evidence, -_PRECEDENCE.index(one.kind)))[::-1]:
        others = standing.setdefault(one.sheet.key, [])
        if not any(one.area.overlaps(other.area) for other in others):
            others.append(one)
    kept = {one for some in standing.values() for one in some}
    return [one for one in candidates if one in kept]


def _is_hidden(candidate: Candidate, options: Options) -> bool:
    sheet, rows = candidate.sheet, candidate.area.rows
    folded = options.hidden != "keep" and rows[0] in sheet.hidden_rows and sheet.hidden_rows.issuperset(rows)
    return candidate.evidence < Evidence.CERTAIN and (sheet.hidden or folded)


def _ask_between_rivals(chosen: Sequence[Candidate], options: Options) -> None:
    rivals = {one.sheet for one in chosen if one.sheet.rival}
    if len({sheet.file for sheet in rivals}) < len(rivals):
        names = sorted({sheet.name for sheet in rivals})
        replies = [
            dropping(name, sorted(Region(one.key) for one in rivals if one.name != name), options)
            for name in names
        ]
        situation = "This matrix can be read two ways, which give opposite rankings."
        raise ChoiceQuestion("Which way was it saved? pandas goes by columns.", situation, replies)


def _ask_before_hidden_sheets(chosen: Sequence[Candidate], sheets: Sequence[Sheet], options: Options) -> None:
    """Numbers in plain view may be the real answers, in a layout that was missed."""
    hidden = [one for one in chosen if one.sheet.hidden and one.evidence < Evidence.CERTAIN]
    rivals = (one for one in sheets if not one.hidden and any(any(numbers(row)) for row in one.rows[:SAMPLE]))
    if hidden and (rival := next(rivals, None)):
        raise ChoiceQuestion(
            "Does what is hidden count?",
            f"There are judgments in {in_words([one.place for one in hidden], 3)}, which is hidden. "
            f"None were recognised among the numbers in {rival.place()}.",
            [
                dropping(
                    "No: go on without it", [*dict.fromkeys(Region(one.sheet.key) for one in hidden)], options
                ),
                pointing("Yes: read it", [Pointer(one.region, one.kind) for one in hidden], options),
            ],
        )


def _hidden_rows(chosen: Sequence[Candidate], options: Options) -> list[str]:
    notes = [f"Read {one.place}, although the sheet is hidden." for one in chosen if one.sheet.hidden]
    return notes + [note for one in chosen for note in hidden_note(one.sheet, one.area, options)]


def hidden_note(sheet: Sheet, area: Area, options: Options) -> list[str]:
    """A filter may hide answers that were thrown out, or only those that someone was not looking at."""
    rows = [
        f"row {line + 1}" for line in sorted(sheet.hidden_rows) if line in area.rows and any(sheet.rows[line])
    ]
    # Survey tools' own columns are often hidden, and hold no answers.
    samples = {
        at: numbers(sheet.column(at, area.rows[:SAMPLE]))
        for at in sorted(sheet.hidden_columns)
        if at in area.columns
    }
    columns = [
        f"column {column_letter(at)}"
        for at, values in samples.items()
        if 0 < max(map(abs, values)) <= MOST_BOXES and not METADATA.fullmatch(sheet.cell(area.top, at))
    ]
    lines = rows + columns
    counts = [
        counted(len(some), f"hidden {what}") for some, what in ((rows, "row"), (columns, "column")) if some
    ]
    which = f"{in_words(counts)} ({sheet.place(in_words(lines, 4))})"
    if lines and options.hidden is None:
        raise ChoiceQuestion(
            "Do hidden cells count?",
            f"The table has {which}.",
            [
                Reply("Leave out what is hidden", "--hidden skip", {"hidden": "skip"}),
                Reply("Count it with the rest", "--hidden keep", {"hidden": "keep"}),
            ],
        )
    return [f"Counted {which}."] * bool(lines)


@contextmanager
def offering_to_drop(region: Region, has_others: bool) -> Iterator[None]:
    """So that one bad block is no dead end for the rest of the file."""
    try:
        yield
    except AHPError as error:
        if isinstance(error, Question) or not has_others:
            raise
        raise AHPError(f'{error}\nTo go without that block, leave it out: --drop "{region}".') from error


def _read(chosen: Sequence[Candidate], options: Options) -> list[Part]:
    """All sheets are asked about together, lest a reply on "more" be taken for another's "much more"."""
    parts, undecided, unknown = [], list[Contradiction](), dict[str, Wording]()
    for one in chosen:
        try:
            with offering_to_drop(one.region, len(chosen) > 1):
                parts.append(Part(one, one.read(options)))
        except MirrorQuestion as question:
            undecided += question.pairs
        except WordsQuestion as question:
            unknown |= {one.phrase: one for one in question.wordings if one.phrase not in unknown}
    if unknown:
        raise WordsQuestion(list(unknown.values())[:MAX_WORDINGS])
    if undecided:
        raise MirrorQuestion(undecided)
    return parts


def _read_weak(chosen: Sequence[Candidate], options: Options, ledger: Ledger) -> list[Part]:
    """With nothing better, those of one kind count, unless they are a speck in some larger table."""
    for kind in ("pairs", "matrix", "survey"):
        alike = [
            one
            for one in chosen
            if one.kind == kind
            and (one.doubt != AMID if kind == "matrix" else not is_speck(one.sheet, one.area))
        ]
        for one in chosen:
            ledger.record(one, one.doubt * (one not in alike))
        if alike:
            return _read(alike, options)
    return []


def _needed(
    parts: Sequence[Part], doubtful: Sequence[Candidate], sheets: Sequence[Sheet], options: Options
) -> list[Candidate]:
    """The doubtful matrices without which the others would give a wrong result."""
    outlines = [Part(one, Found("", (one.outline,))) for one in doubtful[:MAX_MATRICES] if one.outline]
    if not outlines:
        return []
    read = [matrix for part in titled(parts, sheets) for matrix in part.found.matrices]
    outlines = sorted(titled(outlines, sheets, beside=read), key=lambda part: -part.candidate.evidence)
    asked, people = set(map(item_set, read)), {matrix.source for matrix in read}
    if not options.people:
        unread = [part.found.matrices[0] for part in outlines]
        equal = {k for k, one in enumerate(unread) if _says_equal(outlines[k].candidate, one, asked)}
        return [outlines[k].candidate for k in sorted(equal.union(missing(read, unread)))]
    # Nobody may drop out of the group because their matrix has a mistake in it.
    needed = []
    for candidate, found in outlines:
        absent = found.matrices[0].source not in people
        if item_set(found.matrices[0]) in asked and candidate.doubt == WORDED and absent:
            raise AHPError(
                f"The matrix at {candidate.place} holds words, where numbers such as 3 or 1/3 belong."
            )
        needed += [candidate] * (item_set(found.matrices[0]) in asked and candidate.evidence > Evidence.NONE)
    return needed


def _says_equal(candidate: Candidate, outline: Matrix, asked: set[frozenset[str]]) -> bool:
    """Ones are no chance under a title such as "Criteria matrix", or "Expert 2" among other experts."""
    personal = item_set(outline) in asked and any(map(NUMBERED_PERSON.search, outline.titles))
    announced = any(JUDGMENTS.search(title) and CRITERIA.search(title) for title in outline.titles[:1])
    return candidate.doubt in (AMID, CHANCE) and (personal or announced)
