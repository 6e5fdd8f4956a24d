"""A fit's draws as files."""

import csv
import io
from dataclasses import asdict

import numpy as np

from ahp_core.bayes.posterior import Posterior


def draws_csv(posterior: Posterior) -> bytes:
    """One row a draw. The prefix on each name also keeps a spreadsheet from reading it as a formula."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(
        ["chain", "draw", *(f"weights[{name}]" for name in posterior.items)]
    )
    positions = np.indices(posterior.weights.shape[:2]).reshape(2, -1).T
    np.savetxt(text, np.c_[positions, posterior.draws], fmt="%.10g", delimiter=",")
    return text.getvalue().encode("utf-8-sig")


def draws_netcdf(posterior: Posterior) -> bytes:
    """For `arviz.from_netcdf`."""
    import xarray

    chains, draws, _ = posterior.weights.shape
    drawn = xarray.Dataset(
        {"weights": (("chain", "draw", "item"), posterior.weights)},
        coords={"chain": range(chains), "draw": range(draws), "item": list(posterior.items)},
        attrs={name: str(value) for name, value in asdict(posterior.options).items()},
    )
    if posterior.scale is not None:
        drawn["scale"] = (("chain", "draw"), posterior.scale)
    file = io.BytesIO()
    xarray.DataTree.from_dict({"posterior": drawn}).to_netcdf(file, engine="h5netcdf")
    return file.getvalue()
