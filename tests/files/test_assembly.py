import pytest

from ahp_core import AHPError
from ahp_core.files import Options, read, read_all
from ahp_core.files.model import TOP, Spot
from tests.files.samples import as_csv, as_xlsx, labelled

CRITERIA = labelled([[1, 3], ["1/3", 1]], ["Cost", "Speed"])
BY_COST = labelled([[1, "1/4"], [4, 1]], ["Van", "Bike"])
BY_SPEED = labelled([[1, "1/9"], [9, 1]], ["bike", "van"])
# 0.75 × 0.2 + 0.25 × 0.9 for the van.
SCORES = {"Van": 0.375, "Bike": 0.625}


def scores(reading):
    outcome = reading.outcome()
    return pytest.approx(dict(zip(outcome.names, outcome.scores, strict=True)))


def test_titles_sheets_or_file_names_give_the_hierarchy():
    stacked = [*CRITERIA, [], ["With respect to cost"], *BY_COST, [], ["Speed"], *BY_SPEED]
    files = [("cost.csv", as_csv(BY_COST)), ("speed.csv", as_csv(BY_SPEED)), ("all.csv", as_csv(CRITERIA))]
    for reading in (
        read(as_csv(stacked)),
        read(as_xlsx(Cost=BY_COST, Speed=BY_SPEED, Top=CRITERIA)),
        read_all(files),
    ):
        assert scores(reading) == SCORES


def test_criteria_judged_alike_are_not_taken_for_copies():
    stacked = [*CRITERIA, ["Cost"], *BY_COST, ["Speed"], *BY_COST]
    assert scores(read(as_csv(stacked))) == {"Van": 0.2, "Bike": 0.8}


def test_items_that_no_other_matrix_shares_are_sub_criteria():
    reading = read(as_xlsx(Top=CRITERIA, Cost=labelled([[1, 2], [0.5, 1]], ["Fuel", "Tax"])))
    assert scores(reading) == {"Fuel": 0.5, "Tax": 0.25, "Speed": 0.25}


def test_an_unlabelled_matrix_weighs_the_other_sheets_and_says_so():
    even = [[1, 1, 1]] * 3
    reading = read(as_xlsx(Cost=even, Speed=even, Top=[[1, 3], ["1/3", 1]]))
    assert reading.matrices[0].judged.items == ("Cost", "Speed")
    assert "in that order" in reading.notes[0]


def test_untitled_matrices_wait_to_be_placed():
    data = as_csv([*CRITERIA, [], *BY_COST, [], *BY_SPEED])
    with pytest.raises(AHPError, match="form no hierarchy"):
        read(data).pooled()
    assert scores(read(data, Options(spots={0: TOP, 1: Spot(0, "Cost"), 2: Spot(0, "Speed")}))) == SCORES
    assert scores(read(data, Options(spots={1: TOP}))) == {"Van": 0.2, "Bike": 0.8}
    with pytest.raises(AHPError, match="Two matrices are placed under “Cost”"):
        read(data, Options(spots={0: TOP, 1: Spot(0, "Cost"), 2: Spot(0, "Cost")}))
    with pytest.raises(AHPError, match="Nothing links"):
        read(data, Options(spots={0: TOP, 1: Spot(2, "van"), 2: Spot(1, "Van")}))


def test_matrices_can_become_criteria_that_are_weighed_later():
    spots = {0: Spot(TOP.matrix, "Cost"), 1: Spot(TOP.matrix, "Speed")}
    reading = read(as_xlsx(Cost=BY_COST, Speed=BY_SPEED), Options(spots=spots))
    assert [item.name for item in reading.decision.alternatives] == ["Van", "Bike"]
    with pytest.raises(AHPError, match="“Priorities” is unfinished"):
        reading.outcome()


def test_a_workbook_from_each_person_makes_a_panel():
    book = as_xlsx(Top=CRITERIA, Cost=BY_COST, Speed=BY_SPEED)
    reading = read_all([("Ann.xlsx", book), ("Bo.xlsx", book)], Options(people=True))
    assert reading.rounds[0].names == ("Ann", "Bo")
    assert scores(reading) == SCORES


