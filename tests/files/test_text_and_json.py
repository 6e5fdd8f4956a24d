import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ahp_core.comparisons import numbered_items
from ahp_core.errors import AHPError
from ahp_core.files import Options, read
from tests.files.samples import assert_sample, cells, only_matrix


def ratios(matrices):
    return [np.exp(matrix.judged.log_ratios).round(3).tolist() for matrix in matrices]


@pytest.mark.parametrize("remark", ["// Van, Bike, Bus", "# Van; Bike; Bus"])
def test_a_remark_does_not_choose_the_delimiter(remark):
    reading = read(f"3\n\n1 4 0,5\n0,25 1 0,2\n2 5 1\n\n{remark}")
    assert ratios(reading.matrices) == [[4, 0.5, 0.2]]


@pytest.mark.parametrize("title", ["Our main criteria:", "How the board weighed its criteria"])
def test_the_words_of_a_title_are_no_labels(title):
    (matrix,) = read(f"{title}\n1 4 2\n0.25 1 5\n0.5 0.2 1").matrices
    assert (matrix.name, matrix.judged.items) == (title.strip(":"), ("#1", "#2", "#3"))


def test_words_that_fit_the_columns_are_labels():
    (matrix,) = read("Cost Speed Looks\n1 4 2\n0.25 1 5\n0.5 0.2 1").matrices
    assert matrix.judged.items == ("Cost", "Speed", "Looks")


BARE = "1 3 5\n1/3 1 2\n1/5 1/2 1"
NAMED = [
    "Cost   1   3   5\nTop speed   1/3   1   2\nLooks   1/5  1/2  1",
    "      Cost  Top speed  Looks\nCost 1 3 5\nTop speed 1/3 1 2\nLooks 1/5 1/2 1",
    "Cost: 1, 3, 5\nTop speed: 1/3, 1, 2\nLooks: 1/5, 1/2, 1",
    "Cost & 1 & 3 & 5 \\\\\nTop speed & 1/3 & 1 & 2 \\\\\nLooks & 1/5 & 1/2 & 1",
    f"Cost,Top speed,Looks\n{BARE}",
    f"criteria: Cost, Top speed, Looks\n{BARE}",
    f"3\nCost\nTop speed\nLooks\n{BARE}",
    f"Here, as agreed, they are.\nCost, Top speed, Looks\n\nMatrix:\n{BARE}\n\nCR = 0.003, fine",
    "Cost/Top speed=3\nCost/Looks=5\nTop speed/Looks=2",
    "Cost, Top speed: 3\nCost, Looks: 5\nTop speed, Looks: 2",
    "Cost > Top speed: 3\nLooks < Cost: 5\nLooks < Top speed: 2",
    "Cost > Top speed,3\nLooks < Cost,5\nLooks < Top speed,2",
    "Criteria: Cost, Top speed, Looks\n\n" + BARE.replace(" ", "\t"),
    "criteria,Cost,Top speed,Looks\ncompared,all\n" + BARE.replace(" ", ","),
    "3\nCost\nTop speed\nLooks\n1\n1/3 1\n1/5 1/2 1",
    "Cost,Top speed,Looks\n3,5\n2",
    "Cost - Top speed 3\nCost - Looks 5\nTop speed - Looks 2",
]
UNNAMED = [
    "{1, 3, 5},\n{0.33, 1, 2},\n{0.2, 0.5, 1}",
    "(1, 3, 5)\n(0.33, 1, 2)\n(0.2, 0.5, 1)",
    "1 3 5; 0.33 1 2; 0.2 0.5 1",
    "1\t\t3\t\t5\n1/3\t1\t\t2\n1/5\t1/2\t1",
    "1，3，5\n1/3，1，2\n1/5，1/2，1",
    "1\t3 5\n1/3  1\t2\n1/5\t\t1/2 1",
    f"Pairwise Comparison Matrix\n{BARE}",
    f"# Main criteria scored\n{BARE}",
    BARE.replace(" ", ",") + "\n\nTo do\nMean,Total,Weight\n",
    f"{BARE}\n\nRanking\n\nLooks\nSpeed\nCost",
    f"Alternatives: Van, Bus, Car\n\nCriteria matrix\n{BARE}",
    f"What we chose\n{BARE}",
    "It is this one; see, then, below.\nA = [[1, 3, 5],\n[1/3, 1, 2],\n[1/5, 1/2, 1]]\nThat is all, thanks.",
]


