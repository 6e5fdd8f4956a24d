"""Answer the questions of one node, with its priorities beside them."""

from ahp_core.store.workshop import state
from pages.components import judging, session, workspace

opened = workspace.open_decision()
has_group = state.find(session.store(), opened.id) is not None
workspace.show(opened, "judge.html", has_group=has_group, **judging.context(opened.decision))
