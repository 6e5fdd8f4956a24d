"""What people type into JSON that is not JSON: fractions, comments, and a matrix in one text."""

import math
import re
from typing import Any

from ahp_core.decision.limits import MAX_LEVELS
from ahp_core.files.limits import MEGABYTE, require_at_most

# Each level of criteria takes a list and an object, and some files wrap those again.
_DEEPEST = 4 * MAX_LEVELS
# A text, which stays as it is; a fraction; a comment or a comma before a closing bracket.
_LOOSE = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|(?<![\d.])([\d.]++ ?/ ?[\d.]+)|(?://|#).*|,(?=\s*+[\]}])')
_RECORD_A_LINE = re.compile(r"(?<=\})[ \t\r]*+\n(?=\{)")
_FIGURES = re.compile(r"[\d\s./,;\[\]]+")


def strict_json(text: str) -> str:
    """Records on a line each become a list. No one types a large file, so that is not searched for slips."""
    if len(text) < MEGABYTE:
        text = _LOOSE.sub(lambda found: found[1] or (f'"{found[2]}"' if found[2] else ""), text)
    return f"[{_RECORD_A_LINE.sub(',', text)}]" if _RECORD_A_LINE.search(text) else text


def with_rows(data: Any, depth: int = 0) -> Any:
    """A square that is written as one text, or as a text a row, becomes lists."""
    if isinstance(data, str):
        return (data[:1] in "1[" and as_square(data)) or data
    if not isinstance(data, (dict, list)):
        return data
    require_at_most(depth, _DEEPEST, "levels")
    if isinstance(data, dict):
        return {key: with_rows(value, depth + 1) for key, value in data.items()}
    lines = all(isinstance(one, str) and " " in one.replace(",", " ") for one in data)
    return (lines and as_square(" ".join(data))) or [with_rows(one, depth + 1) for one in data]


def as_square(text: str) -> list[list[str]]:
    """The rows of a text that is n × n numbers with ones on their diagonal, or none."""
    cells = re.findall(r"[\d./]+", text) if _FIGURES.fullmatch(text) else []
    n = math.isqrt(len(cells))
    ones = n > 1 and n * n == len(cells) and all(re.fullmatch(r"1\.?0*", cell) for cell in cells[:: n + 1])
    return [cells[k : k + n] for k in range(0, n * n, n)] if ones else []
