"""Plain tables for a terminal."""

import unicodedata
from collections.abc import Sequence


def printable(text: str) -> str:
    """Names come from files, and must not be able to steer the terminal."""
    return "".join("�" if unicodedata.category(sign) == "Cc" and sign != "\n" else sign for sign in text)


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(sign) in "WF" else not unicodedata.combining(sign) for sign in text
    )


def format_table(header: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    """The first `text_columns` are aligned left, the rest right."""
    table = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - _width(cell))
        return cell + padding if column < text_columns else padding + cell

    return "\n".join("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in table)
