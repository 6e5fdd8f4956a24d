"""An invented decision that uses all three kinds of answers."""

from ahp_core.decision import Branch, Decision, build
from ahp_core.examples.triangle import leaves, parent

_VENDORS = ("Alder", "Birch", "Cedar", "Elm", "Maple")


def _lower_is_better(name: str, *values: float) -> Branch:
    return Branch(name, values=dict(zip(_VENDORS, values, strict=True)), more_is_better=False)


def _rated(name: str, levels: str) -> Branch:
    return Branch(name, ratings=dict(zip(_VENDORS, levels.split(), strict=True)))


def vendors() -> Decision:
    features, ease, stability = leaves(
        _VENDORS,
        {
            "Features": "1/2 3 2 5 | 4 3 7 | 1/2 2 | 3",
            "Ease of use": "3 1 4 2 | 1/2 2 1 | 3 2 | 1/2",
            "Financial stability": "1/3 2 1 4 | 5 2 7 | 1/2 2 | 3",
        },
    )
    goal = parent(
        "Choose a software vendor",
        "1/2 2 3 | 3 4 | 1",
        parent(
            "Cost",
            "3",
            _lower_is_better("Yearly fee", 48, 72, 39, 55, 30),
            _lower_is_better("Set-up cost", 12, 20, 15, 9, 18),
        ),
        parent("Product", "2 3 | 2", features, ease, _rated("Integrations", "Good Excellent Fair Good Weak")),
        parent(
            "Service",
            "1/2",
            _lower_is_better("Hours to respond", 4, 6, 8, 3, 24),
            _rated("Training", "Good Good Fair Excellent Weak"),
        ),
        parent("Risk", "1/3", stability, _rated("Security", "Good Excellent Fair Good Fair")),
    )
    return build(goal, _VENDORS, source="Invented for this app; the vendors do not exist")
