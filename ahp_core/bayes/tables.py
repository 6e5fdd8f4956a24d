"""A fit's figures as rows of numbers, and as the text tables that the page, command and report show."""

from typing import Any

import numpy as np

from ahp_core.bayes.posterior import Posterior
from ahp_core.bayes.summaries import LEVEL, Summary, format_level
from ahp_core.tables import TextTable

Row = dict[str, Any]

WHY_WIDTHS_DIFFER = (
    "Logit and probit read each judgment as a count of votes, so their intervals narrow as the ratios grow, "
    "whether or not the judgments agree. The judgment-error model measures how far the judgments contradict "
    "each other, so its intervals widen with inconsistency, and that is why verdicts rest on it."
)


def _figures(summary: Summary, index: int) -> Row:
    return {name: float(values[index]) for name, values in vars(summary).items()}


def priority_rows(posterior: Posterior, level: float = LEVEL) -> list[Row]:
    summary, eigenvector, checks = posterior.summary(level), posterior.eigenvector, posterior.diagnostics
    return [
        {"item": name, "eigenvector": float(eigenvector[index])}
        | _figures(summary, index)
        | {key: float(getattr(checks, key)[index]) for key in ("r_hat", "ess_bulk", "ess_tail", "mcse")}
        for index, name in enumerate(posterior.items)
    ]


def difference_rows(posterior: Posterior, level: float = LEVEL) -> list[Row]:
    """The paper's Table 3, with the chance that the first item's priority is the greater."""
    summary, names = posterior.differences(level), posterior.items
    return [
        {"first": names[first], "second": names[second]}
        | _figures(summary, pair)
        | {"chance_greater": float(posterior.chance_greater[first, second])}
        for pair, (first, second) in enumerate(posterior.judged.pairs)
    ]


def trust_rows(posterior: Posterior) -> list[Row]:
    """The answered pairs, most discounted first. Empty unless the model is robust-error."""
    trust, judged = posterior.trust, posterior.judged
    if trust is None:
        return []
    return [
        {"judgment": judged.describe(pair), "trust": float(trust[pair])}
        for pair in np.argsort(trust)[: judged.answered.sum()]
    ]


def _summary_header(level: float) -> list[str]:
    return ["Mean", "SD", f"{format_level(level)} interval"]


def _summary_cells(row: Row) -> list[str]:
    return [f"{row['mean']:z.3f}", f"{row['sd']:.3f}", f"{row['low']:z.3f} to {row['high']:z.3f}"]


def priority_table(posterior: Posterior, level: float = LEVEL) -> TextTable:
    return TextTable(
        ["Item", "Eigenvector", *_summary_header(level)],
        [
            [row["item"], f"{row['eigenvector']:.3f}", *_summary_cells(row)]
            for row in priority_rows(posterior, level)
        ],
    )


def diagnostics_table(posterior: Posterior) -> TextTable:
    formats = {"item": "", "r_hat": ".3f", "ess_bulk": ",.0f", "ess_tail": ",.0f", "mcse": ".4f"}
    return TextTable(
        ["Item", "R-hat", "Bulk ESS", "Tail ESS", "MCSE"],
        [[format(row[key], spec) for key, spec in formats.items()] for row in priority_rows(posterior)],
    )


def difference_table(posterior: Posterior, level: float = LEVEL) -> TextTable:
    return TextTable(
        ["A − B", *_summary_header(level), "P(A > B)"],
        [
            [f"{row['first']} − {row['second']}", *_summary_cells(row), f"{row['chance_greater']:.3f}"]
            for row in difference_rows(posterior, level)
        ],
    )


def discount_table(posterior: Posterior) -> TextTable:
    return TextTable(
        ["Judgment", "Discounted by"],
        [[row["judgment"], f"{1 - row['trust']:.0%}"] for row in trust_rows(posterior)],
    )


def describe_run(posterior: Posterior) -> str:
    options, checks = posterior.options, posterior.diagnostics
    return (
        f"{options.chains} × {options.draws:,} draws, {options.engine} engine, seed {options.seed}. "
        f"R-hat at most {checks.r_hat.max():.3f}; bulk ESS at least {checks.ess_bulk.min():,.0f}."
    )
