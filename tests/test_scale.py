import math

import numpy as np
import pytest

from ahp_core import AHPError
from ahp_core.scale import STEPS, format_ratio, from_steps, parse_ratio, rescale


@pytest.mark.parametrize(
    ("text", "ratio"),
    [
        ("3", 3),
        ("1/3", 1 / 3),
        ("0.33", 1 / 3),
        ("0,13", 1 / 8),
        (" 1 / 7 ", 1 / 7),
        ("⅓", 1 / 3),
        ("=1/5", 0.2),
        ("2.5", 2.5),
    ],
)
def test_typed_judgments(text, ratio):
    assert parse_ratio(text) == pytest.approx(ratio, rel=1e-12)


@pytest.mark.parametrize("text", ["0", "-3", "1/0", "abc", "1e99", "nan", "1/3/5"])
def test_text_that_is_no_judgment_is_quoted(text):
    with pytest.raises(AHPError, match=f"“{text}” is not a judgment"):
        parse_ratio(text)


def test_every_step_and_a_blank_survive_writing_and_reading():
    ratios = np.exp(from_steps(STEPS))
    assert [parse_ratio(format_ratio(ratio)) for ratio in ratios] == pytest.approx(ratios)
    assert math.isnan(parse_ratio(format_ratio(math.nan)))


@pytest.mark.parametrize(
    ("scale", "three", "nine"),
    [
        ("saaty", 3, 9),
        ("logarithmic", 2, math.log2(10)),
        ("root", math.sqrt(3), 3),
        ("inverse-linear", 9 / 7, 9),
        ("balanced", 1.5, 9),
        ("power", 9, 81),
        ("geometric", 4, 256),
    ],
)
def test_other_scales(scale, three, nine):
    *on_scale, beyond = np.exp(rescale(np.log([1, 3, 1 / 3, 9, 50]), scale))
    assert on_scale == pytest.approx([1, three, 1 / three, nine])
    assert nine < beyond < math.inf
