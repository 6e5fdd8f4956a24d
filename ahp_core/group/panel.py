"""Many people's answers to one decision: a survey, or one round of a workshop."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ahp_core.pairs import Floats

MAX_PEOPLE = 100_000


@dataclass(frozen=True, eq=False)
class Panel:
    """`log_ratios[node_id]` is (people, pairs), in the order of `decision.comparisons(node).pairs`.

    A node that is missing, or that no one answered, falls back on the decision's own answers. A weight of 0
    excludes a person. `attributes` are a survey's other columns, such as a department, one text a person.
    """

    names: tuple[str, ...]
    weights: Floats
    log_ratios: Mapping[str, Floats]
    attributes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
