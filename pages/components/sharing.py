"""A decision's two links."""

from urllib.parse import urljoin, urlsplit

import streamlit as st

from ahp_core.cli.network import is_this_machine_only, public_url
from ahp_core.store import Opened


def show_links(opened: Opened) -> None:
    site = f"{public}/" if (public := public_url()) else urljoin(st.context.url or "", ".")
    st.header("Share a link", anchor=False)
    read_only, edit = st.columns(2)
    read_only.markdown("**Read-only link.** Shows the decision and its results.")
    read_only.code(f"{site}results?d={opened.view_key}", language=None, wrap_lines=True)
    if opened.can_edit:
        edit.markdown("**Edit link.** Whoever has it can change or delete the decision.")
        edit.code(f"{site}?d={opened.key}", language=None, wrap_lines=True)
    if is_this_machine_only(urlsplit(site).hostname or ""):
        st.caption("These links work on this computer only. To pass the decision on, send the decision file.")
