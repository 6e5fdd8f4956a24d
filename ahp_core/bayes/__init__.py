"""Bayesian models of one set of judgments."""
