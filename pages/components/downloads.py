"""Files to download. Each is made only when its button is pressed."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from ahp_core import AHPError, Comparisons
from ahp_core.bayes import FitOptions, Posterior
from ahp_core.bayes.jobs import start_fit
from ahp_core.files.csv_export import file_stem, write_csv, write_csv_archive
from ahp_core.files.decision_file import SUFFIX, write_decision
from ahp_core.files.workbook import write_questionnaire, write_workbook
from ahp_core.group.panel import asked
from ahp_core.report.contents import Contents
from ahp_core.report.document import write_report
from ahp_core.store import Opened
from ahp_core.store.respondents import load_rounds
from pages.components import session
from pages.components.charts import chart


def _button(label: str, name: str, make: Callable[[], bytes | str] | None, *, primary: bool = False) -> None:
    """Without `make` the button is shown but off."""
    st.download_button(
        label,
        make or b"",
        name,
        icon=":material/download:",
        type="primary" if primary else "secondary",
        on_click="ignore",
        disabled=make is None,
    )


def _fit_in_turn(judged: Comparisons, options: FitOptions) -> Posterior:
    job = start_fit(judged, options)
    job.wait()
    if job.result is None:
        raise AHPError(job.refusal)
    return job.result


def show_files(opened: Opened, contents: Contents | None) -> None:
    decision, stem = opened.decision, file_stem(opened.decision.goal.name)
    rounds = partial(load_rounds, session.store(), opened.key)
    people = " It includes each participant's name and answers." if contents and contents.analysis else ""
    st.header("Take it with you", anchor=False)
    report, workbook, questionnaire, whole = (cell for _ in range(2) for cell in st.columns(2, border=True))
    with report:
        st.markdown(
            "**Report.** The recommendation, how sure it is and all the working, in one file that "
            "opens offline. Print it from your browser for a PDF."
        )
        named = bool(people) and st.checkbox("Name the participants in the report")
        shown = contents if named or contents is None else contents.anonymous()
        make = partial(write_report, shown, fit=_fit_in_turn) if shown else None
        _button("Download the report", f"{stem}.html", make, primary=True)
    with workbook:
        st.markdown(
            f"**Excel workbook.** The judgments and the results. You can edit it and import it again.{people}"
        )
        _button(
            "Download the workbook",
            f"{stem}.xlsx",
            lambda: write_workbook(decision, rounds(), contents.tables() if contents else ()),
        )
    with questionnaire:
        st.markdown(
            "**Blank questionnaire.** A workbook of boxes to tick. Send it round, then import the "
            "filled copies together."
        )
        blank = partial(write_questionnaire, decision) if asked(decision) else None
        _button("Download the questionnaire", f"{stem} questionnaire.xlsx", blank)
    with whole:
        st.markdown(
            f"**Decision file.** Everything in this decision, as a backup or for another computer.{people}"
        )
        _button("Download the decision file", stem + SUFFIX, lambda: write_decision(decision, rounds()))


def show_single(contents: Contents) -> None:
    st.header("One table or chart", anchor=False)
    tables_tab, charts_tab = st.tabs(
        ["Tables as CSV", "Charts as images"], key="export-tab", on_change="rerun"
    )
    if tables_tab.open:
        tables = {table.name: table for table in contents.tables()}
        with tables_tab.container(horizontal=True, vertical_alignment="bottom"):
            name = st.selectbox("Table", tables, width=360)
            _button("Download this table", f"{file_stem(name)}.csv", partial(write_csv, tables[name]))
            _button("Download all tables", "tables.zip", partial(write_csv_archive, list(tables.values())))
    if charts_tab.open:
        charts = contents.charts()
        with charts_tab:
            with st.container(horizontal=True):
                title = st.selectbox("Chart", charts, width=360)
                kind = st.radio("Format", ["png", "svg"], format_func=str.upper, horizontal=True)
            st.caption(
                "Save it with the camera button at its top right. Every chart on the other pages has one too."
            )
            chart(charts[title](), title, image_format=kind, show_camera=True)
