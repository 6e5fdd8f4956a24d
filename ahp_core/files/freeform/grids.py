"""The parts of nested data that have a row and a column for each item."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.files.freeform.names import Index, Names
from ahp_core.files.freeform.nodes import Node, as_cell, is_nested, spaced
from ahp_core.files.layouts.pair_names import find_pairs, linked
from ahp_core.files.values import vocabulary as words
from ahp_core.files.values.cells import is_name, is_text, number, numbers, on_scale, spread
from ahp_core.pairs import pair_list

Rows = list[list[str]]
# Two items, as the file refers to them, and the answer.
Answer = tuple[str, str, str]
_MOST_CELLS = MAX_ITEMS**2
_INDICES = re.compile(r"\D{0,2}(\d\d?)\D{1,4}(\d\d?)\W?")


class Grid(NamedTuple):
    """Either axis may be without names."""

    cells: Rows
    side: Sequence[str] = ()
    header: Sequence[str] = ()


def grid_in(node: Node, index: Index, under: str = "") -> Grid | None:
    """None if it is no grid itself, though it may hold some."""
    if not 0 < len(node.value) <= _MOST_CELLS:
        return None
    if isinstance(node.value, dict):
        return _from_lists(node, index, under) or _from_objects(node, index) or _from_keys(node, index, under)
    return (
        _from_lists(node, index, under) or _from_line(node, index, under) or _from_pairs(node, index, under)
    )


def _is_cell(value: Any) -> bool:
    parts = list(value.values()) if isinstance(value, dict) else value
    return not is_nested(value) or (len(parts) <= 3 and all(map(_is_number, parts)))


def _is_number(value: Any) -> bool:
    return not is_nested(value) and number(as_cell(value)) is not None


def _from_lists(node: Node, index: Index, under: str) -> Grid | None:
    """Rows in a list, or under their names."""
    rows = list(node.value.values()) if isinstance(node.value, dict) else node.value
    if len(rows) < 2 or not all(isinstance(row, list) and row and all(map(_is_cell, row)) for row in rows):
        return None
    cells = [list(map(as_cell, row)) for row in rows]
    # Several matrices of two or three items have the shape of one with fractions or triples in its cells.
    if all(is_nested(cell) for row in rows for cell in row):
        diagonal = [row[k] for k, row in enumerate(cells) if k < len(row)]
        fuzzy = all(spread(cell) for row in cells for cell in row)
        if set(numbers(diagonal)) != {1} or not (fuzzy or len(rows) > 2 == len(rows[0][0])):
            return None
    if any(is_text(row[0]) for row in cells):
        # It has labels of its own, unless its rows are records.
        wide = isinstance(node.value, list) and len(cells[0]) >= len(rows)
        return Grid(cells) if wide and not _are_triples(cells) else None
    widths = list(map(len, cells))
    if widths == list(range(len(cells), 0, -1)):
        # An upper triangle, with its diagonal or without.
        short = int(any(number(row[0]) != 1 for row in cells))
        cells = [[""] * k + ["1"] * short + row for k, row in enumerate(cells + [[]] * short)]
    elif max(widths) != len(cells):
        return None
    names = list(map(index.named, node.value)) if isinstance(node.value, dict) else []
    names = names if len(names) == len(cells) else index.of_size(node, len(cells), under)
    return Grid(cells, names, names)


def _are_triples(cells: Rows) -> bool:
    return all(len(row) == 3 and is_name(row[0]) and is_name(row[1]) for row in cells)


def _from_objects(node: Node, index: Index) -> Grid | None:
    """{"Cost": {"Speed": 3}}, where the same names come at both levels. A triangle's last item has no row."""
    rows = node.value
    if not all(isinstance(row, dict) and all(map(_is_cell, row.values())) for row in rows.values()):
        return None
    inner = [key for row in rows.values() for key in row]
    keys = list(dict.fromkeys([*rows, *inner]))
    if not 1 < len(keys) <= min(len(rows) + 1, MAX_ITEMS):
        return None
    names = list(map(index.named, keys))
    if rows.keys().isdisjoint(inner) and set(index.of_size(node, 2)) != set(names):
        return None
    cells = {(keys.index(one), keys.index(other)): row[other] for one, row in rows.items() for other in row}
    return _square(names, {at: as_cell(value) for at, value in cells.items()})


