"""From loose matrices to a decision: one hierarchy, or several people's answers."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ahp_core.comparisons import Comparisons, numbered_items
from ahp_core.decision import Branch, Decision, build
from ahp_core.errors import AHPError
from ahp_core.files.limits import MAX_MATRICES, require_at_most
from ahp_core.files.model import TOP, Found, Matrix, Options, Reading, Spot
from ahp_core.files.placing import doubt_about, homes_of, item_set, likely_spots
from ahp_core.files.respondents import Path, in_order, panel_of, roster
from ahp_core.group import pool
from ahp_core.group.aggregation import shares, weighted_mean
from ahp_core.names import MAX_NAME_LENGTH, in_words, name_key
from ahp_core.pairs import Floats

UNNAMED_GOAL = "Priorities"


def assemble(found: Found, options: Options) -> Reading:
    require_at_most(len(found.matrices), MAX_MATRICES, "matrices")
    found = _named(found)
    found = _as_people(found) if options.people and found.people is None else _without_copies(found)
    found = _labelled_by_sheets(found)
    matrices, people = found.matrices, found.people
    loose = tuple(_pooled(matrix, people.weights) for matrix in matrices) if people else matrices
    spots = options.spots or likely_spots(matrices)
    reading = Reading(found.layout, None, (), found.notes, loose, spots)
    if not options.spots and (len(spots) < len(matrices) or TOP not in spots.values()):
        return reading
    decision, paths = _hierarchy(loose, spots)
    if not options.spots and (doubt := doubt_about(decision, found.idle)):
        return replace(reading, notes=(*reading.notes, f"{doubt} So the matrices were not put together."))
    if people is None:
        return replace(reading, decision=decision)
    panel = panel_of(decision, people, {path: matrices[index].judged for index, path in paths.items()})
    return replace(reading, decision=pool(decision, panel), rounds=(panel,))


def _pooled(matrix: Matrix, weights: Floats) -> Matrix:
    judged = matrix.judged
    mean = weighted_mean(judged.log_ratios, shares(judged.log_ratios, weights))
    return replace(matrix, judged=Comparisons(judged.items, mean))


def _named(found: Found) -> Found:
    """Each matrix takes the first of its titles that no other has."""
    uses = Counter(title for matrix in found.matrices for title in set(matrix.titles))
    matrices = []
    for number, matrix in enumerate(found.matrices, 1):
        fallback = f"Matrix {number}" if len(found.matrices) > 1 else UNNAMED_GOAL
        name = next((title for title in matrix.titles if uses[title] == 1), fallback)
        matrices.append(replace(matrix, name=matrix.name or name[:MAX_NAME_LENGTH]))
    return replace(found, matrices=tuple(matrices))


def _without_copies(found: Found) -> Found:
    """Worksheets repeat a matrix on the way to its weights. Two criteria may also be judged alike."""
    if found.people:
        return found
    kept: list[Matrix] = []
    notes = list(found.notes)
    homes = homes_of(found.matrices)
    last: dict[tuple[str, tuple[str, ...]], tuple[Matrix, Spot | None]] = {}
    parents = {found.matrices[home.matrix].judged.items for home in homes if home}
    for matrix, home in zip(found.matrices, homes, strict=True):
        # On another sheet, only a matrix with a known place in the hierarchy can be told from a coincidence.
        key = ("" if matrix.judged.items in parents else matrix.source, matrix.judged.items)
        earlier, earlier_home = last.get(key, (None, None))
        if (
            earlier
            and home in (None, earlier_home)
            and np.allclose(matrix.judged.log_ratios, earlier.judged.log_ratios, atol=0.02, equal_nan=True)
        ):
            notes.append(f"Skipped {matrix.place}, which repeats {earlier.place}.")
        else:
            kept.append(matrix)
            last[key] = matrix, home
    return replace(found, matrices=tuple(kept), notes=tuple(notes))


def _as_people(found: Found) -> Found:
    """Each matrix is a person or, where they compare different items, each sheet or file is."""
    alike = len(set(map(item_set, found.matrices))) == 1
    sources = Counter(matrix.source for matrix in found.matrices)
    by_matrix = alike and len(sources) == 1
    if not by_matrix and len(sources) == 1:
        raise AHPError("These matrices compare different items, so they are not one for each person.")
    names = [matrix.name for matrix in found.matrices] if by_matrix else list(sources)
    seen: Counter[object] = Counter()
    merged: dict[object, Matrix] = {}
    for index, (matrix, topic) in enumerate(zip(found.matrices, _topics(found.matrices), strict=True)):
        person = index if by_matrix else names.index(matrix.source)
        asked, judged = (item_set(matrix), topic), matrix.judged
        seen[person, asked] += 1
        blank = Comparisons(judged.items, np.full((len(names), len(judged.pairs)), np.nan))
        titles = () if by_matrix else tuple(title for title in matrix.titles if title != matrix.source)
        shared = merged.setdefault((asked, seen[person, asked]), Matrix("", blank, titles)).judged
        shared.log_ratios[person] = in_order(judged, shared.items).log_ratios
    return _named(replace(found, matrices=tuple(merged.values()), people=roster(names)))


def _topics(matrices: Sequence[Matrix]) -> list[object]:
    """What tells apart a person's matrices of the same items, since another may skip or reorder them.

    It is the criterion that a matrix is under, or else a title of its own that someone else uses too.
    """
    sets = [item_set(matrix) for matrix in matrices]
    each = Counter((matrix.source, items) for matrix, items in zip(matrices, sets, strict=True))
    repeated = {items for (_, items), count in each.items() if count > 1}
    users = defaultdict[str, list[str]](list)
    for matrix in matrices:
        for title in set(map(name_key, matrix.titles)):
            users[title].append(matrix.source)
    shared = {title for title, sources in users.items() if len(set(sources)) == len(sources) > 1}
    return [
        (home or next(filter(shared.__contains__, map(name_key, matrix.titles)), None))
        if items in repeated
        else None
        for matrix, items, home in zip(matrices, sets, homes_of(matrices), strict=True)
    ]


def _labelled_by_sheets(found: Found) -> Found:
    """An unlabelled matrix of n items, beside n sheets with one matrix each of another size, weighs those."""
    matrices = found.matrices
    sizes = Counter(matrix.judged.n for matrix in matrices)
    if len(sizes) != 2 or len({matrix.source for matrix in matrices}) < len(matrices):
        return found
    top = min(matrices, key=lambda matrix: sizes[matrix.judged.n])
    others = [matrix for matrix in matrices if matrix is not top]
    names = tuple(matrix.name for matrix in others)
    if (
        top.judged.items != numbered_items(len(others))
        or len(set(map(item_set, others))) > 1
        or len(set(map(name_key, names))) < len(names)
    ):
        return found
    labelled = replace(top, judged=Comparisons(names, top.judged.log_ratios))
    note = f"“{top.name}” has no labels. Its rows were taken to be {in_words(names, 30)}, in that order."
    matrices = tuple(
        labelled if matrix is top else replace(matrix, titles=(matrix.name,)) for matrix in matrices
    )
    return replace(found, matrices=matrices, notes=(*found.notes, note))


def _hierarchy(matrices: Sequence[Matrix], spots: Mapping[int, Spot]) -> tuple[Decision, dict[int, Path]]:
    """Items that several of the lowest matrices share are the alternatives; others are sub-criteria."""
    if not set(spots) <= set(range(len(matrices))):
        raise AHPError(f"Choose a matrix from 1 to {len(matrices)}.")
    at = {spot: index for index, spot in spots.items()}
    criteria = [spot.item for spot in at if spot.matrix == TOP.matrix]
    if not criteria:
        raise AHPError("Choose the matrix that compares the main criteria.")
    if len(at) < len(spots):
        twice = next(spot for index, spot in spots.items() if at[spot] != index)
        raise AHPError(f"Two matrices are placed under “{twice.item or 'the goal'}”. Only one can be.")
    parents = {spot.matrix for spot in at}
    lowest = [matrices[index] for index in sorted(spots) if index not in parents]
    shared, uses = Counter(map(item_set, lowest)).most_common(1)[0] if lowest else (frozenset(), 0)
    alternatives = next(
        (matrix.judged.items for matrix in lowest if uses > 1 and item_set(matrix) == shared), ()
    )
    paths: dict[int, Path] = {}

    def branch(name: str, index: int | None, path: Path) -> Branch:
        if index is None:
            return Branch(name)
        paths[index], judged = path, matrices[index].judged
        if alternatives and path and index not in parents and item_set(matrices[index]) == shared:
            return Branch(name, judged=judged)
        return Branch(
            name, [branch(item, at.get(Spot(index, item)), (*path, item)) for item in judged.items], judged
        )

    if TOP in at:
        goal = branch(matrices[at[TOP]].name, at[TOP], ())
    else:
        goal = Branch(UNNAMED_GOAL, [branch(name, at[Spot(TOP.matrix, name)], (name,)) for name in criteria])
    if stray := [matrices[index].name for index in spots if index not in paths]:
        raise AHPError(f"Nothing links {in_words(stray)} to the main criteria.")
    if re.fullmatch(r"Matrix \d+", goal.name):
        goal = replace(goal, name=UNNAMED_GOAL)
    return build(goal, alternatives), paths
