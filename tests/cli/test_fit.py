import json

import pytest
from click.testing import CliRunner
from numpy.testing import assert_allclose

from ahp_core.cli import main

CAR = ",Camera,Rollover,Drowsy\nCamera,1,7,3\nRollover,1/7,1,1/2\nDrowsy,1/3,2,1\n"
SURVEY = "Name,Van vs Bike,Van vs Cart,Bike vs Cart\nAda,4,8,2\nBo,1/4,1/2,2\n"


@pytest.fixture
def ahp_fit(tmp_path):
    def run(text, *arguments):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        return CliRunner().invoke(main, ["fit", str(tmp_path / "in.csv"), *arguments])

    return run


def means(record):
    return [row["mean"] for row in record["priorities"]]


def test_json_holds_hahns_example(ahp_fit):
    logit, probit, error = json.loads(ahp_fit(CAR, "--json", "--draws", "20000").stdout)["fits"]
    assert [fit["model"] for fit in (logit, probit, error)] == ["logit", "probit", "judgment-error"]
    assert_allclose(means(logit), [0.6809, 0.1025, 0.2166], atol=0.003)
    assert_allclose(means(probit), [0.6546, 0.1193, 0.2260], atol=0.003)
    assert_allclose([row["sd"] for row in probit["differences"]], [0.155, 0.183, 0.127], atol=0.004)


def test_tables_follow_the_options(ahp_fit):
    text = ahp_fit(CAR, "--model", "probit", "--level", "0.9", "--chains", "2", "--seed", "5").stdout
    assert "At the 90% level, Camera is above every other item." in text
    assert "Camera − Rollover" in text
    assert "2 × 1,000 draws, direct engine, seed 5" in text
    assert "logit" not in text


def test_the_group_or_one_person(ahp_fit):
    options = ("--coding", "ratio", "--model", "logit", "--json")
    group, ada = (json.loads(ahp_fit(SURVEY, *options, *more).stdout) for more in ([], ["--person", "ada"]))
    assert (group["answers"], ada["answers"]) == ("the group's answers", "the answers of Ada")
    assert_allclose(means(group["fits"][0]), [0.4, 0.4, 0.2], atol=0.01)
    assert_allclose(means(ada["fits"][0]), [8 / 11, 2 / 11, 1 / 11], atol=0.01)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--node", "Cost"], "no matrix called “Cost”"),
        (["--person", "Ada"], "several people"),
        (["--level", "95"], "between 0 and 1"),
        (["--draws", "99999999"], "too many"),
        (["--model", "robust-error", "--engine", "direct"], "needs the pymc engine"),
    ],
)
def test_refusals_name_their_cause(ahp_fit, arguments, cause):
    result = ahp_fit(CAR, *arguments)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert not result.stdout
