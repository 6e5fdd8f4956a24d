"""Names that a text lists apart from its matrices, written beside the matrices that they fit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from ahp_core.files.freeform.grids import Rows
from ahp_core.files.freeform.nodes import is_structure, spaced
from ahp_core.files.sources.sheet import runs
from ahp_core.files.values import vocabulary as words
from ahp_core.files.values.cells import is_name, is_text, numbers, on_scale

# In words.
_LONGEST_NAME = 5


class _Listed(NamedTuple):
    """`kind` is what its heading says that the names are, as `_kind` gives it."""

    names: list[str]
    kind: str
    lines: range


def is_title(cells: Sequence[str]) -> bool:
    """Whether the words read as a sentence, or speak of criteria and matrices rather than name any."""
    sentence = cells[0][:1].isupper() and all(cell.islower() for cell in cells[1:])
    about = any(map(words.ITEMS.fullmatch, cells)) or 2 * sum(map(is_structure, cells)) >= len(cells)
    return sentence or about


def _are_names(cells: Sequence[str]) -> bool:
    short = all(is_name(cell) and len(cell.split()) <= _LONGEST_NAME for cell in cells)
    results = sum(bool(words.RESULT.fullmatch(cell)) for cell in cells)
    return short and len(set(cells)) == len(cells) > max(2 * results, 1) and not is_title(cells)


def _kind(text: str) -> str:
    if words.ALTERNATIVES.search(spaced(text)):
        return "alternatives"
    return "criteria" if words.CRITERIA.search(spaced(text)) else ""


def with_names(rows: Rows, worded: Mapping[int, list[str]]) -> Rows:
    """`worded` has the cells of each line of words that heads no table."""
    filled, rows = list(map(_trimmed, rows)), list(rows)
    lists = sorted(_lists(filled, worded), key=lambda one: (one.kind == "alternatives", one.lines[0]))
    titles = {line: " ".join(cells) for line, cells in worded.items() if cells}
    titles = {line: text for line, text in titles.items() if not any(line in one.lines for one in lists)}
    squares = defaultdict[int, list[range]](list)
    for block in _blocks(filled) if lists else ():
        if len(filled[block[0] - 1]) != len(block) or not block[0]:
            squares[len(block)].append(block)
    for n, blocks in squares.items():
        # Names that come after, under no heading, may be a ranking.
        fitting = [one for one in lists if len(one.names) == n and (one.kind or one.lines[0] < blocks[-1][0])]
        under_each = any(len(one.names) == len(blocks) for one in lists)
        for block, next_in_turn in zip(blocks, _in_turn(fitting, len(blocks), under_each), strict=True):
            title = " ".join(takewhile(bool, (titles.get(block[0] - k, "") for k in (1, 2))))
            possible = [one for one in fitting if _may_be_under(one, title)]
            told = len(possible) == 1 < len(fitting)
            listed = possible[0] if told else next_in_turn
            if listed and listed in possible:
                for line, name in zip(block, listed.names, strict=True):
                    rows[line] = [*filled[line], *[""] * (n - len(filled[line])), name]
    return rows


def _may_be_under(listed: _Listed, title: str) -> bool:
    """No item is compared under itself, and a title may say which kind are compared."""
    if any(words.name_pattern(name).search(title) for name in listed.names if len(name) > 1):
        return False
    # "Criterion: Cost" and "Criterion 2" head the alternatives' matrices.
    kind = _kind(title) if is_structure(title) or _kind(title) == "alternatives" else ""
    return "" in (kind, listed.kind) or kind == listed.kind


def _in_turn(fitting: Sequence[_Listed], squares: int, under_each: bool) -> Sequence[_Listed | None]:
    """One square more than items begins with the criteria's, unless there is one `under_each` criterion."""
    if len(fitting) == squares:
        return fitting
    if 0 < len(fitting) <= 2 and squares == len(fitting[0].names) + 1 and not under_each:
        criteria = None if fitting[0].kind == "alternatives" else fitting[0]
        return [criteria, *[None if fitting[-1] is criteria else fitting[-1]] * (squares - 1)]
    return [fitting[0] if len(fitting) == 1 else None] * squares


def _trimmed(row: list[str]) -> list[str]:
    return row[: max((at + 1 for at, cell in enumerate(row) if cell), default=0)]


def _lists(rows: Rows, worded: Mapping[int, list[str]]) -> Iterator[_Listed]:
    """In a line, or a name to a line. Then a line such as "4 3" above them may say how many are criteria."""
    for line, cells in worded.items():
        headed = bool(cells) and is_structure(cells[0])
        if _are_names(cells[headed:]):
            yield _Listed(cells[headed:], _kind(cells[0]) if headed else "", range(line, line + 1))
    alone = (line for line, cells in worded.items() if len(cells) == 1 and not is_structure(cells[0]))
    for lines in runs(line for line in alone if is_name(rows[line][0])):
        names, above = [rows[line][0] for line in lines], rows[lines[0] - 1] if lines[0] else []
        kind = _kind(" ".join(above))
        counts = [int(cell) for cell in above if cell.isdecimal() and len(cell) < 3]
        if len(counts) == 2 and sum(counts) == len(names):
            yield _Listed(names[: counts[0]], "criteria", lines)
            yield _Listed(names[counts[0] :], "alternatives", lines)
        elif len(names) == 1 and kind and _are_names(names[0].split()):
            yield _Listed(names[0].split(), kind, lines)
        # Two lines may well be a title and a subtitle.
        elif len(names) > 2 and _are_names(names):
            yield _Listed(names, kind, lines)


def _blocks(rows: Rows) -> Iterator[range]:
    """The lines of each square or triangle of bare numbers. Its size may stand on the line before."""
    bare = (line for line, row in enumerate(rows) if row and not any(map(is_text, row)))
    for lines in runs(bare):
        for block in (lines, lines[1:]):
            n, widths = len(block), [len(rows[line]) for line in block]
            if n > 1 and widths in ([n] * n, list(range(1, n + 1)), list(range(n, 0, -1))):
                yield block
                break


def with_diagonals(rows: Rows) -> Rows:
    """Under a line of names, rows that each have one answer fewer are an upper triangle without its ones."""
    filled, rows = list(map(_trimmed, rows)), list(rows)
    for line, names in enumerate(filled):
        below = filled[line + 1 : line + len(names)]
        if len(names) > 2 and list(map(len, below)) == list(range(len(names) - 1, 0, -1)):
            values = numbers([cell for row in below for cell in row])
            if _are_names(names) and all(values) and on_scale(values):
                rows[line + 1 : line + len(names)] = [[*[""] * k, "1", *row] for k, row in enumerate(below)]
    return rows
