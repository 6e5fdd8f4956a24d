"""Reference cases and random judgments that many tests share."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np

from ahp_core import Comparisons
from ahp_core.comparisons import numbered_items
from ahp_core.decision import Branch, build
from ahp_core.pairs import differences, item_count
from ahp_core.scale import round_to_scale

PUBLISHED = json.loads((Path(__file__).parent / "published.json").read_text(encoding="utf-8"))
MATRICES = {case["id"]: case for case in PUBLISHED["matrices"]}
HIERARCHIES = {case["id"]: case for case in PUBLISHED["hierarchies"]}


def upper(text, items=None):
    """Judgments from an upper triangle by rows, such as "7 3 1/2", with - for a gap."""

    def value(cell):
        numerator, _, denominator = cell.partition("/")
        return np.nan if cell == "-" else float(Fraction(numerator) / Fraction(denominator or 1))

    log_ratios = np.log([value(cell) for cell in text.split()])
    return Comparisons(tuple(items or numbered_items(item_count(log_ratios))), log_ratios)


def published_decision(name):
    case = HIERARCHIES[name]

    def branch(node):
        children = [branch(child) for child in node.get("children", [])]
        items = [child.name for child in children] or case["alternatives"]
        return Branch(node["name"], children, upper(node["upper"], items))

    return build(branch(case["goal"]), case["alternatives"])


def noisy(rng, n, batch=(), noise=0.4, gaps=0.0):
    """On-scale judgments around random true weights. Gaps never touch the chain of neighbours."""
    exact = differences(rng.normal(0, 0.7, (*batch, n)))
    log_ratios = round_to_scale(exact + rng.normal(0, noise, exact.shape))
    first, second = np.triu_indices(n, 1)
    log_ratios[(rng.random(exact.shape) < gaps) & (second > first + 1)] = np.nan
    return Comparisons(numbered_items(n), log_ratios)
