"""Which rows under a survey's header are respondents, and which explain it or sum it up."""

import re
from collections.abc import Mapping
from itertools import pairwise, takewhile

from ahp_core.files.layouts.candidate import SAMPLE
from ahp_core.files.layouts.summaries import summarises
from ahp_core.files.model import Pair
from ahp_core.files.sources.sheet import Sheet
from ahp_core.files.values.cells import (
    is_blank,
    is_chosen,
    is_numbering,
    is_step,
    is_text,
    mostly_chosen,
    numbers,
    spread,
)
from ahp_core.files.values.vocabulary import EXAMPLE, FOOTNOTE, FURTHER_SUMMARY, RESULT, SUMMARY
from ahp_core.files.values.wording import read_wording
from ahp_core.names import counted, in_words

_DESCRIPTIONS_WITHIN = 3
_SUMMARIES_WITHIN = 60
# Fewer answers may well be 1, 2, 3.
_FEWEST_NUMBERED = 6
_TIME = re.compile(r"\d[-/.]\d\d?[-/.]\d|\d:\d\d")
# A question, a range, or what SurveyMonkey puts under each heading.
_ASKING = re.compile(r"[?？]\W*$|\? \(|\d ?(?:to|[-–…]|\.\.) ?\+?\d|^response$", re.IGNORECASE)


def respondent_lines(sheet: Sheet, header: int, pairs: Mapping[int, Pair]) -> tuple[list[int], list[str]]:
    """The rows of respondents, and notes on the others."""
    rows, headings = sheet.rows, sheet.rows[header] if header >= 0 else []
    lines = [
        line
        for line, row in enumerate(rows[header + 1 :], header + 1)
        if any(row) and row != headings and '{"ImportId"' not in row[0]
    ]
    lines, summaries = _people_among(sheet, lines, pairs)
    count = max(min(_DESCRIPTIONS_WITHIN, len(lines) - 1), 0)
    later = {cell for at in pairs for cell in sheet.column(at, lines[count:SAMPLE]) if not is_blank(cell)}
    described = next((k for k in range(count) if not _describes(sheet, lines[k], pairs, later)), count)
    people, notes = lines[described:], []
    # Qualtrics exports the author's own trial runs too. If there is nothing else, they are meant.
    for codes in (row for row in rows[max(header - 1, 0) : header + 1] if "DistributionChannel" in row):
        channels = sheet.column(codes.index("DistributionChannel"), people)
        real = [line for line, how in zip(people, channels, strict=True) if how not in ("preview", "test")]
        if 0 < len(real) < len(people):
            trials = counted(len(people) - len(real), "row")
            notes.append(f"Skipped {trials} that Qualtrics marks as a preview or a test.")
            people = real
    if described:
        listed = in_words([f"row {line + 1}" for line in lines[:described]])
        notes.append(f"Skipped as descriptions of the columns, not answers: {sheet.place(listed)}.")
    if summaries:
        notes.append(f"Skipped as summaries: {in_words(summaries)}.")
    return people, notes


def _people_among(sheet: Sheet, lines: list[int], pairs: Mapping[int, Pair]) -> tuple[list[int], list[str]]:
    people, summaries = lines[:-_SUMMARIES_WITHIN], list[str]()
    for line in lines[-_SUMMARIES_WITHIN:]:
        label = next(filter(None, sheet.rows[line]))
        named = SUMMARY.fullmatch(label) or (summaries and FURTHER_SUMMARY.fullmatch(label))
        cells, above = [sheet.cell(line, at) for at in pairs], (sheet.column(at, people) for at in pairs)
        # Scraps after a summary are working, as are odd ones after a gap. Whole rows may be the next group's.
        odd = not all(is_step(abs(value)) for value in numbers(cells)) or any(map(is_text, cells))
        apart = odd and len(people) > 1 and line - people[-1] > 1 == people[1] - people[0]
        scrap = summaries or apart or RESULT.fullmatch(label) or FOOTNOTE.match(label)
        if named or (scrap and cells.count("") >= len(cells) / 2) or summarises(cells, above):
            summaries.append(f"“{label[:40]}” in row {line + 1}" if is_text(label) else f"row {line + 1}")
        else:
            people.append(line)
    return people, summaries


def in_doubt(sheet: Sheet, people: list[int], pairs: Mapping[int, Pair]) -> list[int]:
    """The last rows, if they are unlike all in the first half: they may be working that has no known name."""
    items = {name for pair in pairs.values() for name in pair[:2]}

    def answers(line: int) -> list[str]:
        return [sheet.cell(line, at) for at in pairs]

    def is_short(line: int) -> bool:
        return answers(line).count("") > answers(people[0]).count("")

    def marks(line: int) -> tuple[bool, ...]:
        label, values = sheet.cell(line, 0), numbers(answers(line))
        apart = not is_text(label) and line - people[0] != people.index(line)
        titled = 0 not in pairs and (not label or label in items or bool(RESULT.fullmatch(label)))
        chosen = all(map(is_chosen, values)) if is_short(line) else mostly_chosen(values)
        return is_text(label), bool(_TIME.search(label)), titled, apart, chosen

    # A narrow table under the answers, such as that of the random index, may well be the longer of the two.
    last = people[:-_SUMMARIES_WITHIN:-1]
    shapes = {line: list(map(bool, answers(line))) for line in last}
    narrow = list(takewhile(lambda line: is_short(line) and shapes[line] == shapes[last[0]], last))
    usual = set(map(marks, people[: min(max((len(people) - len(narrow)) // 2, 2), _SUMMARIES_WITHIN)]))
    odd = {line for line in last if marks(line) not in usual}
    # Rows that count 1, 2, 3 head or rank working. Alone, they may be answers.
    counting = {line for line in last if _counts_up(answers(line))}
    beside = counting.union(narrow if odd.intersection(narrow) else ())
    doubtful = list(takewhile((odd | beside).__contains__, last))
    return doubtful[::-1] if odd.intersection(doubtful) else []


def _counts_up(cells: list[str]) -> bool:
    values = list(filter(None, numbers(cells)))
    return len(values) > 1 and all(later == earlier + 1 for earlier, later in pairwise(values))


def _describes(sheet: Sheet, line: int, pairs: Mapping[int, Pair], later: set[str]) -> bool:
    """Above numbers, words are a description unless they plainly answer. Above words, they must ask."""
    cells = {at: cell for at in pairs if not is_blank(cell := sheet.cell(line, at))}
    texts, filled = list(cells.values()), list(filter(None, sheet.rows[line]))
    numbered = len(cells) >= _FEWEST_NUMBERED and is_numbering(filled)
    whole_scale = len(set(texts)) == 1 and (ends := spread(texts[0])) and ends[2] / ends[0] >= 9
    if whole_scale or (min(pairs) and (numbered or EXAMPLE.fullmatch(sheet.cell(line, 0)))):
        return True
    if not cells or not all(map(is_text, texts)) or not later.isdisjoint(texts):
        return False
    worded = [read_wording(cell, pairs[at]) for at, cell in cells.items()]
    alike = len({one.phrase for one in worded}) == 1
    if all(map(_ASKING.search, texts)) and (alike or not any(one.wins for one in worded)):
        return True
    answering = [one.is_equal or (one.side and one.strength and not alike) for one in worded]
    return bool(later) and not any(map(is_text, later)) and not any(answering)
