"""The sheet of a questionnaire that people fill in: writing it, and reading their answers from it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ahp_core.amounts import locale_of, parse_amount
from ahp_core.decision import Decision, Node
from ahp_core.decision.answers import RATINGS, kind_of
from ahp_core.decision.answers.ratings import level_position
from ahp_core.decision.build import ids_of
from ahp_core.decision.limits import checked_text
from ahp_core.errors import AHPError, refuse_if_any
from ahp_core.files.excel_book import Book
from ahp_core.files.layouts.pair_list.ticks import ticked_ratios, ticked_twice
from ahp_core.files.model import Options, Pair
from ahp_core.files.respondents import roster
from ahp_core.files.sources.sheet import Sheet
from ahp_core.group.panel import Panel, check_panel
from ahp_core.names import name_key
from ahp_core.pairs import Floats

QUESTIONNAIRE = "Questionnaire"
# The columns: an item, the boxes, the other item, the criterion's number (hidden), and the reason.
BOXES = range(1, 18)
_OTHER, _NUMBER, _REASON = range(BOXES.stop, BOXES.stop + 3)
NAME_ROW = 2
_NAME_LABEL = "Your name"
_LETTERS_A_LINE = 120
# Excel's limit on a list of choices that is written out in a cell's rule.
_LONGEST_LIST = 255
_ON_PAIRS = (
    "Type one x in each row, nearer to the item that wins. 1 is equal, 3 moderately, 5 strongly, "
    "7 very strongly and 9 extremely. If you can only give a range, type an x at each end of it."
)


class Form:
    """The sheet, written from the top down."""

    def __init__(self, book: Book, decision: Decision, name: str) -> None:
        self._book, self._decision, self._sheet = book, decision, book.sheet(QUESTIONNAIRE)
        sheet, style = self._sheet, book.style
        sheet.hide_gridlines(2)
        for first, end, width in (
            (0, 0, 30),
            (BOXES[0], BOXES[-1], 4),
            (_OTHER, _OTHER, 30),
            (_REASON, _REASON, 40),
        ):
            sheet.set_column(first, end, width)
        sheet.set_column(_NUMBER, _NUMBER, 8, None, {"hidden": True})
        line = {"valign": "vcenter", "border": 1, "border_color": "#9AA7B8"}
        box = {"align": "center", **line}
        self._box, self._middle = style(**box), style(**box, bg_color="#F2F5F9")
        self._scale = style(**box, bold=True, bg_color="#DDE6F1")
        self._typed = style(**line, text_wrap=True, num_format="@")
        self._heading = style(bold=True, font_size=12)
        self._note = style(text_wrap=True, valign="top", font_color="#475467")
        self._left, self._right = (
            style(align=side, indent=1, text_wrap=True, valign="vcenter") for side in ("right", "left")
        )
        book.put(sheet, 0, [decision.goal.name], style(bold=True, font_size=16))
        self._row = 1
        self._say(decision.goal.description or "Answer what you can, and say why wherever it helps.")
        book.put(sheet, NAME_ROW, [_NAME_LABEL], self._left)
        self._across(NAME_ROW, BOXES[0], BOXES[-1], name, style(bottom=1, num_format="@"))
        self._row = NAME_ROW + 2

    def _across(self, row: int, first: int, last: int, text: str, style: object) -> None:
        # Merging would write text that starts with "=" as a formula.
        self._sheet.merge_range(row, first, row, last, "", style)
        self._book.put(self._sheet, row, [text], style, first)

    def _say(self, text: str) -> None:
        self._sheet.set_row(self._row, 15 * math.ceil(len(text) / _LETTERS_A_LINE))
        self._across(self._row, 0, _OTHER, text, self._note)
        self._row += 1

    def ask(self, node: Node, number: str) -> None:
        decision, kind = self._decision, kind_of(node)
        self._book.put(self._sheet, self._row, [kind.prompt(decision, node)], self._heading)
        self._row += 1
        notes = [node.description if node is not decision.goal else "", _ON_PAIRS if kind.paired else ""]
        if kind is RATINGS:
            notes.append(f"Write one of: {', '.join(level.name for level in node.levels)}.")
            notes += [f"{level.name}: {level.description}" for level in node.levels if level.description]
        if kind.paired:
            notes += [f"{item.name}: {item.description}" for item in decision.items(node) if item.description]
        for note in filter(None, notes):
            self._say(note)
        if kind.paired:
            self._book.put(
                self._sheet, self._row, [abs(step) + 1 for step in range(-8, 9)], self._scale, BOXES[0]
            )
        else:
            self._across(self._row, BOXES[0], BOXES[-1], f"Your {kind.noun}", self._scale)
        self._book.put(self._sheet, self._row, ["Why? (optional)"], self._scale, _REASON)
        self._row += 1
        self._ask_each(node, number)
        self._row += 1

    def _ask_each(self, node: Node, number: str) -> None:
        book, sheet, kind, top = self._book, self._sheet, kind_of(node), self._row
        items = {item.id: item for item in self._decision.items(node)}
        for row, (first, *other) in enumerate(kind.questions(self._decision, node), top):
            book.put(sheet, row, [items[first].name], self._left)
            if other:
                book.put(sheet, row, [""] * len(BOXES), self._box, BOXES[0])
                book.put(sheet, row, [""], self._middle, BOXES[8])
            else:
                self._across(row, BOXES[0], BOXES[-1], "", self._typed if kind is RATINGS else self._box)
            beside = items[other[0]].name if other else items[first].description
            book.put(sheet, row, [beside, number], self._right, _OTHER)
            book.put(sheet, row, [""], self._typed, _REASON)
            self._row = row + 1
        names = [level.name for level in node.levels]
        listed = ",".join(names)
        if (
            kind is RATINGS
            and len(listed) <= _LONGEST_LIST
            and listed.count(",") < len(names)
            and '"' not in listed
        ):
            sheet.data_validation(
                top, BOXES[0], self._row - 1, BOXES[0], {"validate": "list", "source": names}
            )


def is_form(sheet: Sheet) -> bool:
    return sheet.whole.right >= _NUMBER and _name_row(sheet) is not None


def _name_row(sheet: Sheet) -> int | None:
    """People add and delete rows above it."""
    return next((line for line, row in enumerate(sheet.rows) if row[:1] == [_NAME_LABEL]), None)


def read_form(
    sheet: Sheet, decision: Decision, nodes: Mapping[str, Node], stem: str, options: Options
) -> Panel:
    """A panel of one, named by the form or else by the file. `nodes` are by their outline numbers."""
    lines: dict[str, list[int]] = {}
    for line in range(len(sheet.rows)):
        if sheet.cell(line, _NUMBER) in nodes:
            lines.setdefault(sheet.cell(line, _NUMBER), []).append(line)
    if not lines:
        raise AHPError("The questionnaire's columns have been moved. Fill in a fresh copy.")
    name_row = _name_row(sheet)
    person = roster([sheet.cell(NAME_ROW if name_row is None else name_row, BOXES[0]) or stem])
    for number, rows in lines.items():
        person = _with_node(person, sheet, rows, decision, nodes[number], options)
    check_panel(decision, person)
    return person


def _with_node(
    person: Panel, sheet: Sheet, lines: Sequence[int], decision: Decision, node: Node, options: Options
) -> Panel:
    kind = kind_of(node)
    questions = kind.questions(decision, node)
    places = {frozenset(items): at for at, items in enumerate(questions)}
    read = _ticks(sheet, lines, options) if kind.paired else _entries(sheet, lines, node)[:, None]
    given, reasons, seen = np.full((len(questions), read.shape[1]), np.nan), {}, set()
    for line, answer in zip(lines, read, strict=True):
        names = [sheet.cell(line, 0), sheet.cell(line, _OTHER)][: 1 + kind.paired]
        try:
            ids = tuple(ids_of(names, decision.items(node), node))
        except AHPError as error:
            known = {name_key(item.name) for item in decision.items(node)}
            cell = sheet.address(line, _OTHER if name_key(names[0]) in known else 0)
            raise AHPError(f"At {sheet.place(cell)}, a name was changed: {error}") from error
        if (at := places.get(frozenset(ids))) is None or at in seen:
            raise AHPError(
                f"{sheet.place(f'row {line + 1}')} repeats a question, or is not one. Delete that row."
            )
        seen.add(at)
        given[at] = answer if ids == questions[at] else -answer[[0, 2, 1]]
        if reason := checked_text(sheet.cell(line, _REASON), "reason"):
            reasons[0, at] = reason
    ranges = given[None, :, 1:] if not np.isnan(given[:, 1:]).all() else None
    return person.with_answers(node, given[None, :, 0], ranges, reasons)


def _ticks(sheet: Sheet, lines: Sequence[int], options: Options) -> Floats:
    """Each row's log ratio with its low and high ends, (rows, 3). Two like marks are the ends of a range."""
    pairs = [Pair(sheet.cell(line, 0), sheet.cell(line, _OTHER)) for line in lines]
    sides = []
    for dropped in (0, 1):
        rows = list(sheet.rows)
        for line in lines:
            marks = [at for at in BOXES if sheet.cell(line, at)]
            if len(marks) == 2 and len({sheet.cell(line, at).casefold() for at in marks}) == 1:
                rows[line] = ["" if at == marks[dropped] else cell for at, cell in enumerate(rows[line])]
        side = replace(sheet, rows=rows)
        refuse_if_any([f"Leave one tick: {fault}." for fault in ticked_twice(side, lines, pairs, BOXES)])
        sides.append(np.log(ticked_ratios(side, lines, pairs[0], BOXES, options)))
    low, high = sides
    return np.column_stack([(low + high) / 2, *np.where(low < high, sides, np.nan)])


def _entries(sheet: Sheet, lines: Sequence[int], node: Node) -> Floats:
    texts = [next(filter(None, (sheet.cell(line, at) for at in BOXES)), "") for line in lines]
    if kind_of(node) is RATINGS:
        return np.array([level_position(node, text) for text in texts], dtype=float)
    return np.array(amounts(texts, sheet), dtype=float)


def held_number(text: str) -> float | None:
    """The number that a cell holds, if it is one and not text. Such a cell reads as Python writes it."""
    try:
        value = float(text)
    except ValueError:
        return None
    return value if math.isfinite(value) and repr(value).removesuffix(".0") == text else None


def amounts(texts: Sequence[str], sheet: Sheet) -> list[float | None]:
    """The numbers in cells of our own workbook, whether held as numbers or typed as text. None if empty."""
    known = {text: held_number(text) for text in set(texts)}
    typed = [text for text, value in known.items() if value is None]
    locale = locale_of(typed)
    try:
        known |= {text: parse_amount(text, locale) for text in typed}
    except AHPError as error:
        raise AHPError(f"In {sheet.place('')}: {error}") from error
    return [known[text] for text in texts]
