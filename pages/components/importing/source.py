"""Where the judgments come from: uploaded files or pasted text."""

import streamlit as st

from pages.components.importing.draft import Files

_EXAMPLE = "\tCost\tSpeed\tComfort\nCost\t1\t3\t5\nSpeed\t1/3\t1\t2\nComfort\t1/5\t1/2\t1"
_KINDS = """\
- **Matrices** in Excel, OpenDocument or CSV: whole or half, with or without labels, one or many.
- **Surveys** with one row a respondent, from Google Forms, Qualtrics, Kobo and the like. If you make
  your own, head each column like `Cost vs Speed`, and write `3` or `1/3` below it.
- **Lists of pairs**, and **questionnaires** with a box ticked in each row. Returned copies join the decision
  that they came from.
- **Score tables**: alternatives by criteria, alone or beside a matrix of the criteria.
- **Other tools' files**: R ahp, AHP-OS, BPMSG's AHPcalc, AHPtools, pyanp and pyAHP.
- **JSON, YAML and plain text** from your own programs. They are laid out as sheets that you can point at.
- **Decision files and workbooks** exported from here.
"""


def choose() -> Files:
    st.caption("Bring your file as it is. You will see how it was read before anything is saved.")
    way = st.segmented_control(
        "Source",
        ["Upload files", "Paste"],
        default="Upload files",
        required=True,
        label_visibility="collapsed",
    )
    if way == "Paste":
        with st.form("paste", border=False):
            text = st.text_area(
                "Cells copied from a spreadsheet, or the text of a file", height=160, placeholder=_EXAMPLE
            )
            st.form_submit_button("Read it")
        return [("", text)] if text.strip() else []
    uploads = st.file_uploader("Files", accept_multiple_files=True, label_visibility="collapsed")
    return [(upload.name, upload.getvalue()) for upload in uploads]


def explain() -> None:
    st.subheader("What you can bring", anchor=False)
    st.markdown(_KINDS)
