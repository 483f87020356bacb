"""Glaciers widen the large valleys, and deepen them unevenly. The deep parts become lakes."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.portable.fields import Field, ramp, soften


class GlacierTuning(NamedTuple):
    catchment_ha: Span = (1, 9)  # over which a valley holds ice
    spread: float = 5  # makes up for blurring a glacier that is one cell wide
    thickest: float = 1.2
    basins: Spectrum = Spectrum(16, 8)
    basin_span: Span = (0.1, 1.3)
    trough_m: float = 3  # the depth that is scooped everywhere,
    basin_m: float = 26  # and the more in a basin
    ashore_m: Span = (-2, 12)
    deepest_share: float = 0.9  # of the height above the sea


GLACIERS = GlacierTuning()


def scooped(
    rock_m: Field,
    catchment_ha: Field,
    grid: Grid,
    noise: Noise,
    conditions: Conditions,
    tuning: GlacierTuning = GLACIERS,
) -> Field:
    """The rock after glacial overdeepening."""
    strength = conditions.kind.ice * conditions.weather.ice
    if not strength:
        return rock_m
    ice = soften(ramp(catchment_ha, *tuning.catchment_ha), grid.passes(6))
    ice = (ice * (tuning.spread / grid.step)).clip(0, tuning.thickest)
    basins = ramp(noise.fractal("ice", grid, tuning.basins), *tuning.basin_span)
    depth_m = ice * (tuning.trough_m + tuning.basin_m * basins) * strength
    depth_m *= ramp(rock_m, *tuning.ashore_m)
    cut_m: Field = np.minimum(depth_m, rock_m.clip(0) * tuning.deepest_share + 1)
    return rock_m - cut_m
