"""The lists of names in nested data, and which of them a block of numbers is about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ahp_core.comparisons import MAX_ITEMS
from ahp_core.decision.limits import MAX_CRITERIA
from ahp_core.files.freeform.nodes import Node, as_cell, is_nested, is_structure, spaced
from ahp_core.files.values import vocabulary as words
from ahp_core.files.values.cells import CODE, is_name

# "criteria" and "criterion" begin alike, as do "alternatives" and "alt".
_STEM = 3
_MOST_RIVALS = 60


@dataclass(frozen=True, eq=False)
class Names:
    """Items that may be compared with each other, their ids, and the `parent` that their records give."""

    node: Node
    names: Sequence[str]
    ids: Sequence[str]
    parent: str = ""

    @property
    def are_alternatives(self) -> bool:
        return bool(words.ALTERNATIVES.search(spaced(self.node.key)))

    def place_of(self, text: str) -> int | None:
        known = [*map(spaced, self.names), *map(spaced, self.ids)]
        return known.index(spaced(text)) % len(self.names) if spaced(text) in known else None


class Index:
    """Every list of names in a file, by what holds it and by the item that it divides."""

    def __init__(self, root: Node) -> None:
        lists = [one for node in root.walk() for one in _declared(node)]
        meanings = defaultdict[str, set[str]](set)
        for one in lists:
            for key, name in zip(one.ids, one.names, strict=True):
                meanings[key] |= {name} if is_name(key) and key != name else set()
        # An id that has two meanings cannot be followed.
        self._meant = {key: min(names) for key, names in meanings.items() if len(names) == 1}
        named = {
            spaced(text): self.named(text) for one in lists for text in (*one.ids, *one.names, one.parent)
        }
        self._items = {key: named[key] for key in list(filter(is_name, named))[: 10 * MAX_CRITERIA]}
        self._item_in = lru_cache(maxsize=None)(self._mentioned)
        self._held = defaultdict[object, list[Names]](list)
        for one in lists:
            for holder in self._holders(one):
                if len(self._held[holder]) < _MOST_RIVALS:
                    self._held[holder].append(one)

    def named(self, text: str) -> str:
        """The name that an id stands for. Any other text is itself."""
        return self._meant.get(text, text)

    def _mentioned(self, text: str) -> str:
        """The item that a key such as "alternatives:Cost" or "cost_matrix" names."""
        parts = spaced(text).split()
        bare = " ".join(part for part in parts if not is_structure(part))
        tails = (
            " ".join(parts[start:]) for start in range(len(parts)) if all(map(is_structure, parts[:start]))
        )
        return next((self._items[key] for key in (*tails, bare) if key in self._items), "")

    def _holders(self, one: Names) -> list[object]:
        """The object round it, and the item that it divides or else, for the main lists, the whole file."""
        node = one.node
        if item := self._item_in(one.parent) or self.under(node):
            return [item] if one.parent or self._item_in(node.key) else [item, node.parent]
        main = words.ITEMS.search(spaced(node.key)) and not any(each.position for each in node.lineage)
        return [node.parent, node.lineage[-1]] if main else [node.parent]

    def _labels(self, node: Node) -> Iterator[str]:
        """What it and those round it are called, nearest first. A person's name is no label."""
        for each in node.lineage[:-1]:
            is_person = each.person and each.parent and not each.parent.person
            yield from () if is_person else each.fields(words.NAME_FIELD)
            yield from each.fields(words.UNDER_FIELD, words.ID_FIELD)
            if each.key and not is_person:
                yield each.key

    def under(self, node: Node) -> str:
        """The item under which it stands, if any."""
        items = map(self._item_in, self._labels(node))
        return next((item for item in items if item and item.replace("_", " ") != node.person), "")

    def titles(self, node: Node) -> list[str]:
        """That item, or else its path without the keys that every such file has. Likeliest first."""
        if item := self.under(node):
            return [item]
        path = [label for label in self._labels(node) if is_name(label) and not is_structure(label)]
        path = [label for label in path if label.replace("_", " ") != node.person]
        return path[:3] or node.lineage[-1].fields(words.NAME_FIELD, words.UNDER_FIELD)[:2]

    def lists_for(self, node: Node, under: str = "") -> list[Names]:
        """Those that a block here may compare, likeliest first. No item is compared under itself."""
        under = under or self.under(node)
        above = {under, *map(self._item_in, self._labels(node))}
        stems = {word[:_STEM] for each in node.lineage for word in spaced(each.key).split()}
        own = self._held.get(under, [])
        near = [one for each in node.lineage[1:] for one in self._held.get(each, ())]
        # With keys in an unknown language, the only other list of names must be the alternatives.
        others = {one for one in near if above.isdisjoint(map(self.named, one.names))}
        sole = len(others) == 1 and not any(words.ITEMS.search(spaced(one.node.key)) for one in near)

        def is_called(one: Names) -> bool:
            return spaced(one.node.key)[:_STEM] in stems

        def may_fit(one: Names) -> bool:
            beside = one.node.parent is node.parent
            if not above.isdisjoint(map(self.named, one.names)):
                return False
            if words.PEOPLE.search(spaced(one.node.key)):
                return is_called(one) and one.node not in node.lineage and not node.person
            return beside or one in own or one.are_alternatives or sole or not under

        def rank(one: Names) -> tuple[bool, ...]:
            beside = one.node.parent is node.parent and node.parent is not node.lineage[-1]
            listed = bool(words.ITEMS.search(spaced(one.node.key)))
            # "criteria" says what the items are, and "criteria_order" something about them.
            plain = is_structure(one.node.key)
            return beside, is_called(one), one in own, one.are_alternatives == bool(under), listed, plain

        return sorted(filter(may_fit, dict.fromkeys(own + near)), key=rank, reverse=True)

    def of_size(self, node: Node, size: int, under: str = "") -> list[str]:
        fitting = [one for one in self.lists_for(node, under) if len(one.names) == size]
        # Of several matrices in a list, some may compare one list of names and some another.
        unknown = [one for one in fitting if not words.ITEMS.search(spaced(one.node.key))]
        if not fitting or (node.position and fitting[0] in unknown and len(unknown) > 1):
            return []
        return list(map(self.named, fitting[0].names))


