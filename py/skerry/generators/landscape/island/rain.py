"""Where the rain falls: on slopes that face the wind, and not in the shadow of a range."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Grid
from skerry.portable.fields import Field, slopes, soften


class RainTuning(NamedTuple):
    gain_per_slope: float = 1.2  # where the wind climbs,
    steepest_gain: float = 0.5  # up to this slope
    doubling_height_m: float = 700
    halving_shadow_m: float = 70  # how far below a crest upwind the rain is halved
    shadow_recovery: float = 0.1  # metres of shadow that the air sheds for each that it travels


RAIN = RainTuning()


def rainfall(ground_m: Field, grid: Grid, wind: int, tuning: RainTuning = RAIN) -> Field:
    """Orographic rain, as a multiple of that on an open plain. `wind` is 1 from the west, or -1."""
    land_m = soften(np.maximum(ground_m, 0), 2)[:, ::wind]
    shed_m = np.arange(grid.side, dtype=np.float32) * (tuning.shadow_recovery * grid.spacing_m)
    shadow_m = np.maximum.accumulate(land_m + shed_m, axis=1) - shed_m - land_m
    climb = (slopes(land_m, 2)[0] * (1 / grid.spacing_m)).clip(0, tuning.steepest_gain)
    lifted = 1 + tuning.gain_per_slope * climb + land_m * (1 / tuning.doubling_height_m)
    rain = lifted / (1 + shadow_m * (1 / tuning.halving_shadow_m))
    return soften(rain[:, ::wind], 3)
