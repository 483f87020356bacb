"""Edition 2: on some seeds a level bed of hard rock tops the mountains, and is left as plateaus."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Span
from skerry.generators.landscape.island.relief import Relief, tallness
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.portable.fields import Field, ramp
from skerry.portable.streams import draws


class CaprockTuning(NamedTuple):
    extent: Spectrum = Spectrum(128, 64)  # it is missing where this is low
    extent_span: Span = (-1, -0.2)
    swell: Spectrum = Spectrum(32, 4, 0.5)
    swell_share: float = 0.04  # these are shares of the bed's height
    rim_shares: Span = (0.55, 0.8)  # over which a slope steepens into an escarpment
    rim_share: float = 0.2
    leak: float = 0.13  # the share of a mountain's excess that still rises above it


CAPROCK = CaprockTuning()


def capped(
    rock_m: Field,
    relief: Relief,
    noise: Noise,
    conditions: Conditions,
    tuning: CaprockTuning = CAPROCK,
) -> Field:
    """The mountains' own valleys remain as faint dales on top. Painted ones are left alone."""
    share, chance = draws(noise.seed, "caprock")[:2]
    if chance >= conditions.kind.caprock_chance:
        return rock_m
    (low_m, high_m), grid = conditions.kind.caprock_m, relief.grid
    level_m = (low_m + (high_m - low_m) * share) * tallness(conditions.ruggedness, grid)
    bed_m = level_m * (1 + tuning.swell_share * noise.fractal("caprock", grid, tuning.swell))
    rimmed_m = rock_m + bed_m * tuning.rim_share * ramp(rock_m / bed_m, *tuning.rim_shares)
    plateau_m = np.minimum(rimmed_m, bed_m + tuning.leak * (rimmed_m - bed_m))
    extent = ramp(noise.fractal("caprock extent", grid, tuning.extent), *tuning.extent_span)
    return rock_m + (plateau_m - rock_m) * extent * (1 - relief.paint_weight)