def _may_be_items(node: Node) -> bool:
    """Records that hold more may be scenarios, unless their key, parents or a matrix of their size tell."""
    linked = any(one.fields(words.PARENT_FIELD) for one in node.children)
    if linked or words.ITEMS.search(spaced(node.key)) or not any(one.children for one in node.children):
        return True
    beside = node.parent.children[:_MOST_RIVALS] if node.parent else []
    return any(
        len(one.value) == len(node.value) and all(isinstance(row, list) for row in one.value)
        for one in beside
    )


def _declared(node: Node) -> Iterator[Names]:
    """A list of texts or of named records, or an object of criteria by their names or codes."""
    entries: list[tuple[str, str, str]] = []
    if node.position or words.NO_ITEMS.search(spaced(node.key)):
        return
    if isinstance(node.value, list) and not any(map(is_nested, node.value)):
        entries = [(text, text, "") for text in map(as_cell, node.value[: MAX_ITEMS + 1])]
    elif isinstance(node.value, list) and len(node.value) <= MAX_CRITERIA and _may_be_items(node):
        for one in node.children:
            key, parent = (next(iter(one.fields(kind)), "") for kind in (words.ID_FIELD, words.PARENT_FIELD))
            entries.append((one.name, key or one.name, parent))
    elif words.ITEMS.search(spaced(node.key)) and isinstance(node.value, dict):
        names = {one.key: one.name for one in node.children}
        for key, value in node.value.items() if not any(map(is_structure, node.value)) else ():
            coded = (key.isdecimal() or CODE.fullmatch(key)) and isinstance(value, str) and is_name(value)
            entries.append((value if coded else names.get(key) or key, key, ""))
    by_id = {key: name for name, key, _ in entries}
    for parent in dict.fromkeys(parent for *_, parent in entries):
        called, ids, _ = zip(*(entry for entry in entries if entry[2] == parent), strict=True)
        if 1 < len(set(called)) == len(called) <= MAX_ITEMS and all(map(is_name, called)):
            yield Names(node, called, ids, by_id.get(parent, parent))
