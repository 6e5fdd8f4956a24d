import pytest

from ahp_core import AHPError
from ahp_core.decision import Branch, Level, build, edits, from_comparisons, solve, structure, typed
from ahp_core.decision.outline import alternatives_outline, apply_outline, criteria_outline
from ahp_core.examples import EXAMPLES
from tests.cases import published_decision, upper

CAR = published_decision("car")
VENDORS = EXAMPLES["vendors"].decision()
FOUR = from_comparisons(upper("2 3 4 5 6 7", ["Cost", "Speed", "Risk", "Style"]))


def id_of(decision, name):
    return next(item_id for item_id, label in decision.labels.items() if label == name)


def judged_under(decision, name):
    return decision.comparisons(decision.nodes[id_of(decision, name)])


def retyped(decision, criteria=None, alternatives=None):
    return apply_outline(
        decision,
        decision.goal.name,
        criteria or criteria_outline(decision),
        alternatives or alternatives_outline(decision),
    )


def test_reordering_changes_neither_scores_nor_chances():
    moved = structure.shift(structure.shift(VENDORS, id_of(VENDORS, "Elm"), -3), id_of(VENDORS, "Risk"), -2)
    before, after = solve(VENDORS), solve(moved)
    order = [after.names.index(name) for name in before.names]
    assert order == [1, 2, 3, 0, 4]
    assert after.scores[order] == pytest.approx(before.scores)
    assert after.certainty.chance_best[order] == pytest.approx(before.certainty.chance_best)


def test_adding_renaming_and_removing_keep_what_still_applies():
    changed = structure.add_criterion(
        structure.rename(FOUR, id_of(FOUR, "Cost"), "Price"), FOUR.goal.id, "Size"
    )
    changed = structure.remove(changed, id_of(FOUR, "Speed"))
    assert judged_under(changed, "Priorities") == upper("3 4 - 7 - -", ["Price", "Risk", "Style", "Size"])


def test_a_moved_criterion_keeps_the_answers_under_it():
    moved = structure.move(CAR, id_of(CAR, "Fuel"), id_of(CAR, "Capacity"))
    assert judged_under(moved, "Fuel") == judged_under(CAR, "Fuel")
    assert judged_under(moved, "Capacity") == upper("1/5 - -", ["Cargo", "Passenger", "Fuel"])
    with pytest.raises(AHPError, match="under itself"):
        structure.move(CAR, id_of(CAR, "Cost"), id_of(CAR, "Fuel"))


def test_indent_and_outdent():
    indented = structure.indent(FOUR, id_of(FOUR, "Speed"))
    assert criteria_outline(indented) == "Cost\n  Speed\nRisk\nStyle"
    assert criteria_outline(structure.outdent(indented, id_of(FOUR, "Speed"))) == criteria_outline(FOUR)


def test_criteria_grouped_together_take_their_judgment_along():
    grouped = retyped(FOUR, "Cost\nFeel\n\t- Speed\n\t- Style\nRisk")
    assert judged_under(grouped, "Feel") == upper("6", ["Speed", "Style"])
    assert judged_under(grouped, "Priorities") == upper("- 3 -", ["Cost", "Feel", "Risk"])


def test_splitting_a_criterion_and_joining_it_again_loses_nothing():
    split = structure.add_criterion(CAR, id_of(CAR, "Safety"), "Brakes")
    assert structure.remove(split, id_of(split, "Brakes")) == CAR


@pytest.mark.parametrize("decision", [CAR, VENDORS, FOUR])
def test_an_unchanged_outline_changes_nothing(decision):
    assert retyped(decision) == decision


def test_a_reworded_line_keeps_its_answers_and_a_replaced_one_does_not():
    assert judged_under(retyped(FOUR, "Total cost\nSped\nRisk\nColour"), "Priorities") == upper(
        "2 3 - 5 - -", ["Total cost", "Sped", "Risk", "Colour"]
    )
    house = published_decision("house")
    replaced = retyped(house, alternatives="House A\nHouse B\nHouse D")
    assert judged_under(replaced, "Size") == upper("6 - -", ["House A", "House B", "House D"])


def test_a_renamed_parent_is_known_by_its_children():
    assert retyped(CAR, criteria_outline(CAR).replace("Capacity", "Room")).judgments == CAR.judgments


@pytest.mark.parametrize(
    ("criteria", "alternatives", "cause"),
    [
        ("\n".join(" " * level + f"L{level}" for level in range(7)), "A", "“L6” lies too deep"),
        ("\n".join(map(str, range(31))), "A", "31 items; up to 30"),
        ("Cost", "\n".join(map(str, range(501))), "up to 500 alternatives"),
        ("Cost\ncost", "A", "used twice"),
    ],
)
def test_limits(criteria, alternatives, cause):
    with pytest.raises(AHPError, match=cause):
        apply_outline(build(Branch("Goal")), "Goal", criteria, alternatives)


def test_too_many_alternatives_for_pairs_are_rated_instead():
    many = retyped(FOUR, alternatives="\n".join(map(str, range(200))))
    assert {leaf.entry for leaf in many.leaves} == {"ratings"}


def test_ratings_follow_their_level():
    decision = build(Branch("Goal", ratings={"A": "Good", "B": "Poor", "C": "Excellent"}), "ABC")
    changed = structure.set_levels(
        decision, decision.goal.id, [Level("Top", 9), Level("Poor", 1), Level("Good", 5)]
    )
    assert [changed.goal.levels[level].name for level in changed.ratings.values()] == ["Good", "Poor", "Top"]


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("1200", 1200),
        ("$1,200.50", 1200.5),
        ("1 200,5 €", 1200.5),
        ("1.200.000", 1.2e6),
        ("0,125", 0.125),
        ("12%", 12),
        ("", None),
    ],
)
def test_typed_amounts(text, amount):
    assert typed.parse_amount(text) == amount == typed.parse_amount(typed.format_amount(amount))


@pytest.mark.parametrize("text", ["1,200", "12.500"])
def test_an_ambiguous_amount_is_not_guessed(text):
    with pytest.raises(AHPError, match="two ways"):
        typed.parse_amount(text)
    assert typed.parse_amount(typed.format_amount(1.125)) == 1.125


def test_a_price_that_is_split_up_takes_its_weights_the_right_way_round():
    price = Branch("Price", values={"A": 1, "B": 3}, more_is_better=False)
    decision = apply_outline(
        build(Branch("Goal", [price]), "AB"), "Goal", "Price\n Fee\n Set-up\n Extras", ""
    )
    parent = id_of(decision, "Price")
    weights = {id_of(decision, name): value for name, value in {"Fee": 70, "Set-up": 30, "Extras": 0}.items()}
    decision = edits.measure(structure.update_node(decision, parent, entry="values"), parent, weights)
    assert solve(retyped(decision)).scores == pytest.approx([0.7, 0.3, 0])
