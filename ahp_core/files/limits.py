"""How much a file may hold. Past any of these it is refused before the work is done."""

import time

from ahp_core.errors import AHPError

MEGABYTE = 2**20
MAX_BYTES = 25 * MEGABYTE
MAX_FILES = 500
MAX_UNPACKED_BYTES = 250 * MEGABYTE
MAX_YAML_BYTES = MEGABYTE // 4
MAX_CELLS = 6_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 5_000
MAX_SHEETS = 400
MAX_MATRICES = 1_000
# Matrices are looked for in every cell, which a survey's size would make slow.
MAX_SEARCHED_CELLS = 300_000
WORKBOOK_MEMORY = 1024 * MEGABYTE
MAX_SECONDS = 60
READS_AT_ONCE = 2
WAIT_SECONDS = 20


def require_at_most(count: int, most: int, what: str) -> None:
    if count > most:
        raise AHPError(f"There are too many {what}: {count:,}, where the limit is {most:,}.")


def require_time(started: float) -> None:
    if time.monotonic() - started > MAX_SECONDS:
        raise AHPError(f"Reading took more than {MAX_SECONDS} seconds. Bring only the sheets with judgments.")


def require_size(size: int, most: int, what: str) -> None:
    if size > most:
        raise AHPError(f"{what} is {size / MEGABYTE:,.2f} MB, and the limit is {most / MEGABYTE:g} MB.")
