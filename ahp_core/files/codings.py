"""The ways that surveys write a judgment as a number."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass

from ahp_core.scale import MAX_RATIO


@dataclass(frozen=True)
class Coding:
    """`ratio` is of the first item to the second: NaN for no answer, None for a number that does not fit."""

    label: str
    ratio: Callable[[float], float | None]


def _plain(value: float) -> float | None:
    return math.nan if value == 0 else value if 1 / MAX_RATIO <= value <= MAX_RATIO else None


def _signed(first_sign: int, offset: int) -> Callable[[float], float | None]:
    def ratio(value: float) -> float | None:
        strength = abs(value) + offset if value else 1
        return None if not 1 <= strength <= 9 else strength if value * first_sign > 0 else 1 / strength

    return ratio


def _position(boxes: int) -> Callable[[float], float | None]:
    middle = (boxes + 1) // 2
    steps = _signed(-1, 1)
    return lambda box: steps((box - middle) * 8 / (middle - 1)) if box in range(1, boxes + 1) else None


CODINGS = {
    "ratio": Coding("A ratio: how many times the first item outweighs the second", _plain),
    "negative-left": Coding("Negative numbers favour the first item", _signed(-1, 0)),
    "negative-right": Coding("Negative numbers favour the second item", _signed(1, 0)),
    "steps-left": Coding("Steps from 0, so 1 is 2×; negative favours the first item", _signed(-1, 1)),
    "steps-right": Coding("Steps from 0, so 1 is 2×; negative favours the second item", _signed(1, 1)),
    "position": Coding("The box ticked, of 9: box 1 favours the first item most, 5 is equal", _position(9)),
    "position-17": Coding(
        "The box ticked, of 17: box 1 favours the first item most, 9 is equal", _position(17)
    ),
    "other": Coding("You will give each number its value", lambda value: None),
}


def possible_codings(values: Collection[float], may_be_positions: bool) -> list[str]:
    """The codings that these numbers leave open."""
    if min(values) < 0:
        stepped = 0 in values and max(map(abs, values)) <= 8
        return ["negative-left", "negative-right", *(["steps-left", "steps-right"] if stepped else [])]
    if not may_be_positions or any(value % 1 for value in values):
        return ["ratio"]
    # A code such as 99 for "no answer" must not hide that the rest are positions.
    highest = max((value for value in values if value <= 17), default=17)
    return ["ratio", *(["position"] if highest <= 9 else []), "position-17"]


def chosen_coding(coding: str, values: Collection[float]) -> Coding:
    """Positions past 9 can only be of 17 boxes."""
    return CODINGS["position-17" if coding == "position" and any(9 < box <= 17 for box in values) else coding]
