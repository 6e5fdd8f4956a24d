"""This tab's fits. A job is found only by the exact input it was started on, so none is shown when stale."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from ahp_core import AHPError
from ahp_core.bayes import MODELS, FitOptions
from ahp_core.bayes.jobs import Job
from ahp_core.bayes.worker import CANCELLED
from pages.components.text import literal

T = TypeVar("T")

# Quick fits are waited for, so that the page is drawn once and not for each of them.
_PATIENCE = 2.0
_POLL_SECONDS = 0.5


@dataclass
class Run(Generic[T]):
    """The jobs of the last click. `subject` is what they were started on."""

    name: str
    subject: object = None
    jobs: dict[FitOptions, Job[T]] = field(default_factory=dict)

    def start(
        self, subject: Any, fits: Sequence[FitOptions], submit: Callable[[Any, FitOptions], Job[T]]
    ) -> None:
        kept = {options: job for options, job in self.current(subject, fits).items() if job.refusal is None}
        for options, job in self.jobs.items():
            if options not in kept:
                job.cancel()
        self.subject, self.jobs = subject, kept
        try:
            for options in fits:
                if options not in self.jobs:
                    self.jobs[options] = submit(subject, options)
        except AHPError as error:
            st.error(literal(str(error)))
        deadline = time.monotonic() + _PATIENCE
        for options, job in self.jobs.items():
            if options.engine == "direct":
                job.wait(max(deadline - time.monotonic(), 0))

    def current(self, subject: object, fits: Sequence[FitOptions]) -> dict[FitOptions, Job[T]]:
        if subject != self.subject:
            return {}
        return {options: self.jobs[options] for options in fits if options in self.jobs}

    def results(self, subject: object, fits: Sequence[FitOptions]) -> dict[str, T]:
        """The finished fits by model. Shows the progress of the rest, or why there is no result."""
        jobs = self.current(subject, fits)
        pending = {options: job for options, job in jobs.items() if not job.done}
        for refusal in dict.fromkeys(job.refusal for job in jobs.values() if job.refusal):
            (st.info if refusal == CANCELLED else st.warning)(literal(refusal))
        if pending:
            _watch(self.name, pending)
        return {options.model: job.result for options, job in jobs.items() if job.result is not None}


def run_of(name: str) -> Run[Any]:
    return st.session_state.setdefault(f"bayes-run-{name}", Run(name))


@st.fragment(run_every=_POLL_SECONDS)
def _watch(name: str, pending: dict[FitOptions, Job[Any]]) -> None:
    with st.container(border=True):
        for options, job in pending.items():
            if job.progress is None:
                stage = "waiting for its turn"
            elif job.progress:
                stage = "sampling"
            else:
                stage = "compiling, which can take a minute" if options.engine == "pymc" else "starting"
            st.progress(job.progress or 0.0, f"{MODELS[options.model].label}: {stage}…")
        if st.button("Cancel", key=f"bayes-cancel-{name}"):
            for job in pending.values():
                job.cancel()
    if any(job.done for job in pending.values()):
        st.rerun()
