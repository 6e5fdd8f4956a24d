"""An import in progress: its files, the replies given so far, and their latest readings."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

import streamlit as st

from ahp_core.decision.model import new_id
from ahp_core.files import Options, Reading, read_all

Files = Sequence[tuple[str, bytes | str]]
_KEY = "import-draft"
_READINGS_KEPT = 3


@dataclass
class Draft:
    files: Files
    options: Options = field(default_factory=Options)
    id: str = field(default_factory=new_id)
    _readings: dict[str, Reading] = field(default_factory=dict)

    def key(self, name: str) -> str:
        """A widget's key, so that replies about one file are never applied to the next."""
        return f"import-{self.id}-{name}"

    def read(self, **changes: Any) -> Reading:
        """Every click runs the page again, and a large file takes seconds to read."""
        options = replace(self.options, **changes)
        reading = self._readings.pop(repr(options), None)
        if reading is None:
            with st.spinner("Reading…", show_time=True):
                reading = read_all(self.files, options)
        self._readings = dict([*self._readings.items(), (repr(options), reading)][-_READINGS_KEPT:])
        return reading

    def reply(self, **changes: Any) -> NoReturn:
        self.options = replace(self.options, **changes)
        st.rerun()


def current_draft(files: Files) -> Draft:
    if _KEY not in st.session_state or st.session_state[_KEY].files != files:
        st.session_state[_KEY] = Draft(files)
    return st.session_state[_KEY]


def discard() -> None:
    del st.session_state[_KEY]
