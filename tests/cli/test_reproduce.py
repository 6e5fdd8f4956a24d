import json

import pytest
from click.testing import CliRunner

from ahp_core.cli import main


def reproduce(*arguments):
    result = CliRunner().invoke(main, ["reproduce", *arguments])
    assert result.exit_code == 0
    return result.stdout


@pytest.fixture(scope="module")
def rows():
    return json.loads(reproduce("--json"))


def test_each_row_is_one_named_number(rows):
    assert {tuple(row) for row in rows} == {("paper", "figure", "published", "computed", "tolerance")}
    assert {type(row[key]) for row in rows for key in ("published", "computed")} == {float}
    assert len({(row["paper"], row["figure"]) for row in rows}) == len(rows)


def test_only_the_forest_matrixs_robust_weights_differ(rows):
    compared = [row for row in rows if row["tolerance"] is not None]
    outside = [row for row in compared if not abs(row["computed"] - row["published"]) <= row["tolerance"]]
    assert len(compared) >= 70
    assert [row["figure"] for row in outside] == [f"Forest matrix: Robust, weight {k}" for k in "1234"]


def test_only_hahns_regressions_have_no_tolerance(rows):
    open_ended = {(row["paper"], row["figure"].split(":")[0]) for row in rows if row["tolerance"] is None}
    assert open_ended == {("Hahn (2004)", "Table 1"), ("Hahn (2004)", "Table 2")}


def test_a_simulated_means_tolerance_matches_the_papers_own_spread(rows):
    (row,) = (row for row in rows if row["figure"] == "Table 1: Eigenvector, mean of weight 1")
    assert row["tolerance"] == pytest.approx(3 * 0.0806 / 200**0.5, rel=0.2)


def test_tables_mark_what_differs_and_state_the_rule():
    printed = " ".join(reproduce().split())
    assert printed.count("DIFFERS") == 4
    assert "Robust, weight 1 DIFFERS 0.6009" in printed
    assert "half a unit of the last printed digit" in printed
    assert "5/9 was fitted to his Table 3" in printed
