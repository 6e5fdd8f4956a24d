"""The workbook of results and answers, and the blank questionnaire. `own_workbook` reads both back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ahp_core.decision import Decision
from ahp_core.errors import AHPError
from ahp_core.files.book import Book
from ahp_core.files.cells import WORKBOOK_MARK
from ahp_core.files.document import to_document
from ahp_core.files.limits import require_at_most
from ahp_core.files.tables import JUDGMENTS, Cell, Table
from ahp_core.group.panel import Panel, asked
from ahp_core.pairs import pair_list

GOAL = "Goal"
# Follows the number of a criterion, for answers on the alternatives from before it had sub-criteria.
SET_ASIDE = ", set aside"
QUESTIONNAIRE = "Questionnaire"
HEADERS = {
    "Hierarchy": ("No.", "Name", "Answered by", "Better is"),
    "Alternatives": ("Name",),
    JUDGMENTS: ("No.", "Under", "First", "Second", "First ÷ second"),
    "Ratings": ("No.", "Under", "Item", "Level"),
    "Numbers": ("No.", "Under", "Item", "Number"),
    "Levels": ("No.", "Under", "Level", "Score"),
}
# Which field of a node each sheet of answers holds.
FIELDS = {"Ratings": "ratings", "Numbers": "values", "Levels": "levels"}
# The questionnaire's columns: an item, the boxes, the other item, and the criterion's number, hidden.
BOXES = range(1, 18)
NAME_ROW = 2
_EXCEL_COLUMNS = 16_384

Data = dict[str, Any]


def numbered(node: Data, number: str = GOAL) -> Iterator[tuple[str, Data]]:
    """Outline numbers such as 2.1 tell apart criteria that share a name."""
    yield number, node
    for position, child in enumerate(node.get("children", ()), 1):
        yield from numbered(child, f"{position}" if number == GOAL else f"{number}.{position}")


def pair_headings(items: Sequence[str], under: str) -> list[str]:
    return [f"{items[i]} vs {items[j]} wrt {under}" for i, j in pair_list(len(items))]


def write_workbook(decision: Decision, rounds: Sequence[Panel] = (), tables: Sequence[Table] = ()) -> bytes:
    """`tables` come first: `result_tables(outcome)` and any others. They are not read back."""
    book, document = Book(), to_document(decision)
    own = {name.casefold() for name in [*HEADERS, QUESTIONNAIRE]}
    for table in tables:
        if table.name != JUDGMENTS:
            taken = table.name.casefold() in own or table.name.casefold().startswith("round ")
            book.table(replace(table, name=f"Results, {table.name}") if taken else table)
    for table in _answer_tables(document):
        book.table(table)
    for count, panel in enumerate(rounds, 1):
        book.table(*_round_table(decision, _numbers(decision, document), panel, f"Round {count}"))
    book.table(_settings_table(document))
    return book.finish()


def _numbers(decision: Decision, document: Data) -> dict[str, str]:
    return dict(zip(decision.nodes, dict(numbered(document["goal"])), strict=True))


def _answer_tables(document: Data) -> list[Table]:
    nodes = list(numbered(document["goal"]))
    rows: dict[str, list[list[Cell]]] = {
        "Hierarchy": [
            [number, node["name"], node.get("entry", "pairs"), "less" if "more_is_better" in node else "more"]
            for number, node in nodes
        ],
        "Alternatives": [[name] for name in document.get("alternatives", ())],
    }
    nodes += [
        (number + SET_ASIDE, {"name": node["name"], **node["set_aside"]})
        for number, node in nodes
        if "set_aside" in node
    ]
    rows[JUDGMENTS] = [
        [number, node["name"], *one] for number, node in nodes for one in node.get("judgments", ())
    ]
    for name, field in FIELDS.items():
        rows[name] = [
            [number, node["name"], *one] for number, node in nodes for one in node.get(field, {}).items()
        ]
    return [Table(name, HEADERS[name], rows[name]) for name in HEADERS if rows[name]]


def _settings_table(document: Data) -> Table:
    rows = [*document["settings"].items(), ("source", document.get("source", ""))]
    return Table("Settings", (WORKBOOK_MARK, f"version {document['version']}"), rows)


def _round_table(
    decision: Decision, numbers: dict[str, str], panel: Panel, name: str
) -> tuple[Table, list[str]]:
    """One row a person, and above each column of answers its criterion's number."""
    header = ["Name", "Weight", *panel.attributes]
    above = [""] * len(header)
    columns: list[Sequence[Cell]] = [panel.names, panel.weights.tolist(), *panel.attributes.values()]
    for node_id, log_ratios in panel.log_ratios.items():
        node = decision.nodes[node_id]
        header += pair_headings(decision.comparisons(node).items, node.name)
        above += [numbers[node_id]] * log_ratios.shape[1]
        # Equal answers share one Python number, which keeps a large survey small in memory.
        values, positions = np.unique(log_ratios.T, return_inverse=True)
        columns += np.exp(values).astype(object)[positions.reshape(log_ratios.T.shape)].tolist()
    require_at_most(len(header), _EXCEL_COLUMNS, "pairs for the columns of a sheet")
    return Table(name, header, list(zip(*columns, strict=True))), above


