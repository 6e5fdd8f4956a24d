"""One matrix, pasted from a spreadsheet."""

from dataclasses import replace

from ahp_core.comparisons import Comparisons
from ahp_core.errors import AHPError, refuse_if_any
from ahp_core.files.freeform.lines import text_sheet
from ahp_core.files.layouts.matrix.finding import matrices_on
from ahp_core.files.limits import MEGABYTE, require_size
from ahp_core.files.model import Options
from ahp_core.files.questions import ChoiceQuestion, CodingQuestion, MirrorQuestion, WordsQuestion


def read_block(text: str) -> Comparisons:
    """A square block, with or without labels. Without, the items are `numbered_items(n)`."""
    require_size(len(text), MEGABYTE // 4, "The pasted text")
    found = [one for one in matrices_on(replace(text_sheet(text), lettered=False)) if one.evidence]
    if not found:
        raise AHPError("No matrix was found. Copy a square block of cells with 1 all along its diagonal.")
    if len(found) > 1:
        raise AHPError(f"That holds {len(found)} matrices. Paste one at a time.")
    try:
        return found[0].read(Options()).matrices[0].judged
    except MirrorQuestion as question:
        refuse_if_any(
            [
                f"In the paste, {pair.upper}, but {pair.lower}. Correct or clear one."
                for pair in question.pairs
            ]
        )
        raise
    except (CodingQuestion, WordsQuestion) as question:
        raise AHPError(
            "Paste ratios such as 3 or 1/3. The Import page reads signed numbers and words."
        ) from question
    except ChoiceQuestion as question:
        raise AHPError(question.situation) from question
