"""Other tables and working beside the judgments neither block them nor take their place."""

import numpy as np
import pytest

from ahp_core import AHPError
from ahp_core.comparisons import numbered_items
from ahp_core.files import Options, Pointer, Region, read
from ahp_core.files.questions import ChoiceQuestion, MirrorQuestion
from tests.files.samples import (
    ITEMS,
    PAIRS,
    RATIOS,
    as_csv,
    as_xlsx,
    assert_sample,
    cells,
    labelled,
    only_matrix,
)
from tests.files.test_assembly import BY_COST, BY_SPEED, CRITERIA, SCORES, scores
from tests.files.test_matrices import FULL, SHARES, upper
from tests.files.test_pair_rows import LIST, SCALE, ticked
from tests.files.test_survey import VERSUS
from tests.files.test_workbook_traps import CLEAN, replies

WEIGHTS = SHARES.mean(axis=1)
SIDE_TABLES = {
    "roles": [
        ["Task", "Crew", "Boss", "Adviser"],
        ["Plan", *"RAC"],
        ["Buy", *"ARI"],
        ["Test", *"CAR"],
        ["Run", *"RCA"],
    ],
    "the scale": [
        ["Value", "Meaning"],
        [1, "Equal"],
        [3, "Moderate"],
        [5, "Strong"],
        [7, "Very strong"],
        [9, "Extreme"],
    ],
    "random index": [["n", *range(1, 8)], ["RI", 0, 0, 0.58, 0.9, 1.12, 1.24, 1.32]],
    "consistency": [
        ["lambda max", 4.03, "", "n", 4],
        ["CI", 0.01, "", "RI", 0.9],
        ["CR", 0.011, "", "OK?", "Yes"],
    ],
    "weights": [["Criterion", "Weight", "Rank"], *zip(ITEMS, WEIGHTS, [2, 3, 1, 4], strict=True)],
    "weights across": [["", *ITEMS], ["Bobot", *WEIGHTS], ["Jumlah baris", *(FULL @ WEIGHTS)]],
    "correlations": labelled([[1, 0.4, 0.2], [0.4, 1, 0.7], [0.2, 0.7, 1]], "XYZ"),
    "distances": labelled([[0, 12, 30], [12, 0, 25], [30, 25, 0]], ["Oslo", "Bergen", "Bodø"]),
    "influence": labelled([[0, 3, 2], [1, 0, 4], [2, 2, 0]], "XYZ"),
    "outranking": labelled([[0, 1, 0], [0, 0, 1], [1, 0, 0]], "XYZ"),
    "routes": [
        ["From", "To", "Km"],
        ["Oslo", "Bergen", 460],
        ["Oslo", "Bodø", 1190],
        ["Bergen", "Bodø", 1380],
    ],
    "a private notation": labelled([["1~", "3*", "3*"], ["3~", "1~", "1~"], ["3~", "1~", "1~"]], "XYZ"),
    "stray ones": [["", "x", "x"], ["", 1, 1, 2], ["", 1, 1]],
    "a blank form": [["First", "Second", "Value"], *([a, b] for a, b in PAIRS), ["Looks", "Cost", "?"]],
    "a blank questionnaire": [["", *SCALE, ""], *ticked(lambda box: "")],
    "one column normalised": labelled(np.hstack([SHARES[:, :1], FULL[:, 1:]]).tolist()),
    "squared": labelled((FULL @ FULL).tolist()),
    "weighted": labelled((FULL * WEIGHTS).tolist()),
    "logs": labelled(np.log(FULL).round(3).tolist()),
    "ratios of the weights": labelled((WEIGHTS[:, None] / WEIGHTS).round(3).tolist()),
    "lower ends of triples": labelled(
        np.where(FULL > 1, FULL - 1, np.where(FULL < 1, 1 / (1 / FULL + 1), 1)).tolist()
    ),
    "people": [["Name", "Role", "Years"], ["Ann", "Buyer", 3], ["Bo", "Driver", 5], ["Cy", "Buyer", 1]],
}
JUDGMENTS = {
    "matrix": labelled(cells(float)),
    "triangle": labelled(cells(float, upper)),
    "list": [["First", "Second", "Value"], *([a, b, float(r)] for a, b, r in LIST)],
    "survey": CLEAN,
}


