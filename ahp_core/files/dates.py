"""Fractions that a spreadsheet turned into dates: which part was typed first."""

from collections.abc import Callable, Iterable

from ahp_core.files.cells import month_and_day
from ahp_core.files.model import Options
from ahp_core.files.questions import DateQuestion


def typed_fractions(cells: Iterable[str], place: Callable[[str], str], options: Options) -> dict[str, float]:
    """The value of each date among some answers. `place` says where a cell with this text is.

    3 February was 2/3 or 3/2. A 3 January beside it settles that, since people type 1/3 and not 3/1.
    """
    dates = {cell: parts for cell in cells if (parts := month_and_day(cell))}
    uneven = sorted((cell for cell, (month, day) in dates.items() if month != day), key=dates.__getitem__)
    signs = {dates[cell][0] == 1 for cell in uneven if 1 in dates[cell]}
    if uneven and options.dates is None and len(signs) != 1:
        raise DateQuestion(uneven[-1], place(uneven[-1]), *dates[uneven[-1]])
    month_first = options.dates == "month-first" if options.dates else True in signs
    return {cell: month / day if month_first else day / month for cell, (month, day) in dates.items()}
