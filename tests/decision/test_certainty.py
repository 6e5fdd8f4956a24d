from dataclasses import replace
from functools import cache
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest
from scipy import stats

from ahp_core.decision import Branch, build, edits, from_comparisons, solve
from ahp_core.decision.answers import pairs
from ahp_core.decision.questions import advise
from ahp_core.examples import EXAMPLES
from ahp_core.studies import calibration
from tests.cases import upper

CASES = [(criteria, n, share) for criteria, n in [(0, 4), (0, 6), (0, 9), (4, 5)] for share in (1, 0.67)]
simulated = cache(lambda case: calibration.check_intervals(*case, count=400))


@pytest.mark.parametrize("case", CASES)
@pytest.mark.slow
def test_ninety_percent_intervals_cover_the_truth(case):
    assert 0.85 <= simulated(case)[0] <= 0.95


def test_where_pairs_are_left_out_the_judges_other_answers_say_how_far_to_trust_the_rest():
    def widths(elsewhere, here):
        leaves = [Branch("X", judged=upper(here, "ABCD")), Branch("Y", judged=upper(elsewhere, "ABCD"))]
        outcome = solve(build(Branch("Goal", leaves, upper("1", "XY")), "ABCD"))
        drawn = outcome.source.of(outcome.decision.leaves[0])
        return np.ptp(np.quantile(np.log(drawn[:, 0] / drawn[:, 1]), [0.05, 0.95]))

    careful, careless = "1 1 1 1 1 1", "5 1/5 1 5 1 1"
    # Three errors are borrowed: none from the careful judge, and a cycle of three fives from the other.
    for elsewhere, squares in ((careful, 0), (careless, 3 * np.log(5) ** 2)):
        expected = 2 * stats.t.ppf(0.95, df=6) * np.sqrt((3 * 0.5**2 + squares) / 6)
        assert widths(elsewhere, "2 2 2 - - -") == pytest.approx(expected, rel=0.08)
    assert widths(careful, "2 2 2 1 1 1") == widths(careless, "2 2 2 1 1 1")


def test_eighty_percent_likely_is_right_about_that_often():
    stated, right = np.concatenate([simulated(case)[1] for case in CASES]).T
    assert right[np.abs(stated - 0.8) <= 0.05].mean() == pytest.approx(0.8, abs=0.05)


def test_one_judgment_gives_the_priors_student_t():
    chance = solve(from_comparisons(upper("2"))).certainty.chance_best[0]
    assert chance == pytest.approx(stats.t.cdf(np.log(2) / 0.5, df=3), abs=0.02)


def test_contradiction_makes_the_winner_less_sure():
    agreeing, contradictory = (solve(from_comparisons(upper(text))) for text in ("2 4 2", "8 1 8"))
    assert agreeing.scores == pytest.approx(contradictory.scores)
    assert agreeing.certainty.chance_best[0] > contradictory.certainty.chance_best[0] + 0.15


def test_the_summaries_agree_with_each_other():
    certainty = solve(EXAMPLES["vendors"].decision()).certainty
    assert certainty.rank_chances[:, 0] == pytest.approx(certainty.chance_best)
    duels = certainty.head_to_head(list(range(5)))
    assert duels + duels.T == pytest.approx(np.ones((5, 5)))
    # An item's expected place is the number of items that it is expected to lose to.
    assert certainty.rank_chances @ np.arange(5) == pytest.approx(duels.sum(axis=0) - 0.5)


def test_exact_ties_share_their_chances():
    assert solve(
        build(Branch("Goal", values={"A": 2, "B": 2, "C": 1}), "ABC")
    ).certainty.chance_best.tolist() == [0.5, 0.5, 0]


@pytest.mark.slow
def test_advised_questions_find_the_best_more_often_on_half_the_pairs():
    rates = calibration.compare_strategies(0, 7, 500)
    assert rates["advised"] > max(rates["row by row"], rates["random"]) + 0.02
    assert rates["told to stop"] > 0.1 and rates["stop was safe"] >= 0.95


def test_the_fewest_questions_come_first_and_a_skipped_one_is_not_asked_again():
    decision = build(Branch("Goal", [Branch("X"), Branch("Y")]), "ABCD")
    assert advise(decision, [advise(decision).question]).question != advise(decision).question
    for _ in range(1 + 3 + 3):
        advice = advise(decision)
        assert advice.chance_of_change is None
        node_id, pair = advice.question
        decision = edits.judge(
            decision, node_id, *decision.pair_ids(decision.nodes[node_id], pair), np.log(2)
        )
    assert 0 < advise(decision).chance_of_change <= 1


def test_criteria_are_still_asked_about_while_there_is_only_one_alternative():
    judged = upper("2 3 -", "XYZ")
    advice = advise(build(Branch("Goal", [Branch(name) for name in "XYZ"], judged), ["Only"]))
    assert (advice.question, advice.settled) == (("n000", 2), False)


def test_the_headline_says_when_the_top_scorer_is_not_the_likeliest():
    outcome = solve(from_comparisons(upper("2", "AB")))
    draws = np.array([[0.9, 0.1]] * 2 + [[0.4, 0.6]] * 3)
    assert replace(outcome, source=SimpleNamespace(scores=lambda: draws)).headline == (
        "Too close to call: A scores highest, but B is likelier to be the top priority, at 60% against 40%."
    )


@pytest.mark.parametrize(
    ("wins", "start"), [(594, "Too close to call"), (598, "A leads: 60%"), (897, "A is clearly ahead: 90%")]
)
def test_the_headlines_wording_follows_the_chance_that_it_prints(wins, start):
    outcome = solve(from_comparisons(upper("2", "AB")))
    draws = np.repeat([[0.9, 0.1], [0.4, 0.6]], [wins, 1000 - wins], axis=0)
    assert replace(outcome, source=SimpleNamespace(scores=lambda: draws)).headline.startswith(start)


def test_an_edit_in_a_deep_hierarchy_draws_one_node_again(monkeypatch):
    def branch(name, depth):
        children = [branch(f"{name}{side}", depth - 1) for side in "LR"] if depth else []
        return Branch(name, children, upper("2", [child.name for child in children] or "AB"))

    decision = build(branch("C", 6), "AB")
    before, leaf = solve(decision).certainty.chance_best, decision.leaves[0]
    monkeypatch.setattr(pairs, "draw_weights", drawing := Mock(wraps=pairs.draw_weights))
    edited = edits.judge(decision, leaf.id, *decision.pair_ids(leaf, 0), -1.234)
    assert solve(edited).certainty.chance_best[0] <= before[0]
    assert drawing.call_count == 1
