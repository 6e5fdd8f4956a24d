"""Lines of text as rows of cells, where no one delimiter divides them: notes, printouts and program input."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from ahp_core.files.freeform.grids import Rows
from ahp_core.files.freeform.listed_names import is_title, with_diagonals, with_names
from ahp_core.files.freeform.typed_json import as_square
from ahp_core.files.limits import MAX_COLUMNS, require_at_most
from ahp_core.files.sources.sheet import Sheet
from ahp_core.files.sources.text import (
    LONGEST_WRITTEN_OUT,
    SAMPLE_LENGTH,
    delimited,
    delimiter_of,
    plain_lines,
)
from ahp_core.files.values.cells import is_blank, is_text, number, spread

_NUMBER = re.compile(r"[-+−]?[\d.,]*\d\.?(?:[/:\\][\d.,]+|e[-+]?\d+)?|[¼-¾⅐-⅞]")
_DIVIDER = re.compile(r"\s{2,}|[\t;|&=\[\]{}，；：、]|:(?!\d)|(?<!\d):|\\\\|-*->")
_QUOTED = re.compile(r"""("[^"]*"|(?<!\w)'[^']*'(?!\w))""")
_TRIPLE = re.compile(r"(\([\d./]+(?: ?[,;] ?[\d./]+){2}\))")
_REMARK = re.compile(r"^\s*(?:#+|//|%)|(?<=[\d\],;])\s+(?:#|//|%).*")
# What programs print round a matrix: R's indices, and calls such as "np.array(".
_WRAPPING = re.compile(r"\[,\d+\]|\[\d+,\]|(?<![\w.])[\w.]+\((?=\[)")
_WRAPPED_ROW = re.compile(r"(?<=[\[\],])\s*\[[^\[\];]*\]")
_OPENING = re.compile(r"(?:\w+ ?= ?)?\[+ *\d")
_ROW_END = re.compile(r";|[\]}], *(?=[\[{])")
_RELATION = re.compile(
    r"^(\w[^\n<>=,;:]*?) ([<>=]) (\w[^\n<>=,;:]*?)(?=[ \t:,;=]+[1-9](?:\.\d+)? *$)", re.MULTILINE
)
_SAMPLE_LINES = 60


def text_sheet(text: str) -> Sheet:
    """A matrix to a line, a delimited table, or else each line by itself."""
    text = plain_lines(text)
    written_out = len(text) <= LONGEST_WRITTEN_OUT
    text = _winners_first(text) if written_out else text
    lines = list(filter(str.strip, text.split("\n"))) if written_out else []
    squares = list(takewhile(lambda square: len(square) > 2, map(as_square, lines)))
    # Nine lines of nine ones are a single matrix.
    if squares and len(squares) == len(lines) and len(lines) != len(squares[0]) ** 2:
        return Sheet("", [row for square in squares for row in (*square, [])])
    delimiter = delimiter_of(text)
    is_table = _is_table(text[:SAMPLE_LENGTH].lstrip("\n").split("\n")[:_SAMPLE_LINES], delimiter)
    if not written_out:
        return delimited(text, delimiter if is_table else " ")
    if is_table:
        rows = delimited(text, delimiter).rows
        worded = dict(_worded_rows(rows))
    else:
        rows, worded = _under_titles(_rows(list(_one_row_each(text))))
        require_at_most(max(map(len, rows)), MAX_COLUMNS, "columns")
    return Sheet("", with_names(with_diagonals(rows), worded))


def _winners_first(text: str) -> str:
    """Lines such as "Cost < Speed: 3" and "Cost = Speed: 1", as "Speed > Cost: 3" and "Cost > Speed: 1"."""

    def turned(line: re.Match[str]) -> str:
        first, sign, second = line.groups()
        return f"{second} > {first}" if sign == "<" else f"{first} > {second}"

    signs = {line[2] for line in _RELATION.finditer(text)} if "<" in text or ">" in text else set()
    return _RELATION.sub(turned, text) if signs - {"="} else text


