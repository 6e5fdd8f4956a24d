"""Consistency: its indices, the contradictions behind them, and ways to mend those."""

from ahp_core.consistency.indices import THRESHOLD, Consistency, check_consistency
from ahp_core.consistency.random_index import DEFAULT_RANDOM_INDEX, RANDOM_INDICES

__all__ = ["DEFAULT_RANDOM_INDEX", "RANDOM_INDICES", "THRESHOLD", "Consistency", "check_consistency"]
