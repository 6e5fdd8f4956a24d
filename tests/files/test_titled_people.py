import numpy as np
from numpy.testing import assert_allclose

from ahp_core.files import Options, read
from tests.files.samples import as_xlsx, labelled


def stacked(items, *ratios):
    rows = []
    for number, ratio in enumerate(ratios, 1):
        rows += [[f"Interviewee {number}"], *labelled([[1, ratio], [1 / ratio, 1]], items)]
    return rows


def test_people_who_answer_alike_are_not_taken_for_copies():
    reading = read(as_xlsx(Top=stacked(["Cost", "Speed"], 3, 3, 5), Cost=stacked(["Fuel", "Fees"], 2, 7, 2)))
    (panel,) = reading.rounds
    assert panel.names == ("Interviewee 1", "Interviewee 2", "Interviewee 3")
    assert_allclose(np.exp(np.hstack(list(panel.log_ratios.values()))), [[3, 2], [3, 7], [5, 2]])


def test_an_answer_of_equal_is_found_in_a_long_stack():
    ratios = [3, 1, 5, 1] * 12
    (panel,) = read(as_xlsx(Top=stacked(["Cost", "Speed"], *ratios))).rounds
    assert_allclose(np.exp(np.hstack(list(panel.log_ratios.values()))).ravel(), ratios)


def test_a_remark_does_not_hide_an_answer_of_equal():
    rows = stacked(["Cost", "Speed"], 3, 1, 5)
    for row in rows[2::4]:
        row.append("by phone")
    (panel,) = read(as_xlsx(Top=rows)).rounds
    assert_allclose(np.exp(np.hstack(list(panel.log_ratios.values()))).ravel(), [3, 1, 5])


def test_a_fraction_may_be_typed_with_a_backslash():
    assert_allclose(read(",A,B\nA,1,1\\4\nB,4,1").outcome().scores, [0.2, 0.8])


def test_titles_that_come_round_again_are_one_persons_matrices():
    rows = []
    asked = [("Today", "Cost"), ("In ten years", "Cost"), ("Today", "Looks"), ("In ten years", "Looks")]
    for (title, item), ratio in zip(asked * 2, range(2, 10), strict=True):
        rows += [[title], *labelled([[1, ratio], [1 / ratio, 1]], [item, "Speed"]), []]
    loose = read(as_xlsx(All=rows), Options(people=True)).loose
    assert_allclose(
        [np.exp(one.behind[1].log_ratios).ravel() for one in loose], [[2, 6], [3, 7], [4, 8], [5, 9]]
    )
