import numpy as np
import pytest
from numpy.testing import assert_allclose

from ahp_core.decision import Branch, Curve, build, edits, from_comparisons, sensitivity, solve
from ahp_core.decision.certainty import Certainty
from ahp_core.examples import EXAMPLES
from ahp_core.figures import ranking
from ahp_core.figures.lines import spread
from ahp_core.figures.markup import environment
from ahp_core.figures.palette import MOST_COLOURS, item_colours
from ahp_core.figures.sensitivity import sensitivity_chart
from ahp_core.figures.tree import tree_chart
from tests.cases import upper


def scored(alternatives, criteria=3, seed=0):
    rng, names = np.random.default_rng(seed), [f"Supplier {number}" for number in range(alternatives)]
    branches = [
        Branch(f"C{number}", values=dict(zip(names, rng.lognormal(0, 1, alternatives).tolist(), strict=True)))
        for number in range(criteria)
    ]
    return solve(build(Branch("Goal", branches, values={branch.name: 1 for branch in branches}), names))


@pytest.mark.parametrize("size", [3, 8, 9, 40])
def test_colours_all_differ_or_are_one(size):
    assert len(set(item_colours(scored(size).decision))) == (size if size <= MOST_COLOURS else 1)


@pytest.mark.parametrize("size", [3, 40, 500])
@pytest.mark.parametrize(
    "draw",
    [ranking.ranking_chart, ranking.contribution_chart, ranking.rank_chart, ranking.head_to_head_chart],
)
def test_a_chart_stays_short_and_says_what_it_left_out(draw, size):
    layout = draw(scored(size)).layout
    assert layout.height < 500
    assert (f"The first 10 of {size}." in layout.meta["note"]) == (size > 10)


def test_html_bars_say_what_they_left_out():
    outcome = scored(40)
    bars = environment().get_template("marks.html").module.ranking
    assert "The first 5 of 40." in bars(outcome.names, outcome.scores, ["red"] * 40, outcome.order[:5])
    assert "The first" not in bars(outcome.names, outcome.scores, ["red"] * 40, outcome.order)


def test_each_interval_lies_on_its_bar():
    outcome = solve(EXAMPLES["house"].decision())
    bars, _, whiskers = ranking.ranking_chart(outcome).data
    assert_allclose(whiskers.y, bars.y)
    ends = [np.subtract(whiskers.x, whiskers.error_x.arrayminus), np.add(whiskers.x, whiskers.error_x.array)]
    assert_allclose(ends, outcome.certainty.interval()[:, outcome.order])


def test_a_score_outside_its_interval_shows_the_models_centre():
    outcome = solve(from_comparisons(upper("9")))
    first = np.linspace(0.92, 0.98, 101)
    vars(outcome)["certainty"] = Certainty(np.c_[first, 1 - first])
    chart = ranking.ranking_chart(outcome)
    assert_allclose(chart.data[-1].x, [0.95, 0.05])
    assert "centre of the intervals' own model" in chart.layout.meta["note"]


def test_scores_out_of_100_are_drawn_as_such():
    outcome = solve(edits.configure(scored(4).decision, synthesis="absolute"))
    assert_allclose(ranking.ranking_chart(outcome).data[0].x, 100 * outcome.scores[outcome.order])


@pytest.mark.parametrize("draw", [ranking.ranking_chart, ranking.contribution_chart])
def test_scores_that_are_all_zero_still_have_an_axis(draw):
    goal = Branch("Goal", [Branch("Profit", values={"A": 0, "B": 0}, curve=Curve(0, 10))])
    assert draw(solve(build(goal, "AB"))).layout.xaxis.range == (0, 101)


def test_joined_criteria_still_add_up_to_the_score():
    outcome = scored(5, criteria=12)
    bars = ranking.contribution_chart(outcome).data
    assert len({bar.marker.color for bar in bars}) == len(bars) == MOST_COLOURS
    assert_allclose(np.sum([bar.x for bar in bars], axis=0), outcome.scores[outcome.order])


def test_labels_move_as_little_as_keeps_them_apart():
    assert_allclose(spread(np.array([0.5, 0.9, 0.5, 0.0]), 0.1, 0.05, 1), [0.45, 0.9, 0.55, 0.05])


@pytest.mark.parametrize("seed", range(6))
def test_sensitivity_names_every_winner_and_quotes_the_tables_threshold(seed):
    outcome = scored(40, seed=seed)
    for flip in sensitivity.flips(outcome):
        layout = sensitivity_chart(outcome, flip.criterion).layout
        assert f"{flip.threshold:.1%}" in [label.text for label in layout.annotations]
        assert (np.diff(sorted(label.ax for label in layout.annotations)) > 0.25).all()
        winners = sensitivity.scores_at(outcome, flip.criterion, np.linspace(0, 1, 1001)).argmax(axis=-1)
        assert {outcome.names[index] for index in winners} <= set(layout.yaxis2.ticktext)


def test_the_tree_has_every_criterion_with_its_share():
    outcome = solve(EXAMPLES["vendors"].decision())
    _, names, _, numbers = tree_chart(outcome.decision, outcome.global_weights).data
    assert len(names.text) == len(outcome.decision.nodes)
    assert (
        list(numbers.text) == [f"{outcome.global_weights[each]:.1%}" for each in outcome.decision.nodes][1:]
    )
