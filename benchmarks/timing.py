"""What every benchmark reports, and how it is timed."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One measurement. With a `baseline` from the same run, `ratio` is what counts.

    For times the ratio is the baseline over ours; for rates (`unit` ends in "/s") it is ours over the
    baseline. Either way more is better, and `target` is the least ratio that the project aims for.
    """

    name: str
    ours: float
    baseline: float | None = None
    target: float | None = None
    unit: str = "s"

    @property
    def ratio(self) -> float | None:
        if self.baseline is None:
            return None
        return self.ours / self.baseline if self.unit.endswith("/s") else self.baseline / self.ours


def seconds_each(*tasks: Callable[[], object], budget: float = 0.5) -> list[float]:
    """The median time of each task, warm. They take turns, so that a busy machine slows them alike."""
    for task in tasks:
        task()
    times: list[list[float]] = [[] for _ in tasks]
    started = time.perf_counter()
    while len(times[0]) < 3 or time.perf_counter() - started < budget:
        for task, taken in zip(tasks, times, strict=True):
            before = time.perf_counter()
            task()
            taken.append(time.perf_counter() - before)
    return [statistics.median(taken) for taken in times]
