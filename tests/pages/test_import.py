import numpy as np
import pytest

from ahp_core.store.respondents import load_rounds
from pages.components import session
from pages.components.text import literal
from tests.pages.harness import open_page, press, run, text_of

MATRIX = "\t<b>x</b>\t![](x)\n<b>x</b>\t1\t3\n![](x)\t{}\t1"


def pasted(text):
    app = open_page("import_file")
    app.segmented_control[0].set_value("Paste")
    run(app).text_area[0].set_value(text)
    return press(app, "Read it")


def opened(app):
    return session.store().open(press(app, "Open as a new decision").session_state["key"])


def ratios(decision):
    return np.exp(decision.comparisons(decision.goal).log_ratios)


def test_a_matrix_is_previewed_and_opens_under_a_new_name():
    app = pasted(MATRIX.format("0,33"))
    assert "2 criteria and 1 compared pair" in text_of(app)
    assert "<b>x</b> 1 3 ![](x) 1/3 1" in text_of(app)
    app.text_input[0].set_value("Vans")
    decision = opened(app).decision
    assert (decision.goal.name, ratios(decision)) == ("Vans", pytest.approx([3]))


def test_a_bad_cell_is_named_and_what_was_pasted_is_kept():
    app = pasted(MATRIX.format(-0.3))
    assert literal("B3 holds “-0.3”") in app.radio[0].label
    assert app.text_area[0].value == MATRIX.format(-0.3)


def test_the_user_chooses_between_contradictory_cells():
    app = pasted(MATRIX.format(5))
    assert app.radio[0].value is None
    app.radio[0].set_value("lower")
    assert ratios(opened(press(run(app), "Continue")).decision) == pytest.approx([1 / 5])


def test_a_survey_is_mapped_decoded_and_stored_person_by_person():
    app = pasted("Name,Q1,Q2,Q3\nAnn,-3,5,1\nBo,-3,2,dunno\nCy,1,2,3\nDi,1,2,3\nEd,1,2,3\nFay,1,2,3")
    app.text_input[0].set_value("Cost, Speed, Looks")
    press(run(app), "Continue").radio[0].set_value("negative-left")
    press(run(app), "Continue").selectbox[0].set_value(0)
    assert "Cost is moderately preferred to Speed" in text_of(press(run(app), "Continue"))
    (panel,) = load_rounds(session.store(), opened(app).key)
    assert panel.names[:2] == ("Ann", "Bo")
    np.testing.assert_allclose(np.exp(panel.log_ratios["n000"][:2]), [[3, 1 / 5, 1], [3, 1 / 2, np.nan]])


def test_replies_can_be_changed():
    app = pasted("A_B,A_C,B_C\n-3,5,1")
    app.radio[0].set_value("negative-left")
    assert "B is moderately" not in text_of(press(run(app), "Continue"))
    press(app, "Undo my last change").radio[0].set_value("negative-right")
    assert "B is moderately preferred to A" in text_of(press(run(app), "Continue"))
    assert "What does each column compare?" in text_of(press(app, "Check the columns"))
    assert "B is moderately preferred to A" in text_of(press(app, "Continue"))


def test_matrices_are_assembled_into_a_hierarchy():
    app = pasted("Cost,Speed\n1,3\n,1\n\nVan,Bike\n1,1/4\n,1\n\nVan,Bike\n1,9\n,1")
    assert "Choose the matrix that compares the main criteria" in text_of(app)
    for box, place in zip(app.selectbox, (1, 2, 3), strict=True):
        box.set_value(place)
    assert "2 criteria, 2 alternatives and 3 compared pairs" in text_of(run(app))
    assert [item.name for item in opened(app).decision.alternatives] == ["Van", "Bike"]


def test_the_user_says_which_fraction_a_date_was():
    app = pasted("\tA\tB\nA\t1\t3-Feb\nB\t\t1")
    app.radio[0].set_value("day-first")
    assert ratios(opened(press(run(app), "Continue")).decision) == pytest.approx([1.5])


def test_the_user_says_what_a_misspelt_name_means():
    app = pasted("Cost,Speed,3\nCots,Looks,5\nSpeed,Looks,2")
    app.radio[0].set_value("Cost")
    assert ratios(opened(press(run(app), "Continue")).decision) == pytest.approx([3, 5, 2])


def test_a_score_table_asks_about_its_errors_and_directions():
    table = "Vendor\tPrice\tRange\nAcme\t100\t300\nBirk\t200\t#REF!\nCoda\t400\t150"
    app = pasted(table)
    assert "C3" in app.radio[0].label
    app = press(app, "Continue")
    app.radio[0].set_value("Lower is better")
    app.radio[1].set_value("Higher is better")
    decision = opened(press(run(app), "Continue")).decision
    assert [(leaf.name, leaf.more_is_better) for leaf in decision.leaves] == [
        ("Price", False),
        ("Range", True),
    ]
    assert len(decision.values) == 5