def write_questionnaire(decision: Decision) -> bytes:
    """One row of boxes a pair. It holds no judgments, but shows any ratings and numbers, which it needs."""
    if not asked(decision):
        raise AHPError("This decision has no pairs to ask about.")
    book, document = Book(), to_document(replace(decision, judgments={}))
    _write_questions(book, decision, _numbers(decision, document))
    for table in [*_answer_tables(document), _settings_table(document)]:
        sheet = book.table(table)
        if table.name not in FIELDS:
            sheet.hide()
    return book.finish()


def _write_questions(book: Book, decision: Decision, numbers: dict[str, str]) -> None:
    sheet, last = book.sheet(QUESTIONNAIRE), BOXES.stop
    sheet.hide_gridlines(2)
    for first, end, width in ((0, 0, 30), (BOXES[0], BOXES[-1], 4), (last, last, 30)):
        sheet.set_column(first, end, width)
    sheet.set_column(last + 1, last + 1, 8, None, {"hidden": True})
    box = {"align": "center", "valign": "vcenter", "border": 1, "border_color": "#9AA7B8"}
    boxes, middle = book.style(**box), book.style(**box, bg_color="#F2F5F9")
    scale, question = book.style(**box, bold=True, bg_color="#DDE6F1"), book.style(bold=True, font_size=12)
    left, right = (
        book.style(align=side, indent=1, text_wrap=True, valign="vcenter") for side in ("right", "left")
    )
    book.put(sheet, 0, [decision.goal.name], book.style(bold=True, font_size=16))
    book.put(sheet, 1, [_INSTRUCTIONS])
    book.put(sheet, NAME_ROW, ["Your name"], left)
    sheet.merge_range(NAME_ROW, BOXES[0], NAME_ROW, BOXES[-1], "", book.style(bottom=1, num_format="@"))
    row = NAME_ROW + 2
    for node in asked(decision):
        asking = "which matters more" if node.children else "which is better"
        book.put(sheet, row, [f"For {decision.labels[node.id]}, {asking}?"], question)
        book.put(sheet, row + 1, [abs(step) + 1 for step in range(-8, 9)], scale, BOXES[0])
        row += 2
        items = decision.comparisons(node).items
        for i, j in pair_list(len(items)):
            book.put(sheet, row, [items[i]], left)
            book.put(sheet, row, [""] * len(BOXES), boxes, BOXES[0])
            book.put(sheet, row, [""], middle, BOXES[8])
            book.put(sheet, row, [items[j], numbers[node.id]], right, last)
            row += 1
        row += 1


_INSTRUCTIONS = (
    "Type one x in each row, nearer to the item that wins. "
    "1 is equal, 3 moderately, 5 strongly, 7 very strongly and 9 extremely."
)