@pytest.mark.parametrize("text", NAMED + UNNAMED)
def test_lines_that_are_no_table(text):
    (matrix,) = read(text).matrices
    assert matrix.judged.items == (("Cost", "Top speed", "Looks") if text in NAMED else ("#1", "#2", "#3"))
    assert ratios([matrix]) == [[3, 5, 2]]


def test_the_criterias_names_are_not_given_to_the_alternatives():
    below = "\n\n".join(f"1 {k} 2\n1/{k} 1 3\n1/2 1/3 1" for k in (4, 6, 7))
    matrices = read(f"Cost, Speed, Looks\nAll of them:\n{BARE}\n\n{below}").matrices
    assert [one.judged.items[0] for one in matrices] == ["Cost", "#1", "#1", "#1"]


def test_a_line_of_counts_divides_names_between_criteria_and_alternatives():
    top = "1 2 2 4\n1/2 1 1 2\n1/2 1 1 2\n1/4 1/2 1/2 1"
    below = "\n\n".join(f"1 {k} 2\n1/{k} 1 3\n1/2 1/3 1" for k in (4, 5, 6, 7))
    names = "\n".join(["Cost", "Speed", "Looks", "Size", "Van", "Bus", "Car"])
    reading = read(f"4 3\n{names}\n\n{top}\n\n{below}")
    assert [one.judged.items[0] for one in reading.matrices] == ["Cost", "Van", "Van", "Van", "Van"]


CRITERIA, ALTERNATIVES = "Criteria: Cost, Speed, Looks", "Alternatives: Van, Bus, Car"


@pytest.mark.parametrize("lists", [(CRITERIA, ALTERNATIVES), (ALTERNATIVES, CRITERIA)])
@pytest.mark.parametrize(
    "titles",
    [("Criteria", "Cost", "Speed", "Looks"), ("Cost", "Speed", "Looks", "Criteria"), ("Cost", "Criteria")],
)
def test_listed_names_follow_the_titles_in_any_order(lists, titles):
    squares = [f"{title}\n1 {k} 2\n1/{k} 1 3\n1/2 1/3 1" for k, title in enumerate(titles, 4)]
    found = {
        round(ratios([one])[0][0]): one.judged.items[0]
        for one in read("\n\n".join([*lists, *squares])).matrices
    }
    assert found == {k: "Cost" if title == "Criteria" else "Van" for k, title in enumerate(titles, 4)}


@pytest.mark.parametrize(
    "header", ["price quality ROI", "iPhone Pixel Galaxy", "Price Qual. Maint.", "Cost Preference Weight"]
)
def test_labels_need_not_be_written_alike(header):
    assert read(f"{header}\n{BARE}").matrices[0].judged.items == tuple(header.split())


@pytest.mark.parametrize("between", [", ", "; ", " | ", " & ", "\t", "   "])
def test_a_number_in_a_name_stays_in_it(between):
    rows = [[f"Site {k}", *line.split()] for k, line in enumerate(BARE.split("\n"), 1)]
    (matrix,) = read("\n".join(map(between.join, rows))).matrices
    assert (matrix.judged.items, ratios([matrix])) == (("Site 1", "Site 2", "Site 3"), [[3, 5, 2]])


def test_an_equals_sign_among_comparisons_is_an_answer():
    assert ratios(read("Cost > Speed: 3\nCost = Looks: 1\nSpeed < Looks: 4").matrices) == [[3, 1, 1 / 4]]


def test_several_matrices_in_brackets():
    text = (
        "Top = [1, 3;\n 1/3, 1];\nand then\n[1,2,5;\n1/2,1,2;\n1/5,1/2,1;]\n\n[1 7 3; 1/7 1 4; 1/3 1/4 1]\n"
    )
    matrices = read(text).matrices
    assert ratios(matrices) == [[3], [2, 5, 2], [7, 3, 4]]
    assert matrices[0].name == "Top"


