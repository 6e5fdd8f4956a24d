"""Whatever the layouts miss or mistake, the user can point at."""

import json

import pytest
from click.testing import CliRunner

from ahp_core import AHPError
from ahp_core.cli import main
from ahp_core.comparisons import numbered_items
from ahp_core.files import Options, Pointer, Region, inspect, read, read_all
from ahp_core.files.questions import ChoiceQuestion, CodingQuestion, ColumnsQuestion, MirrorQuestion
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
from tests.files.test_survey import SIGNED, VERSUS, survey


def at(cells, kind, under="", sheet=""):
    return Pointer(Region(sheet, cells), kind, under)


def found(inspection):
    return [(str(block.region), block.kind, block.why) for block in inspection.blocks]


def test_blocks_say_what_was_used_and_why_the_rest_was_not():
    normalised = labelled([[0.75, 0.75], [0.25, 0.25]], ["Cost", "Speed"])
    book = as_xlsx(Top=[*CRITERIA, [], *normalised], Prices=[["Year", "Fuel"], [1, 700], [2, 750]])
    inspection = inspect([("van.xlsx", book)])
    assert [sheet.key for sheet in inspection.sheets] == ["Top", "Prices"]
    assert found(inspection) == [
        ("Top!B2:C3", "matrix", ""),
        ("Top!B6:C7", "matrix", "its diagonal is not 1"),
        ("Prices!A1:B3", "", "no comparisons were recognised there"),
    ]
    assert inspection.blocks[0].name == "Top"
    assert (
        "Skipped, since no comparisons were recognised there: sheet “Prices”, A1:B3."
        in inspection.reading.notes
    )


def test_blocks_are_known_while_a_question_is_open():
    inspection = inspect([("", as_csv(survey(VERSUS, SIGNED)))])
    assert isinstance(inspection.problem, CodingQuestion)
    assert found(inspection) == [("A1:J4", "survey", "")]


def test_a_block_that_stops_the_reading_can_be_dropped():
    broken = labelled([[1, 4], [4, 1]], ["Old", "New"])
    files = [("", as_xlsx(Top=CRITERIA, Cost=BY_COST, Speed=BY_SPEED, Draft=broken))]
    stopped = inspect(files)
    assert isinstance(stopped.problem, MirrorQuestion)
    for region in (stopped.blocks[-1].region, Region("draft")):
        inspection = inspect(files, Options(dropped=(region,)))
        assert scores(inspection.reading) == SCORES
        assert inspection.blocks[-1].why == "you left it out"


@pytest.mark.parametrize("dropped", ["4:4", "A4:J4"])
def test_a_respondent_can_be_dropped(dropped):
    rows = [*survey(VERSUS, RATIOS), ["", "Cy", "Sales", *RATIOS]]
    assert read(as_csv(rows), Options(dropped=(Region("", dropped),))).rounds[0].names == ("Ann", "Cy")


def test_a_column_can_be_dropped_from_the_middle():
    (panel,) = read(as_csv(survey(VERSUS, RATIOS) * 3), Options(dropped=(Region("", "B:B"),))).rounds
    assert list(panel.attributes) == ["Timestamp", "team_name", "Any comments?"]


def amid_numbers(rows):
    width = len(rows[0]) + 2
    return [[7] * width, *([7, *row, 7] for row in rows), [7] * width, [7] * width]


@pytest.mark.parametrize("diagonal", [1, 0, "", "x", 9])
def test_any_square_is_a_matrix_on_the_users_word(diagonal):
    rows = [[diagonal if i == j else cell for j, cell in enumerate(row)] for i, row in enumerate(cells())]
    assert_sample(only_matrix(amid_numbers(rows), pointed=(at("B2:E5", "matrix"),)), numbered_items(4))
    for selected in ("B2:F6", "C3:F6"):
        assert_sample(only_matrix(amid_numbers(labelled(rows)), pointed=(at(selected, "matrix"),)))


def test_a_matrix_with_a_name_used_twice_can_be_named_afresh():
    rows = [*labelled(items="AABC"), [], ITEMS]
    assert_sample(only_matrix(rows, pointed=(at("B2:E5", "matrix"), at("A7:D7", "names"))))


@pytest.mark.parametrize(
    ("rows", "items"),
    [
        (labelled(items="AABC"), ("A", "A (2)", "B", "C")),
        ([*labelled(), ["Spare", 3, 5, 7, 9]], ITEMS),
    ],
)
def test_a_flaw_in_the_names_or_the_size_is_one_click_from_a_reading(rows, items):
    with pytest.raises(ChoiceQuestion) as raised:
        only_matrix(rows)
    assert_sample(only_matrix(rows, **raised.value.replies[0].changes), items)


