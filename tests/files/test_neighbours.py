"""Blocks that touch each other, share a heading or lie on several sheets are each read for what they are."""

from itertools import zip_longest
from operator import ge, le

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ahp_core.files import Options, Pointer, Region, read
from ahp_core.files.model import Pair
from ahp_core.files.questions import ChoiceQuestion, ColumnsQuestion
from tests.files.samples import ITEMS, as_csv, as_xlsx, assert_sample, cells, labelled, only_matrix

THREE = [[1, 3, 5], ["1/3", 1, 2], ["1/5", "1/2", 1]]
TIED = [[1, "1/9", "1/9"], [9, 1, 1], [9, 1, 1]]
SURVEY = "Name,Cost vs Speed,Cost vs Looks,Speed vs Looks\nAnn,3,5,1/2\nBo,1/3,2,4\nCy,7,1,1/5\n"


def ratios(panel):
    return np.exp(np.hstack(list(panel.log_ratios.values())))


@pytest.mark.parametrize("stack", [(THREE, cells()), (cells(), THREE), (THREE, cells(), TIED)])
def test_matrices_of_different_sizes_may_be_stacked_without_gaps(stack):
    reading = read(as_csv([row for rows in stack for row in rows]))
    assert [matrix.judged.n for matrix in reading.loose] == list(map(len, stack))


def test_unread_judgments_that_touch_a_matrix_get_a_note():
    rows = [*labelled(), ["Other", 3, 5, 7, 2], ["More", 2, "1/3", 4, 9]]
    reading = read(as_csv(rows), Options(pointed=(Pointer(Region(cells="A1:E5"), "matrix"),)))
    assert any("no comparisons were recognised" in note and "E7" in note for note in reading.notes)


@pytest.mark.parametrize(
    "working",
    [
        "0.52,0.31,0.17",
        "Weights,0.52,0.31,0.17",
        "Cost,0.52\nSpeed,0.31\nLooks,0.17",
        "Cost,Speed,Looks\n0.52,0.31,0.17",
        ",Cost,Speed,Looks\nCost,1,3,5\nSpeed,1/3,1,2\nLooks,1/5,1/2,1",
    ],
)
def test_working_straight_under_a_survey_is_no_respondent(working):
    with pytest.raises(ChoiceQuestion, match="at A5:D") as asked:
        read(SURVEY + working)
    reading = read(SURVEY + working, Options(**asked.value.replies[0].changes))
    assert reading.rounds[0].names == ("Ann", "Bo", "Cy")


@pytest.mark.parametrize("row", ["Di,2.5,0.4,1/2", "Di,1/3,1/3,1/3", "\nDi,3,2,5"])
def test_a_last_respondent_may_differ_from_the_others(row):
    assert len(read(SURVEY + row).rounds[0].names) == 4


@pytest.mark.parametrize(
    "rows",
    ["Rank,1,2,3", "Di,2.4,0.4,1.7", "3.04,0.02,0.58,0.03", ",2,3,1", "\n,1,3\n,1/3,1", "权重,1.9,0.8,0.6"],
)
def test_last_rows_that_may_be_working_are_asked_about(rows):
    with pytest.raises(ChoiceQuestion, match="respondents too") as asked:
        read(SURVEY + rows)
    no, yes = (read(SURVEY + rows, Options(**one.changes)).rounds[0].names for one in asked.value.replies)
    assert no == yes[:3] == ("Ann", "Bo", "Cy")
    assert len(yes) == 3 + len(rows.split())


def test_working_under_worded_or_unnamed_answers_is_asked_about():
    header = "Cost vs Speed,Cost vs Looks,Speed vs Looks\n"
    for answers in ("3,5,1/2\n1/3,2,4\n", "Cost 3,Cost 5,Looks 2\nSpeed 3,Cost 2,Speed 4\n"):
        with pytest.raises(ChoiceQuestion, match="respondents too"):
            read(f"{header}{answers}Lamda maks,3.04,0.02")


