"""Pairwise judgments on a list of items: one set of them, or a batch."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ahp_core.errors import AHPError, refuse_if_any
from ahp_core.names import checked_names, first_spellings, in_words, name_key
from ahp_core.pairs import Flags, Floats, pair_indices, pair_list, reachable, square
from ahp_core.scale import RATIO_RULE, format_ratio, is_ratio, reconcile, sentence

MAX_ITEMS = 30
_MOST_CELLS_DESCRIBED = 1000
# Matrices checked in one pass, so that the working arrays stay in the processor's cache.
_PLAIN_AT_ONCE = 200

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Comparisons:
    """`log_ratios` is (..., pairs) in the order of `pairs`: positive favours the first, NaN is unanswered.

    The constructor trusts its arguments. `from_matrix` and `from_pairs` check theirs.
    """

    items: tuple[str, ...]
    log_ratios: Floats
    _results: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def from_matrix(cls, array: ArrayLike, items: Iterable[object] | None = None) -> Comparisons:
        """Read (..., n, n) ratios of row item to column item. A NaN takes its mirror cell's reciprocal."""
        matrix = _square_array(array)
        n = matrix.shape[-1]
        names = numbered_items(n) if items is None else checked_names(items)
        if len(names) != n:
            raise AHPError(f"The matrix has {n} rows, but {len(names)} names were given.")
        first, second = pair_indices(n)
        if _is_plain(matrix):
            return cls(names, np.log(matrix[..., first, second]))
        _check_cells(matrix, names)
        upper, lower = matrix[..., first, second], matrix[..., second, first]
        ratios, contradictory = reconcile(upper, lower)
        if contradictory.any():
            refuse_if_any(
                [
                    f"{_cell(names, (*batch, first[pair], second[pair]))} is "
                    f"{format_ratio(upper[(*batch, pair)])}, but "
                    f"{_cell(names, (*batch, second[pair], first[pair]))} is "
                    f"{format_ratio(lower[(*batch, pair)])}. They should be reciprocal, like 3 and 1/3."
                    for *batch, pair in np.argwhere(contradictory)[:_MOST_CELLS_DESCRIBED]
                ]
            )
        return cls(names, np.log(ratios))

    @classmethod
    def from_pairs(
        cls, judgments: Mapping[tuple[str, str], float], items: Iterable[object] | None = None
    ) -> Comparisons:
        """Read {(first, second): ratio}. Without `items`, they stand in order of first mention."""
        refuse_if_any(
            [
                f"The key {key!r} is not a pair of names, such as ('Cost', 'Speed')."
                for key in judgments
                if not isinstance(key, tuple) or len(key) != 2
            ]
        )
        if items is None:
            items = first_spellings(name for pair in judgments for name in pair)
        names = checked_names(items)
        _check_count(len(names))
        position = {name_key(name): index for index, name in enumerate(names)}
        matrix = np.full((len(names), len(names)), np.nan)
        problems = []
        for (first, second), given in judgments.items():
            try:
                cell, ratio = (position[name_key(first)], position[name_key(second)]), float(given)
            except KeyError:
                problems.append(f"“{first}” over “{second}” names something that is not among the items.")
            except (TypeError, ValueError):
                problems.append(f"“{first}” over “{second}” is {given!r}. {RATIO_RULE}")
            else:
                if not np.isnan(matrix[cell]) and matrix[cell] != ratio:
                    problems.append(f"“{first}” over “{second}” is both {matrix[cell]:g} and {ratio:g}.")
                matrix[cell] = ratio
        refuse_if_any(problems)
        return cls.from_matrix(matrix, names)

    @property
    def n(self) -> int:
        return len(self.items)

    @property
    def pairs(self) -> tuple[tuple[int, int], ...]:
        return pair_list(self.n)

    @property
    def batch_shape(self) -> tuple[int, ...]:
        return self.log_ratios.shape[:-1]

    @property
    def matrix(self) -> Floats:
        return np.exp(square(self.log_ratios, -self.log_ratios))

    @cached_property
    def answered(self) -> Flags:
        return ~np.isnan(self.log_ratios)

    @property
    def complete(self) -> bool:
        return not np.count_nonzero(np.isnan(self.log_ratios))

    @cached_property
    def connected(self) -> Flags:
        """Whether the answered pairs link all the items, for each member of the batch."""
        linked = np.array(self.answered.all(axis=-1))
        if not linked.all():
            linked[~linked] = reachable(self.answered[~linked])[:, 0].all(axis=-1)
        return linked

    def groups(self) -> list[list[int]]:
        """The items that answered pairs link to each other, largest group first. Not for a batch."""
        distinct = {tuple(np.flatnonzero(row).tolist()) for row in reachable(self.answered)}
        return sorted(map(list, distinct), key=lambda group: (-len(group), group))

    def describe(self, pair: int, log_ratio: float | None = None) -> str:
        """One pair's judgment, or another value for it, as a sentence. Not for a batch."""
        first, second = self.pairs[pair]
        value = self.log_ratios[pair] if log_ratio is None else log_ratio
        return sentence(self.items[first], self.items[second], float(np.exp(value)))

    def require_connected(self) -> None:
        """Refuse a single set of judgments that has no priorities. A batch carries on without them."""
        if self.batch_shape or self.connected:
            return
        linked, *others = ([self.items[index] for index in group] for group in self.groups())
        apart = [name for group in others for name in group]
        raise AHPError(
            f"The answers do not yet connect {in_words(linked)} with {in_words(apart)}. "
            f"Compare {in_words([f'{linked[0]} with {group[0]}' for group in others], most=4)}."
        )

    def apply(self, kernel: Callable[[Floats], Floats]) -> Floats:
        """Run a kernel that needs connected judgments. Unconnected members of a batch get NaN."""
        self.require_connected()
        if self.connected.all():
            return kernel(self.log_ratios)
        computed = kernel(self.log_ratios[self.connected])
        result = np.full((*self.batch_shape, *computed.shape[1:]), np.nan)
        result[self.connected] = computed
        return result

    def once(self, compute: Callable[[Comparisons], T]) -> T:
        """`compute(self)`, remembered, so that priorities and consistency can share one fit."""
        if compute not in self._results:
            self._results[compute] = compute(self)
        return self._results[compute]

    def reordered(self, order: Iterable[int]) -> Comparisons:
        """The same judgments with the items, or some of them, in another order."""
        chosen = np.fromiter(order, dtype=np.intp)
        first, second = pair_indices(len(chosen))
        log_ratios = square(self.log_ratios, -self.log_ratios)[..., chosen[first], chosen[second]]
        return Comparisons(tuple(self.items[index] for index in chosen), log_ratios)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        # Zero and NaN each have two signs, which must not tell equal judgments apart.
        values = np.where(self.answered, self.log_ratios + 0.0, np.inf)
        return self.items, self.batch_shape, values.tobytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Comparisons) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


