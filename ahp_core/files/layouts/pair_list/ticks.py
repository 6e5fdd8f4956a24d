"""Rows of boxes between or after two items, with one box ticked."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from ahp_core.errors import AHPError, refuse_if_any
from ahp_core.files.layouts.pair_list.table import FEWEST_BOXES, SAMPLE
from ahp_core.files.model import Options, Pair
from ahp_core.files.questions import CodingChoice, CodingQuestion
from ahp_core.files.sources.sheet import Area, Sheet, address
from ahp_core.files.values.cells import is_error, is_text, number
from ahp_core.files.values.codings import MOST_BOXES
from ahp_core.files.values.vocabulary import EMPTY_BOXES, OUTLINES
from ahp_core.files.values.wording import read_wording
from ahp_core.pairs import Floats
from ahp_core.scale import sentence

_USUAL_BOXES = (9, MOST_BOXES)
_SCALE_WITHIN = 12


def marks_in(row: Sequence[str], boxes: range) -> list[int]:
    """Where the scale is printed in every row, the mark is the cell that is not just its number."""
    filled = [at for at in boxes if at < len(row) and row[at].casefold() not in EMPTY_BOXES]
    if sum(row[at] in OUTLINES for at in filled) > len(boxes) / 2:
        filled = [at for at in filled if row[at] not in OUTLINES]
    return [at for at in filled if number(row[at]) is None] if len(filled) == len(boxes) else filled


def box_columns(sheet: Sheet, lines: Sequence[int], first: int, second: int) -> range | None:
    """The boxes lie between the items' columns, or after both under a scale."""
    if len(boxes := range(first + 1, second)) < FEWEST_BOXES:
        above = sheet.rows[lines[0] - 1][second + 1 :] if lines[0] else []
        scale = list(takewhile(lambda cell: number(cell) is not None, above))
        if not _numbered_scale(scale):
            return None
        boxes = range(second + 1, second + 1 + len(scale))
    counts = [len(marks_in(sheet.rows[line], boxes)) for line in lines[:SAMPLE]]
    return boxes if counts.count(1) > sum(count > 1 for count in counts) or not any(counts) else None


def _numbered_scale(cells: Sequence[str]) -> list[float]:
    """Strengths that fall to 1 and rise again, from numbers or the scale's terms."""
    values = [
        read_wording(cell, Pair("\0", "\0")).strength if is_text(cell) else number(cell) for cell in cells
    ]
    sizes = [abs(value) for value in values if value is not None]
    from_zero = 0 in sizes and 1 in sizes
    strengths = [size + 1 if from_zero else round(max(size, 1 / size), 1) if size else 1 for size in sizes]
    whole = len(sizes) == len(cells) >= FEWEST_BOXES and strengths == strengths[::-1]
    return strengths if whole and strengths[len(cells) // 2] == 1 < strengths[0] else []


def _scale_above(sheet: Sheet, line: int, boxes: range) -> list[str]:
    above = sheet.cells(Area(max(line - _SCALE_WITHIN, 0), boxes[0], line, boxes[-1]))
    return next(filter(_numbered_scale, above[::-1]), [])


def has_scale(sheet: Sheet, lines: Sequence[int], boxes: range) -> bool:
    """Whether the strengths of the boxes can be known."""
    return (len(boxes) in _USUAL_BOXES and len(lines) > 1) or bool(_scale_above(sheet, lines[0], boxes))


def _scale(sheet: Sheet, line: int, pair: Pair, boxes: range, options: Options) -> Floats:
    """The ratio that each box stands for."""
    sides = np.sign((len(boxes) - 1) / 2 - np.arange(len(boxes)))
    if cells := _scale_above(sheet, line, boxes):
        strengths = _numbered_scale(cells)
        rising = 0 < (number(cells[0]) or 0) < 1
        if rising and options.coding not in ("ratio", "position"):
            meanings = (
                (("ratio", "The heading is the first item's ratio to the second"), 1 / strengths[0]),
                (("position", "A tick favours the item that it is nearer to"), strengths[0]),
            )
            choices = [CodingChoice(*coding, sentence(*pair[:2], ratio)) for coding, ratio in meanings]
            raise CodingQuestion(f"The box nearest to {pair.first} is headed {cells[0]}.", choices)
        return np.array(strengths, dtype=float) ** (-sides if rising and options.coding == "ratio" else sides)
    if len(boxes) not in _USUAL_BOXES:
        raise AHPError(
            f"There are {len(boxes)} boxes between the items at {sheet.place(f'row {line + 1}')}. "
            "Put each box's strength above it, such as 9 5 1 5 9."
        )
    return (np.abs(np.linspace(-8, 8, len(boxes))) + 1) ** sides


def ticked_twice(sheet: Sheet, lines: Sequence[int], pairs: Sequence[Pair], boxes: range) -> list[str]:
    """A clause for each row with several ticks."""
    return [
        f"the boxes of {first} and {second} have {ticks} ticks, at {sheet.place(f'row {line + 1}')}"
        for line, (first, second, _) in zip(lines, pairs, strict=True)
        if (ticks := len(marks_in(sheet.rows[line], boxes))) > 1
    ]


def ticked_ratios(sheet: Sheet, lines: Sequence[int], first: Pair, boxes: range, options: Options) -> Floats:
    """Each row's ratio, NaN unless it has one tick."""
    marks = [marks_in(sheet.rows[line], boxes) for line in lines]
    broken = [(address(line, at), sheet.cell(line, at)) for line in lines for at in boxes]
    refuse_if_any([f"The cell at {sheet.place(at)} holds “{cell}”." for at, cell in broken if is_error(cell)])
    scale = _scale(sheet, lines[0], first, boxes, options)
    return np.array([scale[marked[0] - boxes[0]] if len(marked) == 1 else np.nan for marked in marks])
