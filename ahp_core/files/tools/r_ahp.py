"""Model files of the R package ahp, versions 1 and 2. The R code in them is never run."""

from dataclasses import dataclass, field
from typing import Any

from ahp_core.comparisons import Comparisons
from ahp_core.decision import Branch, Settings, build
from ahp_core.decision.limits import MAX_ALTERNATIVES, MAX_CRITERIA, MAX_LEVELS
from ahp_core.errors import AHPError
from ahp_core.files.limits import require_at_most
from ahp_core.files.model import Reading
from ahp_core.files.respondents import Path, distinct
from ahp_core.files.tools.participants import answered_by
from ahp_core.files.tools.yaml_models import loaded
from ahp_core.files.values.cells import plain_number
from ahp_core.names import in_words, name_key

_KINDS = ("pairwise", "priority", "score", "pairwiseFunction", "scoreFunction", "priorityFunction")
# Aliases let a small file stand for a vast one, so what is visited is counted.
_MOST_ENTRIES = 100_000


def read_r_ahp(text: str) -> Reading:
    model = loaded(text.expandtabs(4), "an R ahp model")
    if not isinstance(model, dict) or not isinstance(model.get("Goal"), dict):
        raise AHPError("This looks like an R ahp model, but has nothing under “Goal”.")
    walk = _Walk()
    walk.alternatives = list(walk.named(model.get("Alternatives"), "Alternatives"))
    walk.alternatives = walk.alternatives or walk.shared_leaves(model["Goal"])
    require_at_most(len(walk.alternatives), MAX_ALTERNATIVES, "alternatives")
    name = model["Goal"].get("name")
    goal = walk.branch(name if name and isinstance(name, str) else "Goal", model["Goal"], ())
    people = dict.fromkeys(person for by in walk.answers.values() for person in by if person)
    if walk.weights and (unlisted := [person for person in people if person not in walk.weights]):
        raise AHPError(
            f"The decision-makers do not list {in_words(unlisted)}, whose answers would not count."
        )
    notes = []
    if walk.coded:
        names = in_words(list(walk.coded.values()), 12)
        notes.append(f"R code is never run, so its answers are left to give under {names}.")
    for path, name in walk.coded.items():
        if others := [person for person in walk.answers.pop(path, ()) if person]:
            notes.append(
                f"Under {name}, the answers of {in_words(others)} alone are not taken for everyone's."
            )
    if walk.renamed:
        names = in_words([f"“{old}” is “{new}”" for new, old in walk.renamed.items()])
        notes.append(f"Names must differ in more than letter case, so {names}.")
    if walk.zeros:
        notes.append("A person's score of 0 has no ratio, so it counts as a ninth of their next lowest.")
    if walk.reweighted:
        notes.append(
            f"Each person keeps one weight, so those given under {in_words(walk.reweighted)} are not used."
        )
    several = len({person for by in walk.answers.values() for person in by if person}) > 1
    if several:
        notes.append("As in R ahp, the group's result is the weighted mean of each person's priorities.")
    alternatives = list(walk.told_apart(walk.alternatives).values())
    decision = build(goal, alternatives, settings=Settings(aggregation="priorities") if several else None)
    return answered_by("R ahp model", decision, walk.answers, walk.weights, notes)


