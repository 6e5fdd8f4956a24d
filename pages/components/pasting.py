"""Cells pasted from a spreadsheet into one node's editor."""

import math

import numpy as np

from ahp_core import AHPError, Comparisons
from ahp_core.comparisons import numbered_items
from ahp_core.decision import Decision, Node, edits, structure
from ahp_core.decision.build import ids_of
from ahp_core.decision.model import new_id
from ahp_core.decision.typed import parse_amount
from ahp_core.names import counted, in_words, name_key
from ahp_core.scale import parse_number, parse_ratio
from pages.components.live import Action

_MOST_CHARACTERS = 200_000


def paste(decision: Decision, action: Action) -> Decision:
    node, text = decision.node(action["node"]), action["text"]
    if len(text) > _MOST_CHARACTERS:
        raise AHPError("That is too much to paste here. Import it as a file instead.")
    rows = [line.split("\t") for line in text.rstrip("\r\n").splitlines()]
    ids = [item.id for item in decision.items(node)]
    if node.entry != "pairs":
        return _fill_down(decision, node, rows, ids[ids.index(action.get("item", ids[0])) :])
    numbers_only = all(not cell.strip() or parse_number(cell) is not None for row in rows for cell in row)
    if "first" in action and numbers_only and min(len(rows), max(map(len, rows))) < len(ids):
        return _fill_from_cell(decision, node, rows, ids.index(action["first"]), ids.index(action["second"]))
    # The file reader is slow to import, and most visits paste nothing.
    from ahp_core.files.pasted import read_block

    return _replace_matrix(decision, node, read_block(text))


def _fill_down(decision: Decision, node: Node, rows: list[list[str]], ids: list[str]) -> Decision:
    """One column of ratings or numbers, or two columns with the names first."""
    if all(len(row) == 2 for row in rows):
        ids = ids_of([row[0] for row in rows], decision.items(node), node)
    elif len(rows) > len(ids) or any(len(row) > 1 for row in rows):
        raise AHPError(
            f"Paste one column of at most {counted(len(ids), 'row')}, or two columns with the names first."
        )
    cells = {item_id: row[-1] for item_id, row in zip(ids, rows, strict=False)}
    if node.entry == "values":
        return edits.measure(
            decision, node.id, {item_id: parse_amount(cell) for item_id, cell in cells.items()}
        )
    positions = {"": None} | {name_key(level.name): index for index, level in enumerate(node.levels)}
    if unknown := sorted({f"“{cell}”" for cell in cells.values() if name_key(cell) not in positions}):
        raise AHPError(
            f"The levels are {in_words([level.name for level in node.levels], 12)}, not {in_words(unknown)}."
        )
    return edits.rate(
        decision, node.id, {item_id: positions[name_key(cell)] for item_id, cell in cells.items()}
    )


def _fill_from_cell(decision: Decision, node: Node, rows: list[list[str]], top: int, left: int) -> Decision:
    judged = decision.comparisons(node)
    if top + len(rows) > judged.n or left + max(map(len, rows)) > judged.n:
        raise AHPError("The pasted cells do not fit into the matrix from this cell on.")
    matrix = np.full((judged.n, judged.n), math.nan)
    for offset, row in enumerate(rows):
        matrix[top + offset, left : left + len(row)] = [parse_ratio(cell) for cell in row]
    pasted = Comparisons.from_matrix(matrix, judged.items)
    return edits.judge_all(decision, node.id, np.where(pasted.answered, pasted.log_ratios, judged.log_ratios))


def _replace_matrix(decision: Decision, node: Node, pasted: Comparisons) -> Decision:
    """Labels are matched by name. A decision that is only this matrix takes on the pasted items."""
    items = decision.items(node)
    unlabelled = pasted.items == numbered_items(pasted.n)
    if unlabelled and pasted.n == len(items):
        return edits.judge_all(decision, node.id, pasted.log_ratios)
    position = {name_key(name): index for index, name in enumerate(pasted.items)}
    if position.keys() == {name_key(item.name) for item in items}:
        ordered = pasted.reordered(position[name_key(item.name)] for item in items)
        return edits.judge_all(decision, node.id, ordered.log_ratios)
    if decision.alternatives or len(decision.nodes) > len(items) + 1:
        found = counted(pasted.n, "item") if unlabelled else in_words(pasted.items)
        raise AHPError(
            f"The pasted matrix compares {found}, but this one {in_words([item.name for item in items])}."
        )
    goal = Node(node.id, node.name, tuple(Node(new_id(), name) for name in pasted.items))
    return edits.judge_all(structure.restructure(decision, goal, ()), node.id, pasted.log_ratios)