def test_each_person_may_have_several_unlabelled_matrices_of_one_size():
    def person(top, *below):
        squares = [f"1 {top}\n1/{top} 1", *(f"1 {k} 2\n1/{k} 1 3\n1/2 1/3 1" for k in below)]
        return "\n\n".join(squares)

    reading = read(f"{person(2, 3, 4)}\n\n{person(5, 6, 7)}", Options(people=True))
    firsts = [np.exp(matrix.behind[1].log_ratios[:, 0]) for matrix in reading.loose]
    assert_allclose(firsts, [[2, 5], [3, 6], [4, 7]])
    with pytest.raises(AHPError, match="not one for each person"):
        read(f"{person(2, 3)}\n\n{person(5, 6, 7, 8)}", Options(people=True))


def by_id(*top):
    def pairs(*answers):
        return [{"a_id": first, "b_id": second, "value": value} for first, second, value in answers]

    names = {"c1": "Cost", "c2": "Speed", "x": "Van", "y": "Bike", "z": "Bus"}
    declared = [{"id": key, "name": name} for key, name in names.items()]
    below = {"c1": pairs(("x", "y", 2), ("z", "y", 4)), "c2": pairs(("y", "z", 5))}
    answers = {"top": pairs(*top), "below": below}
    return json.dumps({"criteria": declared[:2], "alternatives": declared[2:], "answers": [answers]})


def test_pairs_of_ids_take_the_declared_names():
    reading = read(by_id(("c2", "c1", 4)))
    assert [one.name for one in reading.decision.alternatives] == ["Van", "Bike", "Bus"]
    top, cost, speed = ratios(reading.matrices)
    assert_allclose([*top, *cost, *speed], [0.25, 2, np.nan, 0.25, np.nan, np.nan, 5])


def test_a_pair_of_ids_with_two_answers_is_refused():
    with pytest.raises(AHPError, match="two different answers"):
        read(by_id(("c2", "c1", 4), ("c2", "c1", 5)))


def test_a_list_of_records_is_a_table():
    rows = [("Cost", "Speed", 3), ("Cost", "Looks", 5), ("Speed", "Looks", 0.5)]
    text = json.dumps([dict(zip(("first", "second", "value"), row, strict=True)) for row in rows])
    assert ratios(read(text).matrices) == [[3, 5, 0.5]]


def test_ratios_of_weights_beside_peoples_matrices_are_no_person():
    people = [{"id": f"Expert_{k}", "matrix": [[1, k, 5], [1 / k, 1, 2], [0.2, 0.5, 1]]} for k in (1, 2, 3)]
    weights = np.array([0.13, 0.31, 0.56])
    target = {"ideal": np.outer(weights, 1 / weights).tolist()}
    reading = read(json.dumps({"criteria": ["Cost", "Speed", "Looks"], "panel": people, "setup": target}))
    assert reading.rounds[0].names == ("Expert 1", "Expert 2", "Expert 3")
    assert reading.matrices[0].judged.items == ("Cost", "Speed", "Looks")
    assert "no one's answers" in " ".join(reading.notes)


@pytest.mark.parametrize("mark", [" ", ",", "\t"])
def test_a_matrix_on_one_line(mark):
    assert_sample(only_matrix(mark.join(cell for row in cells() for cell in row)), numbered_items(4))


def test_nine_equal_items_are_one_matrix():
    assert only_matrix([[1] * 9] * 9).n == 9


def test_names_in_a_line_under_their_heading_and_two_equal_criteria():
    lines = ["Criteria:", "Cost Speed", "Alternatives:", "Van_1 Van_2 Bike", "Criteria matrix:", "1 1", "1 1"]
    for k in (2, 4):
        lines += ["Alternatives matrix:", f"1 {k} 5", f"1/{k} 1 3", "1/5 1/3 1"]
    found = [
        (one.judged.items, round(np.exp(one.judged.log_ratios[0]))) for one in read("\n".join(lines)).loose
    ]
    assert found == [(("Cost", "Speed"), 1), (("Van_1", "Van_2", "Bike"), 2), (("Van_1", "Van_2", "Bike"), 4)]