@pytest.mark.parametrize("stamped", [False, True])
@pytest.mark.parametrize(
    "working",
    [
        "1,2,3,4,5\n0,0,0.58,0.9,1.12",
        "n,1,2,3,4,5\nRI,0,0,0.58,0.9,1.12",
        "1,0\n2,0\n3,0.58\n4,0.9\n5,1.12\n6,1.24",
        "0.4,0.7,0.15,0.3\n1,2,3,4",
        "Anzahl,3",
    ],
)
def test_all_the_working_under_a_survey_without_names_is_asked_about(working, stamped):
    rows = ["Cost vs Speed,Cost vs Looks,Speed vs Looks", "3,5,1/2", "1/3,2,4", "7,1,1/5"]
    times = ["Time,", "2024-05-02 10:01,", "2024-05-02 10:20,", "2024-05-03 09:12,"]
    text = "".join(f"{time * stamped}{row}\n" for time, row in zip(times, rows, strict=True)) + working
    with pytest.raises(ChoiceQuestion, match="respondents too") as asked:
        read(text)
    (panel,) = read(text, Options(**asked.value.replies[0].changes)).rounds
    assert_allclose(ratios(panel)[:, 0], [3, 1 / 3, 7])


@pytest.mark.parametrize("row", ["1,2,3", "3,,", "5,1/2,"])
def test_a_last_unnamed_respondent_may_count_up_or_stop_early(row):
    survey = "Cost vs Speed,Cost vs Looks,Speed vs Looks\n3,5,1/2\n1/3,2,4\n7,1,1/5\n"
    assert len(read(survey + row).rounds[0].names) == 4


def test_a_sheet_of_means_beside_a_sheet_of_people_is_no_person():
    def block(title, ratio):
        return [[title], *labelled([[1, ratio], [1 / ratio, 1]], ["Cost", "Speed"]), []]

    book = as_xlsx(Antworten=[*block("Ann", 2), *block("Bo", 3)], Ergebnis=block("Alle", 6**0.5))
    (panel,) = read(book, Options(people=True)).rounds
    assert panel.names == ("Ann", "Bo")
    assert_allclose(ratios(panel).ravel(), [2, 3])


def test_respondents_may_be_the_items_that_they_compare():
    survey = "Name,A vs B,A vs C,B vs C\nA,3,5,1/2\nB,1/3,2,4\nC,2.5,1,1/5"
    assert read(survey).rounds[0].names == ("A", "B", "C")


def judged_by(person, top, *below):
    def block(title, items, ratio):
        return [[title, "", ""], *labelled([[1, ratio], [1 / ratio, 1]], items), ["", "", ""]]

    under = [block(name, ["Van", "Bike"], one) for name, one in zip(["Cost", "Speed"], below, strict=True)]
    return [*block(person, ["Cost", "Speed"], top), *under[0], *under[1]]


@pytest.mark.parametrize("side_by_side", [True, False])
def test_one_title_heads_all_of_a_persons_matrices(side_by_side):
    one, other = judged_by("Expert 1", 3, 2, 5), judged_by("Expert 2", 3, 7, 4)
    rows = [[*a, "", *b] for a, b in zip(one, other, strict=True)] if side_by_side else one + other
    (panel,) = read(as_xlsx(Sheet1=rows)).rounds
    assert panel.names == ("Expert 1", "Expert 2")
    assert_allclose(ratios(panel), [[3, 2, 5], [3, 7, 4]])


def test_the_groups_own_matrices_are_no_further_person():
    people = [judged_by("Expert 1", 2, 2, 1), judged_by("Expert 2", 8, 8, 9), judged_by("Group", 4, 4, 3)]
    reading = read(as_xlsx(Sheet1=[row for rows in people for row in rows]))
    assert_allclose(ratios(reading.rounds[0]), [[2, 2, 1], [8, 8, 9]])
    assert any("mean of the people" in note for note in reading.notes)


def test_matrices_after_the_last_person_are_not_taken_for_theirs():
    reading = read(as_xlsx(Sheet1=judged_by("Expert 1", 5, 2, 5)[:5] + judged_by("Expert 2", 3, 7, 4)))
    assert not reading.rounds
    assert len(reading.loose) == 4


