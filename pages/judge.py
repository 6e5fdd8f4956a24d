"""Answer the questions of one node, with its priorities beside them."""

from pages.components import judging, workspace

opened = workspace.open_decision()
workspace.show(opened, "judge.html", **judging.context(opened.decision))