def beside(left, right):
    width, height = max(map(len, left)), max(len(left), len(right))
    left, right = ([*map(list, rows), *[[]] * (height - len(rows))] for rows in (left, right))
    return [[*one, *[""] * (width + 1 - len(one)), *other] for one, other in zip(left, right, strict=True)]


@pytest.mark.parametrize("judgments", JUDGMENTS)
@pytest.mark.parametrize("side", SIDE_TABLES)
def test_a_side_table_changes_nothing(side, judgments):
    main, other = JUDGMENTS[judgments], SIDE_TABLES[side]
    for rows in ([*main, [], *other], [*other, [], *main], beside(main, other)):
        assert_sample(only_matrix(rows))


@pytest.mark.parametrize("rows", [cells(), cells(keep=upper)])
def test_a_copy_without_labels_is_working(rows):
    copy = FULL.round(3).tolist()
    for both in ([*labelled(rows), [], *copy], [*copy, [], *labelled(rows)], beside(labelled(rows), copy)):
        assert_sample(only_matrix(both))


def test_an_unanswered_survey_changes_nothing():
    assert_sample(only_matrix([["Name", *VERSUS], ["Ann"], ["Bo"], [], *labelled()]))


def test_unused_tables_and_columns_get_a_note():
    assert "A7:H8" in read(as_csv([*labelled(), [], *SIDE_TABLES["random index"]])).notes[0]
    rows = [["A", "B", "Value", "Confidence"], *([*row, 0.9] for row in LIST)]
    assert "were not used: Confidence" in read(as_csv(rows)).notes[0]


@pytest.mark.parametrize("rows", [cells(), cells(keep=upper)])
@pytest.mark.parametrize("column", [["CR", 0.11], ["CI", 0.2, "CR", 0.25], ["", "CR =", 0.125], ["λmax", 4]])
def test_consistency_cells_next_to_a_matrix(rows, column):
    matrix = labelled(rows)
    assert_sample(only_matrix([[*row, *column[k : k + 1]] for k, row in enumerate(matrix)]))
    assert_sample(only_matrix([*matrix, column]))


@pytest.mark.parametrize("diagonal", [0, "", "-"])
@pytest.mark.parametrize("keep", [upper, lambda i, j: i >= j, lambda i, j: True])
def test_a_diagonal_without_ones(diagonal, keep):
    rows = [
        [diagonal if i == j else cell for j, cell in enumerate(row)]
        for i, row in enumerate(cells(keep=keep, blank=diagonal))
    ]
    for laid_out in (labelled(rows), labelled(rows)[1:], [ITEMS, *rows])[: 2 + (diagonal != "")]:
        assert_sample(only_matrix(laid_out))


def test_a_bare_triangle_with_zeros():
    assert_sample(only_matrix(cells(keep=lambda i, j: i < j, blank="0")), numbered_items(4))


@pytest.mark.parametrize("sink", [0, 1])
@pytest.mark.parametrize("turned", [False, True])
def test_a_supermatrix_holds_no_judgments(sink, turned):
    table = np.zeros((5, 5))
    table[1:3, 0], table[3:, 1], table[3:, 2], table[[3, 4], [3, 4]] = (
        (0.75, 0.25),
        (0.2, 0.8),
        (0.9, 0.1),
        sink,
    )
    with pytest.raises(AHPError, match="priorities"):
        read(
            as_csv(
                labelled((table.T if turned else table).tolist(), ["Goal", "Cost", "Speed", "Van", "Bike"])
            )
        )


@pytest.mark.parametrize("mark", ["○", "◯", "●", "✓", "〇"])
def test_a_circle_is_a_tick_unless_every_box_has_one(mark):
    assert_sample(only_matrix(ticked(lambda box: mark)))
    assert_sample(only_matrix(ticked(lambda box: "●", lambda box: "○")))


