import multiprocessing
import os
import signal
import threading

import pytest

from ahp_core import AHPError
from ahp_core.bayes.spare_cores import on_spare_cores


def never_ends():
    threading.Event().wait()


def killed_at(fatal, job):
    if job == fatal:
        os.kill(os.getpid(), signal.SIGTERM)
    never_ends()


def refuse():
    raise AHPError("No such model.")


def interrupt():
    raise KeyboardInterrupt


def test_an_interrupt_does_not_wait_for_the_jobs_under_way():
    with pytest.raises(KeyboardInterrupt):
        list(on_spare_cores(never_ends, [()] * 40, meanwhile=interrupt))
    assert not multiprocessing.active_children()


def test_a_killed_process_is_a_plain_error_without_waiting_for_the_others(monkeypatch):
    # Two processes beside the caller.
    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    with pytest.raises(AHPError, match="was stopped from outside"):
        list(on_spare_cores(killed_at, [(6, job) for job in range(40)], meanwhile=list))
    assert not multiprocessing.active_children()


def test_a_jobs_own_error_is_passed_on():
    with pytest.raises(AHPError, match="No such model"):
        list(on_spare_cores(refuse, [()] * 3, meanwhile=list))
