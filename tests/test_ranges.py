import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ahp_core import AHPError, Comparisons
from ahp_core.scale import SCALES, format_range, parse_judgment

JUDGED = Comparisons.from_pairs({("A", "B"): (3, 5), ("C", "A"): (2, 3, 6), ("B", "C"): 5})


def test_a_range_stands_at_its_geometric_middle_and_a_triple_at_its_own():
    assert_allclose(np.exp(JUDGED.log_ratios), [15**0.5, 1 / 3, 5])
    assert_allclose(np.exp(JUDGED.ranges), [[3, 5], [1 / 6, 1 / 2], [np.nan, np.nan]])


def test_a_range_with_no_width_is_a_point():
    assert Comparisons.from_pairs({("A", "B"): (3, 3)}) == Comparisons.from_pairs({("A", "B"): 3})


@pytest.mark.parametrize("given", [(5, 3), (0, 3), (3,), (1, 2, 3, 4), (2, 9, 4), ("x", 2), (np.nan, 2)])
def test_a_bad_range_is_named(given):
    with pytest.raises(AHPError, match=r"“A” over “B” is .* A range is"):
        Comparisons.from_pairs({("A", "B"): given})


def test_a_range_and_its_mirror_must_agree():
    mirrored = Comparisons.from_pairs({("A", "B"): (3, 5), ("B", "A"): (0.2, 0.33)})
    assert_allclose(np.exp(mirrored.ranges), [[3, 5]])
    with pytest.raises(AHPError, match="two different ranges"):
        Comparisons.from_pairs({("A", "B"): (2, 8), ("B", "A"): (1 / 16, 1)})


def test_ranges_survive_reordering_and_pickling_and_tell_judgments_apart():
    turned = JUDGED.reordered([2, 1, 0])
    assert_allclose(np.exp(turned.ranges), [[np.nan, np.nan], [2, 6], [1 / 5, 1 / 3]])
    assert {turned.reordered([2, 1, 0]), pickle.loads(pickle.dumps(JUDGED))} == {JUDGED}
    assert Comparisons(JUDGED.items, JUDGED.log_ratios) != JUDGED


@pytest.mark.parametrize("scale", SCALES)
def test_answers_read_back_as_given_on_every_scale(scale):
    assert [JUDGED.on_scale(scale).describe(pair) for pair in range(3)] == [
        "A is preferred to B by between 3 and 5 times",
        "C is preferred to A by between 2 and 6 times, most likely 3",
        "B is strongly preferred to C (5×)",
    ]
    wide = Comparisons.from_pairs({("A", "B"): (1 / 3, 2), ("A", "C"): 50}).on_scale(scale)
    assert wide.describe(0) == "Anywhere between 2× for A and 3× for B"
    assert wide.describe(1) == "A is extremely preferred to C (50×)"


def test_judgments_cannot_be_changed_in_place():
    values = np.log([2.0, 3, 4])
    judged = Comparisons(tuple("ABC"), values)
    values[0] = 0
    assert judged.log_ratios[0] == np.log(2)
    for array in (judged.log_ratios, judged.answered, judged.connected, JUDGED.ranges):
        with pytest.raises(ValueError, match="read-only"):
            array[...] = 0


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("3 to 5", (3, 5)),
        ("3..5", (3, 5)),
        ("5 TO 3", (3, 5)),
        ("3-5", (3, 5)),
        ("1/3 – 2", (1 / 3, 2)),
        ("2e-1", (0.2, 0.2)),
        ("0.33 to 2", (1 / 3, 2)),
        ("2.5", (2.5, 2.5)),
    ],
)
def test_a_typed_range_is_read_and_written_back(text, ends):
    assert parse_judgment(text) == pytest.approx(ends)
    assert parse_judgment(format_range(*ends)) == pytest.approx(ends)


@pytest.mark.parametrize("text", ["3 to", "..5", "1 to 2 to 3", "3 to x", "0 to 3"])
def test_a_broken_range_is_refused(text):
    with pytest.raises(AHPError, match="is not a judgment"):
        parse_judgment(text)


@pytest.mark.parametrize("text", ["1-1/2", "5-3", "1-2-3", "3-", "3~5"])
def test_what_may_be_a_mixed_fraction_or_no_range_gets_a_hint(text):
    with pytest.raises(AHPError, match="3 to 5"):
        parse_judgment(text)
