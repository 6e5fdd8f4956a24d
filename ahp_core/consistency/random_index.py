"""Random indices: the mean consistency index of random matrices, as each source gives it."""

from dataclasses import dataclass

import numpy as np

from ahp_core.errors import require_choice


@dataclass(frozen=True)
class RandomIndexTable:
    """`values` start at three items. Past the last of them the Alonso–Lamata fit takes over."""

    label: str
    values: tuple[float, ...]


# fmt: off
# Donegan and Dodd list every size to 20, then 25 and 30; the sizes between are interpolated.
_DONEGAN_DODD = np.interp(range(3, 31), [*range(3, 21), 25, 30], [
    0.4914, 0.8286, 1.0591, 1.1797, 1.2519, 1.3171, 1.3733, 1.4055, 1.4213, 1.4497,
    1.4643, 1.4822, 1.4969, 1.5078, 1.5153, 1.5262, 1.5313, 1.5371, 1.5619, 1.5772,
])

RANDOM_INDICES = {
    "saaty1980": RandomIndexTable("Saaty 1980", (
        0.58, 0.9, 1.12, 1.24, 1.32, 1.41, 1.45, 1.49, 1.51, 1.48, 1.56, 1.57, 1.59,
    )),
    "saaty2005": RandomIndexTable("Saaty 2005", (
        0.52, 0.89, 1.11, 1.25, 1.35, 1.4, 1.45, 1.49, 1.52, 1.54, 1.56, 1.58, 1.59,
    )),
    "donegan_dodd": RandomIndexTable("Donegan–Dodd (as AHPy)", tuple(_DONEGAN_DODD.tolist())),
    "alonso_lamata_table": RandomIndexTable("Alonso–Lamata table (as R ahp)", (
        0.5247, 0.8816, 1.1086, 1.2479, 1.3417, 1.4057, 1.4499, 1.4854, 1.514, 1.5365, 1.5551, 1.5713, 1.5838,
    )),
    "alonso_lamata_fit": RandomIndexTable("Alonso–Lamata fit (as AHP-OS)", ()),
    "pyanp": RandomIndexTable("pyanp", (
        0.52, 0.89, 1.12, 1.25, 1.35, 1.4, 1.45, 1.49, 1.51, 1.54, 1.56, 1.57, 1.58,
    )),
    "ahpsurvey": RandomIndexTable("ahpsurvey", (
        0.5251686, 0.8836651, 1.1081014, 1.2492774, 1.3415514, 1.4048466, 1.4507197,
        1.4857266, 1.5141022, 1.5356638, 1.5545925, 1.5703498, 1.5839958,
    )),
}
# fmt: on
DEFAULT_RANDOM_INDEX = "saaty1980"


def random_index(n: int, table: str = DEFAULT_RANDOM_INDEX) -> tuple[float, str]:
    """The random index of a complete matrix of n items, and the name of its source."""
    require_choice(table, RANDOM_INDICES, "random index")
    chosen = RANDOM_INDICES[table]
    if n < 3:
        return 0.0, chosen.label
    if n - 3 < len(chosen.values):
        return chosen.values[n - 3], chosen.label
    return (1.7699 * n - 4.3513) / (n - 1), RANDOM_INDICES["alonso_lamata_fit"].label
