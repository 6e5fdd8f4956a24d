"""Pairwise judgments on a list of items: one set of them, or a batch."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ahp_core.errors import AHPError, refuse_if_any
from ahp_core.matrix_checks import RANGE_RULE, is_plain, ratio_and_range, upper_ratios
from ahp_core.names import checked_names, first_spellings, in_words, name_key
from ahp_core.pairs import Flags, Floats, pair_indices, pair_list, reachable, square
from ahp_core.scale import (
    RATIO_RULE,
    Judgment,
    rescale,
    sentence,
    unscale,
)

MAX_ITEMS = 30

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Comparisons:
    """Pairwise judgments, held in read-only arrays.

    The constructor trusts its arguments. `from_matrix` and `from_pairs` check theirs.

    Attributes
    ----------
    items
        The names of the things compared.
    log_ratios
        (..., pairs), in the order of `pairs`. Positive favours the first item, and NaN is unanswered.
        For a range it holds the geometric middle, or the middle that was stated.
    ranges
        (..., pairs, 2): the low and high log ratios of answers given as ranges, NaN for the others.
        None when no answer is a range.
    scale
        The judgment scale that the numbers are on. See `on_scale`.
    """

    items: tuple[str, ...]
    log_ratios: Floats
    ranges: Floats | None = None
    scale: str = "saaty"
    _results: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        # Results are remembered, so the numbers behind them must not change.
        object.__setattr__(self, "log_ratios", _read_only(self.log_ratios))
        if self.ranges is not None:
            is_range = (self.ranges[..., 0] < self.ranges[..., 1]) & self.answered
            ranges = (
                _read_only(np.where(is_range[..., None], self.ranges, np.nan)) if is_range.any() else None
            )
            object.__setattr__(self, "ranges", ranges)

    def __reduce__(self) -> tuple[object, ...]:
        return Comparisons, (self.items, self.log_ratios, self.ranges, self.scale)

    @classmethod
    def from_matrix(cls, array: ArrayLike, items: Iterable[object] | None = None) -> Comparisons:
        """Judgments from a square matrix, or from a batch of them.

        Parameters
        ----------
        array
            (..., n, n) ratios of row item to column item. A NaN takes its mirror cell's reciprocal, and a
            pair is unanswered if both are NaN.
        items
            The n names. By default "#1", "#2" and so on.

        Raises
        ------
        AHPError
            If a cell is no ratio or contradicts its mirror cell. The message names the cells.
        """
        matrix = _square_array(array)
        n = matrix.shape[-1]
        names = numbered_items(n) if items is None else checked_names(items)
        if len(names) != n:
            raise AHPError(f"The matrix has {n} rows, but {len(names)} names were given.")
        first, second = pair_indices(n)
        if is_plain(matrix):
            return cls(names, np.log(matrix[..., first, second]))
        return cls(names, np.log(upper_ratios(matrix, names)))

    @classmethod
    def from_pairs(
        cls,
        judgments: Mapping[tuple[str, str], float | Sequence[float]],
        items: Iterable[object] | None = None,
    ) -> Comparisons:
        """Judgments from named pairs. A pair that is not given is unanswered.

        Parameters
        ----------
        judgments
            By (first, second), how many times the first outweighs the second: a ratio, a range (low, high)
            or a fuzzy triple (low, middle, high).
        items
            The names, in order. By default they stand in order of first mention.

        Raises
        ------
        AHPError
            If a name is unknown, a value is no ratio, or a pair is given two different answers.
        """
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
        ends = np.full((*matrix.shape, 2), np.nan)
        problems = []
        for (first, second), given in judgments.items():
            try:
                cell = position[name_key(first)], position[name_key(second)]
                ratio, stated = ratio_and_range(given)
            except KeyError:
                problems.append(f"“{first}” over “{second}” names something that is not among the items.")
            except (TypeError, ValueError):
                rule = RANGE_RULE if isinstance(given, (tuple, list, np.ndarray)) else RATIO_RULE
                problems.append(f"“{first}” over “{second}” is {given!r}. {rule}")
            else:
                if not np.isnan(matrix[cell]) and matrix[cell] != ratio:
                    problems.append(f"“{first}” over “{second}” is both {matrix[cell]:g} and {ratio:g}.")
                if stated is not None:
                    if (np.abs(ends[cell] - stated) > 0.03).any():
                        problems.append(f"“{first}” and “{second}” are given two different ranges.")
                    ends[cell], ends[cell[::-1]] = stated, -stated[::-1]
                matrix[cell] = ratio
        refuse_if_any(problems)
        return cls(names, cls.from_matrix(matrix, names).log_ratios, ends[pair_indices(len(names))])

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
        return _read_only(~np.isnan(self.log_ratios))

    @property
    def ends(self) -> Floats:
        """`ranges`, as an array of NaN when there are none."""
        return np.full((*self.log_ratios.shape, 2), np.nan) if self.ranges is None else self.ranges

    @property
    def complete(self) -> bool:
        return not np.count_nonzero(np.isnan(self.log_ratios))

    @cached_property
    def connected(self) -> Flags:
        """Whether the answered pairs link all the items, for each member of the batch."""
        linked = np.array(self.answered.all(axis=-1))
        if not linked.all():
            linked[~linked] = reachable(self.answered[~linked])[:, 0].all(axis=-1)
        return _read_only(linked)

    def groups(self) -> list[list[int]]:
        """The items that answered pairs link to each other, largest group first. Not for a batch."""
        distinct = {tuple(np.flatnonzero(row).tolist()) for row in reachable(self.answered)}
        return sorted(map(list, distinct), key=lambda group: (-len(group), group))

    def describe(self, pair: int, log_ratio: float | None = None) -> str:
        """One pair's judgment as it was given, or another value for it, as a sentence. Not for a batch."""
        first, second = (self.items[index] for index in self.pairs[pair])
        if log_ratio is not None:
            return sentence(first, second, float(np.exp(log_ratio)))
        return self.answers[pair].sentence(first, second)

    @cached_property
    def answers(self) -> tuple[Judgment, ...]:
        """Each pair's judgment as it was given, whatever the scale. Not for a batch."""
        given = self.on_scale("saaty")
        return tuple(Judgment(*each) for each in np.exp(np.c_[given.log_ratios, given.ends]).tolist())

    def answer_matrix(self) -> list[list[Judgment]]:
        """`answers`, row over column."""
        rows = [[Judgment(1.0)] * self.n for _ in self.items]
        for (i, j), answer in zip(self.pairs, self.answers, strict=True):
            rows[i][j], rows[j][i] = answer, answer.mirrored
        return rows

    def on_scale(self, scale: str) -> Comparisons:
        """The same answers read on another judgment scale. They remember it, so a 9 is still known as a 9."""
        if scale == self.scale:
            return self
        ranges = None if self.ranges is None else rescale(unscale(self.ranges, self.scale), scale)
        return Comparisons(self.items, rescale(unscale(self.log_ratios, self.scale), scale), ranges, scale)

    def member(self, index: Any) -> Comparisons:
        """One member of a batch, or those that a mask, a slice or a list of positions picks."""
        ranges = None if self.ranges is None else self.ranges[index]
        return Comparisons(self.items, self.log_ratios[index], ranges, self.scale)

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
        ranges = None
        if self.ranges is not None:
            ends = np.moveaxis(self.ranges, -1, 0)
            ranges = np.moveaxis(square(ends, -ends[::-1])[..., chosen[first], chosen[second]], 0, -1)
        return Comparisons(tuple(self.items[index] for index in chosen), log_ratios, ranges, self.scale)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        ranges = None if self.ranges is None else _as_bytes(self.ranges)
        return self.items, self.batch_shape, _as_bytes(self.log_ratios), ranges, self.scale

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Comparisons) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


@cache
def numbered_items(n: int) -> tuple[str, ...]:
    return tuple(f"#{number}" for number in range(1, n + 1))


def _read_only(values: NDArray[Any]) -> NDArray[Any]:
    values = np.array(values)
    values.flags.writeable = False
    return values


def _as_bytes(values: Floats) -> bytes:
    # Zero and NaN each have two signs, which must not tell equal judgments apart.
    return np.where(np.isnan(values), np.inf, values + 0.0).tobytes()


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