def pointing_at(*sheets, **options):
    pointers = tuple(Pointer(Region(sheet), "survey") for sheet in sheets)
    return Options(pointed=pointers, coding="ratio", **options)


def test_a_lone_heading_is_a_pair_once_pointed_at():
    (matrix,) = read(as_xlsx(Cost=[["Fuel_Fees"], [3]]), pointing_at("Cost")).matrices
    assert matrix.judged.items == ("Fuel", "Fees")


def test_columns_are_named_sheet_by_sheet():
    book = as_xlsx(Top=[["Q1_1"], [3], [5]], Cost=[["Q2_1"], [2], [7]])
    columns = {}
    for letter, pair in (("Top!A", Pair("Cost", "Speed")), ("Cost!A", Pair("Fuel", "Fees"))):
        with pytest.raises(ColumnsQuestion) as asked:
            read(book, pointing_at("Top", "Cost", columns=columns))
        assert [heading.letter for heading in asked.value.headings] == [letter]
        columns[letter] = pair
    (panel,) = read(book, pointing_at("Top", "Cost", columns=columns)).rounds
    assert_allclose(ratios(panel), [[3, 2], [5, 7]])


def stacked(*titled):
    return [row for titles, matrix in titled for row in (*([title] for title in titles), *matrix, [])]


def three(first, items=("Van", "Bike", "Bus")):
    return labelled([[1, first, 5], [1 / first, 1, 2], [0.2, 0.5, 1]], items)


def firsts(reading):
    return [np.exp(matrix.behind[1].log_ratios[:, 0]) for matrix in reading.loose]


def test_a_person_may_be_named_within_a_longer_title():
    rows = stacked((["Vans as seen by expert 1"], three(2)), (["Vans as seen by expert 2:"], three(4)))
    reading = read(as_csv(rows))
    assert reading.people.names == ("expert 1", "expert 2")
    assert_allclose(firsts(reading), [[2, 4]])


def test_each_criterions_sheet_may_hold_everyones_matrices():
    def sheet(values, **named):
        return stacked(*(([], three(value, **named)) for value in values))

    book = as_xlsx(
        Top=sheet([2, 3], items=("Cost", "Speed", "Looks")), Cost=sheet([4, 4]), Speed=sheet([6, 7])
    )
    assert_allclose(firsts(read(book, Options(people=True))), [[2, 3], [4, 4], [6, 7]])


def test_the_same_numbers_under_another_heading_are_no_copy():
    parallel = stacked(*(([heading, "Comparison"], three(2)) for heading in ("Summer", "Winter")))
    assert [one.name for one in read(as_csv(parallel)).matrices] == ["Summer", "Winter"]
    copied = stacked((["Summer", "Comparison"], three(2)), (["In decimals"], three(2)))
    assert len(read(as_csv(copied)).matrices) == 1


def test_a_trapezoid_is_its_centre_with_a_range():
    given, one = [2, 2.5, 3.5, 4], [1] * 4
    header = ["", *["Van"] * 4, *["Bike"] * 4]
    rows = [header, ["Van", *one, *given], ["Bike", *(1 / end for end in given[::-1]), *one]]
    (matrix,) = read(as_csv(rows)).matrices
    assert matrix.judged.items == ("Van", "Bike")
    assert_allclose(np.exp([*matrix.judged.log_ratios, *matrix.judged.ranges[0]]), [3, 2, 4])


def test_matrices_that_touch_share_their_row_labels_and_are_titled_in_their_headings():
    cars = ["Van", "Bike", "Bus"]
    header = ["", *(f"{criterion}.{car}" for criterion in ("Cost", "Speed") for car in cars)]
    rows = [[car, *one, *other] for car, one, other in zip(cars, THREE, TIED, strict=True)]
    reading = read(as_xlsx(Top=labelled([[1, 3], ["1/3", 1]], ["Cost", "Speed"]), Cars=[header, *rows]))
    assert [item.name for item in reading.decision.alternatives] == cars
    found = {matrix.name: np.exp(matrix.judged.log_ratios) for matrix in reading.matrices}
    assert_allclose([found["Cost"], found["Speed"]], [[3, 5, 2], [1 / 9, 1 / 9, 1]])


