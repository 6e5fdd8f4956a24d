"""Groups: aggregation, each person's quality, consensus and disagreement."""

from ahp_core.group.aggregation import pool
from ahp_core.group.analysis import GroupAnalysis
from ahp_core.group.outcome import AGGREGATIONS, solve_group
from ahp_core.group.panel import Panel
from ahp_core.group.tables import group_tables

__all__ = ["AGGREGATIONS", "GroupAnalysis", "Panel", "group_tables", "pool", "solve_group"]
