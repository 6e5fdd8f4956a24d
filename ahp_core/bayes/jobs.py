"""Fits for a server: one worker for each engine, a bounded queue and a time limit."""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Generic, TypeVar

from ahp_core.bayes.fitting import fit_converged
from ahp_core.bayes.models.base import Progress
from ahp_core.bayes.options import FitOptions
from ahp_core.bayes.posterior import Posterior
from ahp_core.bayes.respondents import Respondents
from ahp_core.bayes.worker import CANCELLED, Task, Worker
from ahp_core.comparisons import Comparisons
from ahp_core.errors import AHPError

T = TypeVar("T")

# Compiled models are never freed, so a worker that has made this many is replaced.
_MOST_COMPILED = 10
_SECONDS_BETWEEN_CHECKS = 2.0
OUTDATED = "The fit was cancelled, because its judgments changed."


class Job(Generic[T]):
    """Once `done`, it has a `result` or a `refusal`. `progress` is None while it waits for its turn.

    `is_current` is asked now and then while it runs, so that a fit of old judgments gives up its place.
    """

    def __init__(self, task: Task[T], compiles: Hashable, visitor: str | None) -> None:
        self.task, self.compiles, self.visitor = task, compiles, visitor
        self.is_current: Callable[[], bool] = lambda: True
        self._checked = time.monotonic()
        self.progress: float | None = None
        self.result: T | None = None
        self.refusal: str | None = None
        self._done = threading.Event()

    @property
    def done(self) -> bool:
        return self._done.is_set()

    def wait(self, seconds: float | None = None) -> bool:
        return self._done.wait(seconds)

    def cancel(self) -> None:
        self.finish(refusal=CANCELLED)

    def report(self, share: float) -> bool:
        """Note the progress, and say whether the job is still wanted."""
        self.progress = share
        if not self.done and time.monotonic() - self._checked > _SECONDS_BETWEEN_CHECKS:
            if not self.is_current():
                self.finish(refusal=OUTDATED)
            self._checked = time.monotonic()
        return not self.done

    def finish(self, result: T | None = None, refusal: str | None = None) -> None:
        if not self.done:
            self.result, self.refusal = result, refusal
            self._done.set()


class Lane:
    """Runs jobs in turn in one worker, which starts when it is first needed."""

    def __init__(self, places: int, places_each: int, seconds: float, niceness: int) -> None:
        self.places, self.places_each, self.seconds, self.niceness = places, places_each, seconds, niceness
        self._waiting: deque[Job[Any]] = deque()
        self._lock = threading.RLock()
        self._busy = False
        self._worker: Worker | None = None
        self._compiled: set[Hashable] = set()

    def worker(self) -> Worker:
        """Calling this ahead of need lets the worker's imports pass unnoticed."""
        with self._lock:
            if self._worker is None or not self._worker.alive:
                self._worker, self._compiled = Worker(self.niceness), set()
            return self._worker

    def submit(self, task: Task[T], compiles: Hashable = None, visitor: str | None = None) -> Job[T]:
        """`compiles` names what the task leaves behind in the worker."""
        job = Job(task, compiles, visitor)
        with self._lock:
            self._waiting = deque(other for other in self._waiting if not other.done)
            if visitor and sum(other.visitor == visitor for other in self._waiting) >= self.places_each:
                raise AHPError(
                    f"You have {self.places_each} fits waiting, which is the limit for one visitor. "
                    "Cancel some, or try again when they are done."
                )
            if len(self._waiting) >= self.places:
                raise AHPError("The server is busy with other fits. Try again in a minute.")
            self._waiting.append(job)
            if not self._busy:
                self._busy = True
                threading.Thread(target=self._drain, daemon=True).start()
        return job

    def _next(self) -> Job[Any] | None:
        with self._lock:
            self._busy = bool(self._waiting)
            return self._waiting.popleft() if self._waiting else None

    def _drain(self) -> None:
        while job := self._next():
            try:
                if job.report(0.0):
                    job.finish(self._run(job))
            except Exception as error:
                # Whatever went wrong, the jobs behind this one must still get their turn.
                job.finish(refusal=str(error))

    def _run(self, job: Job[T]) -> T:
        if len(self._compiled | {job.compiles}) > _MOST_COMPILED:
            self.worker().stop()
        worker = self.worker()
        self._compiled.add(job.compiles)
        return worker.run(job.task, job.report, self.seconds)


LANES = {
    # Someone is waiting on a direct fit as on any click, so it gives way only a little.
    "direct": Lane(places=120, places_each=40, seconds=60, niceness=2),
    "pymc": Lane(places=24, places_each=8, seconds=600, niceness=10),
}


def start_fit(
    judged: Comparisons | Respondents, options: FitOptions, visitor: str | None = None
) -> Job[Posterior]:
    """Queue `fit_converged`. Bad input and a full queue are refused at once."""
    options.check(judged)
    compiles = (options.model, len(judged.items)) if options.engine == "pymc" else None
    return LANES[str(options.engine)].submit(partial(_fit, judged, options), compiles, visitor)


def _fit(judged: Comparisons | Respondents, options: FitOptions, progress: Progress) -> Posterior:
    posterior = fit_converged(judged, options, progress)
    # Worked out here, so that the server need not load ArviZ.
    _ = posterior.diagnostics.mcse
    return posterior


def _compile(model: str, n: int, _: Progress) -> None:
    from ahp_core.bayes.pymc_engine import compiled

    compiled(model, n)


def start_compiling(model: str, n: int, visitor: str | None = None) -> Job[None]:
    """Have PyMC compile a model for this many items, ahead of a fit."""
    return LANES["pymc"].submit(partial(_compile, model, n), (model, n), visitor)
