"""From loose matrices to a decision."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ahp_core.decision import Branch, Decision, build
from ahp_core.errors import AHPError
from ahp_core.files.assembly.batches import pooled
from ahp_core.files.assembly.ledger import DROPPED, Ledger
from ahp_core.files.assembly.people import are_by_sheet, as_people, by_person_titles
from ahp_core.files.assembly.placing import doubt_about, item_set, likely_spots
from ahp_core.files.assembly.tidying import UNNAMED_GOAL, labelled_by_titles, named, without_copies
from ahp_core.files.limits import MAX_MATRICES, require_at_most
from ahp_core.files.model import TOP, Found, Matrix, Options, Reading, Scores, Spot
from ahp_core.files.respondents import Path, in_order, node_at, panel_of
from ahp_core.group import Panel
from ahp_core.names import in_words, name_key, tidy
from ahp_core.pairs import Floats


def assemble(
    found: Found,
    options: Options,
    ledger: Ledger,
    scores_for: Callable[[Decision, Found, set[str]], Scores | None],
) -> Reading:
    """`scores_for` looks for a table that scores the alternatives on a decision's criteria."""
    require_at_most(len(found.matrices), MAX_MATRICES, "matrices")
    # Two people may answer alike, so who is who comes before the search for copies.
    titled = by_person_titles(found, ledger)
    found, several = titled or found, bool(titled) or (options.people and found.people is None)
    if not several or are_by_sheet(found.matrices):
        told = {tidy(pointer.under) for pointer in options.pointed}
        found = without_copies(found, ledger, across_sheets=not several, told=told)
    found = labelled_by_titles(named(as_people(named(found), ledger) if several else found))
    loose = tuple(pooled(matrix, found.people) for matrix in found.matrices)
    spots = options.spots or found.spots or likely_spots(loose)
    for index, matrix in enumerate(loose):
        ledger.amend(matrix.place, matrix.name, DROPPED * bool(options.spots and index not in spots))
    reading = Reading(found.layout, None, (), found.notes, loose, spots)
    if not options.spots and (len(spots) < len(loose) or TOP not in spots.values()):
        return reading
    decision, paths = _hierarchy(found.matrices, spots, None)
    if scores := scores_for(decision, found, {spot.item for spot in spots.values()}):
        decision, paths = _hierarchy(found.matrices, spots, scores)
        reading = replace(reading, layout=f"{found.layout} and score table", notes=found.notes + scores.notes)
    elif not options.spots and (doubt := doubt_about(decision, ledger.idle_titles())):
        return replace(reading, notes=(*reading.notes, f"{doubt} So the matrices were not put together."))
    answers = {
        path: found.matrices[index]
        for index, path in paths.items()
        if found.matrices[index].judged.batch_shape
    }
    rounds = (_panel(decision, found.people, answers),) if found.people and answers else ()
    return replace(reading, decision=decision, rounds=rounds)


def _panel(decision: Decision, people: Panel, answers: Mapping[Path, Matrix]) -> Panel:
    panel = panel_of(decision, people, {path: matrix.judged for path, matrix in answers.items()})
    ranges, reasons = dict[str, Floats](), {}
    for path, matrix in answers.items():
        if matrix.judged.ranges is not None or matrix.reasons:
            node = node_at(decision, path)
            judged = in_order(matrix.judged, [item.name for item in decision.items(node)])
            keys = list(map(name_key, judged.items))
            position = {frozenset((keys[i], keys[j])): index for index, (i, j) in enumerate(judged.pairs)}
            ranges |= {} if judged.ranges is None else {node.id: judged.ranges}
            reasons[node.id] = {
                (int(who), position[frozenset(map(name_key, pair))]): text
                for (who, *pair), text in matrix.reasons.items()
            }
    return replace(panel, ranges=ranges, reasons={key: some for key, some in reasons.items() if some})


def _hierarchy(
    matrices: Sequence[Matrix], spots: Mapping[int, Spot], scores: Scores | None
) -> tuple[Decision, dict[int, Path]]:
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
    alternatives = next((one.judged.items for one in lowest if uses > 1 and item_set(one) == shared), ())
    if scores:
        alternatives, shared = scores.names, frozenset(map(name_key, scores.names))
    paths: dict[int, Path] = {}

    def branch(name: str, index: int | None, path: Path) -> Branch:
        if index is None:
            return scores.branches.get(name, Branch(name)) if scores else Branch(name)
        paths[index], matrix = path, matrices[index]
        own = Branch(name)
        if not matrix.judged.batch_shape:
            own = Branch(
                name, judged=matrix.judged, reasons={key[1:]: text for key, text in matrix.reasons.items()}
            )
        if alternatives and path and index not in parents and item_set(matrix) == shared:
            return own
        below = [branch(item, at.get(Spot(index, item)), (*path, item)) for item in matrix.judged.items]
        return replace(own, children=below)

    if TOP in at:
        goal = branch(matrices[at[TOP]].name, at[TOP], ())
    else:
        goal = Branch(UNNAMED_GOAL, [branch(name, at[Spot(TOP.matrix, name)], (name,)) for name in criteria])
    if stray := [matrices[index].name for index in spots if index not in paths]:
        raise AHPError(f"Nothing links {in_words(stray)} to the main criteria.")
    if re.fullmatch(r"Matrix \d+", goal.name):
        goal = replace(goal, name=UNNAMED_GOAL)
    return scores.decision(goal) if scores else build(goal, alternatives), paths
