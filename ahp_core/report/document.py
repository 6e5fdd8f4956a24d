"""The report: one HTML file that needs no network and prints to A4 or Letter."""

import datetime
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from ahp_core import __version__
from ahp_core.bayes import FitOptions, Posterior, fit_converged
from ahp_core.bayes import tables as bayes_tables
from ahp_core.bayes.judgment_error import PRIOR_DEGREES, PRIOR_SCALE
from ahp_core.bayes.options import COMPARED, SEED
from ahp_core.comparisons import Comparisons
from ahp_core.consistency import RANDOM_INDICES
from ahp_core.decision import certainty, typed
from ahp_core.decision.local import as_given, as_scaled
from ahp_core.errors import AHPError
from ahp_core.figures.markup import environment
from ahp_core.figures.palette import GRID, NEUTRAL
from ahp_core.figures.posterior_densities import difference_densities
from ahp_core.priorities import METHODS
from ahp_core.report import findings
from ahp_core.report.contents import Contents
from ahp_core.scale import SCALES

Fitter = Callable[[Comparisons, FitOptions], Posterior]

_templates = environment(Path(__file__).parent / "templates")
_AXIS = {"gridcolor": GRID, "zerolinecolor": NEUTRAL}


def _for_paper(figure: go.Figure) -> object:
    """As data for Plotly's script, with the look that a page would get from Streamlit's theme."""
    data = json.loads(figure.to_json())
    font = {"family": "Helvetica, Arial, sans-serif", "color": "#1c2430"}
    data["layout"]["template"] = {"layout": {"font": font, "xaxis": _AXIS, "yaxis": _AXIS}}
    return data


def write_report(contents: Contents, *, seed: int = SEED, fit: Fitter = fit_converged) -> str:
    """`seed` is that of the Bayesian comparison. A server passes a `fit` that waits its turn."""
    decision = contents.outcome.decision
    posteriors, withheld = [], []
    for model in COMPARED if contents.paired else ():
        options = FitOptions(model, seed=seed)
        try:
            posteriors.append(fit(as_scaled(decision, contents.paired[0]), options))
        except AHPError as error:
            withheld.append(str(error))
    charts = contents.charts()
    if posteriors:
        charts["Differences between priorities"] = partial(difference_densities, posteriors)
    return _templates.get_template("report.html").render(
        contents=contents,
        whose=contents.whose or "the judgments listed in this report",
        outcome=contents.outcome,
        decision=decision,
        findings=findings,
        charts=charts,
        for_paper=_for_paper,
        posteriors=posteriors,
        withheld=withheld,
        bayes_tables=bayes_tables,
        judged_at=partial(as_given, decision),
        format_amount=typed.format_amount,
        method=METHODS[decision.settings.method].label,
        scale=SCALES[decision.settings.scale].label,
        random_index=RANDOM_INDICES[decision.settings.random_index].label,
        certainty=certainty,
        prior=(PRIOR_DEGREES, PRIOR_SCALE),
        today=datetime.date.today().isoformat(),
        version=__version__,
        plotly=get_plotlyjs(),
    )
