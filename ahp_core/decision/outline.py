"""A decision's structure as indented text, and the way back."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from ahp_core.decision.limits import MAX_ALTERNATIVES, MAX_CRITERIA, MAX_LEVELS
from ahp_core.decision.model import Alternative, Decision, Node, new_id
from ahp_core.decision.structure import restructure
from ahp_core.errors import AHPError
from ahp_core.names import name_key, tidy

_BULLET = re.compile(r"^[-*•–]\s+")


@dataclass(frozen=True)
class _Line:
    """`path` holds the name keys from the top level down to this line."""

    name: str
    path: tuple[str, ...]


def criteria_outline(decision: Decision) -> str:
    return "\n".join(
        "  " * (len(decision.path(node)) - 2) + node.name
        for node in decision.goal.walk()
        if node is not decision.goal
    )


def alternatives_outline(decision: Decision) -> str:
    return "\n".join(alternative.name for alternative in decision.alternatives)


def apply_outline(decision: Decision, goal: str, criteria: str, alternatives: str) -> Decision:
    """Give a decision the typed structure. Lines that were kept, moved or reworded keep their answers."""
    old_nodes = list(decision.goal.walk())[1:]
    known = {name_key(node.name) for node in old_nodes} | {
        name_key(item.name) for item in decision.alternatives
    }
    lines = _parse(criteria, known, MAX_CRITERIA, "criteria")
    old_lines = [_Line(node.name, tuple(map(name_key, decision.path(node)[1:]))) for node in old_nodes]
    matches = _match(old_lines, lines)

    def children(start: int, depth: int) -> tuple[Node, ...]:
        nodes = []
        for index in range(start, len(lines)):
            if len(lines[index].path) < depth:
                break
            if len(lines[index].path) == depth:
                old = old_nodes[matches[index]] if index in matches else Node(new_id(), "")
                nodes.append(_reshaped(old, lines[index].name, children(index + 1, depth + 1)))
        return tuple(nodes)

    flat = "\n".join(line.strip() for line in alternatives.splitlines())
    options = _parse(flat, known, MAX_ALTERNATIVES, "alternatives")
    kept = _match([_Line(item.name, (name_key(item.name),)) for item in decision.alternatives], options)
    return restructure(
        decision,
        _reshaped(decision.goal, tidy(goal), children(0, 1)),
        [
            Alternative(decision.alternatives[kept[index]].id if index in kept else new_id(), line.name)
            for index, line in enumerate(options)
        ],
    )


def _reshaped(node: Node, name: str, children: tuple[Node, ...]) -> Node:
    return replace(
        node,
        name=name,
        children=children,
        entry=node.entry if bool(children) == bool(node.children) else "pairs",
    )


def _parse(text: str, known: set[str], most: int, what: str) -> list[_Line]:
    typed = [line.expandtabs(4) for line in text.splitlines() if line.strip()]
    if len(typed) > most:
        raise AHPError(f"A decision holds up to {most} {what}, not {len(typed)}.")
    lines: list[_Line] = []
    above: list[tuple[int, str]] = []
    for line in typed:
        indent, name = len(line) - len(line.lstrip()), tidy(line)
        name = name if name_key(name) in known else _BULLET.sub("", name)
        above = [*(ancestor for ancestor in above if ancestor[0] < indent), (indent, name_key(name))]
        if len(above) > MAX_LEVELS:
            raise AHPError(f"“{name}” lies too deep: criteria go down {MAX_LEVELS} levels.")
        lines.append(_Line(name, tuple(key for _, key in above)))
    return lines


def _match(old: Sequence[_Line], new: Sequence[_Line]) -> dict[int, int]:
    """For each new line, the old line that it continues: by path, by name, then by likeness.

    A line that is replaced by an unlike one is a new item, since the old one's answers would be wrong for it.
    """
    matches: dict[int, int] = {}

    def unmatched() -> tuple[list[int], list[int]]:
        taken = set(matches.values())
        return [i for i in range(len(old)) if i not in taken], [
            i for i in range(len(new)) if i not in matches
        ]

    for tail in (MAX_LEVELS, 2, 1):
        olds, news = unmatched()
        free = {old[index].path[-tail:]: index for index in reversed(olds)}
        for index in news:
            if new[index].path[-tail:] in free:
                matches[index] = free.pop(new[index].path[-tail:])
    olds, news = unmatched()
    for index in news[:50]:
        heirs = Counter(
            old[was].path[:-1] for now, was in matches.items() if new[now].path[:-1] == new[index].path
        )
        same = [
            was
            for was in olds[:50]
            if heirs[old[was].path] or _reworded(old[was].path[-1], new[index].path[-1])
        ]
        if same:
            matches[index] = min(same, key=lambda was: (-heirs[old[was].path], abs(was - index)))
            olds.remove(matches[index])
    return matches


def _reworded(old: str, new: str) -> bool:
    """Whether `new` adds or drops words, or mends a typo. "Vendor B" is not "Vendor A" reworded."""
    before, after = set(old.split()), set(new.split())
    if before <= after or after <= before:
        return True
    removed, added = (" ".join(sorted(words)) for words in (before - after, after - before))
    return (
        not any(map(str.isdigit, removed + added)) and SequenceMatcher(None, removed, added).ratio() >= 0.75
    )
