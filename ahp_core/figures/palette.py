"""Colours. An item's colour follows its position in its own list, in every chart and bar."""

# Okabe and Ito's colour-blind-safe set, without black and yellow, then some of Paul Tol's. All show on
# light and dark backgrounds. Past the last they repeat, so a colour never stands without a name.
ITEM_COLOURS = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#8c6bd6",
    "#999933",
    "#44aa99",
    "#aa4499",
    "#b08968",
    "#7f8c9b",
)
# For things that are not items: methods, models, chains.
SERIES_COLOURS = ("#3b6fb6", "#dd7a2b", "#2a9d8f", "#9467bd", "#c44e70")
NEUTRAL = "#8492a3"
GRID = "rgba(132, 146, 163, 0.25)"
WARNING = "#d55e00"


def item_colour(position: int) -> str:
    return ITEM_COLOURS[position % len(ITEM_COLOURS)]


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red}, {green}, {blue}, {opacity})"
