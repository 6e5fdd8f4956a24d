"""Hahn's logit or probit draws, carried through a whole hierarchy. For comparison, not for verdicts."""

from dataclasses import replace
from functools import partial

import numpy as np

from ahp_core.bayes import FitOptions, fit_converged
from ahp_core.bayes.jobs import LANES, Job
from ahp_core.bayes.options import MOST_VALUES, Progress, no_progress
from ahp_core.decision.certainty import Certainty, node_draws, node_rng
from ahp_core.decision.local import as_scaled, local_weights
from ahp_core.decision.model import Decision, Node
from ahp_core.decision.synthesis import synthesize
from ahp_core.pairs import Floats

# Every node's draws are held at once, so a large decision gets fewer of them.
_MOST_HELD = 10 * MOST_VALUES


def carry(decision: Decision, options: FitOptions, progress: Progress = no_progress) -> Certainty:
    """Draws of the overall scores, with the model fitted at every node that is compared in pairs."""
    nodes = [decision.nodes[node_id] for node_id in local_weights(decision)]
    draws = min(
        options.draws * options.chains, _MOST_HELD // sum(len(decision.items(node)) for node in nodes)
    )

    def drawn(done: int, node: Node) -> Floats:
        if node.entry != "pairs" or len(decision.items(node)) == 1:
            return node_draws(decision, node, draws, options.seed)
        seeded = replace(options, seed=int(node_rng(node.id, options.seed).integers(2**63)))
        posterior = fit_converged(
            as_scaled(decision, node), seeded, lambda share: progress((done + share) / len(nodes))
        )
        return posterior.draws[np.arange(draws) * (len(posterior.draws) // draws)]

    return Certainty(synthesize(decision, {node.id: drawn(done, node) for done, node in enumerate(nodes)}))


def start_carrying(decision: Decision, options: FitOptions) -> Job[Certainty]:
    """Queue `carry` for a server's worker. The copy travels without what the decision has cached."""
    return LANES[str(options.engine)].submit(partial(carry, replace(decision), options))
