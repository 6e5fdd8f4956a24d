"""What looks like an item, an answer or a heading and is none, beside what looks like none and is one."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ahp_core import AHPError
from ahp_core.files import Options, read
from ahp_core.files.questions import Question, WordsQuestion
from tests.files.samples import as_xlsx, labelled

THREE = ",Cost,Speed,Looks\nCost,1,3,5\nSpeed,1/3,1,2\nLooks,1/5,1/2,1\n"
ITEMS, TWO = ("Cost", "Speed", "Looks"), ("Cost", "Speed")
# The text, then the items and judgments of its only matrix.
ALONE = {
    "weights and their total": (THREE + "Weight,0.648,0.230,0.122,1", ITEMS, [3, 5, 2]),
    "a table of flags": (THREE + "\nVan,0,1,1,1\nBike,1,0,0,0", ITEMS, [3, 5, 2]),
    "a checklist": (THREE + "\nMeets,Licence,Insured,Local,Audit\n" + "Firm,1,1,1,1\n" * 3, ITEMS, [3, 5, 2]),
    "a long checklist": (THREE + "\n" + "".join(f"Firm {k},1,1\n" for k in "ABCDEFGHIJ"), ITEMS, [3, 5, 2]),
    "totals over the random index": (
        "Cost,1,1,0.5,2.5\nSpeed,1,1,0.5,2.5\nLooks,2,2,1,5\nSum,4,4,2\n\nn,1,2,3,4\nRI,0,0,0.58,0.9",
        ITEMS,
        [1, 1 / 2, 1 / 2],
    ),
    "totals by another name": (",Cost,Speed,Share\nCost,1,3,0.75\nSpeed,0.333,1,0.25\nS,1.333,4,1", TWO, [3]),
    "totals without row labels": (
        "Cost,Speed,Looks,Weight\n1,2,4,0.571\n0.5,1,2,0.286\n0.25,0.5,1,0.143\n1.75,3.5,7,1",
        ITEMS,
        [2, 4, 2],
    ),
    "totals of a triangle": (",Cost,Speed,Weight\nCost,1,9,0.9\nSpeed,,1,0.1\n,1.111,10,", TWO, [9]),
    "working that is all ones": (
        ",Cost,Speed,Product,GM,Weight\nCost,1,1,1,1,0.5\nSpeed,1,1,1,1,0.5\nTotal,2,2,2,2,1",
        TWO,
        [1],
    ),
    "three equals and their working": (
        ",Cost,Speed,Looks,GM,W\nCost,1,1,1,1,0.333\nSpeed,1,1,1,1,0.333\nLooks,1,1,1,1,0.333\nΣ,3,3,3,3,1",
        ITEMS,
        [1, 1, 1],
    ),
    "a title across from the random index": (
        "Criteria,,,,,,,,,n,RI\n,,,,,,,,,1,0\n" + THREE.replace("\n", ",,,,,,2,0\n"),
        ITEMS,
        [3, 5, 2],
    ),
    "an item that is worth all the others": (
        "Cost,1,2,2,1/2\nSpeed,1/2,1,1,1/4\nLooks,1/2,1,1,1/4\nTotal cost,2,4,4,1",
        (*ITEMS, "Total cost"),
        [2, 2, 1 / 2, 1, 1 / 4, 1 / 4],
    ),
    "the same, with a shortened heading": (
        ",Cost,Speed,Reliab.\nCost,1,1,1/2\nSpeed,1,1,1/2\nReliability,2,2,1",
        (*TWO, "Reliability"),
        [1, 1 / 2, 1 / 2],
    ),
    "a last item without a heading": (
        THREE + "Size,7,4,2,1",
        (*ITEMS, "Size"),
        [3, 5, 1 / 7, 2, 1 / 4, 1 / 2],
    ),
    "a last item named like working": (
        ",Cost,Speed,Ağırlık\nCost,1,3,5\nSpeed,,1,2",
        (*TWO, "Ağırlık"),
        [3, 5, 2],
    ),
    "a column of ones and twos": (
        "first,second,value,session\nCost,Speed,3,1\nCost,Looks,5,1\nSpeed,Looks,2,2",
        ITEMS,
        [3, 5, 2],
    ),
    "a last column past an empty one": (
        ",Cost,Speed,Looks,,Size\nCost,1,3,5,,7\nSpeed,,1,2,,3\nLooks,,,1,,2",
        (*ITEMS, "Size"),
        [3, 5, 7, 2, 3, 2],
    ),
    "words beside their numbers": (
        "Item 1,Item 2,Verbal,Numeric\nCost,Speed,more important,7\n"
        "Cost,Looks,less important,1/5\nSpeed,Looks,equally important,1",
        ITEMS,
        [7, 1 / 5, 1],
    ),
    "other lists of small numbers": (
        json.dumps(
            {"criteria": [*ITEMS, "Size"], "scale": [1, 2, 3, 5, 7, 9], "pairwise": [3, 5, 7, 2, 3, 2]}
        ),
        (*ITEMS, "Size"),
        [3, 5, 7, 2, 3, 2],
    ),
}


@pytest.mark.parametrize(("text", "items", "ratios"), ALONE.values(), ids=ALONE)
def test_the_only_matrix(text, items, ratios):
    (matrix,) = read(text).loose
    assert matrix.judged.items == items
    assert_allclose(np.exp(matrix.judged.log_ratios), ratios, rtol=0.002)


@pytest.mark.parametrize(
    ("heading", "marks"),
    [
        ("dir", ["<", ">", "<"]),
        ("Relation", ["less important", "more important", "less important"]),
        ("Pilihan", ["2", "1", "2"]),
        ("More important", ["Speed", "Cost", "Looks (not sure)"]),
    ],
)
def test_a_column_that_says_who_wins_is_never_passed_over(heading, marks):
    rows = zip(["Cost,Speed", "Cost,Looks", "Speed,Looks"], marks, "352", strict=True)
    text = f"first,second,{heading},value\n" + "\n".join(map(",".join, rows))
    with pytest.raises(WordsQuestion) as asked:
        read(text)
    answers = {
        one.phrase: 2 if one.example == marks[1] or "sure" in one.example else 1 / 2
        for one in asked.value.wordings
    }
    (matrix,) = read(text, Options(answers=answers)).loose
    assert_allclose(np.exp(matrix.judged.log_ratios[:2]), [1 / 3, 5])


def test_each_sign_has_its_own_value():
    text = "Cost,>=,Speed\nCost,>,Looks\nSpeed,-,Looks"
    (matrix,) = read(text, Options(answers={">": 5, ">=": 2, "-": 1 / 3})).loose
    assert_allclose(np.exp(matrix.judged.log_ratios), [2, 5, 1 / 3])


def test_a_lone_minus_one_is_an_answer():
    (matrix,) = read(",Van,Bike\nVan,1,-1\nBike,,1", Options(coding="steps-right")).loose
    assert_allclose(np.exp(matrix.judged.log_ratios), [1 / 2])


def test_a_first_respondent_who_answers_in_sentences_is_no_header():
    said = [f"{one} is strongly more important than {other}" for one, other in [TWO, ITEMS[::2], ITEMS[1:]]]
    other = [one.replace("strongly", "moderately") for one in said]
    with pytest.raises(WordsQuestion, match="B2"):
        read("\n".join([",C1 vs C2,C1 vs C3,C2 vs C3", ",".join(["Ann", *said]), ",".join(["Bo", *other])]))


def test_a_header_of_codes_keeps_its_other_headings():
    text = "Team,Name,C1_C2,C1_C3,C2_C3\n,,Cost vs Speed,Cost vs Looks,Speed vs Looks\n"
    assert read(text + "Sales,Ann,3,5,1/2\nLegal,Bo,1/3,5,2").rounds[0].names == ("Ann", "Bo")


def test_the_corner_outranks_a_word_that_every_heading_has():
    text = "Goal,Price,Supplier\nPrice,1,3\nSupplier,1/3,1\n\n"
    text += "Price,Supplier Alfa,Supplier Beta\nAlfa,1,3\nBeta,1/3,1"
    price, supplier = read(text).decision.goal.children
    assert (len(price.children), len(supplier.children)) == (2, 0)


def test_a_matrix_that_touches_another_keeps_its_own_headings():
    rows = ["Van,1,3,5,1,2,4", "Bike,1/3,1,2,1/2,1,3", "Bus,1/5,1/2,1,1/4,1/3,1"]
    loose = read("\n".join([",Van,Bike,Bus,Cost,Speed,Looks", *rows])).loose
    assert [one.judged.items for one in loose] == [("Van", "Bike", "Bus"), ITEMS]


def test_matrices_that_touch_under_the_same_codes_have_the_same_items():
    loose = read(",A1,A2,A1,A2\nVan,1,3,1,2\nBike,1/3,1,1/2,1").loose
    assert [one.judged.items for one in loose] == [("Van", "Bike")] * 2


def test_criteria_divide_a_list_whose_sets_are_incomplete():
    text = "Aspect,first,second,value\nCost,Van,Bike,3\nCost,Bike,Bus,1/2\nSpeed,Van,Bike,3\nSpeed,Van,Bus,4"
    assert [one.name for one in read(text).loose] == ["Cost", "Speed"]


def test_a_row_of_several_peoples_answers_does_not_replace_another():
    text = "first,second,Ann,Bo\nCost,Speed,3,4\nCost,Looks,5,1/2\nSpeed,Looks,2,1/3\nCost,Speed,2,"
    with pytest.raises(AHPError, match="two different answers") as raised:
        read(text, Options(repeats="last"))
    assert not isinstance(raised.value, Question)


def test_an_expert_who_finds_two_items_equal_stays_in_the_group():
    text = "\n\n".join(f"Expert {k}\nCost,1,{r}\nSpeed,1/{r},1" for k, r in enumerate([3, 1, 5], 1))
    (logs,) = read(text.replace("1/1", "1")).rounds[0].log_ratios.values()
    assert_allclose(np.exp(logs).ravel(), [3, 1, 5])


def test_two_equal_alternatives_keep_their_place_among_their_working():
    def block(title, one, other, ratio):
        share = ratio / (ratio + 1)
        rows = (
            f"{one},1,{ratio},{share},1\n{other},{1 / ratio},1,{1 - share},2\nSum,{1 + 1 / ratio},{1 + ratio}"
        )
        return f"{title}\n{rows}\nλmax,2\nCI,0\nCR,0\n\n"

    text = block("Goal", *TWO, 4) + block("Cost", "Van", "Bike", 9) + block("Speed", "Van", "Bike", 1)
    reading = read(text)
    assert [item.name for item in reading.decision.alternatives] == ["Van", "Bike"]
    assert_allclose([np.exp(one.judged.log_ratios[0]) for one in reading.matrices], [4, 9, 1])


def test_the_last_label_of_one_matrix_is_no_title_of_the_next():
    reading = read(THREE + "\nVan,1,3\nBike,1/3,1")
    assert reading.decision is None
    assert [one.name for one in reading.loose] == ["Matrix 1", "Matrix 2"]


@pytest.mark.parametrize(
    "table", ["Rank,Cost,Speed\nVan,1,2\nBike,2,1", "Option,In stock,Legal\nVan,1,1\nBike,1,1"]
)
def test_a_summary_of_two_alternatives_is_no_matrix(table):
    blocks = [",Cost,Speed\nCost,1,3\nSpeed,1/3,1", *(f"{one},Van,Bike\nVan,1,4\nBike,1/4,1" for one in TWO)]
    assert len(read("\n\n".join([*blocks, table])).decision.paired) == 3


def test_a_list_under_another_key_is_not_taken_for_the_alternatives():
    matrix = [[1, 3, 5], [1 / 3, 1, 2], [0.2, 0.5, 1]]
    text = json.dumps({"criteria": TWO, "team": ["Ann", "Bo", "Cy"], "comparisons": {"Cost": matrix}})
    assert read(text).loose[0].judged.items == ("#1", "#2", "#3")


def test_a_heading_with_stray_words_stays_in_its_set():
    header = "A1 VRS A2,A1 VRS A3,A1 VRS A4,A2 VRS A3 with Requirements,A2 VRS A4,A3 VRS A4"
    (logs,) = read(f"{header}\n3,5,7,1/2,1/3,1/4\n2,2,2,2,2,2").rounds[0].log_ratios.values()
    assert_allclose(np.exp(logs[0]), [3, 5, 7, 1 / 2, 1 / 3, 1 / 4])


def test_a_second_scenario_keeps_the_matrices_that_it_shares_with_the_first():
    def sheet(by_cost):
        cars = ["Van", "Bike"]
        blocks = [("Goal", TWO, 3), ("Cost", cars, by_cost), ("Speed", cars, 5)]
        return [
            row for title, items, k in blocks for row in [*labelled([[1, k], [1 / k, 1]], items, title), []]
        ]

    loose = read(as_xlsx(Home=sheet(2), Office=sheet(7))).loose
    assert_allclose([np.exp(one.judged.log_ratios[0]) for one in loose], [3, 2, 5, 3, 7, 5])
    assert read(as_xlsx(Home=sheet(2), Copy=sheet(2))).decision
