"""Everything that can be taken away: the report, workbooks, tables, charts and links."""

from ahp_core import AHPError
from ahp_core.report.contents import Contents
from pages.components import downloads, sharing, workspace
from pages.components.audience import choose_answers
from pages.components.results.steps import show_unfinished

opened = workspace.begin()
answers = choose_answers(opened)
contents = None
try:
    whose = None if answers.decision is opened.decision else answers.label
    contents = Contents(answers.outcome(), whose, answers.panel is not None, answers.analysis)
except AHPError as error:
    show_unfinished(opened, answers, error)

downloads.show_files(opened, contents)
sharing.show_links(opened)
if contents:
    downloads.show_single(contents)
