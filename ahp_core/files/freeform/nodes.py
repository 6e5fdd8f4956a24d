"""A list or object in nested data, and what the keys and records round it call it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from ahp_core.files.limits import MAX_MATRICES
from ahp_core.files.values import vocabulary as words
from ahp_core.names import MAX_NAME_LENGTH


@dataclass(frozen=True, eq=False)
class Node:
    """An entry of an object has a `key`, and one of a list its `position`, from 1."""

    value: Any
    key: str = ""
    position: int = 0
    parent: Node | None = None

    @cached_property
    def lineage(self) -> tuple[Node, ...]:
        """Itself, then all that hold it."""
        return (self, *self.parent.lineage) if self.parent else (self,)

    @cached_property
    def children(self) -> list[Node]:
        if isinstance(self.value, dict):
            return [Node(one, key, 0, self) for key, one in self.value.items() if is_nested(one)]
        return [Node(one, "", at, self) for at, one in enumerate(self.value, 1) if is_nested(one)]

    def walk(self) -> Iterator[Node]:
        """A list of more records than there may be matrices is a table, and is not entered."""
        yield self
        for child in self.children if len(self.value) <= MAX_MATRICES else ():
            yield from child.walk()

    def fields(self, *kinds: re.Pattern[str]) -> list[str]:
        """The values of an object's plain fields of these kinds, a kind at a time."""
        entries = self.value.items() if isinstance(self.value, dict) else ()
        plain = [(spaced(key), str(one).strip()) for key, one in entries if isinstance(one, str | int)]
        return [text for kind in kinds for key, text in plain if text and kind.fullmatch(key)]

    @property
    def name(self) -> str:
        """What a record calls itself."""
        return next(iter(self.fields(words.NAME_FIELD, words.ID_FIELD)), "")

    @cached_property
    def person(self) -> str:
        """Whose answers it holds, if the file says."""
        if not self.parent:
            return ""
        own = self.fields(words.PERSON_FIELD)
        listed = words.PEOPLE.search(spaced(self.parent.key)) and not is_structure(self.key)
        numbered = words.NUMBERED_PERSON.fullmatch(spaced(self.key or self.name))
        if self.parent.person or not (own or listed or numbered):
            return self.parent.person
        names = [*(self.fields(words.NAME_FIELD) if listed else ()), *own, self.key, self.name]
        return next(filter(None, names), f"Expert {self.position}").replace("_", " ")


def is_nested(value: Any) -> bool:
    return isinstance(value, (dict, list))


@lru_cache(maxsize=4096)
def spaced(key: str) -> str:
    """The words of "expert_name" or "subCriteria". No more are needed than name two items."""
    key = key[: 2 * MAX_NAME_LENGTH]
    return " ".join(re.split(r"[\W_]+|(?<=[a-z])(?=[A-Z])", key)).strip().casefold()


def is_structure(key: str) -> bool:
    """Whether it says only what kind of thing it holds, as "criteria_matrix" does."""
    return bool(key) and all(map(words.STRUCTURE.fullmatch, spaced(key).split()))


def as_cell(value: Any) -> str:
    """pyAHP writes a third as [1, 3]. Three numbers are a fuzzy triple."""
    if not is_nested(value):
        return "" if value is None else str(value).strip()
    parts = list(map(str, value.values() if isinstance(value, dict) else value))
    return "/".join(parts) if len(parts) < 3 else f"({'; '.join(parts)})"
