"""An outcome in words and in tables of text, as the Results page and the report both show it."""

from ahp_core.consistency import THRESHOLD, check_consistency
from ahp_core.decision import Decision, Node, Outcome
from ahp_core.decision.certainty import LEVEL
from ahp_core.decision.local import as_given
from ahp_core.decision.outcome import format_chance
from ahp_core.decision.sensitivity import Flip, adjustable, influential_judgments
from ahp_core.decision.what_if import contributions
from ahp_core.figures.markup import share_format
from ahp_core.names import in_words
from ahp_core.tables import TextTable

WHERE_CHANCES_COME_FROM = (
    "Judgments are never exact. The chances come from replaying the decision many times with errors as large "
    "as the answers' own disagreements suggest. Measured numbers count as exact, and no chance allows for a "
    "criterion that was left out."
)


def ranking_table(outcome: Outcome) -> TextTable:
    low, high = outcome.certainty.interval()
    form = share_format(outcome.scores)
    return TextTable(
        [
            "Alternative" if outcome.decision.alternatives else "Criterion",
            "Score",
            f"{LEVEL:.0%} interval",
            "Chance of being first",
        ],
        [
            [
                outcome.names[index],
                f"{outcome.scores[index]:{form}}",
                f"{low[index]:{form}} to {high[index]:{form}}",
                format_chance(outcome.certainty.chance_best[index]),
            ]
            for index in outcome.order
        ],
    )


def weights_table(outcome: Outcome, most_alternatives: int = 8) -> TextTable:
    """Every criterion's local and global weight, and how the leading alternatives do on it."""
    decision = outcome.decision
    shown = outcome.order[:most_alternatives] if decision.alternatives else []
    form, rows = share_format(outcome.scores), []
    for node in list(decision.nodes.values())[1:]:
        parent = decision.parents[node.id]
        local = outcome.local[parent.id][parent.children.index(node)]
        scores = ["" if node.children else f"{outcome.local[node.id][index]:{form}}" for index in shown]
        indent = "    " * (len(decision.path(node)) - 2)
        rows.append([indent + node.name, f"{local:.1%}", f"{outcome.global_weights[node.id]:.1%}", *scores])
    return TextTable(
        ["Criterion", "Local weight", "Global weight", *(outcome.names[index] for index in shown)], rows
    )


def weights_note(outcome: Outcome) -> str:
    note = (
        "A local weight is a criterion's share of the one above it; a global weight is its share of the goal."
    )
    if outcome.decision.alternatives:
        note += " The other columns give each alternative's priority on that criterion alone."
    return note


def why_sentence(outcome: Outcome) -> str | None:
    """Where the leader gains and loses against the runner-up."""
    criteria, (top, second, *_) = outcome.decision.goal.children, outcome.order
    if len(criteria) < 2 or not outcome.decision.alternatives:
        return None
    parts = contributions(outcome.decision, outcome.local)
    edge = parts[:, top] - parts[:, second]
    if edge.max() < 1e-9:
        return None
    gain = f"{outcome.names[top]} gains most over {outcome.names[second]} on {criteria[edge.argmax()].name}"
    if edge.min() > -1e-9:
        return f"{gain}, and is behind on none of the main criteria."
    return f"{gain}, and gives up most on {criteria[edge.argmin()].name}."


def head_to_head_sentence(outcome: Outcome) -> str:
    top, second, *_ = outcome.order
    chance = format_chance(outcome.certainty.head_to_head([top, second])[0, 1])
    return f"Head to head, {outcome.names[top]} is {chance} likely to beat {outcome.names[second]}."


def flip_sentence(outcome: Outcome, flips: list[Flip]) -> str | None:
    if flips:
        return flips[0].message
    return (
        f"{outcome.names[outcome.order[0]]} stays first however far any one weight moves."
        if adjustable(outcome)
        else None
    )


def weight_name(decision: Decision, criterion: Node) -> str:
    """A sub-criterion's weight is varied as a share of its parent, and the tree shows a share of the goal."""
    parent = decision.parents[criterion.id]
    return (
        criterion.name if parent is decision.goal else f"{criterion.name} within {decision.labels[parent.id]}"
    )


def flips_table(outcome: Outcome, flips: list[Flip]) -> TextTable:
    return TextTable(
        ["Criterion", "New winner", "Weight now", "Winner changes at"],
        [
            [
                weight_name(outcome.decision, flip.criterion),
                outcome.names[flip.winner],
                f"{flip.current:.1%}",
                f"{flip.threshold:.1%}",
            ]
            for flip in flips
        ],
    )


def influence_table(outcome: Outcome) -> TextTable:
    rows = []
    for found in influential_judgments(outcome):
        judged = as_given(outcome.decision, found.node)
        flip = "No value of it changes the winner"
        if found.winner is not None:
            flip = f"{outcome.names[found.winner]} wins if {judged.describe(found.pair, found.flip)}"
        swing = f"{100 * found.swing:.1f} points"
        rows.append([judged.describe(found.pair), outcome.decision.labels[found.node.id], flip, swing])
    return TextTable(["Answer", "Under", "What it would take", "One step moves the lead by"], rows)


def paired_nodes(outcome: Outcome) -> list[Node]:
    decision = outcome.decision
    return [
        node for node in decision.questioned if node.entry == "pairs" and as_given(decision, node).connected
    ]


def contradicted_nodes(outcome: Outcome) -> list[Node]:
    """The worst first."""
    decision = outcome.decision
    ratios = {
        node.id: check_consistency(as_given(decision, node), decision.settings.random_index).ratio
        for node in paired_nodes(outcome)
    }
    over = [node_id for node_id, ratio in ratios.items() if ratio > THRESHOLD]
    return [decision.nodes[node_id] for node_id in sorted(over, key=ratios.__getitem__, reverse=True)]


def contradiction_sentence(outcome: Outcome) -> str | None:
    """For one person's answers only: pooling hides contradictions."""
    doubtful = [f"“{outcome.decision.labels[node.id]}”" for node in contradicted_nodes(outcome)]
    if not doubtful:
        return None
    return f"Some answers under {in_words(doubtful)} contradict each other, which widens the intervals."


def consistency_table(outcome: Outcome) -> TextTable:
    decision, rows = outcome.decision, []
    for node in paired_nodes(outcome):
        judged = as_given(decision, node)
        check = check_consistency(judged, decision.settings.random_index)
        ratio = f"{check.ratio:.3f} ({check.random_index_source})" if check.testable else "–"
        answered = f"{judged.answered.sum()} of {len(judged.pairs)}"
        rows.append([decision.labels[node.id], check.verdict, answered, f"{check.lambda_max:.3f}", ratio])
    return TextTable(["Comparison", "Verdict", "Pairs", "λmax", "Consistency ratio"], rows)