WORDED = labelled([["same", "more"], ["less", "same"]], ["Van", "Bike"])
UNREADABLE = {
    "worded": WORDED,
    "blank": labelled([["", ""]] * 2, ["Van", "Bike"]),
    "normalised": labelled([[0.2, 0.2], [0.8, 0.8]], ["Van", "Bike"]),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_a_matrix_that_cannot_be_read_leaves_its_criterion_unfinished(kind):
    stacked = [*CRITERIA, [], ["Cost"], *BY_COST, [], ["Speed"], *UNREADABLE[kind]]
    for data in (as_xlsx(Top=CRITERIA, Cost=BY_COST, Speed=UNREADABLE[kind]), as_csv(stacked)):
        reading = read(data)
        assert [item.name for item in reading.decision.alternatives] == ["Van", "Bike"]
        assert "Left unanswered" in reading.notes[-1]
        with pytest.raises(AHPError, match="“Speed” is unfinished"):
            reading.outcome()


def test_one_criterion_does_not_rank_for_a_top_matrix_that_cannot_be_read():
    top = labelled([["same", "more"], ["less", "same"]], ["Cost", "Speed"])
    with pytest.raises(AHPError, match="“Top” is unfinished"):
        read(as_xlsx(Top=top, Cost=BY_COST, Speed=WORDED)).outcome()


@pytest.mark.parametrize("rows", [[], [["See the picture"]]])
def test_a_criterion_whose_sheet_has_no_table_is_not_ranked_among_alternatives(rows):
    data = as_xlsx(Top=CRITERIA, Cost=BY_COST, Speed=rows)
    reading = read(data)
    assert reading.decision is None
    assert "under Speed" in reading.notes[-1]
    assert read(data, Options(spots=reading.spots)).decision


def test_working_copies_on_other_sheets_leave_no_gap():
    working = {"Cost normalised": UNREADABLE["normalised"], "Template": UNREADABLE["blank"]}
    assert scores(read(as_xlsx(Top=CRITERIA, Cost=BY_COST, Speed=BY_SPEED, **working))) == SCORES


def test_a_person_whose_matrix_cannot_be_read_is_not_left_out():
    with pytest.raises(AHPError, match="sheet “Cy”, B2:C3 holds words"):
        read(as_xlsx(Ann=BY_COST, Bo=BY_SPEED, Cy=WORDED), Options(people=True))


@pytest.mark.parametrize("top", [{"Top": CRITERIA}, {}])
def test_people_may_skip_or_reorder_their_sheets(top):
    files = [
        ("Ann.xlsx", as_xlsx(**top, Cost=BY_COST, Speed=BY_SPEED)),
        ("Bo.xlsx", as_xlsx(Speed=BY_SPEED, Cost=BY_COST, **top)),
        ("Cy.xlsx", as_xlsx(**top, Speed=BY_SPEED)),
    ]
    *_, cost, speed = read_all(files, Options(people=True)).loose
    assert (cost.name, speed.name) == ("Cost", "Speed")
    assert (cost.judged.matrix.max(), speed.judged.matrix.max()) == pytest.approx((4, 9))


@pytest.mark.parametrize("rows", [labelled([[1, 3], ["1/3", 1]], ["Van", "Bicycle"]), [[1, 3], ["1/3", 1]]])
def test_alternatives_named_in_two_ways_are_not_ranked_as_sub_criteria(rows):
    reading = read(as_xlsx(Top=CRITERIA, Cost=BY_COST, Speed=rows))
    assert reading.decision is None
    assert "Under Cost the items are Van and Bike, but under Speed" in reading.notes[-1]


def test_the_top_matrix_may_be_repeated_on_a_sheet_of_working():
    assert scores(read(as_xlsx(Top=CRITERIA, Cost=BY_COST, Speed=BY_SPEED, Working=CRITERIA))) == SCORES


def test_a_sheet_name_that_excel_cut_short():
    name = "Cost of ownership over five whole years"
    top = labelled([[1, 3], ["1/3", 1]], [name, "Speed"])
    assert scores(read(as_xlsx(Top=top, **{name[:31]: BY_COST}, Speed=BY_SPEED))) == SCORES
