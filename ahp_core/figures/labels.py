"""Users' names in charts: shown as typed, and shortened by one rule that never makes two alike."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

_CUT = "…"


def plain(text: str) -> str:
    """Users' text for any Plotly label. Plotly reads tags, entities, `%{…}` in templates and `$…$`."""
    return html.escape(text, quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def short_labels(names: Sequence[str], width: int = 22, lines: int = 2) -> list[str]:
    """Plotly labels for names that are shown together, each in `lines` lines of `width` letters."""
    return ["<br>".join(map(plain, label)) for label in shortened(names, width, lines)]


def shortened(names: Sequence[str], width: int, lines: int) -> list[list[str]]:
    """The lines of plain text for each of the names.

    Lines break between words, and a name that is too long loses its last words. Names that would then read
    alike lose the words that they share instead. Should even that not tell them apart, they stay whole.
    """
    words = {name: _words(name, width) for name in names}
    labels = {name: _fitted(parts, width, lines) for name, parts in words.items()}
    for _ in range(3):
        for alike in _alike(labels):
            columns = zip_longest(*(words[name] for name in alike))
            shared = next((at for at, column in enumerate(columns) if len(set(column)) > 1), 0)
            for name in alike:
                labels[name] = _without_shared(words[name], shared, width, lines)
    while groups := [alike for alike in _alike(labels) if any(_CUT in "".join(labels[n]) for n in alike)]:
        whole = {name: _wrapped(words[name], width) for alike in groups for name in alike}
        if whole.items() <= labels.items():
            break
        labels |= whole
    return [labels[name] for name in names]


def one_line_each(names: Sequence[str], width: int) -> list[str]:
    """Plain text for a list of names, of `width` letters unless a name has to stay whole."""
    found = zip(names, shortened(names, width, 1), strict=True)
    return [lines[0] if len(lines) == 1 else name for name, lines in found]


def short_label(name: str, width: int = 22, lines: int = 2) -> str:
    """For a name that stands alone."""
    return short_labels([name], width, lines)[0]


def first_of(shown: int, total: int) -> str:
    """What a list says if it is cut."""
    return f"The first {shown} of {total:,}." if shown < total else ""


def text_width(text: str) -> int:
    """In letters. Chinese, Japanese and Korean characters are twice as wide as the rest."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def _words(name: str, width: int) -> list[str]:
    """The pieces between which a line may break, each with the space that follows it."""
    pieces = []
    for word in re.findall(r"[^\s/_-]*[/_-]\s*|[^\s/_-]+\s*", name):
        fits = text_width(word) == len(word) and len(word.rstrip()) <= width + 2
        pieces += [word] if fits else re.findall(r"[0-9A-Za-z]{1,8}\s*|\S\s*", word)
    return pieces


def _wrapped(words: Sequence[str], width: int) -> list[str]:
    lines = [""]
    for word in words:
        if lines[-1] and text_width((lines[-1] + word).rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]


def _fitted(words: Sequence[str], width: int, lines: int) -> list[str]:
    wrapped = _wrapped(words, width)
    return wrapped if len(wrapped) <= lines else [*wrapped[: lines - 1], wrapped[lines - 1] + _CUT]


def _without_shared(words: Sequence[str], shared: int, width: int, lines: int) -> list[str]:
    """As much of the start as leaves room for the first word that differs, then what fits of the rest."""
    rest = words[min(shared, len(words) - 1) :]
    for wanted in (rest, rest[:1]):
        for kept in range(min(shared, width * lines), 0, -1):
            start = [*words[: kept - 1], f"{words[kept - 1].rstrip()}{_CUT} "]
            if len(_wrapped([*start, *wanted], width)) <= lines:
                return _fitted([*start, *rest], width, lines)
    return _fitted([_CUT + rest[0], *rest[1:]], width, lines)


def _alike(labels: dict[str, list[str]]) -> list[list[str]]:
    """The sets of names whose labels read the same."""
    read = {name: "".join(label) for name, label in labels.items()}
    repeated = [text for text, count in Counter(read.values()).items() if count > 1]
    return [[name for name in read if read[name] == text] for text in repeated]
