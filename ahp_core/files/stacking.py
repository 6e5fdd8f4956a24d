"""One survey that came back in several sheets or files, each with other respondents."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from ahp_core.comparisons import Comparisons
from ahp_core.files.model import Found
from ahp_core.files.respondents import UNNAMED, distinct, in_order, roster
from ahp_core.group import Panel
from ahp_core.names import in_words, name_key


def as_one_survey(parts: Sequence[Found], sources: Sequence[str]) -> Found | None:
    """None if the parts ask different questions, or if one looks like a working copy of another."""
    if len(parts) < 2 or any(_questions(part) != _questions(parts[0]) for part in parts):
        return None
    panels = [part.people for part in parts if part.people]
    answers = [
        [
            in_order(matrix.judged, first.judged.items).log_ratios
            for matrix, first in zip(part.matrices, parts[0].matrices, strict=True)
        ]
        for part in parts
    ]
    names = [[name for name in _given_names(panel) if name] for panel in panels]
    rows = [[row.tobytes() for row in np.hstack(part).round(3) + 0.0] for part in answers]
    marks = [set(map(name_key, part)) for part in names] if all(names) else list(map(set, rows))
    if any(len(one & other) > min(len(one), len(other)) / 2 for one, other in combinations(marks, 2)):
        return None
    matrices = tuple(
        replace(first, judged=Comparisons(first.judged.items, np.concatenate(given)))
        for first, given in zip(parts[0].matrices, zip(*answers, strict=True), strict=True)
    )
    notes = dict.fromkeys(note for part in parts for note in part.notes)
    joined = f"Read as one survey, with different respondents in each: {in_words(sources)}."
    return Found(parts[0].layout, matrices, _everyone(panels, sources), (*notes, joined))


def _questions(part: Found) -> list[tuple[set[str], tuple[str, ...]]]:
    return [(set(map(name_key, matrix.judged.items)), matrix.titles) for matrix in part.matrices]


def _given_names(panel: Panel) -> list[str]:
    return ["" if name == f"{UNNAMED} {place}" else name for place, name in enumerate(panel.names, 1)]


def _everyone(panels: Sequence[Panel], sources: Sequence[str]) -> Panel:
    """Where each came from becomes a detail, so that the parts can be compared."""
    details = {
        heading: tuple(
            text for panel in panels for text in panel.attributes.get(heading, [""] * len(panel.names))
        )
        for heading in dict.fromkeys(heading for panel in panels for heading in panel.attributes)
    }
    origins = tuple(source for panel, source in zip(panels, sources, strict=True) for _ in panel.names)
    details[distinct([*details, "Source"], "Column")[-1]] = origins
    names = [name for panel in panels for name in _given_names(panel)]
    return roster(names, np.concatenate([panel.weights for panel in panels]).tolist(), details)
