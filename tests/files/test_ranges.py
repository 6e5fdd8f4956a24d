"""Ranges and fuzzy triples, in every layout."""

import numpy as np
import pytest

from ahp_core.files import Options, read
from tests.files.samples import as_csv, as_xlsx, labelled, only_matrix

ITEMS = ("Rent", "Light", "Noise")
PAIRS = [("Rent", "Light"), ("Rent", "Noise"), ("Light", "Noise")]
TRIPLES = [
    [("1", "1", "1"), ("2", "3", "4"), ("1/6", "1/5", "1/4")],
    [("1/4", "1/3", "1/2"), ("1", "1", "1"), ("1", "2", "3")],
    [("4", "5", "6"), ("1/3", "1/2", "1"), ("1", "1", "1")],
]
WIDE = [[part for triple in row for part in triple] for row in TRIPLES]


def written(form, keep=lambda i, j: True):
    return [
        [form.format(*triple) * keep(i, j) for j, triple in enumerate(row)] for i, row in enumerate(TRIPLES)
    ]


def under(*headers, rows=WIDE):
    return [
        *(["", *header] for header in headers),
        *([item, *row] for item, row in zip(ITEMS, rows, strict=True)),
    ]


FUZZY = {
    **{
        form: labelled(written(form), ITEMS)
        for form in ("({},{},{})", "{}, {}, {}", "[{}; {}; {}]", "{} {} {}")
    },
    "upper": labelled(written("({}, {}, {})", lambda i, j: i <= j), ITEMS),
    "lower": labelled(written("({}, {}, {})", lambda i, j: i >= j), ITEMS),
    "three columns": under([cell for item in ITEMS for cell in (item, "", "")]),
    "three columns, headed in the middle": [
        ["Fuzzy matrix"],
        *under([cell for item in ITEMS for cell in ("", item, "")], "lmu" * 3),
    ],
    "three columns, rows named only": under(),
    "three columns, upper": under(rows=[[""] * 3 * k + row[3 * k :] for k, row in enumerate(WIDE)]),
    "equal as 1, 1, 3": under(
        rows=[[*row[: 3 * k + 2], "3", *row[3 * k + 3 :]] for k, row in enumerate(WIDE)]
    ),
    "after its crisp copy": [
        *labelled(written("{1}"), ITEMS),
        [],
        *under([cell for item in ITEMS for cell in (item, "", "")]),
    ],
    "a list": [[a, b, "({}, {}, {})".format(*TRIPLES[ITEMS.index(a)][ITEMS.index(b)])] for a, b in PAIRS],
    "a list with three columns": [
        ["A", "B", "l", "m", "u"],
        *([a, b, *TRIPLES[ITEMS.index(a)][ITEMS.index(b)]] for a, b in PAIRS),
    ],
}


@pytest.mark.parametrize("layout", FUZZY)
def test_a_triple_is_its_middle_with_a_range(layout):
    judged = only_matrix(FUZZY[layout])
    assert judged.items == ITEMS
    np.testing.assert_allclose(np.exp(judged.log_ratios), [3, 1 / 5, 2], rtol=1e-6)
    np.testing.assert_allclose(np.exp(judged.ranges), [[2, 4], [1 / 6, 1 / 4], [1, 3]], rtol=1e-6)


ANSWERS = ["3 to 5", "1/2..2", "7"]
ENDS = [[3, 5], [0.5, 2], [np.nan, np.nan]]


@pytest.mark.parametrize(
    "rows",
    [
        labelled([[1, *ANSWERS[:2]], ["", 1, ANSWERS[2]], ["", "", 1]], ITEMS),
        labelled([[1, "", ""], ["1/5 to 1/3", 1, ""], ["2 to 1/2", "1/7", 1]], ITEMS),
        [[*pair, answer] for pair, answer in zip(PAIRS, ANSWERS, strict=True)],
        [["Light", "Rent", "1/5..1/3"], ["Rent", "Noise", "1/2 to 2"], ["Light", "Noise", 7]],
    ],
)
def test_ranges_in_a_matrix_or_a_list(rows):
    judged = only_matrix(rows)
    judged = judged.reordered(map(judged.items.index, ITEMS))
    np.testing.assert_allclose(np.exp(judged.log_ratios), [15**0.5, 1, 7])
    np.testing.assert_allclose(np.exp(judged.ranges), ENDS)


def test_each_person_keeps_their_own_ranges_and_reasons():
    survey = [
        ["Name", *(f"{a} vs {b}" for a, b in PAIRS)],
        ["", *["1 to 9"] * 3],
        ["Ann", 2, 2, 2],
        ["Bo", *ANSWERS],
    ]
    listed = [["Name", "A", "B", "Value", "Why"], *(["Ann", *pair, 2, ""] for pair in PAIRS)]
    listed += [
        ["Bo", *pair, answer, "Traffic" * (answer == "7")]
        for pair, answer in zip(PAIRS, ANSWERS, strict=True)
    ]
    sheets = {
        "Ann": labelled([[1, 2, 2], ["", 1, 2], ["", "", 1]], ITEMS),
        "Bo": [row[1:4] for row in listed[4:]],
    }
    for data, options in (
        (as_csv(survey), Options()),
        (as_xlsx(**sheets), Options(people=True)),
        (as_csv(listed), Options()),
    ):
        (panel,) = read(data, options).rounds
        assert panel.names == ("Ann", "Bo")
        np.testing.assert_allclose(np.exp(panel.ranges["n000"]), [np.full((3, 2), np.nan), ENDS])
    assert panel.reasons == {"n000": {(1, 2): "Traffic"}}


def test_a_range_of_strengths_goes_with_its_winner():
    rows = [
        ["A", "B", "Winner", "By"],
        ["Rent", "Light", "Light", "3 to 5"],
        ["Rent", "Noise", "Rent", 2],
        ["Light", "Noise", "Light", 4],
    ]
    np.testing.assert_allclose(np.exp(only_matrix(rows).ranges[0]), [1 / 5, 1 / 3])


def test_one_persons_reasons_are_the_decisions():
    rows = [
        ["A", "B", "Value", "Reason"],
        *([*pair, 3, "Close by" * (k == 1)] for k, pair in enumerate(PAIRS)),
    ]
    assert read(as_csv(rows)).decision.reasons == {("n000", "n001", "n003"): "Close by"}


@pytest.mark.parametrize("form", ["({0}, {1}); {1};\n({1}, {2})", "({0};\n{1};\n{2})"])
def test_type_two_numbers_and_line_breaks_within_a_cell(form):
    judged = only_matrix(as_xlsx(Fuzzy=labelled(written(form), ITEMS)))
    np.testing.assert_allclose(np.exp(judged.log_ratios), [3, 1 / 5, 2])
    np.testing.assert_allclose(np.exp(judged.ranges), [[2, 4], [1 / 6, 1 / 4], [1, 3]])
