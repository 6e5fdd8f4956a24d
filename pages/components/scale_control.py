"""The server's half of <saaty-scale>: the text of its value, and the words that it shows."""

import json
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.scale import STEPS, STRENGTHS, Judgment, from_steps, sentence, to_steps
from pages.components.fields import Prepared


class FieldValue(NamedTuple):
    """A log ratio, level or number, NaN if unanswered; and for a range its low and high ends."""

    middle: float
    ends: tuple[float, float] | None = None

    def matches(self, other: "FieldValue", within: float) -> bool:
        mine, theirs = ([each.middle, *(each.ends or [each.middle] * 2)] for each in (self, other))
        return np.allclose(mine, theirs, rtol=0, atol=within, equal_nan=True)


@lru_cache(maxsize=256)
def read_value(text: str) -> FieldValue:
    """From one step, a range's two, or those with a middle of its own. Raises ValueError for other text."""
    values = sorted(from_steps(np.array(text.split(), dtype=float)).tolist())
    if len(values) > 3 or not all(map(math.isfinite, values)):
        raise ValueError(f"{text[:40]!r} is no value of the scale.")
    if len(values) < 2:
        return FieldValue(values[0] if values else math.nan)
    low, high = values[0], values[-1]
    return FieldValue(values[1] if len(values) == 3 else (low + high) / 2, (low, high))


ScaleValue = Annotated[FieldValue, Prepared(lambda text: read_value(str(text)))]


def values_of(judged: Comparisons) -> list[str]:
    """The control's value for each pair."""
    steps = to_steps(np.column_stack([judged.ends[:, 0], judged.log_ratios, judged.ends[:, 1]])) + 0.0
    return [_text(row) for row in steps.tolist()]


def _text(steps: Sequence[float]) -> str:
    return " ".join(f"{step:.6g}" for step in steps if not math.isnan(step))


def _range_template(low: float, high: float) -> str:
    said = Judgment(math.sqrt(low * high), low, high).sentence("{first}", "{second}")
    return said.replace("3", "{low}").replace("5", "{high}")


# What the control says before the server has answered. `steps` run from −8.
WORDS = json.dumps(
    {
        "steps": [sentence("{first}", "{second}", math.exp(value)) for value in from_steps(STEPS)],
        "unanswered": sentence("", "", math.nan),
        "range": _range_template(3, 5),
        "across": _range_template(1 / 3, 5),
        "strengths": STRENGTHS,
    },
    ensure_ascii=False,
)
