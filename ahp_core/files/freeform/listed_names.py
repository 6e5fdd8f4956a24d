"""Names that a text lists apart from its matrices, written beside the matrices of their size."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ahp_core.files.freeform.nodes import is_structure
from ahp_core.files.sources.sheet import runs
from ahp_core.files.values.cells import is_blank, is_name, is_text, number, numbers, on_scale
from ahp_core.files.values.vocabulary import JUDGMENTS, RESULT

Rows = list[list[str]]
# In words.
_LONGEST_NAME = 5


def are_names(cells: Sequence[str]) -> bool:
    """Short and written alike, as the words or clauses of a sentence are not."""
    short = all(is_name(cell) and len(cell.split()) <= _LONGEST_NAME and cell[-1] != "." for cell in cells)
    alike = short and len({cell[0].islower() for cell in cells}) == 1 and len(set(cells)) == len(cells) > 1
    return alike and not any(is_structure(cell) or JUDGMENTS.search(cell) for cell in cells)


def with_names(rows: Rows, lines: Rows) -> Rows:
    """`lines` are the lines of words that head no table, in cells. A name may also have a row to itself."""
    filled = list(map(_trimmed, rows))
    listed = (line[1:] if line and is_structure(line[0]) else line for line in lines)
    joined = {" ".join(line) for line in lines if len(line) > 1}
    lists = [*filter(are_names, listed), *filter(joined.isdisjoint, _one_to_a_line(filled))]
    lists = [names for names in lists if sum(bool(RESULT.fullmatch(name)) for name in names) < len(names) / 2]
    squares = defaultdict[int, list[range]](list)
    for block in _blocks(filled) if lists else ():
        if len(filled[block[0] - 1]) != len(block) or not block[0]:
            squares[len(block)].append(block)
    rows = list(rows)
    for n, blocks in squares.items():
        for block, names in zip(blocks, _in_turn(lists, len(blocks), n), strict=False):
            for line, name in zip(block, names, strict=True):
                rows[line] = [*filled[line], *[""] * (n - len(filled[line])), name]
    return rows


def _trimmed(row: list[str]) -> list[str]:
    return row[: max((at + 1 for at, cell in enumerate(row) if cell), default=0)]


def _one_to_a_line(rows: Rows) -> Iterator[list[str]]:
    """A line such as "4 3" above them says how many belong to each list."""
    for lines in runs(line for line, row in enumerate(rows) if len(row) == 1 and is_name(row[0])):
        names = [rows[line][0] for line in lines if not is_structure(rows[line][0])]
        counts = [int(cell) for cell in rows[lines[0] - 1] if cell.isdecimal() and len(cell) < 3]
        if len(counts) == 2 and sum(counts) == len(names):
            yield from (names[: counts[0]], names[counts[0] :])
        # Two lines may well be a title and a subtitle.
        elif len(names) > 2 and are_names(names):
            yield names


def _blocks(rows: Rows) -> Iterator[range]:
    """The lines of each square or triangle of bare numbers. Its size may stand on the line before."""
    bare = (line for line, row in enumerate(rows) if row and not any(map(_is_word, row)))
    for lines in runs(bare):
        for block in (lines, lines[1:]):
            n, widths = len(block), [len(rows[line]) for line in block]
            if n > 1 and widths in ([n] * n, list(range(1, n + 1)), list(range(n, 0, -1))):
                yield block
                break


def _is_word(cell: str) -> bool:
    return is_text(cell) and not is_blank(cell) and number(cell) is None


def _in_turn(lists: Rows, squares: int, n: int) -> Rows:
    """The names for each of so many squares of `n` items. Empty where that cannot be told."""
    fitting = [names for names in lists if len(names) == n]
    if len(fitting) == squares:
        return fitting
    # Unless the criteria are listed as that many, one square more than items begins with theirs.
    if squares == n + 1 and squares not in map(len, lists):
        return fitting[:1] + fitting[1:] * n if len(fitting) <= 2 else []
    return fitting * squares if len(fitting) == 1 else []


def with_diagonals(rows: Rows) -> Rows:
    """Under a line of names, rows that each have one answer fewer are an upper triangle without its ones."""
    filled, rows = list(map(_trimmed, rows)), list(rows)
    for line, names in enumerate(filled):
        below = filled[line + 1 : line + len(names)]
        if len(names) > 2 and list(map(len, below)) == list(range(len(names) - 1, 0, -1)):
            values = numbers([cell for row in below for cell in row])
            if are_names(names) and all(values) and on_scale(values):
                rows[line + 1 : line + len(names)] = [[*[""] * k, "1", *row] for k, row in enumerate(below)]
    return rows
