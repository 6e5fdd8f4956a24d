import html
import json
import re

import numpy as np
import pytest

from ahp_core import AHPError
from ahp_core.decision import Branch, build, from_comparisons, solve
from ahp_core.examples import EXAMPLES
from ahp_core.group import GroupAnalysis, Panel
from ahp_core.report.contents import Contents
from ahp_core.report.document import write_report
from tests.cases import noisy, upper


def body(report):
    return report[report.index("<main>") : report.index("</main>")]


def words(report):
    return " ".join(
        html.unescape(re.sub(r"<script.*?</script>|<[^>]*>", " ", body(report), flags=re.S)).split()
    )


def test_the_report_has_every_part_and_every_judgment():
    house = EXAMPLES["house"].decision()
    text = words(write_report(Contents(solve(house)), seed=7))
    for part in (
        "House A 39.6%",
        "ideal synthesis puts House B first",
        "0.169 (Saaty 1980)",
        "Every weight that can change the winner",
        "Logit",
        "Probit",
        "distributive synthesis",
        "seed 7",
    ):
        assert part in text
    listed = text[text.index("Every judgment") :]
    assert listed.count("×)") == len(house.judgments) == 52


def test_names_stay_text():
    names = ["</script><img src=x>", "=1+1", "<b>x</b>"]
    report = write_report(Contents(solve(from_comparisons(upper("2 4 2", names), "</title><i>"))))
    assert not re.search("<(img|b|i)[ >]", re.sub('<i style="[^"]*">|<b>[0-9.%]*</b>', "", body(report)))
    assert f"{names[0]} is slightly preferred to =1+1" in words(report)
    charts = [
        json.loads(data) for data in re.findall(r'<script type="application/json">(.*?)</script>', report)
    ]
    assert charts[0]["layout"]["yaxis"]["ticktext"][1:] == ["=1+1", "&lt;b&gt;x&lt;/b&gt;"]


def test_a_decision_without_pairs_has_a_report():
    decision = build(Branch("Goal", values={"A": 3, "B": 1}), "AB")
    assert "A 75.0%" in words(write_report(Contents(solve(decision))))


def test_a_withheld_fit_is_reported_as_withheld():
    def refuse(judged, options):
        raise AHPError(f"The {options.model} fit is withheld.")

    assert "The probit fit is withheld." in words(
        write_report(Contents(solve(from_comparisons(upper("2")))), fit=refuse)
    )


@pytest.fixture
def group():
    decision = from_comparisons(upper("- - -", "ABC"))
    answers = {decision.goal.id: noisy(np.random.default_rng(1), 3, (4,)).log_ratios}
    analysis = GroupAnalysis(decision, [Panel(tuple(f"Secret {k}" for k in range(4)), np.ones(4), answers)])
    return Contents(analysis.outcome, analysis.label, True, analysis)


def test_a_group_report_gives_each_persons_consistency_and_not_the_pooled(group):
    report = write_report(group.anonymous())
    assert "Secret" not in report
    assert "Participant 4" in words(report) and "Highest CR" in words(report)
    assert "<h2>Consistency</h2>" not in report
    assert {"People", "Consistency"} & {table.name for table in group.tables()} == {"People"}


def test_every_chart_can_be_drawn(group):
    for contents in (group, Contents(solve(EXAMPLES["vendors"].decision()))):
        assert all(draw().data for draw in contents.charts().values())
