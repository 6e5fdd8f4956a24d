"""A fit's figures as rows of numbers, and as the tables that the page, command and report show."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from ahp_core.bayes.posterior import GroupPosterior, Posterior
from ahp_core.bayes.summaries import INTERVAL_LEVEL, Summary, format_chance, format_level, summarize
from ahp_core.pairs import Floats
from ahp_core.tables import Format, Table

Record = dict[str, Any]


def _figures(summary: Summary, index: int) -> Record:
    return {name: float(values[index]) for name, values in vars(summary).items()}


def priority_rows(posterior: Posterior, level: float = INTERVAL_LEVEL) -> list[Record]:
    summary, eigenvector, checks = posterior.summary(level), posterior.eigenvector, posterior.diagnostics
    return [
        {"item": name, "eigenvector": float(eigenvector[index])}
        | _figures(summary, index)
        | {key: float(getattr(checks, key)[index]) for key in ("r_hat", "ess_bulk", "ess_tail", "mcse")}
        for index, name in enumerate(posterior.items)
    ]


def difference_rows(posterior: Posterior, level: float = INTERVAL_LEVEL) -> list[Record]:
    """The paper's Table 3, with the chance that the first item's priority is the greater."""
    summary, names = posterior.differences(level), posterior.items
    return [
        {"first": names[first], "second": names[second]}
        | _figures(summary, pair)
        | {"chance_greater": float(posterior.chance_greater[first, second])}
        for pair, (first, second) in enumerate(posterior.judged.pairs)
    ]


def trust_rows(posterior: Posterior) -> list[Record]:
    """The answered pairs, most discounted first. Empty unless the model is robust-error."""
    trust, judged = posterior.trust, posterior.judged
    if trust is None:
        return []
    return [
        {"judgment": judged.describe(pair), "trust": float(trust[pair])}
        for pair in np.argsort(trust)[: judged.answered.sum()]
    ]


def people_rows(posterior: GroupPosterior) -> list[Record]:
    people = posterior.people
    return [
        {
            "name": people.names[place] if people.names else f"Person {place + 1}",
            "group": people.groups[place] if people.groups else None,
            "at_random": float(chance),
            "weights": weights.tolist(),
        }
        for place, (chance, weights) in enumerate(
            zip(posterior.at_random, posterior.person_weights, strict=True)
        )
    ]


def group_rows(posterior: GroupPosterior, level: float = INTERVAL_LEVEL) -> list[Record]:
    return [
        {"group": label, "item": item} | _figures(summary, index)
        for label, summary in ((label, group.summary(level)) for label, group in posterior.groups.items())
        for index, item in enumerate(posterior.items)
    ]


def group_difference_rows(posterior: GroupPosterior, level: float = INTERVAL_LEVEL) -> list[Record]:
    """Each item's priority in one group minus that in another, for every two groups."""
    rows = []
    for first, second in combinations(posterior.groups, 2):
        apart = posterior.group_differences(first, second)
        summary, chances = summarize(apart, level), (apart > 0).mean(axis=0).tolist()
        rows += [
            {"first": first, "second": second, "item": item}
            | _figures(summary, index)
            | {"chance_greater": chances[index]}
            for index, item in enumerate(posterior.items)
        ]
    return rows


def _summary_columns(level: float, form: Format = "z.3f") -> list[tuple[str, Format]]:
    return [(heading, form) for heading in ("Mean", "SD", f"{format_level(level)} from", "To")]


def _summary_cells(row: Record) -> list[float]:
    return [row[key] for key in ("mean", "sd", "low", "high")]


def priority_table(posterior: Posterior, level: float = INTERVAL_LEVEL) -> Table:
    summary, eigenvector = posterior.summary(level), posterior.eigenvector.tolist()
    return Table.of(
        f"Priorities: {posterior.label.lower()}",
        [("Item", ""), ("Eigenvector", ".3f"), *_summary_columns(level)],
        [
            [item, eigenvector[at], *_summary_cells(_figures(summary, at))]
            for at, item in enumerate(posterior.items)
        ],
    )


def diagnostics_table(posterior: Posterior) -> Table:
    return Table.of(
        "Convergence",
        [("Item", ""), ("R-hat", ".3f"), ("Bulk ESS", ",.0f"), ("Tail ESS", ",.0f"), ("MCSE", ".4f")],
        [
            [row[key] for key in ("item", "r_hat", "ess_bulk", "ess_tail", "mcse")]
            for row in priority_rows(posterior)
        ],
        "R-hat near 1 says that the chains agree, ESS how many independent draws they are worth, "
        "and MCSE how far another seed would move the mean.",
    )


def difference_table(posterior: Posterior, level: float = INTERVAL_LEVEL) -> Table:
    return Table.of(
        f"Differences: {posterior.label.lower()}",
        [("A − B", ""), *_summary_columns(level), ("P(A > B)", format_chance)],
        [
            [f"{row['first']} − {row['second']}", *_summary_cells(row), row["chance_greater"]]
            for row in difference_rows(posterior, level)
        ],
    )


def discount_table(posterior: Posterior) -> Table:
    return Table.of(
        "How far each judgment is discounted",
        [("Judgment", ""), ("Discounted by", ".0%")],
        [[row["judgment"], 1 - row["trust"]] for row in trust_rows(posterior)],
        "One that fits the rest exactly counts in full. Ordinary noise costs 10% to 20%.",
    )


def people_table(posterior: GroupPosterior, most: int) -> Table:
    """Those likeliest to have answered at random come first."""
    rows = sorted(people_rows(posterior), key=lambda row: -row["at_random"])
    return Table.of(
        "Each person",
        [("Person", ""), ("Answered at random", format_chance), *((item, ".3f") for item in posterior.items)],
        [[row["name"], row["at_random"], *row["weights"]] for row in rows[:most]],
        f"The {most} of {len(rows):,} who are likeliest to have answered at random." * (len(rows) > most),
    )


def group_table(posterior: GroupPosterior, level: float = INTERVAL_LEVEL) -> Table:
    return Table.of(
        "Each group's priorities",
        [("Group", ""), ("Item", ""), *_summary_columns(level)],
        [[row["group"], row["item"], *_summary_cells(row)] for row in group_rows(posterior, level)],
    )


def group_difference_table(posterior: GroupPosterior, level: float = INTERVAL_LEVEL) -> Table:
    return Table.of(
        "Differences between groups",
        [("A − B", ""), ("Item", ""), *_summary_columns(level), ("P(A > B)", format_chance)],
        [
            [f"{row['first']} − {row['second']}", row["item"], *_summary_cells(row), row["chance_greater"]]
            for row in group_difference_rows(posterior, level)
        ],
    )


def score_table(
    names: Sequence[str], draws: Mapping[str, Floats], best: Mapping[str, Floats], level: float, form: Format
) -> Table:
    """Each model's scores, from `draws`, (draws, names), and chances of being `best`, by label."""
    summaries = {label: summarize(drawn, level) for label, drawn in draws.items()}
    return Table.of(
        "Overall scores",
        [
            ("Name", ""),
            ("Model", ""),
            *_summary_columns(level, form),
            ("Chance of being first", format_chance),
        ],
        [
            [name, label, *_summary_cells(_figures(summary, index)), float(best[label][index])]
            for index, name in enumerate(names)
            for label, summary in summaries.items()
        ],
    )