@pytest.mark.parametrize("goal", ["", "Goal"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_criterion_in_the_last_column(goal, order):
    rows = [[a, b, ratio, goal] for a, b, ratio in LIST]
    rows += [
        [a, b, ratio, item]
        for item in ITEMS
        for a, b, ratio in (("Van", "Bike", 2), ("Van", "Car", 4), ("Bike", "Car", 2))
    ]
    assert scores(read(as_csv(rows[::order]))) == {"Van": 4 / 7, "Bike": 2 / 7, "Car": 1 / 7}


@pytest.mark.parametrize(
    "titled",
    [
        lambda title, rows: [[title], *(["", "", "", *row] for row in rows)],
        lambda title, rows: [[title], [], [], *(["", "", *row] for row in rows)],
        lambda title, rows: [["Criterion:", title], *rows],
        lambda title, rows: [[title, "", *rows[0]], *(["", "", *row] for row in rows[1:])],
        lambda title, rows: [[title], ["Fill in the white cells"], *(["", "", *row] for row in rows)],
        lambda title, rows: [[f"AlternativesVs{title}"], *rows],
    ],
)
def test_titles_set_off_from_their_matrix(titled):
    parts = [titled("Goal", CRITERIA), titled("Cost", BY_COST), titled("Speed", BY_SPEED)]
    assert scores(read(as_csv([row for part in parts for row in [*part, []]]))) == SCORES


@pytest.mark.parametrize("name", ["K{}", "Criterion {}"])
def test_numbered_axes_under_numbered_titles(name):
    def numbered(title, rows):
        return [*labelled(rows, [1, 2], title), []]

    rows = [*numbered(name.format(2), [[1, 9], ["1/9", 1]]), *numbered(name.format(1), [[1, "1/4"], [4, 1]])]
    assert scores(read(as_csv([*rows, *numbered("Goal", [[1, 3], ["1/3", 1]])]))) == {"1": 0.375, "2": 0.625}


def test_numbered_axes_take_their_names_from_a_key():
    rows = [
        ["", "", *ITEMS],
        *([item, *row] for item, row in zip(["", *ITEMS], labelled(items=range(1, 5)), strict=True)),
    ]
    assert_sample(only_matrix(rows))


def expert(name, ratio):
    top = labelled([[1, ratio], [1 / ratio, 1]], ["Cost", "Speed"])
    return [[name], *top, [], ["Cost"], *BY_COST, [], ["Speed"], *BY_SPEED]


@pytest.mark.parametrize("group", [[], expert("Gabungan", 6**0.5), expert("Average", 2.5)])
def test_experts_side_by_side_or_one_below_another(group):
    ann, bo = expert("Ann", 2), expert("Bo", 3)
    cost = 6**0.5 / (1 + 6**0.5)
    for data in (
        as_csv([*beside(ann, bo), [], *group]),
        as_csv([*ann, [], *bo, [], *group]),
        as_xlsx(Ann=ann, Bo=bo, All=group),
    ):
        reading = read(data, Options(people=True))
        assert reading.rounds[0].names == ("Ann", "Bo")
        assert reading.outcome().scores[0] == pytest.approx(cost * 0.2 + (1 - cost) * 0.9)


def test_a_flawed_matrix_that_the_hierarchy_or_the_group_needs_is_not_skipped():
    symmetric = labelled([[1, 3, 5], [3, 1, 2], [5, 2, 1]], ["Van", "Bike", "Car"])
    sound = labelled([[1, 3, 5], ["1/3", 1, 2], ["1/5", "1/2", 1]], ["Van", "Bike", "Car"])
    with pytest.raises(MirrorQuestion, match="Speed"):
        read(as_xlsx(Top=CRITERIA, Cost=sound, Speed=symmetric))
    with pytest.raises(MirrorQuestion, match="Bo"):
        read(as_xlsx(Ann=sound, Bo=symmetric), Options(people=True))


def test_a_slip_on_the_diagonal_is_asked_about():
    rows = labelled()
    rows[2][2] = 9
    ignored, _ = replies(as_csv(rows), "C3 holds “9”")
    assert_sample(ignored().matrices[0].judged)


def test_a_templates_numbered_spare_rows_are_no_items():
    padded = np.ones((7, 7))
    padded[:4, :4] = FULL
    assert_sample(only_matrix(labelled(padded.tolist(), [*ITEMS, "Item 5", "Item 6", "Item 7"])))
    whole = (Pointer(Region(), "matrix"),)
    assert (
        only_matrix(labelled(padded.tolist(), [*ITEMS, "Item 5", "Item 6", "Item 7"]), pointed=whole).n == 7
    )
    assert only_matrix(labelled(padded.tolist(), [f"Item {k}" for k in range(1, 8)])).n == 7


def test_a_survey_and_a_matrix_that_disagree_are_rivals():
    assert read(as_xlsx(Answers=CLEAN, Group=labelled())).rounds[0].names == ("Ann", "Bo")
    assert read(as_xlsx(Answers=CLEAN, Copy=cells())).rounds[0].names == ("Ann", "Bo")
    assert len(replies(as_xlsx(Answers=CLEAN, Other=BY_COST), "differ")[2]().matrices) == 2
    survey, matrix = replies(as_xlsx(Answers=CLEAN, Mine=labelled(FULL.T.tolist())), "differ")
    assert_sample(survey().matrices[0].judged)
    assert matrix().matrices[0].judged.matrix[0, 1] == pytest.approx(1 / RATIOS[0])


def test_a_survey_may_weigh_the_criteria_of_the_owners_matrices():
    survey = [["Name", "Cost vs Speed"], ["Ann", 9], ["Bo", 1]]
    reading = read(as_xlsx(Answers=survey, Cost=BY_COST, Speed=BY_SPEED), Options(coding="ratio"))
    assert reading.rounds[0].names == ("Ann", "Bo")
    assert scores(reading) == SCORES


def test_a_refusal_says_how_to_go_without_the_block():
    wrong = [["Van", "Bike", 3], ["Van", "Bus", 5], ["Bike", "Bus", 2], ["Bus", "#REF!", 2]]
    with pytest.raises(AHPError, match='--drop "Cost!A1:C4"') as raised:
        read(as_xlsx(Top=CRITERIA, Cost=wrong))
    assert not isinstance(raised.value, ChoiceQuestion)


def test_a_cell_that_is_no_judgment_may_be_left_unanswered():
    data = as_xlsx(Cost=labelled([[1, "many", 5], ["", 1, 2], ["", "", 1]], ["Van", "Bike", "Bus"]))
    with pytest.raises(ChoiceQuestion, match="C2 holds “many”") as asked:
        read(data)
    reading = read(data, Options(**asked.value.replies[0].changes))
    np.testing.assert_allclose(np.exp(reading.matrices[0].judged.log_ratios), [np.nan, 5, 2])
    assert reading.notes == ("Left unanswered, since the cell at sheet “Cost”, C2 holds “many”.",)


@pytest.mark.parametrize(
    "text",
    [
        ",G,C1,C2,A,B\nG,0,0,0,0,0\nC1,.5,0,0,0,0\nC2,.5,0,0,0,0\nA,0,.5,.5,1,0\nB,0,.5,.5,0,1",
        "Project,Owner,Backup,Cost\nRoof,Ann,Bo,3\nDoor,Ann,Cy,5\nWall,Bo,Cy,2",
    ],
    ids=["a supermatrix of halves", "three projects"],
)
def test_a_small_table_of_something_else_is_not_read(text):
    with pytest.raises(AHPError, match=r"No (judgments|comparison matrix)"):
        read(text)


@pytest.mark.parametrize(
    "last", ["```", "Note: prices exclude VAT", "* estimated", "Source: quotes, in March"]
)
def test_a_closing_line_of_text_is_no_alternative(last):
    text = f"Vendor,Price,Quality\nAcme,120,7\nBolt,95,6\nCoda,150,9\n{last}"
    reading = read(text, Options(lower_better=("Price",)))
    assert [each.name for each in reading.decision.alternatives] == ["Acme", "Bolt", "Coda"]


def test_a_list_may_label_its_rows():
    text = "Frage,Kriterium,Gegen,Wert\nFrage 1,A,B,3\nFrage 2,A,C,5\nFrage 3,B,C,2"
    assert read(text).matrices[0].judged.matrix[0] == pytest.approx([1, 3, 5])


@pytest.mark.parametrize("keep", [upper, lambda i, j: i >= j, lambda i, j: True])
@pytest.mark.parametrize("sign", [1, -1])
def test_correlations_are_no_judgments(keep, sign):
    table = np.array([[1, 0.42, 0.81 * sign], [0.42, 1, 0.67], [0.81 * sign, 0.67, 1]]).tolist()
    rows = labelled(
        [[cell if keep(i, j) else "" for j, cell in enumerate(row)] for i, row in enumerate(table)], "XYZ"
    )
    assert_sample(only_matrix([*labelled(), [], *rows]))
    with pytest.raises(AHPError, match="correlations"):
        read(as_csv(rows))


def test_a_triangle_of_fractions_is_still_judgments():
    rows = labelled([[1, 0.33, 0.2], ["", 1, 0.5], ["", "", 1]], "XYZ")
    assert only_matrix(rows).matrix[0] == pytest.approx([1, 1 / 3, 1 / 5])


def test_a_templates_ones_below_the_diagonal_are_asked_about():
    rows = labelled(cells(keep=upper, blank="1"))
    with pytest.raises(MirrorQuestion):
        read(as_csv([*BY_COST, [], *rows]))
    assert_sample(read(as_csv([*BY_COST, [], *rows]), Options(mirror="upper")).matrices[1].judged)


def triangle(title, ratios):
    first, second, third = ratios
    return [[title], *labelled([[1, first, second], ["", 1, third], ["", "", 1]], "XYZ"), []]


EXPERTS = [triangle("Expert 1", (2, 9, 4)), triangle("Expert 2", (3, 5, 2)), triangle("Expert 3", (7, 4, 3))]
GEOMETRIC = triangle("Ortak", (3.48, 5.65, 2.88))
POOLED = {
    "first": [GEOMETRIC, *EXPERTS],
    "between": [EXPERTS[0], GEOMETRIC, *EXPERTS[1:]],
    "two kinds": [*EXPERTS, GEOMETRIC, triangle("Average", (4, 6, 3))],
    "rounded to the scale": [*EXPERTS, triangle("Combined judgments", (3, 6, 3))],
}


@pytest.mark.parametrize("layout", POOLED)
@pytest.mark.parametrize("people", [False, True])
def test_a_pooled_copy_is_no_expert(layout, people):
    parts = POOLED[layout]
    for data in (
        as_csv([row for part in parts for row in part]),
        as_xlsx(**{part[0][0]: part for part in parts}),
    ):
        reading = read(data, Options(people=people))
        assert reading.rounds[0].names == ("Expert 1", "Expert 2", "Expert 3")
        assert reading.matrices[0].judged.matrix[0, 1] == pytest.approx(42 ** (1 / 3))


def test_an_expert_near_the_mean_still_counts():
    rows = [row for part in (*EXPERTS, triangle("Expert 4", (3, 6, 3))) for row in part]
    assert len(read(as_csv(rows)).rounds[0].names) == 4


def test_a_sheet_may_pool_only_some_comparisons():
    top = labelled([[1, 6**0.5], [6**-0.5, 1]], ["Cost", "Speed"])
    rows = [*expert("Ann", 2), [], *expert("Bo", 3), [], ["Both"], *top]
    assert read(as_csv(rows), Options(people=True)).rounds[0].names == ("Ann", "Bo")
