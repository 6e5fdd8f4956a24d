"""Groups: aggregation, each person's quality, consensus and disagreement."""

from ahp_core.group.aggregation import pool
from ahp_core.group.panel import Panel

__all__ = ["Panel", "pool"]