KEY = [["Intensity", "Definition"], [1, "Equal"], [3, "Moderate"], [5, "Strong"], [7, "Very strong"]]
RANDOM_INDEX = [["n", *range(1, 8)], ["RI", 0, 0, 0.58, 0.9, 1.12, 1.24, 1.32]]


def beside(left, right):
    width = len(left[0])
    return [
        [*one, *[""] * (width + 1 - len(one)), *other]
        for one, other in zip_longest(left, right, fillvalue=[])
    ]


@pytest.mark.parametrize(
    "rows",
    [
        beside(labelled(cells(keep=le)), KEY),
        beside(KEY, [list(ITEMS), *cells()]),
        [*labelled(), [], *RANDOM_INDEX],
        labelled(cells(keep=le, blank="-1")),
        labelled(cells(keep=ge, blank="-1")),
    ],
)
def test_neither_a_key_nor_a_filler_becomes_part_of_a_matrix(rows):
    assert_sample(only_matrix(rows))


@pytest.mark.parametrize("side", [[], list(zip(*RANDOM_INDEX, strict=True))])
def test_no_matrix_of_a_stack_is_lost_for_being_all_ones_or_beside_a_table(side):
    stack = [THREE, TIED, [[1, 1, 1]] * 3, *([[1, k, 2], [1 / k, 1, 4], [0.5, 0.25, 1]] for k in range(2, 8))]
    loose = read(as_csv(beside([row for matrix in stack for row in matrix], side))).loose
    assert_allclose([np.exp(one.judged.log_ratios[0]) for one in loose], [3, 1 / 9, 1, 2, 3, 4, 5, 6, 7])


@pytest.mark.parametrize("label", ["Total (N)", ""])
def test_a_row_of_totals_and_a_normalised_copy_are_no_third_item(label):
    rows = [
        ["", "Van", "Bike", "Normalised", ""],
        ["Van", 1, 7, 0.875, 0.875],
        ["Bike", 1 / 7, 1, 0.125, 0.125],
        [label, 8 / 7, 8, 1, 1],
    ]
    assert only_matrix(rows).items == ("Van", "Bike")


def test_a_small_table_of_p_values_is_no_matrix():
    values = labelled([["X", 0.0012], [0.0012, "X"]], ["Before", "After"])
    assert_sample(only_matrix(as_xlsx(Weights=labelled(), Tests=values)))


def test_pairs_in_full_are_read_before_the_codes_above_them():
    reading = read(",A v B,A v C,B v C\n" + SURVEY.replace(" vs ", " v "))
    assert [node.name for node in reading.decision.goal.children] == ["Cost", "Speed", "Looks"]
    assert reading.rounds[0].names == ("Ann", "Bo", "Cy")


def test_an_item_worth_two_equal_others_is_no_total_under_a_persons_name():
    twice = [[1, 1, "1/2"], [1, 1, "1/2"], [2, 2, 1]]
    stack = {"Ann": THREE, "Bo": twice, "Cy": TIED}
    rows = [[name * (k == 0), *row] for name, matrix in stack.items() for k, row in enumerate(matrix)]
    (panel,) = read(as_csv(rows), Options(people=True)).rounds
    assert_allclose(ratios(panel), [[3, 5, 2], [1, 1 / 2, 1 / 2], [1 / 9, 1 / 9, 1]])


def test_a_column_of_figures_before_a_matrix_does_not_hide_it():
    rows = [[figure, *row] for figure, row in zip([90, 11, 38, 100], cells(), strict=True)]
    assert_sample(only_matrix([["Visitors", *ITEMS], *rows]))


def test_a_slip_on_the_diagonal_is_asked_about_beside_a_sound_matrix():
    slipped = cells()
    slipped[2][2] = "9"
    with pytest.raises(ChoiceQuestion, match="D4 holds “9”"):
        read(as_xlsx(Sound=labelled(THREE, ["Van", "Bike", "Bus"]), Slipped=labelled(slipped)))
