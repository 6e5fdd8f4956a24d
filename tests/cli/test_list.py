import re

from click.testing import CliRunner

from ahp_core.cli import main
from ahp_core.decision import Branch, build
from ahp_core.store import Store


def test_both_links_of_every_decision_are_recovered():
    store = Store()
    store.create(build(Branch("Budget")), "a browser that is gone")
    output = CliRunner().invoke(main, ["list", "--port", "9000"]).output
    opened = [store.open(key) for key in re.findall(r"http://localhost:9000/\w*\?d=(\S+)", output)]
    assert [(each.decision.goal.name, each.can_edit) for each in opened] == [
        ("Budget", True),
        ("Budget", False),
    ]
