"""Whether "how sure" and "ask next" keep their promises, by simulation: `python -m benchmarks.calibration`.

True log weights are normal with sd 0.7. A judge has one error sd, uniform on 0.2 to 0.8, and answers on
Saaty's scale. The tests run the same simulations with fewer decisions.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ahp_core.cli.tables import format_table
from ahp_core.decision import Branch, Decision, build, edits, solve
from ahp_core.decision.local import unfinished
from ahp_core.decision.questions import Question, advise
from ahp_core.decision.synthesis import synthesize
from ahp_core.pairs import differences, softmax
from ahp_core.scale import round_to_scale

STRATEGIES = ("advised", "row by row", "random")


@dataclass(frozen=True)
class Judge:
    """An unanswered decision, its true scores, and what this judge would say to each question."""

    blank: Decision
    truth: np.ndarray
    answers: dict[Question, float]

    def answering(self, questions: list[Question]) -> Decision:
        decision = self.blank
        for node in decision.questioned:
            log_ratios = np.full(len(decision.comparisons(node).pairs), np.nan)
            asked = [pair for node_id, pair in questions if node_id == node.id]
            log_ratios[asked] = [self.answers[node.id, pair] for pair in asked]
            decision = edits.judge_all(decision, node.id, log_ratios)
        return decision

    def share(self, share: float, rng: np.random.Generator | None) -> list[Question]:
        """That share of each node's pairs, at random or else row by row, and always enough to connect it."""
        questions = []
        for node in self.blank.questioned:
            judged = self.blank.comparisons(node)
            count = max(round(share * len(judged.pairs)), judged.n - 1)
            while True:
                order = rng.permutation(len(judged.pairs)) if rng else np.arange(len(judged.pairs))
                if replace(judged, log_ratios=np.where(order < count, 0.0, np.nan)).connected:
                    break
            questions += [(node.id, int(pair)) for pair in np.flatnonzero(order < count)]
        return questions


def judges(criteria: int, alternatives: int, count: int, rng: np.random.Generator) -> Iterator[Judge]:
    blank = build(Branch("Goal", [Branch(f"C{k}") for k in range(criteria)]), map(str, range(alternatives)))
    for _ in range(count):
        noise = rng.uniform(0.2, 0.8)
        logs = {node.id: rng.normal(0, 0.7, len(blank.items(node))) for node in blank.questioned}
        answers = {
            (node_id, pair): float(value)
            for node_id, scores in logs.items()
            for pair, value in enumerate(round_to_scale(rng.normal(differences(scores), noise)))
        }
        yield Judge(blank, synthesize(blank, {key: softmax(scores) for key, scores in logs.items()}), answers)


def check_intervals(criteria: int, alternatives: int, share: float, count: int) -> tuple[float, np.ndarray]:
    """The 90% intervals' coverage, and rows of (stated chance of being best, whether it was)."""
    rng = np.random.default_rng([criteria, alternatives])
    covered, calls = [], []
    for judge in judges(criteria, alternatives, count, rng):
        certainty = solve(judge.answering(judge.share(share, rng))).certainty
        low, high = certainty.interval(0.9)
        covered.append((low <= judge.truth) & (judge.truth <= high))
        calls.append(np.c_[certainty.chance_best, judge.truth == judge.truth.max()])
    return float(np.mean(covered)), np.concatenate(calls)


def compare_strategies(criteria: int, alternatives: int, count: int) -> dict[str, float]:
    """How often each strategy finds the true best on half the pairs, and how "you can stop" fares."""
    rng = np.random.default_rng([criteria, alternatives])
    found: dict[str, list[bool]] = {
        name: [] for name in (*STRATEGIES, "all pairs", "told to stop", "stop was safe")
    }
    for judge in judges(criteria, alternatives, count, rng):
        by_rows, decision = judge.share(0.5, None), judge.blank
        final = solve(judge.answering(list(judge.answers))).order[0]
        stopped_with = None
        for _ in by_rows:
            advice = advise(decision)
            if advice.settled and stopped_with is None:
                stopped_with = solve(decision).order[0]
            assert advice.question
            node_id, pair = advice.question
            ids = decision.pair_ids(decision.nodes[node_id], pair)
            decision = edits.judge(decision, node_id, *ids, judge.answers[advice.question])
        assert not unfinished(decision)
        answered = decision, judge.answering(by_rows), judge.answering(judge.share(0.5, rng))
        for name, each in zip(STRATEGIES, answered, strict=True):
            found[name].append(solve(each).order[0] == judge.truth.argmax())
        found["all pairs"].append(final == judge.truth.argmax())
        found["told to stop"].append(stopped_with is not None)
        found["stop was safe"] += [] if stopped_with is None else [stopped_with == final]
    return {name: float(np.mean(hits)) for name, hits in found.items()}


def main() -> None:
    shapes = [(0, 4), (0, 6), (0, 9), (4, 5)]
    results = {
        (shape, share): check_intervals(*shape, share, 2000) for shape in shapes for share in (1, 0.67)
    }
    rows = [[str(shape), *(f"{results[shape, share][0]:.1%}" for share in (1, 0.67))] for shape in shapes]
    print(
        format_table(["criteria, alternatives", "coverage, all pairs", "two thirds of the pairs"], rows),
        end="\n\n",
    )
    stated, right = np.concatenate([calls for _, calls in results.values()]).T
    bands = [(stated >= middle - 0.05) & (stated <= middle + 0.05) for middle in (0.5, 0.6, 0.7, 0.8, 0.9)]
    rows = [[f"{stated[band].mean():.1%}", f"{right[band].mean():.1%}", str(band.sum())] for band in bands]
    print(format_table(["said", "was best", "cases"], rows), end="\n\n")
    rates = {shape: compare_strategies(*shape, 2000) for shape in [(0, 6), (0, 9), (4, 6)]}
    rows = [[str(shape), *(f"{rate:.1%}" for rate in found.values())] for shape, found in rates.items()]
    print(format_table(["criteria, alternatives", *rates[0, 6]], rows))


if __name__ == "__main__":
    main()
