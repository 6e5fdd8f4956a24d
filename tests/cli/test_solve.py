import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from ahp_core.cli import main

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