def _from_line(node: Node, index: Index, under: str) -> Grid | None:
    """A square's cells in one list, or those above its diagonal if the key says that they are judgments."""
    if not all(map(_is_number, node.value)):
        return None
    cells, n = list(map(as_cell, node.value)), math.isqrt(len(node.value))
    if n > 1 and n * n == len(cells) and set(numbers(cells[:: n + 1])) == {1}:
        names = index.of_size(node, n, under)
        return Grid([cells[k : k + n] for k in range(0, n * n, n)], names, names)
    n = math.isqrt(2 * len(cells)) + 1
    called = any(words.JUDGMENTS.search(spaced(each.key)) for each in node.lineage[:2])
    if len(pair_list(n)) != len(cells) or not (called and on_scale(list(map(abs, numbers(cells))))):
        return None
    # Without names of that number, it may be anything.
    names = index.of_size(node, n, under)
    return _square(names, dict(zip(pair_list(n), cells, strict=True))) if names else None


def _from_pairs(node: Node, index: Index, under: str) -> Grid | None:
    """Records of pairs from one declared list, which also shows the items that no pair names."""
    answers = list(filter(None, map(_answer, node.value)))
    for names in index.lists_for(node, under) if len(answers) == len(node.value) else ():
        if cells := _placed(answers, names):
            return _square(list(map(index.named, names.names)), cells)
    return None


def _from_keys(node: Node, index: Index, under: str) -> Grid | None:
    """An object whose every key names a pair: of a declared list, or as a survey's headings do."""
    if not all(_is_cell(one) and not is_text(as_cell(one)) for one in node.value.values()):
        return None
    for names in index.lists_for(node, under):
        answers = list(_split(node.value, names))
        if len(answers) == len(node.value) and (cells := _placed(answers, names)):
            return _square(list(map(index.named, names.names)), cells)
    pairs, values = find_pairs(list(node.value)), list(map(as_cell, node.value.values()))
    if len(pairs) < len(values) or len(linked(pairs)) > 1:
        return None
    items = list(dict.fromkeys(name for pair in pairs.values() for name in pair[:2]))
    cells = {(items.index(pair.first), items.index(pair.second)): values[at] for at, pair in pairs.items()}
    return _square(list(map(index.named, items)), cells)


def _answer(record: Any) -> Answer | None:
    """Only if it has just two items and then an answer: any other field might change its meaning."""
    if not is_nested(record):
        return None
    fields = record if isinstance(record, dict) else dict(enumerate(record))
    keys = [str(key) for key in fields if key != "id"]
    values = [value for key, value in fields.items() if key != "id"]
    if len(values) == 2 and isinstance(values[0], list):
        keys, values = ["", "", keys[1]], [*values[0], values[1]]
    if len(values) != 3 or is_nested(values[0]) or is_nested(values[1]) or not _is_cell(values[2]):
        return None
    first, second, answer = map(as_cell, values)
    if is_text(answer) or words.VALUE.fullmatch(keys[0]):
        return None
    swapped = words.SECOND.fullmatch(keys[0]) and words.FIRST.fullmatch(keys[1])
    return (second, first, answer) if swapped else (first, second, answer)


def _split(answers: dict[str, Any], names: Names) -> Iterator[Answer]:
    """Keys such as "0,1" or "cost-speed", whatever stands between the two."""
    for key, value in answers.items():
        parts = [part for part in spaced(key).split() if part not in ("vs", "over")]
        halves = ((" ".join(parts[:k]), " ".join(parts[k:])) for k in range(1, len(parts)))
        known = (both for both in halves if None not in map(names.place_of, both))
        indices = _INDICES.fullmatch(key)
        if pair := next(known, indices and indices.groups()):
            yield pair[0], pair[1], as_cell(value)


def _placed(answers: Sequence[Answer], names: Names) -> dict[tuple[int, int], str]:
    """By name or id, or by a count from 0 or 1 that reaches both ends of the list."""
    texts, n = {text for answer in answers for text in answer[:2]}, len(names.names)
    places = {text: at for text in texts if (at := names.place_of(text)) is not None}
    for start in (0, 1) if len(places) < len(texts) else ():
        if texts == set(map(str, range(start, start + n))):
            places = {text: int(text) - start for text in texts}
    if len(places) < len(texts):
        return {}
    cells = {(places[first], places[second]): answer for first, second, answer in answers}
    # A pair that comes twice needs a row of its own.
    return cells if len(cells) == len(answers) else {}


def _square(names: Sequence[str], cells: dict[tuple[int, int], str]) -> Grid:
    span = range(len(names))
    return Grid([[cells.get((i, j), "1" if i == j else "") for j in span] for i in span], names, names)
