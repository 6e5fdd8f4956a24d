"""`ahp solve` from start to finish: a small file against Python's own start, and surveys as they grow."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ahp_core.pairs import differences, pair_list
from ahp_core.scale import to_steps
from benchmarks.timing import Row, seconds_each

AHP = str(Path(sys.executable).with_name("ahp"))
ITEMS = 9


def _survey(path: Path, people: int) -> None:
    rng = np.random.default_rng(people)
    opinions = differences(rng.normal(np.linspace(-1, 1, ITEMS), 0.5, (people, ITEMS)))
    steps = np.clip(np.rint(to_steps(opinions + rng.normal(0, 0.3, opinions.shape))), -8, 8).astype(int)
    signed = np.where(steps < 0, steps - 1, steps + 1)
    header = ",".join(["id", *(f"Item {i + 1} vs Item {j + 1}" for i, j in pair_list(ITEMS))])
    np.savetxt(path, np.c_[np.arange(people), signed], "%d", ",", header=header, comments="")


def _run(*command: str | Path) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        small, survey = Path(folder, "small.csv"), Path(folder, "survey.csv")
        small.write_text(",A,B,C,D\nA,1,3,1/2,7\nB,1/3,1,1/5,2\nC,2,5,1,9\nD,1/7,1/2,1/9,1\n")
        ours, imports = seconds_each(
            lambda: _run(AHP, "solve", small),
            lambda: _run(sys.executable, "-c", "import numpy, scipy.linalg"),
            budget=8,
        )
        yield Row("ahp solve on a small CSV, against importing NumPy and scipy.linalg", ours, imports, 0.5)
        measured = []
        for people in (10_000, 100_000):
            _survey(survey, people)
            measured.append(min(_run(AHP, "solve", survey, "--coding", "negative-right") for _ in range(2)))
        (few_seconds, few_memory), (seconds, memory) = measured
        yield Row("ahp solve on 100,000 respondents, against 10,000: time", seconds, few_seconds, 0.1)
        yield Row("ahp solve on 100,000 respondents, against 10,000: memory", memory, few_memory, 0.1, "MB")