@cache
def numbered_items(n: int) -> tuple[str, ...]:
    return tuple(f"#{number}" for number in range(1, n + 1))


def _check_count(n: int) -> None:
    if not 2 <= n <= MAX_ITEMS:
        raise AHPError(f"Between 2 and {MAX_ITEMS} items can be compared in pairs, not {n}.")


def _square_array(array: ArrayLike) -> Floats:
    try:
        matrix = np.asarray(array, dtype=float)
    except (TypeError, ValueError) as error:
        raise AHPError(f"The matrix must be a square table of numbers ({error}).") from error
    if matrix.ndim < 2 or matrix.shape[-1] != matrix.shape[-2]:
        raise AHPError(f"The matrix must be square, but its shape is {matrix.shape}.")
    _check_count(matrix.shape[-1])
    return matrix


def _cell(names: tuple[str, ...], index: tuple[Any, ...]) -> str:
    *batch, row, column = index
    where = f"matrix {'.'.join(str(k + 1) for k in batch)}, " if batch else ""
    return f"“{names[row]}” over “{names[column]}” ({where}row {row + 1}, column {column + 1})"


def _is_plain(matrix: Floats) -> bool:
    """Whether every cell is a whole number or its exact reciprocal, so that nothing needs a closer look."""
    if matrix.ndim > 2 and len(matrix) > _PLAIN_AT_ONCE:
        return all(map(_is_plain, np.array_split(matrix, len(matrix) // _PLAIN_AT_ONCE + 1)))
    if np.count_nonzero(is_ratio(matrix)) < matrix.size:
        return False
    whole = np.maximum(np.rint(matrix), 1.0)
    return not np.count_nonzero(np.abs(matrix * whole.mT - whole) > 1e-12)


def _check_cells(matrix: Floats, names: tuple[str, ...]) -> None:
    diagonal = np.eye(len(names), dtype=bool)
    wrong = ~np.isnan(matrix) & np.where(diagonal, np.abs(matrix - 1) > 1e-9, ~is_ratio(matrix))
    refuse_if_any(
        [
            f"{_cell(names, tuple(index))} is {matrix[tuple(index)]:g}. "
            + ("An item compared with itself must be 1." if index[-1] == index[-2] else RATIO_RULE)
            for index in np.argwhere(wrong)[:_MOST_CELLS_DESCRIBED]
        ]
    )
