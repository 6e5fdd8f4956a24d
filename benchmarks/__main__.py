"""Run every benchmark, or those named: `python -m benchmarks [NAME ...]`.

A benchmark is a module `bench_NAME.py` whose `run()` yields rows.
"""

import sys
from importlib import import_module
from pathlib import Path

from ahp_core.cli.tables import format_table
from benchmarks.timing import Row


def _amount(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    if unit == "s" and value < 1:
        return f"{value * 1000:.3g} ms"
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def _cells(row: Row) -> list[str]:
    ratio = "" if row.ratio is None else f"{row.ratio:,.0f}×" if row.ratio >= 100 else f"{row.ratio:.2f}×"
    target = (
        ""
        if row.target is None
        else f"{row.target:g}× {'met' if (row.ratio or 0) >= row.target else 'MISSED'}"
    )
    return [row.name, _amount(row.ours, row.unit), _amount(row.baseline, row.unit), ratio, target]


def main() -> None:
    available = [
        path.stem.removeprefix("bench_") for path in sorted(Path(__file__).parent.glob("bench_*.py"))
    ]
    for name in sys.argv[1:] or available:
        rows = [_cells(row) for row in import_module(f"benchmarks.bench_{name}").run()]
        print(format_table([name, "ours", "baseline", "ratio", "target"], rows), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
