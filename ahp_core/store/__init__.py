"""Decisions and workshops in a database, with the rules of who may see and change them."""

from ahp_core.store.decisions import Listed, Opened, Store

__all__ = ["Listed", "Opened", "Store"]
