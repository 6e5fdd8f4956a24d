import os

import pytest


def skip_outside_ci(reason):
    """A developer may lack a browser or a database server. CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