def _worded_rows(rows: Rows) -> Iterator[tuple[int, list[str]]]:
    """Those of a table that are no header. One that is all in one cell may have another delimiter."""
    for line, (row, below) in enumerate(pairwise([*(list(filter(None, row)) for row in rows), []])):
        if row and is_text(row[-1]) and not (len(row) == len(below) and _count(below)):
            yield line, _rows(row)[0] if len(row) == 1 else row


def _is_table(lines: Sequence[str], delimiter: str) -> bool:
    """It is if a header fits every row, or if the delimiter sets free the numbers of most lines."""
    table = [[cell.strip() for cell in line.split(delimiter)] for line in lines]
    header, *body = [cells for cells in table if any(cells)] or [[]]
    headed = len(header) > 2 and not _count(header) and {len(cells) for cells in body[:-1]} == {len(header)}
    if headed or "".join(header).strip('"').lower().startswith("sep="):
        return True
    if body and all("  " in cells[0] for cells in (header, *body[:-1])):
        return False
    numeric = [line for line in zip(_rows(lines), table, strict=True) if _is_numeric(line[0])]
    # Tabs that only line up a square on the screen come singly in one row and doubled in the next.
    ends = {max(at for at, cell in enumerate(cells) if cell) for _, cells in numeric if any(cells)}
    if delimiter == "\t" and len(ends) > 1 and {_count(row) for row, _ in numeric} == {len(numeric)}:
        return False
    hiding = [cells for row, cells in numeric if _hides_numbers(row, cells, len(numeric))]
    # A number alone on its line says nothing of the delimiter.
    telling = sum(len(row) > 1 for row, _ in numeric)
    return 2 * len(hiding) <= telling and not any(_OPENING.match(cells[0]) for cells in hiding)


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) or (cell[:1] == "(" and number(cell) is not None)


def _count(row: Sequence[str]) -> int:
    return sum(map(_is_number, row))


def _is_numeric(row: Sequence[str]) -> bool:
    """One stretch of numbers, with any labels before it or, if it is longer than one, after."""
    stretches = list(filter(None, (_count(list(cells)) for _, cells in groupby(row, _is_value))))
    return len(stretches) == 1 and (stretches[0] > 1 or _is_number(row[-1]))


def _is_value(cell: str) -> bool:
    return _is_number(cell) or is_blank(cell)


def _hides_numbers(row: Sequence[str], cells: Sequence[str], lines: int) -> bool:
    """A table's cell may be quoted, an answer such as "Cost: 3", or a fuzzy triple."""
    quoted = any('"' in cell for cell in cells)
    triples = lines > 1 and all(number(cell) for cell in cells[1:]) and any(map(spread, cells))
    return _count(row) > _count(cells) and not (len(cells) > 2 and (quoted or triples or _count(row) == 1))


def _one_row_each(text: str) -> Iterator[str]:
    """A matrix may stand on one line, and a row that has brackets of its own may run over several."""
    text = _WRAPPING.sub("", text)
    if re.search(r"\[\s*\[", text):
        text = _WRAPPED_ROW.sub(lambda row: re.sub(r"(?<=[\d.,])\s*\n\s*", " ", row[0]), text)
    for line in text.split("\n"):
        parts = [part for part in _ROW_END.split(line) if re.search(r"\d", part)]
        square = len(parts) > 1 and {_count(row) for row in _rows(parts)} == {len(parts)}
        yield from [*parts, ""] if square else [line]


