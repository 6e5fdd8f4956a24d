"""How sure a group's weights are: how far they would move if other people like these had been asked.

Each person pulls the weights their own way. A draw adds up those pulls with one random multiplier a person,
the same at every node, so that a camp's views on one criterion and on another move together.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ahp_core.bayes.judgment_error import PRIOR_SCALE
from ahp_core.decision import Decision
from ahp_core.decision.certainty import DRAWS, SEED, node_draws, node_rng
from ahp_core.decision.local import LocalWeights
from ahp_core.pairs import Floats, incidence, laplacian, softmax
from ahp_core.priorities.least_squares import unit_covariance


@dataclass(frozen=True)
class Pulls:
    """One node's `pulls` on its log weights, (people, items), and `parts` in its pairs, (people, pairs)."""

    pulls: Floats
    parts: Floats
    degrees: float


def deviations(values: Floats, parts: Floats) -> Floats:
    """Weighted departures from each column's mean, whose squares add up to an unbiased variance of it."""
    given = np.nan_to_num(values)
    return parts * (given - (parts * given).sum(axis=0)) / np.sqrt(np.maximum(1 - parts, 1e-12))


def leverage(log_ratios: Floats) -> Floats:
    """How each judgment moves each log weight under least squares, (pairs, items)."""
    covariance = unit_covariance(log_ratios)
    return incidence(len(covariance)) @ covariance * ~np.isnan(log_ratios)[:, None]


def effective_count(weights: Floats) -> float:
    """Kish's number of equally weighted people who would tell as much."""
    return float(weights.sum() ** 2 / (weights**2).sum())


def group_draws(pooled: Decision, local: LocalWeights, by_node: Mapping[str, Pulls]) -> dict[str, Floats]:
    """(draws, items) round `local`. Nodes without pulls get the judgment-error model of one person."""
    draws = {
        node_id: node_draws(pooled, pooled.nodes[node_id]) for node_id in local if node_id not in by_node
    }
    if not by_node:
        return draws
    # Working in the order of the ids keeps the chances the same when nodes or items are reordered.
    orders = {
        node_id: np.argsort([item.id for item in pooled.items(pooled.nodes[node_id])])
        for node_id in sorted(by_node)
    }
    pulls = np.hstack([by_node[node_id].pulls[:, order] for node_id, order in orders.items()])
    if len(pulls) > pulls.shape[1]:
        # The same covariance from far fewer rows.
        variances, axes = np.linalg.eigh(pulls.T @ pulls)
        pulls = axes * np.sqrt(variances.clip(0)) @ axes.T
    shifts = np.random.default_rng(SEED).standard_normal((DRAWS, len(pulls))) @ pulls
    ends = np.cumsum([len(order) for order in orders.values()])
    for (node_id, order), shift in zip(orders.items(), np.split(shifts, ends[:-1], axis=1), strict=True):
        node = by_node[node_id]
        # One seed, so that nodes with the same people share their Student-t tails.
        tails = np.sqrt(node.degrees / np.random.default_rng(SEED + 1).chisquare(node.degrees, (DRAWS, 1)))
        moved = shift * tails + _floor(node.parts, order, node_rng(node_id, SEED))
        draws[node_id] = softmax(np.log(local[node_id]) + moved[:, np.argsort(order)].clip(-50, 50))
    return draws


def _floor(parts: Floats, order: np.ndarray, rng: np.random.Generator) -> Floats:
    """A few people can agree by chance, so each pair keeps one person's error, shared among its voters."""
    concentration = (parts**2).sum(axis=0)
    precision = np.divide(
        1, (PRIOR_SCALE * concentration) ** 2, out=concentration * 0, where=concentration > 0
    )
    information = laplacian(precision)[np.ix_(order, order)] + precision.max()
    return rng.standard_normal((DRAWS, len(order))) @ np.linalg.inv(np.linalg.cholesky(information))
