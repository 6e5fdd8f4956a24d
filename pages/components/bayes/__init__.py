"""The parts of the Bayesian page."""