def test_a_triangle_may_be_selected_with_its_empty_row():
    rows = cells(keep=lambda i, j: i < j)[:-1]
    assert_sample(only_matrix(rows, pointed=(at("A1:D4", "matrix"),)), numbered_items(4))


def test_a_range_that_cannot_be_what_it_is_called_is_refused():
    data = as_csv(amid_numbers(cells()))
    with pytest.raises(AHPError, match="has 2 rows and 3 columns"):
        read(data, Options(pointed=(at("A1:C2", "matrix"),)))
    with pytest.raises(AHPError, match="no sheet “Raw”"):
        read(data, Options(dropped=(Region("Raw"),)))
    with pytest.raises(AHPError, match="nothing at X9"):
        read(data, Options(dropped=(Region("", "X9"),)))


def test_names_label_a_matrix_or_a_survey():
    rows = [*cells(), [], ["Key", "", *ITEMS]]
    assert_sample(only_matrix(rows, pointed=(at("C6:F6", "names"),)))
    rows = [*labelled(items="WXYZ"), [], *zip("WXYZ", ITEMS, strict=True)]
    assert_sample(only_matrix(rows, pointed=(at("A7:B10", "names"),)))
    rows = [*labelled(items=range(1, 5)), [], *enumerate(ITEMS, 1)]
    assert_sample(only_matrix(rows, pointed=(at("A7:B10", "names"),)))
    rows = [ITEMS, [], [f"Q{k}" for k in range(6)], RATIOS, RATIOS]
    with pytest.raises(ColumnsQuestion):
        only_matrix(rows, pointed=(at("A3:F5", "survey"),))
    assert_sample(only_matrix(rows, pointed=(at("A3:F5", "survey"), at("A1:D1", "names"))))


def test_a_matrix_can_be_put_under_a_criterion():
    data = as_csv([*CRITERIA, [], *BY_COST, [], *BY_SPEED])
    pointed = at("A5:C7", "matrix", "Cost"), at("B10:C11", "matrix", "Speed")
    assert scores(read(data, Options(pointed=pointed))) == SCORES


def test_a_list_of_numbered_items():
    rows = [
        [ITEMS.index(a) + 1, ITEMS.index(b) + 1, ratio] for (a, b), ratio in zip(PAIRS, RATIOS, strict=True)
    ]
    assert_sample(only_matrix(rows, pointed=(at("", "pairs"),)), "1234")


@pytest.mark.parametrize(
    ("column", "names"),
    [
        (None, ("Ann", "Bo")),
        ("C", ("Sales", "Works")),
        ("TEAM_NAME", ("Sales", "Works")),
        ("", ("Respondent 1", "Respondent 2")),
    ],
)
def test_the_name_column_can_be_chosen(column, names):
    assert read(as_csv(survey(VERSUS, RATIOS)), Options(name_column=column)).rounds[0].names == names


def test_a_region_names_its_file_when_there_are_several():
    files = [("a.csv", as_csv(labelled())), ("a.csv", as_csv(CRITERIA))]
    assert [block.sheet for block in inspect(files).blocks] == ["a.csv", "a (2).csv"]
    assert_sample(read_all(files, Options(dropped=(Region("a (2).csv"),))).matrices[0].judged)


def test_the_command_takes_the_same(tmp_path):
    book = as_xlsx(Top=CRITERIA, Both=[*BY_COST, [], *BY_SPEED], Draft=labelled([[1, 4], [4, 1]], "AB"))
    (path := tmp_path / "van.xlsx").write_bytes(book)
    options = [
        "--drop",
        "Draft",
        "--range",
        "Both!A1:C3=matrix wrt Cost",
        "--range",
        "Both!B6:C7=matrix wrt Speed",
    ]
    result = CliRunner().invoke(main, ["solve", str(path), "--json", *options])
    assert json.loads(result.stdout)["alternatives"] == pytest.approx(SCORES)


@pytest.mark.parametrize(("mark", "items"), [(" ", ITEMS), (", ", ("Top speed", *ITEMS[1:]))])
def test_names_may_all_stand_in_one_cell(mark, items):
    data = as_xlsx(Data=[*cells(), [], [mark.join(items)]])
    assert_sample(only_matrix(data, pointed=(Pointer(Region(cells="A6"), "names"),)), items)
