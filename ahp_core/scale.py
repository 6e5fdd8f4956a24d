"""Saaty's 1 to 9 scale: its steps, its words, and how people write its values."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ahp_core.errors import AHPError, require_choice
from ahp_core.pairs import Flags, Floats

MAX_RATIO = 1e6
# Step 8 is "first item, 9×", step 0 is "equal" and step −8 is "second item, 9×".
STEPS = np.arange(-8.0, 9.0)
STRENGTHS = {
    2: "slightly",
    3: "moderately",
    4: "moderately to strongly",
    5: "strongly",
    6: "strongly to very strongly",
    7: "very strongly",
    8: "very strongly to extremely",
    9: "extremely",
}


def to_steps(log_ratios: Floats | float) -> Floats:
    return np.sign(log_ratios) * np.expm1(np.abs(log_ratios))


def from_steps(steps: Floats | float) -> Floats:
    return np.sign(steps) * np.log(np.abs(steps) + 1.0)


def round_to_scale(log_ratios: Floats) -> Floats:
    return from_steps(np.clip(np.rint(to_steps(log_ratios)), -8, 8))


def format_ratio(ratio: float) -> str:
    """Write a ratio as 3, 1/3 or 2.45; an unanswered one is empty."""
    if math.isnan(ratio):
        return ""
    larger = f"{max(ratio, 1 / ratio):.2f}".rstrip("0").rstrip(".")
    return larger if ratio >= 1 or larger == "1" else f"1/{larger}"


def sentence(first: str, second: str, ratio: float) -> str:
    """Read a judgment back: "Camera is very strongly preferred to Rollover (7×)"."""
    if math.isnan(ratio):
        return "Not answered yet"
    if ratio < 1:
        first, second, ratio = second, first, 1 / ratio
    if format_ratio(ratio) == "1":
        return f"{first} and {second} are equal (1×)"
    strength = STRENGTHS[min(max(round(ratio), 2), 9)]
    return f"{first} is {strength} preferred to {second} ({format_ratio(ratio)}×)"


def format_range(low: float, high: float) -> str:
    """Write a range of ratios as "3 to 5" or "1/3 to 2", which `parse_judgment` reads back."""
    return f"{format_ratio(low)} to {format_ratio(high)}"


@dataclass(frozen=True)
class Judgment:
    """One judgment as it was given, and the ways to quote it.

    `low` and `high` are NaN unless it is a range, and then `ratio` is its middle.
    """

    ratio: float
    low: float = math.nan
    high: float = math.nan

    @property
    def is_range(self) -> bool:
        return self.low < self.high and format_ratio(self.low) != format_ratio(self.high)

    @property
    def is_triple(self) -> bool:
        """Whether it is a range with a middle of its own. A geometric middle is nothing that anyone said."""
        return self.is_range and not math.isclose(self.ratio, math.sqrt(self.low * self.high), rel_tol=1e-4)

    @property
    def mirrored(self) -> "Judgment":
        return Judgment(1 / self.ratio, 1 / self.high, 1 / self.low)

    @property
    def typed(self) -> str:
        """As `parse_judgment` reads it: "3", "1/3", "3 to 5", or empty."""
        return format_range(self.low, self.high) if self.is_range else format_ratio(self.ratio)

    @property
    def cell(self) -> str:
        """For a table: as `typed`, but a fuzzy triple is "(2, 3, 4)"."""
        if self.is_triple:
            return f"({', '.join(map(format_ratio, (self.low, self.ratio, self.high)))})"
        return self.typed

    def sentence(self, first: str, second: str) -> str:
        if not self.is_range:
            return sentence(first, second, self.ratio)
        if self._favours_second:
            return self.mirrored.sentence(second, first)
        if self._favours_first:
            ends = f"{format_ratio(self.low)} and {format_ratio(self.high)}"
            middle = f", most likely {format_ratio(self.ratio)}" * self.is_triple
            return f"{first} is preferred to {second} by between {ends} times{middle}"
        return f"Anywhere {self._either_way(first, second)}"

    def clause(self, first: str, second: str) -> str:
        """For a list of answers: "Camera over Rollover (3 to 5×)"."""
        if self._favours_first and self._favours_second:
            return f"{first} equal to {second}"
        if self._favours_second:
            return self.mirrored.clause(second, first)
        if self._favours_first:
            middle = f", most likely {format_ratio(self.ratio)}×" * self.is_triple
            return f"{first} over {second} ({self.typed}×{middle})"
        return f"anywhere {self._either_way(first, second)}"

    @property
    def _favours_first(self) -> bool:
        """Or finds them equal, as far as two decimals show."""
        least = self.low if self.is_range else self.ratio
        return least > 1 or format_ratio(least) == "1"

    @property
    def _favours_second(self) -> bool:
        return self.mirrored._favours_first

    def _either_way(self, first: str, second: str) -> str:
        middle = f", most likely {Judgment(self.ratio).clause(first, second)}" * self.is_triple
        most, least = format_ratio(self.high), format_ratio(1 / self.low)
        return f"between {most}× for {first} and {least}× for {second}{middle}"


_NUMBER = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?"
_FRACTION = re.compile(rf"=?\s*({_NUMBER})(?:\s*[/⁄:\\]\s*({_NUMBER}))?", re.IGNORECASE)


def parse_number(text: str) -> float | None:
    """The value of "3", "1/3", "⅓", "0.33" or "0,33" exactly as written, or None for other text."""
    match = _FRACTION.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-").strip())
    if match is None:
        return None
    numerator, denominator = (float(part.replace(",", ".")) for part in match.groups("1"))
    return numerator / denominator if denominator else None


def is_ratio(values: Floats | float) -> Flags:
    return np.logical_and(values >= 1 / MAX_RATIO, values <= MAX_RATIO)


RATIO_RULE = "A judgment is a positive number such as 3, 1/3 or 0.33, and at most a million to one."
RANGE_HINT = "Write a range as “3 to 5”."


def parse_ratio(text: str) -> float:
    """A typed judgment, with 0.33 read as 1/3. Empty text is unanswered (NaN)."""
    if not text.strip():
        return math.nan
    value = parse_number(text)
    if value is None or not is_ratio(value):
        raise AHPError(f"“{text.strip()[:40]}” is not a judgment. {RATIO_RULE}")
    return float(unround(np.array(value)))


_RANGE_MARK = re.compile(r"\s*(?:to|\.{2,3}|…)\s*", re.IGNORECASE)
_DASH = re.compile(r"(?<=\d)\s*[-–—−]\s*")


def parse_judgment(text: str) -> tuple[float, float]:
    """The lowest and highest ratio of "3 to 5", "3..5" or "1/3 to 2", whichever end is written first.

    "3-5" is a range too, but only rising, since "1-1/2" may mean one and a half. A single judgment gives the
    same ratio twice, and empty text NaN twice.
    """
    dashed = _DASH.search(text) is not None
    ends = (_DASH if dashed else _RANGE_MARK).split(text)
    refusal = f"“{text.strip()[:40]}” is not a judgment. {RATIO_RULE} {RANGE_HINT}"
    if len(ends) > 2 or (len(ends) == 2 and not all(ends)):
        raise AHPError(refusal)
    try:
        ratios = [parse_ratio(end) for end in ends]
    except AHPError:
        raise AHPError(refusal) from None
    if dashed and not ratios[0] < ratios[1]:
        raise AHPError(refusal)
    return min(ratios), max(ratios)


def _is_shortened(values: Floats, exact: Floats, decimals: range) -> Flags:
    """Whether each value is `exact`, rounded or cut off after one of these numbers of decimals."""
    digits, exact_digits = (np.multiply.outer(10.0 ** np.array(decimals), each) for each in (values, exact))
    whole = np.abs(digits - np.rint(digits)) < 1e-6
    return np.logical_or.reduce(
        whole & (digits > exact_digits - 1 + 1e-6) & (digits < exact_digits + 0.5 + 1e-6)
    )


def unround(ratios: Floats) -> Floats:
    """Read 0.33, 0.14 and 0.13 as the 1/3, 1/7 and 1/8 that they stand for."""
    nearest = 1 / np.clip(np.rint(1 / ratios), 2, 9)
    return np.where(_is_shortened(ratios, nearest, range(2, 8)), nearest, ratios)


_MIRROR_TOLERANCE = 0.025


def reconcile(upper: Floats, lower: Floats) -> tuple[Floats, Flags]:
    """One ratio from each cell and its mirror cell, and whether the two contradict each other.

    Cells are positive or NaN. They agree if they are reciprocal up to rounding: 7 and 0.14, or 7.5 and 0.13.
    """
    ratios, contradictory = np.array(upper, dtype=float), np.zeros(np.shape(upper), dtype=bool)
    larger, digits = np.maximum(upper, lower), np.minimum(upper, lower) * 1e7
    unrounded = (larger == np.rint(larger)) | (np.abs(digits - np.rint(digits)) > 1e-6)
    doubtful = ~((np.abs(upper * lower - 1) < 1e-12) & unrounded)
    doubtful &= ~(np.isnan(upper) & np.isnan(lower))
    if doubtful.any():
        ratios[doubtful], contradictory[doubtful] = _reconcile_rounded(upper[doubtful], lower[doubtful])
    return ratios, contradictory


def _reconcile_rounded(upper: Floats, lower: Floats) -> tuple[Floats, Flags]:
    larger, smaller = np.maximum(upper, lower), np.minimum(upper, lower)
    meant = unround(smaller)
    on_scale = np.abs(1 / meant - np.rint(1 / meant)) < 1e-9
    exactly_on_scale = on_scale & (np.abs(meant - smaller) < 1e-9) & (meant > 0.11)
    mirrors_meant = np.abs(larger * meant - 1) <= _MIRROR_TOLERANCE
    agree = mirrors_meant | (~exactly_on_scale & _is_shortened(smaller, 1 / larger, range(1, 5)))
    # The larger cell has more digits that count, unless the smaller one names a step of the scale.
    strength = np.where(mirrors_meant & on_scale & (meant > 0.11) & (meant < 1), 1 / meant, larger)
    both = np.where(upper >= lower, strength, 1 / strength)
    alone = np.where(np.isnan(upper), 1 / unround(lower), unround(upper))
    return np.where(np.isnan(larger), alone, both), ~np.isnan(larger) & ~agree


@dataclass(frozen=True)
class Scale:
    """Another numeric reading of the same nine words."""

    label: str
    value_of: Callable[[Floats], Floats]
    answer_for: Callable[[Floats], Floats]


def _extended(on_scale: Callable[[Floats], Floats], end: float = 9) -> Callable[[Floats], Floats]:
    """Continue a scale in proportion past its end, where its formula would blow up."""
    return lambda x: on_scale(np.minimum(x, end)) * np.maximum(x / end, 1)


SCALES = {
    "saaty": Scale("Saaty's linear (1 to 9)", lambda x: x, lambda y: y),
    "logarithmic": Scale("Logarithmic (1 to 3.3)", lambda x: np.log2(x + 1), lambda y: np.exp2(y) - 1),
    "root": Scale("Square root (1 to 3)", np.sqrt, np.square),
    "inverse-linear": Scale(
        "Inverse linear (1 to 9)", _extended(lambda x: 9 / (10 - x)), _extended(lambda y: 10 - 9 / y)
    ),
    "balanced": Scale(
        "Balanced (1 to 9)",
        _extended(lambda x: (9 + x) / (11 - x)),
        _extended(lambda y: (11 * y - 9) / (y + 1)),
    ),
    "power": Scale("Power (1 to 81)", _extended(np.square), _extended(np.sqrt, 81)),
    "geometric": Scale(
        "Geometric (1 to 256)", _extended(lambda x: np.exp2(x - 1)), _extended(lambda y: np.log2(y) + 1, 256)
    ),
}


def rescale(log_ratios: Floats, scale: str) -> Floats:
    require_choice(scale, SCALES, "judgment scale")
    if scale == "saaty":
        return log_ratios
    return np.sign(log_ratios) * np.log(SCALES[scale].value_of(np.exp(np.abs(log_ratios))))


def unscale(log_ratios: Floats, scale: str) -> Floats:
    """The answers on Saaty's scale that `rescale` turns into these."""
    if scale == "saaty":
        return log_ratios
    return np.sign(log_ratios) * np.log(SCALES[scale].answer_for(np.exp(np.abs(log_ratios))))
