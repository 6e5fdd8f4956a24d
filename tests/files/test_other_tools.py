import json
from textwrap import indent

import numpy as np
import pytest

from ahp_core import AHPError
from ahp_core.decision.local import unfinished
from ahp_core.files import read
from ahp_core.files.respondents import in_order
from ahp_core.group import solve_group

R_MODEL = """\
Version: 2.0
Alternatives: &alternatives
  Van:
    price: 9000
  No:
Goal:
  name: Deliveries
  {voters}
  preferences:{top}
  children:
    Cost:
      {cost}
      children: *alternatives
    Speed:
      preferences:
        priority:
          - Van: 0.9
          - No: 1/10
      children: *alternatives
"""


def r_model(
    top=" {pairwise: [[Cost, Speed, 3]]}", cost="preferences: {pairwise: [[Van, No, 1/4]]}", voters=""
):
    return R_MODEL.format(top=top, cost=cost, voters=voters)


@pytest.mark.parametrize(
    "text",
    [
        r_model(),
        r_model().replace("    ", "\t"),
        indent(r_model(), "  "),
        r_model(" [[Speed, Cost, 0.333]]", "preferences: [[No, Van, 4]]"),
    ],
)
def test_r_ahp_versions(text):
    outcome = read(text.replace("\n", "\r\n").encode()).outcome()
    assert (outcome.decision.goal.name, outcome.names) == ("Deliveries", ("Van", "No"))
    assert outcome.scores == pytest.approx([0.375, 0.625])


def test_r_ahp_decision_makers():
    top = " {Ann: {pairwise: [[Cost, Speed, 8]]}, Bo: {score: [Cost: 1, Speed: 8]}}"
    reading = read(r_model(top, voters="decision-makers: [Ann: 2/3, Bo: 1/3]"))
    assert reading.rounds[0].names == ("Ann", "Bo")
    # 8^(2/3) × 8^(−1/3)
    assert reading.matrices[0].judged.matrix[0, 1] == pytest.approx(2)
    by_judgments = solve_group(reading.decision, reading.rounds[0], "judgments")
    assert by_judgments.scores[0] == pytest.approx(2 / 3 * 0.2 + 1 / 3 * 0.9)
    # R ahp takes the weighted mean of each person's priorities, node by node.
    cost = 2 / 3 * 8 / 9 + 1 / 3 * 1 / 9
    assert reading.decision.settings.aggregation == "priorities"
    assert reading.outcome().scores[0] == pytest.approx(cost * 0.2 + (1 - cost) * 0.9)


@pytest.mark.parametrize(
    "cost",
    ["preferenceFunction: function(a, b) 1", "preferences: {scoreFunction: !!python/name:os.getcwd ''}"],
)
def test_r_code_is_left_to_judge(cost):
    reading = read(r_model(cost=cost))
    assert [node.name for node in unfinished(reading.decision)] == ["Cost"]
    assert "never run" in reading.notes[0]


def test_a_persons_score_of_zero_loses_by_the_whole_scale():
    reading = read(r_model(" {Ann: {score: [Cost: 5, Speed: 0]}}"))
    assert reading.matrices[0].judged.matrix[0, 1] == pytest.approx(9)
    assert "score of 0" in reading.notes[0]


def test_r_ahp_faults_are_named():
    with pytest.raises(AHPError, match="Under “Cost”: “Van” over “Bus”"):
        read(r_model(cost="preferences: [[Van, Bus, 2]]"))
    with pytest.raises(AHPError, match="not valid YAML"):
        read(r_model(cost="preferences: [["))


def test_ahp_os_hierarchy_text():
    outcome = read("Van: Cost=0.75, Speed=0.25;\nCost: Fuel=0.6, Tax=0.4;").outcome()
    assert dict(zip(outcome.names, outcome.scores, strict=True)) == pytest.approx(
        {"Fuel": 0.45, "Tax": 0.3, "Speed": 0.25}
    )
    with pytest.raises(AHPError, match="Looks"):
        read("Van: Cost, Speed; Looks: A, B;")