def _rows(lines: Sequence[str]) -> Rows:
    """Spaces divide words only if all lines with numbers have as many, or if they end in one number each."""
    lines = [_REMARK.sub("", line) for line in lines]
    figures = [line for line in lines if re.search(r"\d", line)]
    between_digits = any(re.search(r"\d,\d+[;|\s]+\d|\d[;|\s]+\d+,\d", line) for line in figures)
    decimal = between_digits and not any(re.search(r"\d,[\d/]+[,.]\d|\.\d+,\d", line) for line in figures)
    listed = 2 * sum(bool(re.search(r"[^\d\s,;|&] [\d./]+\s*$", line)) for line in figures) > len(figures) > 2
    even = len({len(line.split()) for line in figures}) == 1 and not any(
        _DIVIDER.search(line) or ("," in line and not decimal) for line in figures
    )
    return [_cells(line, decimal, listed, even and bool(re.search(r"\d", line))) for line in lines]


def _cells(line: str, decimal: bool, listed: bool, even: bool) -> list[str]:
    """Quoted texts stay whole, and so do fuzzy triples among other numbers."""
    fuzzy = re.search(r"\d", _TRIPLE.sub("", line, count=1))
    cells = []
    for k, part in enumerate((_TRIPLE if fuzzy and _TRIPLE.search(line) else _QUOTED).split(line)):
        if k % 2:
            cells.append(part.strip("\"'"))
            continue
        part = re.sub(r"(?<!\d),|,(?!\d)" if decimal else ",", "\t", part)
        if not re.search(r"\([^()]*[^\W\d]", part):
            part = re.sub("[()]", "\t", part)
        for chunk in _DIVIDER.split(part):
            cells += chunk.split() if even else _without_numbers(chunk.split(), listed)
    return cells


def _without_numbers(tokens: list[str], listed: bool) -> list[str]:
    """Words stay together. So does a lone number, as in "Expert 2", unless the lines are `listed`."""
    cells: list[str] = []
    worded = False
    stretches = [(numeric, list(some)) for numeric, some in groupby(tokens, _is_value)]
    for k, (numeric, some) in enumerate(stretches, 1):
        if numeric and (len(some) > 1 or len(stretches) == 1 or (listed and k == len(stretches))):
            cells += some
            worded = False
        else:
            cells.append(" ".join([cells.pop(), *some] if worded else some))
            worded = True
    return cells


def _under_titles(rows: Rows) -> tuple[Rows, dict[int, list[str]]]:
    """Words over the columns are their labels. Other words are a title, as is a label on a first row alone.

    Also gives the titles' own cells by line, since they may list names.
    """
    placed, worded = list[list[str]](), dict[int, list[str]]()
    for line, row in enumerate(rows):
        below = next((one for one in rows[line + 1 : line + 3] if one), [])
        if _is_data(row, rows[line - 1], below):
            titled = is_text(row[0]) and _count(below) == len(below) == _count(row) == len(row) - 1 > 1
            placed += [row[:1], row[1:]] if titled else [row]
        elif header := _header(row, below):
            placed.append(header)
        else:
            worded[len(placed)] = row
            placed.append([" ".join(row).strip("_ ")])
    return placed, worded


def _is_data(row: list[str], above: list[str], below: list[str]) -> bool:
    """A line with numbers is a table's row if its neighbour is like it, whatever else it holds."""
    if _count(row) > 0 and len(row) > 2:
        alike = (one for one in (above, below) if len(one) == len(row) and is_text(one[0]) == is_text(row[0]))
        if any(map(_count, alike)):
            return True
    # One number after some words, above a row of several, is part of a title.
    return _is_numeric(row) and not (_count(row) == 1 < _count(below) and is_text(row[0]))


def _header(row: list[str], below: list[str]) -> list[str]:
    """Its words fit all the columns below, or those of the numbers."""
    words, labels = row[0].split() if len(row) == 1 else row, len(list(takewhile(is_text, below)))
    if not _count(below) or len(words) < 2 or len(words) not in (len(below), len(below) - labels):
        return []
    sentence = _count(words) > 0 or (is_title(words) and (words != row or words[-1].endswith(".")))
    return [] if sentence else [""] * (len(below) - len(words)) + words
