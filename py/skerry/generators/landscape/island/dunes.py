"""Sand blows inland from beaches, and over dry plains."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span, slope_of
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.portable.fields import Field, ramp, soften


class DuneTuning(NamedTuple):
    plain_slopes: Span = (0.2, 0.08)
    above_tide_m: Span = (1.2, 2.4)
    deserts: Spectrum = Spectrum(32, 16)
    desert_span: Span = (-2.6, -1.4)  # of that noise, less twice the rain
    desert_heights_m: Span = (90, 50)
    coastal_heights_m: Span = (12, 4)
    coral_supply: float = 0.3
    waves: Spectrum = Spectrum(2, 1, 2, length=2.5)
    wave_size: float = 0.6
    coastal_height_m: float = 3
    desert_height_m: float = 5  # added in a dry climate
    drop: float = 0.55  # the share of its height by which a dune falls from its crest
    burial: Span = (0, 0.3)  # how much dune field it takes to bury the rock


DUNES = DuneTuning()


def with_dunes(
    cover_m: Field,
    ground_m: Field,
    beaches: Field,
    streams: Field,
    rain: Field,
    grid: Grid,
    noise: Noise,
    conditions: Conditions,
    tuning: DuneTuning = DUNES,
) -> tuple[Field, Field]:
    """The cover raised to the dunes' crests, and the signed drop from those."""
    top_m, dryness = soften(np.maximum(cover_m, ground_m), 2), conditions.weather.dunes
    plains = ramp(slope_of(top_m, grid.spacing_m), *tuning.plain_slopes)
    plains = plains * ramp(top_m, *tuning.above_tide_m) * (1 - streams)
    desert = ramp(noise.fractal("deserts", grid, tuning.deserts) - 2 * rain, *tuning.desert_span)
    desert *= dryness * ramp(top_m, *tuning.desert_heights_m)
    supply = tuning.coral_supply if conditions.kind.is_coral else 1
    blown = beaches * ramp(top_m, *tuning.coastal_heights_m) * supply
    dune_field = soften(plains * np.maximum(desert, blown))

    height_m = dune_field * (tuning.coastal_height_m + tuning.desert_height_m * dryness)
    crests_m = cover_m + ramp(dune_field, *tuning.burial) * (top_m - cover_m).clip(0) + height_m
    waves = noise.fractal("dunes", grid, tuning.waves) * tuning.wave_size
    # The root levels the troughs off.
    return crests_m, tuning.drop * height_m * waves / np.sqrt(1 + 0.2 * waves * waves)
