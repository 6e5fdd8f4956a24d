"""Bounds on a simulation's settings, which keep the largest one to seconds."""

from typing import NamedTuple

from ahp_core.errors import AHPError


class Limit(NamedTuple):
    what: str
    least: float
    most: float

    def check(self, value: float) -> None:
        if not self.least <= value <= self.most:
            raise AHPError(f"{self.what} must be from {self.least:,} to {self.most:,}, not {value:,}.")
