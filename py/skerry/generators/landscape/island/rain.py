"""Where the rain falls: on slopes that face the wind, and not in the shadow of a range."""

from math import pi
from typing import NamedTuple

import numpy as np

from skerry.climates import CLIMATES
from skerry.generators.landscape.grids import Grid
from skerry.portable.arithmetic import cos_sin
from skerry.portable.fields import Field, shifted, slopes, soften
from skerry.portable.streams import draws
from skerry.settings import Settings


class RainTuning(NamedTuple):
    gain_per_slope: float = 1.2  # where the wind climbs,
    steepest_gain: float = 0.5  # up to this slope
    doubling_height_m: float = 700
    halving_shadow_m: float = 70  # how far below a crest upwind the rain is halved
    shadow_recovery: float = 0.1  # metres of shadow that the air sheds for each that it travels


RAIN = RainTuning()
VEER_DEGREES = 180  # the most by which a seed turns the wind from its climate's; less is likelier


def rainfall(ground_m: Field, grid: Grid, wind: int, tuning: RainTuning = RAIN) -> Field:
    """Orographic rain, as a multiple of that on an open plain. `wind` is 1 from the west, or -1."""
    land_m = soften(np.maximum(ground_m, 0), 2)[:, ::wind]
    shed_m = np.arange(grid.side, dtype=np.float32) * (tuning.shadow_recovery * grid.spacing_m)
    shadow_m = np.maximum.accumulate(land_m + shed_m, axis=1) - shed_m - land_m
    climb = (slopes(land_m, 2)[0] * (1 / grid.spacing_m)).clip(0, tuning.steepest_gain)
    lifted = 1 + tuning.gain_per_slope * climb + land_m * (1 / tuning.doubling_height_m)
    rain = lifted / (1 + shadow_m * (1 / tuning.halving_shadow_m))
    return soften(rain[:, ::wind], 3)


def wind_degrees(settings: Settings) -> float:
    """Where the wind blows from, clockwise from north."""
    if settings.wind is not None:
        return settings.wind
    one, other = draws(settings.seed, "wind")[:2]
    return 180 + 90 * CLIMATES[settings.climate].weather.wind + VEER_DEGREES * (one - other)


def rainfall_from(degrees: float, ground_m: Field, grid: Grid, tuning: RainTuning) -> Field:
    """Like `rainfall`, for a wind from any side. Each pass looks twice as far upwind."""
    cos, sin = map(float, cos_sin(degrees * (pi / 180)))
    land_m = crests_m = soften(np.maximum(ground_m, 0), 2)
    for doubling in range((grid.side // 2).bit_length()):
        east, south = round(sin * 2**doubling), round(-cos * 2**doubling)
        shed_m = tuning.shadow_recovery * grid.spacing_m * 2**doubling
        crests_m = np.maximum(crests_m, shifted(crests_m, south, east) - shed_m)
    rise_east, rise_south = slopes(land_m, 2)
    climb = ((rise_south * cos - rise_east * sin) * (1 / grid.spacing_m)).clip(
        0, tuning.steepest_gain
    )
    lifted = 1 + tuning.gain_per_slope * climb + land_m * (1 / tuning.doubling_height_m)
    return soften(lifted / (1 + (crests_m - land_m) * (1 / tuning.halving_shadow_m)), 3)
