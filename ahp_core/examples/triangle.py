"""A short way to write example judgments."""

from collections.abc import Sequence

from ahp_core.comparisons import Comparisons
from ahp_core.decision import Branch
from ahp_core.pairs import pair_list
from ahp_core.scale import parse_ratio


def triangle(items: Sequence[str], rows: str) -> Comparisons:
    """`rows` is the upper triangle, such as "7 3 | 1/2"."""
    cells = rows.replace("|", " ").split()
    pairs = [(items[i], items[j]) for i, j in pair_list(len(items))]
    return Comparisons.from_pairs(dict(zip(pairs, map(parse_ratio, cells), strict=True)), items)


def parent(name: str, rows: str, *children: Branch) -> Branch:
    return Branch(name, children, triangle([child.name for child in children], rows))


def leaves(alternatives: Sequence[str], rows_by_name: dict[str, str]) -> list[Branch]:
    return [Branch(name, judged=triangle(alternatives, rows)) for name, rows in rows_by_name.items()]
