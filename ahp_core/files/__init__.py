"""Files in and out. Writers are imported from their own modules, so that reading does not wait for them."""

from ahp_core.files.model import Matrix, Options, Reading
from ahp_core.files.questions import Question
from ahp_core.files.reader import read, read_all

__all__ = ["Matrix", "Options", "Question", "Reading", "read", "read_all"]