def test_ahp_os_project():
    project = {
        "pj": [{"project_name": "Van", "project_hText": "Van: Cost=0.5, Speed=0.3, Looks=0.2;"}],
        "alt": [],
        "pwc": [
            {"pwc_part": "Ann", "pwc_node": "Van", "pwc_ab": "010", "pwc_intense": "325"},
            {"pwc_part": "Bo", "pwc_node": "Van", "pwc_ab": "100", "pwc_intense": "325"},
        ],
    }
    reading = read(json.dumps(project))
    np.testing.assert_allclose(np.exp(reading.rounds[0].log_ratios["n000"]), [[3, 1 / 2, 5], [1 / 3, 2, 5]])
    np.testing.assert_allclose(np.exp(reading.matrices[0].judged.log_ratios), [1, 1, 5])
    project["pwc"][0]["pwc_ab"] = "01"
    with pytest.raises(AHPError, match="should be 3 digits"):
        read(json.dumps(project))


def test_one_person_does_not_speak_for_those_who_answered_in_r_code():
    cost = "preferences: {Ann: {scoreFunction: function(a) 1}, Bo: {pairwise: [[Van, No, 3]]}}"
    reading = read(r_model(" {Ann: [[Cost, Speed, 8]], Bo: [[Cost, Speed, 2]]}", cost))
    assert [node.name for node in unfinished(reading.pooled())] == ["Cost"]
    assert "answers of Bo alone" in reading.notes[1]


@pytest.mark.parametrize(
    ("branches", "asked"),
    [
        ("Cost: Fuel, Tax;", ["Speed", "Looks", "Cost"]),
        ("Speed: Town, Road; Cost: Fuel, Tax;", ["Looks", "Speed", "Cost"]),
    ],
)
def test_ahp_os_asks_about_criteria_with_sub_criteria_last(branches, asked):
    project = {
        "pj": [{"project_hText": f"Van: Cost, Speed, Looks; {branches}"}],
        "pwc": [{"pwc_part": "Ann", "pwc_node": "Van", "pwc_ab": "000", "pwc_intense": "263"}],
    }
    judged = read(json.dumps(project)).matrices[0].judged
    assert judged.items == ("Cost", "Speed", "Looks")
    assert in_order(judged, asked).matrix[0] == pytest.approx([1, 2, 6])


AHP_OS_INPUTS = """\
sep=;
"Session Code";"aB3dEf"
"Participant";"Ann"
"Alternatives";"Van";"Bike";
"Criterion";"Cost";"2x2 decision matrix"
;;"1,000000";"0,333333";
;;"3,000000";"1,000000";
"Criterion";"Speed";"2x2 decision matrix"
;;"1,000000";"8,000000";
;;"0,125000";"1,000000";

"Participant";"Bo"
"Alternatives";"Van";"Bike";
"Criterion";"Speed";"2x2 decision matrix"
;;"1,000000";"2,000000";
;;"0,500000";"1,000000";
"""


def test_ahp_os_input_data_keeps_each_answer_under_its_criterion():
    matrices = read(AHP_OS_INPUTS).matrices
    assert {matrix.judged.items for matrix in matrices} == {("Van", "Bike")}
    assert {matrix.name: matrix.judged.matrix[0, 1] for matrix in matrices} == pytest.approx(
        {"Cost": 1 / 3, "Speed": 4}
    )
    with pytest.raises(AHPError, match="row 14 is damaged"):
        read(AHP_OS_INPUTS.replace('"2,000000"', ""))


def test_r_ahp_without_a_section_of_alternatives():
    text = r_model()
    text = text[text.index("Goal:") :].replace("*alternatives", "{Van: , No: }")
    assert read(text).outcome().scores == pytest.approx([0.375, 0.625])


def test_r_ahp_decision_makers_are_all_listed():
    top = " {Ann: [[Cost, Speed, 9]], Bo: [[Cost, Speed, 1]]}"
    reading = read(r_model(top, voters="decision-makers: [Ann, Bo]"))
    assert reading.matrices[0].judged.matrix[0, 1] == pytest.approx(3)
    with pytest.raises(AHPError, match="do not list Bo"):
        read(r_model(top, voters="decision-makers: [Ann: 0.5, Bob: 0.5]"))
