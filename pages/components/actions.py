"""The edits that a panel can ask for, from the text that the browser sends."""

import math
from collections.abc import Callable
from dataclasses import replace

from ahp_core import AHPError
from ahp_core.decision import Decision, edits, structure, typed
from ahp_core.decision.outline import apply_outline
from ahp_core.errors import StaleEdit
from ahp_core.names import tidy
from ahp_core.scale import from_steps, parse_ratio
from pages.components.live import Action
from pages.components.pasting import paste

Edit = Callable[[Decision, Action], Decision]


def _require_unchanged(action: Action, current: object, read: Callable[[str], object]) -> None:
    """Refuse to overwrite a value that another tab has changed since this one showed it."""
    try:
        expected = read(action["was"]), read(action["value"])
    except AHPError:
        return
    if current not in expected:
        raise StaleEdit(
            "That was changed in another tab, and now shows the new value. Enter yours again to replace it."
        )


def _judge(read: Callable[[str], float]) -> Edit:
    def edit(decision: Decision, action: Action) -> Decision:
        pair = action["node"], action["first"], action["second"]
        return edits.judge(decision, *pair, read(action["value"]), was=read(action["was"]))

    return edit


def from_step_text(text: str) -> float:
    """The log ratio for a Saaty control's value. An empty one is unanswered."""
    return float(from_steps(float(text))) if text else math.nan


def _revise(decision: Decision, action: Action) -> Decision:
    return _judge(from_step_text)(decision, action | {"was": action["before"]})


def _position(text: str) -> int | None:
    return int(text) if text else None


def _rate(decision: Decision, action: Action) -> Decision:
    _require_unchanged(action, decision.ratings.get((action["node"], action["item"])), _position)
    return edits.rate(decision, action["node"], {action["item"]: _position(action["value"])})


def _measure(decision: Decision, action: Action) -> Decision:
    _require_unchanged(action, decision.values.get((action["node"], action["item"])), typed.parse_amount)
    return edits.measure(decision, action["node"], {action["item"]: typed.parse_amount(action["value"])})


def _rename(decision: Decision, action: Action) -> Decision:
    item_id = action["item"]
    name = decision.labels[item_id] if item_id in decision.alternative_ids else decision.node(item_id).name
    _require_unchanged(action, name, tidy)
    return _as_own(decision, structure.rename(decision, item_id, action["value"]))


def _outline(decision: Decision, action: Action) -> Decision:
    return _as_own(
        decision, apply_outline(decision, action["goal"], action["criteria"], action["alternatives"])
    )


def _as_own(before: Decision, after: Decision) -> Decision:
    """An example that is given another goal is no longer that example."""
    return after if after.goal.name == before.goal.name else replace(after, source="")


def _add(decision: Decision, action: Action) -> Decision:
    if action.get("node"):
        return structure.add_criterion(decision, action["node"], action["name"])
    return structure.add_alternative(decision, action["name"])


def _levels(decision: Decision, action: Action) -> Decision:

    return structure.set_levels(decision, action["node"], typed.parse_levels(action["text"]))


# By action name: what undo calls it, and the edit.
EDITS: dict[str, tuple[str, Edit]] = {
    "judge": ("answer", _judge(from_step_text)),
    "cell": ("answer", _judge(lambda text: math.log(parse_ratio(text)))),
    "revise": ("suggested change", _revise),
    "rate": ("rating", _rate),
    "measure": ("number", _measure),
    "paste": ("paste", paste),
    "levels": ("rating levels", _levels),
    "entry": (
        "way of answering",
        lambda now, sent: structure.update_node(now, sent["node"], entry=sent["value"]),
    ),
    "direction": (
        "which way is better",
        lambda now, sent: structure.update_node(now, sent["node"], more_is_better=sent["value"] == "more"),
    ),
    "setting": ("setting", lambda now, sent: edits.configure(now, **{sent["name"]: sent["value"]})),
    "rename": ("new name", _rename),
    "add": ("addition", _add),
    "remove": ("removal", lambda now, sent: structure.remove(now, sent["item"])),
    "shift": ("move", lambda now, sent: structure.shift(now, sent["item"], int(sent["value"]))),
    "indent": ("move", lambda now, sent: structure.indent(now, sent["item"])),
    "outdent": ("move", lambda now, sent: structure.outdent(now, sent["item"])),
    "outline": ("outline", _outline),
}
# These replace things wholesale, so they need the tab to have seen the latest state.
REPLACING = {"paste", "levels", "outline"}
