"""One matrix, pasted from a spreadsheet."""

from ahp_core.comparisons import Comparisons
from ahp_core.errors import AHPError, refuse_if_any
from ahp_core.files.limits import MEGABYTE, require_size
from ahp_core.files.matrices import read_matrices
from ahp_core.files.model import Options
from ahp_core.files.questions import MirrorQuestion
from ahp_core.files.text import delimited


def read_block(text: str) -> Comparisons:
    """A square block, with or without labels. Without, the items are `numbered_items(n)`."""
    require_size(len(text), MEGABYTE // 4, "The pasted text")
    try:
        found = read_matrices(delimited(text), Options())
    except MirrorQuestion as question:
        refuse_if_any([f"{pair.upper}, but {pair.lower}. Correct or clear one." for pair in question.pairs])
        raise
    if found is None:
        raise AHPError("No matrix was found. Copy a square block of cells with 1 all along its diagonal.")
    if len(found.matrices) > 1:
        raise AHPError(f"That holds {len(found.matrices)} matrices. Paste one at a time.")
    return found.matrices[0].judged
