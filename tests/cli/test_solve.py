import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from ahp_core.cli import main
from ahp_core.decision import Branch, Settings, build
from ahp_core.files.decision_file import write_decision

MATRIX = ",A,B,C\nA,1,2,4\nB,,1,2\nC,,,1\n"
TOP = "under,first,second,value\nVan,Cost,Speed,3\nCost,Van,Bike,1/4\n"
HIERARCHY = TOP + "Speed,Van,Bike,9\n"


def run(text, *options):
    return CliRunner().invoke(main, ["solve", "-", *options], input=text)


def solved(text, *options):
    result = run(text, "--json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout, parse_constant=pytest.fail)


def test_json_for_one_matrix():
    data = solved(MATRIX)
    (matrix,) = data["matrices"]
    assert matrix["items"] == ["A", "B", "C"]
    assert matrix["weights"] == dict.fromkeys(
        ["eigenvector", "lls", "robust"], pytest.approx([4 / 7, 2 / 7, 1 / 7])
    )
    assert (matrix["lambda_max"], matrix["cr"]) == pytest.approx((3, 0))
    assert data["alternatives"] is None


def test_consistency_that_cannot_be_tested_is_null():
    assert solved(MATRIX.replace("4", ""))["matrices"][0]["cr"] is None


@pytest.mark.parametrize(
    ("mode", "van", "bike"),
    [
        ("distributive", 0.375, 0.625),
        ("ideal", 0.75 / 4 + 0.25, 0.75 + 0.25 / 9),
        ("multiplicative", 9**0.25, 4**0.75),
    ],
)
def test_modes(mode, van, bike):
    assert solved(HIERARCHY.replace("\nVan,", "\nGoal,"), "--mode", mode)["alternatives"] == pytest.approx(
        {"Van": van / (van + bike), "Bike": bike / (van + bike)}
    )


def test_tables_by_default():
    lines = [line.split() for line in run(MATRIX).stdout.splitlines()]
    assert ["A", "0.5714", "0.5714", "0.5714"] in lines
    assert ["Saaty", "1980", "3", "3", "3.0000", "0.0000", "0.0000"] in lines


def test_matrices_that_form_no_hierarchy_are_all_listed():
    both = MATRIX + "\n,X,Y\nX,1,3\nY,,1\n"
    data = solved(both)
    assert ([matrix["items"] for matrix in data["matrices"]], data["alternatives"]) == (
        [["A", "B", "C"], ["X", "Y"]],
        None,
    )
    assert len(solved(both, "--matrix", "2")["matrices"]) == 1


def test_an_unfinished_node_is_named_after_the_rest():
    text = HIERARCHY.replace("Bike,9", "Bike,")
    data = solved(text)
    assert (len(data["matrices"]), data["alternatives"]) == (2, None)
    assert "“Speed” is unfinished" in data["unfinished"][0]
    assert "“Speed” is unfinished" in run(text).stdout


@pytest.mark.parametrize(
    ("text", "option", "replies"),
    [
        ("A_B,A_C,B_C\n-2,-4,-2\n", "--coding", ["--coding", "negative-left"]),
        (MATRIX.replace("B,,", "B,5,"), "--mirror", ["--mirror", "upper"]),
        ("A_B,A_C,B_C\nA wins,A by far,B wins\n", "--answer", ["--answer", "wins=2", "--answer", "far=4"]),
        ("Q1,Q2,Q3\n2,4,2\n", "--items", ["--items", "A,B,C", "--coding", "ratio"]),
        ("Q1,Q2\n2,1/4\n", "--column", ["--column", "Q1=A vs B", "--column", "B=C vs A"]),
    ],
)
def test_a_question_names_the_option_that_replies(text, option, replies):
    refused = run(text, "--json")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert option in refused.stderr
    assert solved(text, *replies)["matrices"][0]["weights"]["lls"] == pytest.approx([4 / 7, 2 / 7, 1 / 7])


def test_names_cannot_steer_the_terminal():
    for text in (MATRIX, MATRIX.replace("B,,", "B,5,")):
        assert "A�2J" in run(text.replace("A", "A\x9b2J")).output


def test_a_small_file_loads_no_heavy_library():
    code = "import sys; from ahp_core.cli import main; main(standalone_mode=False); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code, "solve", "-"], input=MATRIX.encode(), capture_output=True, check=True
    )
    loaded = set(done.stdout.decode(errors="replace").split())
    assert "numpy" in loaded
    assert not loaded & {"scipy", "pandas", "pydantic", "yaml", "xlsxwriter", "sqlalchemy", "streamlit"}


def test_scores_out_of_100_come_beside_shares_that_add_up_to_1(tmp_path):
    rated = Branch("Fit", ratings={"A": "Good", "B": "Weak"})
    measured = Branch("Size", values={"A": 5, "B": 10})
    goal = Branch("Goal", [rated, measured], values={"Fit": 1, "Size": 1})
    path = tmp_path / "rated.json"
    path.write_bytes(write_decision(build(goal, "AB", settings=Settings(synthesis="absolute"))))
    data = json.loads(CliRunner().invoke(main, ["solve", str(path), "--json"]).stdout)
    assert data["points"] == pytest.approx({"A": 55, "B": 60})
    assert data["alternatives"] == pytest.approx({"A": 55 / 115, "B": 60 / 115})
    assert "B 20.0 100.0" in " ".join(CliRunner().invoke(main, ["solve", str(path)]).stdout.split())


# Ann's and Bo's circles cancel in the mean. The second set of items has nothing to do with the first.
APART = """Name,A vs B,A vs C,B vs C,X vs Y,X vs Z,Y vs Z
Ann,9,1/9,9,2,4,2
Bo,1/9,9,1/9,2,4,2
Cy,1,1,1,2,4,2
"""


def test_a_survey_without_a_hierarchy_gives_peoples_own_consistency():
    text = run(APART, "--coding", "ratio").stdout
    assert "form no hierarchy" in text and "--people" not in text and "Lambda max" not in text
    assert text.count("Based on the average of judgments of 3 participants.") == 2
    data = solved(APART, "--coding", "ratio")
    assert data["respondents"] == 3
    assert [matrix["people"]["inconsistent"] for matrix in data["matrices"]] == [2, 0]
    ruled = solved(APART, "--coding", "ratio", "--max-cr", "0.1")
    assert [matrix["people"]["count"] for matrix in ruled["matrices"]] == [1, 3]


def test_the_weights_printed_are_those_behind_the_ranking():
    survey = "Name,A vs B\nP,2\nQ,2\nR,2\nS,1/9\nT,1"
    options = ("--coding", "ratio", "--aggregation", "robust")
    # Trimming leaves 1, 2 and 2, which gives A 0.6135. By the plain geometric mean B leads.
    assert "0.6135" in run(survey, *options).stdout.partition("Weights by method")[2]
    assert (solved(survey, *options)["ranking"], solved(survey, *options[:2])["ranking"]) == (
        ["A", "B"],
        ["B", "A"],
    )


def test_the_cells_of_json_are_printed_so_that_they_can_be_pointed_at():
    text = '{"m": [[7, 3], [0, 7]]}'
    assert "--cells" in run(text).output
    assert run(text, "--cells").stdout == "\tA\tB\tC\n1\tm\n2\t\t7\t3\n3\t\t0\t7\n\n"
    (matrix,) = solved(text, "--range", "B2:C3=matrix")["matrices"]
    assert matrix["weights"]["eigenvector"] == pytest.approx([0.75, 0.25])
