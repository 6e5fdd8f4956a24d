"""Tables that pages, the command and the report all show."""

from typing import NamedTuple


class TextTable(NamedTuple):
    header: list[str]
    rows: list[list[str]]
