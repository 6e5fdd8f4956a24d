"""Users' text inside Streamlit's Markdown: labels, options, messages and headings."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit turns these into emoji, icons, links and arrows even when they are escaped. An invisible word
# joiner breaks the pattern.
_REWRITTEN = re.compile(r":(?=[\w+/-]+:|//)|www(?=\.)|@(?=\w)|-(?=[->])|<(?=[-=])|[>~](?==)", re.IGNORECASE)


def literal(text: str) -> str:
    """Markdown that shows `text` as typed, line breaks included."""
    joined = _REWRITTEN.sub("\\g<0>\u2060", text)
    return _PUNCTUATION.sub(r"\\\g<0>", joined).replace("\n", "  \n")
