"""The simulations in docs/group-methods.md: `python -m benchmarks.group_calibration`."""

import numpy as np

from ahp_core.cli.tables import format_table
from ahp_core.group import AGGREGATIONS, GroupAnalysis, solve_group
from tests.cases.rooms import flat, opinions, panel_of

POPULATION = 4000


def coverage(rng, aggregation, people, *, split=False, gaps=0.0, populations=30, rooms=10):
    """For rooms drawn from a population: whether each interval holds the population's own weight, and the
    leader's stated chance with whether it is the population's leader."""
    covered, verdicts = [], []
    for _ in range(populations):
        n, spread = rng.integers(3, 8), rng.uniform(0.2, 0.7)
        centres = rng.normal(0, 0.5, (2 if split else 1, n))
        everyone = np.vstack([opinions(rng, centre, POPULATION, spread) for centre in centres])
        truth = solve_group(flat(n), panel_of(everyone), aggregation).scores
        for _ in range(rooms):
            room = rng.choice(everyone, people)
            room[rng.random(room.shape) < gaps] = np.nan
            analysis = GroupAnalysis(flat(n), [panel_of(room)], aggregation)
            if analysis.problem is None:
                low, high = analysis.outcome.certainty.interval()
                leader = analysis.outcome.order[0]
                covered += list((low <= truth) & (truth <= high))
                verdicts.append((analysis.outcome.certainty.chance_best[leader], leader == truth.argmax()))
    return np.mean(covered), np.array(verdicts)


def camps_found(rng, people, camps, rooms=100):
    """The number of camps found in each room. Each true camp puts another item five times above the rest."""
    found = []
    for _ in range(rooms):
        n, spread = rng.integers(max(camps, 2), 8), rng.uniform(0.2, 0.8) if camps == 1 else 0.25
        centres = rng.normal(0, 0.5, (1, n)) if camps == 1 else np.log(5) * np.eye(n)[:camps]
        room = np.vstack([opinions(rng, centre, people // camps, spread) for centre in centres])
        found.append(len(GroupAnalysis(flat(n), [panel_of(room)]).camps))
    return np.array(found)


def main():
    rng, sizes = np.random.default_rng(0), (3, 5, 10, 30, 200)
    kinds = {"united": {}, "split": {"split": True}, "30% gaps": {"gaps": 0.3}}
    rows, verdicts = [], []
    for aggregation in AGGREGATIONS:
        for kind, options in kinds.items():
            results = [coverage(rng, aggregation, people, **options) for people in sizes]
            rows.append([aggregation, kind, *(f"{share:.0%}" for share, _ in results)])
            verdicts += [stated for _, stated in results]
    print(format_table(["90% intervals", "room", *map(str, sizes)], rows, text_columns=2), end="\n\n")
    stated, right = np.vstack(verdicts).T
    bands = [(low < stated) & (stated <= low + 0.1) for low in (0.5, 0.6, 0.7, 0.8, 0.9)]
    rows = [[f"{stated[band].mean():.0%}", f"{right[band].mean():.0%}"] for band in bands]
    print(format_table(["stated chance", "right"], rows), end="\n\n")
    sizes = (6, 12, 30, 90, 300)
    rows = [
        [
            str(camps),
            *(f"{(camps_found(rng, people, camps).clip(1) == camps).mean():.0%}" for people in sizes),
        ]
        for camps in (1, 2, 3)
    ]
    print(format_table(["camps, counted rightly", *map(str, sizes)], rows))


if __name__ == "__main__":
    main()
