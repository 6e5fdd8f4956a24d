"""The parts of nested data that answer pair by pair, as the rows of a list with the items' names."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.files.freeform.grids import MOST_CELLS, is_cell
from ahp_core.files.freeform.names import Index, Names
from ahp_core.files.freeform.nodes import Node, as_cell, is_nested, spaced
from ahp_core.files.layouts.pair_list.table import are_headings
from ahp_core.files.layouts.pair_names import find_pairs
from ahp_core.files.values import vocabulary as words
from ahp_core.files.values.cells import is_text, number, on_scale
from ahp_core.pairs import pair_list

# Two items and the answer.
Answer = tuple[str, str, str]
_INDICES = re.compile(r"\D{0,2}(\d\d?)\D{1,4}(\d\d?)\W?")


def answers_in(node: Node, index: Index, under: str = "") -> list[Answer]:
    """Only if it holds nothing else."""
    if not 0 < len(node.value) <= MOST_CELLS:
        return []
    if isinstance(node.value, dict):
        found = _from_keys(node, index, under)
    else:
        found = _from_records(node, index, under) or _in_usual_order(node, index, under)
    return [(index.named(first), index.named(second), answer) for first, second, answer in found]


def _in_usual_order(node: Node, index: Index, under: str) -> list[Answer]:
    """A bare list needs a key that says it is judgments, and a list of as many names as it has pairs."""
    values = [None if is_nested(one) else number(as_cell(one)) for one in node.value]
    n = math.isqrt(2 * len(values)) + 1
    if None in values or len(pair_list(n)) != len(values):
        return []
    keys = " ".join(spaced(each.key) for each in node.lineage[:2])
    # A lower triangle may be listed by rows or by columns, so it has no usual order.
    called = words.JUDGMENTS.search(keys) and not words.LOWER_TRIANGLE.search(keys)
    chosen = on_scale([abs(value) for value in values if value])
    names = index.of_size(node, n, under) if called and chosen else []
    pairs = zip(pair_list(n), map(as_cell, node.value), strict=True)
    return [(names[i], names[j], cell) for (i, j), cell in pairs] if names else []


def _from_records(node: Node, index: Index, under: str) -> list[Answer]:
    answers = list(filter(None, map(_answer, node.value)))
    lists = index.lists_for(node, under) if len(answers) == len(node.value) else []
    return next(filter(None, (_among(names, answers) for names in lists)), [])


def _answer(record: Any) -> Answer | None:
    """Only if it has just two items and then an answer: any other field might change its meaning."""
    if not is_nested(record):
        return None
    fields = record if isinstance(record, dict) else dict(enumerate(record))
    keys = [str(key) for key in fields if key != "id"]
    values = [value for key, value in fields.items() if key != "id"]
    if len(values) == 2 and isinstance(values[0], list):
        keys, values = ["", "", keys[1]], [*values[0], values[1]]
    if len(values) != 3 or is_nested(values[0]) or is_nested(values[1]) or not is_cell(values[2]):
        return None
    first, second, answer = map(as_cell, values)
    if is_text(answer) or words.VALUE.fullmatch(keys[0]):
        return None
    swapped = words.SECOND.fullmatch(keys[0]) and words.FIRST.fullmatch(keys[1])
    return (second, first, answer) if swapped else (first, second, answer)


def _from_keys(node: Node, index: Index, under: str) -> list[Answer]:
    """Every key names a pair: of a declared list, or as a survey's headings do."""
    if not all(is_cell(one) and not is_text(as_cell(one)) for one in node.value.values()):
        return []
    for names in index.lists_for(node, under):
        answers = list(_split(node.value, names))
        if len(answers) == len(node.value) and (found := _among(names, answers)):
            return found
    pairs, cells = find_pairs(list(node.value)), list(map(as_cell, node.value.values()))
    if len(pairs) < len(cells) or len({pair.under for pair in pairs.values()}) > 1:
        return []
    return [(pair.first, pair.second, cells[at]) for at, pair in pairs.items()]


def _split(answers: dict[str, Any], names: Names) -> Iterator[Answer]:
    """Keys such as "0,1" or "cost-speed", whatever stands between the two."""
    for key, value in answers.items():
        parts = [part for part in spaced(key).split() if part not in ("vs", "over")]
        halves = ((" ".join(parts[:k]), " ".join(parts[k:])) for k in range(1, len(parts)))
        known = (both for both in halves if None not in map(names.place_of, both))
        indices = _INDICES.fullmatch(key)
        if pair := next(known, indices and indices.groups()):
            yield pair[0], pair[1], as_cell(value)


def _among(declared: Names, answers: Sequence[Answer]) -> list[Answer]:
    """In the usual order, with blank rows for the other pairs, so that no item is lost."""
    names = declared.names
    if not (places := _places(declared, {text for answer in answers for text in answer[:2]})):
        return []
    given = [(places[first], places[second], answer) for first, second, answer in answers]
    met = {answer[:2] for answer in given}
    rows = given + [(i, j, "") for i, j in pair_list(len(names)) if (i, j) not in met]
    rows.sort(key=lambda row: (sorted(row[:2]), row))
    return [(names[i], names[j], answer) for i, j, answer in rows]


def _places(declared: Names, texts: set[str]) -> dict[str, int]:
    """Of all or none: by name or id, or by a count from 0 or 1 that reaches both ends of the list."""
    places = {text: at for text in texts if (at := declared.place_of(text)) is not None}
    if len(places) == len(texts):
        return places
    counts = (start for start in (0, 1) if texts == set(map(str, range(start, start + len(declared.names)))))
    return next(({text: int(text) - start for text in texts} for start in counts), {})


def with_names(records: list[dict[str, str]], lists: Sequence[Names]) -> list[dict[str, str]]:
    """Records that say more than a pair's answer may number its items too."""
    for keys in pairwise(records[0]):
        if are_headings(*keys):
            texts = {record.get(key, "") for record in records for key in keys}
            for declared in lists if len(texts) <= MAX_ITEMS else ():
                if places := _places(declared, texts):
                    names = {text: declared.names[at] for text, at in places.items()}
                    return [record | {key: names[record[key]] for key in keys} for record in records]
    return records
