"""Share a command's many small jobs among other processes. A server uses `worker` instead.

Each process has a pipe of its own, so it can be killed at any moment. The standard pools share one, and wait
for ever for the rest of a result whose sender has died.
"""

import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from ahp_core.errors import AHPError

if TYPE_CHECKING:
    from multiprocessing import Process
    from multiprocessing.connection import Connection

T = TypeVar("T")

# The caller could not keep up with more.
_MOST_PROCESSES = 4
_JOBS_AT_A_TIME = 6
_KILLED = (
    "A process that was fitting was stopped from outside, perhaps because memory ran out. "
    "Try again, with fewer draws if it was that."
)


def _follow_parent() -> None:
    """Give way to the parent, leave Ctrl+C to it, and end when it does, even if it is killed."""
    from multiprocessing import parent_process

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    if hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def _serve(function: Callable[..., object], pipe: "Connection") -> None:
    """Answer each batch of jobs with its results, or with the error that one raised."""
    _follow_parent()
    # The pipe breaks if the parent is killed.
    with suppress(EOFError, OSError):
        while True:
            batch = pipe.recv()
            try:
                reply: object = [function(*job) for job in batch]
            except Exception as error:
                reply = error
            pipe.send(reply)


def _ask(
    processes: Sequence["Process"], idle: "SimpleQueue[Connection]", batch: Sequence[tuple[Any, ...]]
) -> list[Any]:
    pipe = idle.get()
    try:
        pipe.send(batch)
        reply = pipe.recv()
    except (EOFError, OSError) as error:
        # Results come in order, so the error would otherwise wait for the others' batches.
        for process in processes:
            process.kill()
        raise AHPError(_KILLED) from error
    finally:
        idle.put(pipe)
    if isinstance(reply, Exception):
        raise reply
    return reply


def on_spare_cores(
    function: Callable[..., T], jobs: Sequence[tuple[Any, ...]], meanwhile: Callable[[], object]
) -> Generator[T, None, None]:
    """`function(*job)` for each job, in order. `meanwhile` runs here, once they are under way.

    An error, or closing the generator, ends the jobs at once.
    """
    from multiprocessing import Pipe, Process
    from multiprocessing.pool import ThreadPool

    # One core is the caller's.
    count = min(max((os.cpu_count() or 1) - 1, 1), _MOST_PROCESSES)
    idle = SimpleQueue["Connection"]()
    batches = [jobs[start : start + _JOBS_AT_A_TIME] for start in range(0, len(jobs), _JOBS_AT_A_TIME)]
    processes = []
    with ExitStack() as stack:
        for _ in range(count):
            ours, theirs = Pipe()
            process = Process(target=_serve, args=(function, theirs), daemon=True)
            with theirs:
                process.start()
            stack.callback(process.join)
            stack.callback(process.kill)
            processes.append(process)
            idle.put(ours)
        results = stack.enter_context(ThreadPool(count)).imap(partial(_ask, processes, idle), batches)
        meanwhile()
        for result in chain.from_iterable(results):
            if not all(process.is_alive() for process in processes):
                raise AHPError(_KILLED)
            yield result
