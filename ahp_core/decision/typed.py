"""Measurements and rating levels as people type them, and the way back to text."""

import re
from collections.abc import Sequence

from ahp_core.decision.model import Level
from ahp_core.errors import AHPError
from ahp_core.names import tidy
from ahp_core.scale import parse_number

_DECORATION = re.compile(r"[\s$€£¥₹%'’]")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def parse_amount(text: str) -> float | None:
    """A number such as 1200, "$1,200.50" or "1 200,5". Empty text is None."""
    bare = _DECORATION.sub("", text)
    if not bare:
        return None
    if _AMBIGUOUS.fullmatch(bare):
        whole, rest = re.split("[.,]", bare)
        raise AHPError(
            f"“{bare}” can be read in two ways. Write {whole}{rest}, or {whole}.{rest}0 for the decimal."
        )
    if grouped := _GROUPED.fullmatch(bare):
        bare = bare.replace(grouped[1], "")
    if (value := parse_number(bare)) is None:
        raise AHPError(f"“{text.strip()[:40]}” is not a number.")
    return value


def format_amount(value: float | None) -> str:
    """Text that `parse_amount` reads back exactly."""
    text = "" if value is None else repr(float(value)).removesuffix(".0")
    return text + "0" if _AMBIGUOUS.fullmatch(text) else text


def parse_levels(text: str) -> list[Level]:
    """One level a line: "Good = 0.6"."""
    levels = []
    for line in filter(str.strip, text.splitlines()):
        name, equals, score = line.rpartition("=")
        if not equals or (value := parse_amount(score)) is None:
            raise AHPError(f"“{tidy(line)[:40]}” needs a score, as in “Good = 0.6”.")
        levels.append(Level(tidy(name), value))
    return levels


def format_levels(levels: Sequence[Level]) -> str:
    return "\n".join(f"{level.name} = {format_amount(level.score)}" for level in levels)