@dataclass
class _Walk:
    alternatives: list[str] = field(default_factory=list)
    answers: dict[Path, dict[str, Comparisons]] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    coded: dict[Path, str] = field(default_factory=dict)
    reweighted: list[str] = field(default_factory=list)
    renamed: dict[str, str] = field(default_factory=dict)
    zeros: bool = False
    criteria: int = 0
    entries: int = 0

    def visit(self, count: int) -> None:
        self.entries += count
        require_at_most(self.entries, _MOST_ENTRIES, "entries once the aliases are expanded")

    def named(self, given: Any, what: str) -> dict[str, Any]:
        """A mapping, which may also be written as a list of names or of small mappings."""
        merged: dict[str, Any] = {}
        for part in given if isinstance(given, list) else [given or {}]:
            if not isinstance(part, dict | str):
                raise AHPError(f"{what} must be a list of names.")
            self.visit(len(part) + 1 if isinstance(part, dict) else 1)
            merged |= part if isinstance(part, dict) else {part: ""}
        return merged

    def numbers(self, given: Any, what: str) -> dict[str, float]:
        return {
            name: _number(value, f"“{name}” in {what}") for name, value in self.named(given, what).items()
        }

    def shared_leaves(self, goal: dict[str, Any]) -> list[str]:
        """The Alternatives section is only a convenience: each lowest criterion may list them itself."""
        lowest, waiting = [], [goal]
        while waiting:
            children = self.named(waiting.pop(0).get("children"), "Each list of children")
            parents = [
                child for child in children.values() if isinstance(child, dict) and "children" in child
            ]
            waiting += parents
            self.visit(len(parents))
            lowest += [] if parents else [list(children)]
        return lowest[0] if len(lowest) > 1 and len(set(map(frozenset, lowest))) == 1 else []

    def voters(self, given: Any, name: str) -> dict[str, float]:
        what = f"the decision-makers of “{name}”"
        listed = self.named(given, what)
        return self.numbers(listed, what) if any(listed.values()) else dict.fromkeys(listed, 1.0)

    def branch(self, name: str, node: Any, path: Path) -> Branch:
        self.criteria += 1
        require_at_most(self.criteria - 1, MAX_CRITERIA, "criteria")
        require_at_most(len(path), MAX_LEVELS, "levels of criteria")
        node = node if isinstance(node, dict) else {}
        children = self.named(node.get("children"), f"The children of “{name}”")
        if set(map(name_key, children)) <= set(map(name_key, self.alternatives)):
            children = {}
        if weights := self.voters(node.get("decision-makers"), name):
            self.weights = self.weights or weights
            self.reweighted += [name] if weights != self.weights else []
        items = self.told_apart(list(children) or self.alternatives)
        values = self.preferences(name, node, path, items)
        return Branch(
            name,
            [self.branch(items[child], below, (*path, items[child])) for child, below in children.items()],
            values=values,
        )

    def told_apart(self, names: list[str]) -> dict[str, str]:
        """The name that each has here. To R, "r" and "R" are two items, so the second is numbered."""
        numbered = distinct(names, "", name_key)
        called = dict(zip(names, numbered, strict=True))
        self.renamed |= {new: old for old, new in called.items() if name_key(new) != name_key(old)}
        return called

    def preferences(
        self, name: str, node: dict[str, Any], path: Path, items: dict[str, str]
    ) -> dict[str, float]:
        """Records the node's judgments, and returns any weights that are given outright."""
        given = node.get("preferences") or {}
        if "preferenceFunction" in node:
            self.coded[path] = name
        if isinstance(given, list):
            given = {"pairwise": given}
        given = self.named(given, f"The preferences of “{name}”")
        for person, stated in ({"": given} if set(given) <= set(_KINDS) else given).items():
            stated = self.named(
                {"pairwise": stated} if isinstance(stated, list) else stated, f"The preferences of “{person}”"
            )
            self.visit(len(items))
            if any(kind.endswith("Function") for kind in stated):
                self.coded[path] = name
            scores = self.numbers(stated.get("priority") or stated.get("score"), f"the scores under “{name}”")
            if scores and not person:
                return {items.get(item, item): score for item, score in scores.items()}
            try:
                pairs = self.triples(stated["pairwise"]) if stated.get("pairwise") else self.ratios(scores)
                if pairs:
                    pairs = {(items.get(a, a), items.get(b, b)): ratio for (a, b), ratio in pairs.items()}
                    judged = Comparisons.from_pairs(pairs, list(items.values()))
                    self.answers.setdefault(path, {})[person] = judged
            except AHPError as error:
                raise AHPError(f"Under “{name}”{f', for {person}' if person else ''}: {error}") from error
        return {}

    def triples(self, given: Any) -> dict[tuple[str, str], float]:
        self.visit(len(given))
        pairs: dict[tuple[str, str], float] = {}
        for triple in given:
            if not (
                isinstance(triple, list)
                and len(triple) == 3
                and all(isinstance(part, str) for part in triple)
            ):
                raise AHPError("Each judgment must be written as [first, second, value].")
            first, second, value = triple
            ratio = _number(value, f"“{first}” over “{second}”")
            if pairs.setdefault((first, second), ratio) != ratio:
                raise AHPError(f"“{first}” over “{second}” is given twice, with different values.")
        return pairs

    def ratios(self, scores: dict[str, float]) -> dict[tuple[str, str], float]:
        """One person's scores, as the judgments that would give them."""
        self.visit(len(scores) ** 2 // 2)
        if min(scores.values(), default=1) < 0 or max(scores.values(), default=1) == 0:
            raise AHPError("Scores must be zero or more, and not all zero.")
        if 0 in scores.values():
            self.zeros = True
            floor = min(filter(None, scores.values())) / 9
            scores = {name: score or floor for name, score in scores.items()}
        names = list(scores)
        return {(a, b): scores[a] / scores[b] for k, a in enumerate(names) for b in names[k + 1 :]}


def _number(given: Any, what: str) -> float:
    value = plain_number(given)
    if value is None:
        raise AHPError(f"The value of {what} must be a number such as 3, 1/3 or 0.4.")
    return value
