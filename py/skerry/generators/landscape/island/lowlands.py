"""Each stretch of lowland is a terrace that an older sea planed flat, or a swarm of drumlins."""

from typing import NamedTuple

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.portable.fields import Field, ramp, soften


class LowlandTuning(NamedTuple):
    above_shore_m: Span = (2, 8)
    below_hills_m: Span = (95, 42)
    stretches: Spectrum = Spectrum(32, 16)  # terraces lie where this is low, and drumlins high
    terrace_span: Span = (0.3, -0.3)
    drumlin_span: Span = (0.1, 0.8)
    terrace_m: float = 11  # above the sea
    most_fill_m: float = 6
    most_cut_m: float = 28
    flatness: float = 0.92
    drumlins: Spectrum = Spectrum(2, 2, length=2)
    hummock_m: float = 1.2  # their height where there was no ice,
    drumlin_m: float = 2.6  # and what ice adds
    most_ice: float = 1.5


LOWLANDS = LowlandTuning()
RAISED_BEACHES = LowlandTuning(
    above_shore_m=(-1, 2), below_hills_m=(36, 14), terrace_m=5.5, most_cut_m=9, flatness=0.85,
    terrace_span=(0.5, -0.1), drumlin_span=(0.4, 1), hummock_m=0.6, drumlin_m=1.8,
)  # fmt: skip


def with_terraces_and_drumlins(
    rock_m: Field,
    streams: Field,
    grid: Grid,
    noise: Noise,
    conditions: Conditions,
    tuning: LowlandTuning = LOWLANDS,
) -> Field:
    stretches = noise.fractal("lowlands", grid, tuning.stretches)
    lowland = ramp(rock_m, *tuning.above_shore_m) * ramp(rock_m, *tuning.below_hills_m)
    planed_m = (rock_m - tuning.terrace_m).clip(-tuning.most_fill_m, tuning.most_cut_m)
    planed_m = planed_m * tuning.flatness * ramp(stretches, *tuning.terrace_span)

    mounds = soften(noise.fractal("drumlins", grid, tuning.drumlins))
    # Mounds are higher than the hollows between them are deep, and streams keep their way.
    skew = 0.8 + 0.2 * mounds.clip(-2, 2)
    mounds *= skew * ramp(stretches, *tuning.drumlin_span) * (1 - streams)
    ice = min(2 * conditions.weather.ice * conditions.kind.ice, tuning.most_ice)
    change_m: Field = (tuning.hummock_m + tuning.drumlin_m * ice) * mounds - planed_m
    return rock_m + lowland * change_m * conditions.kind.lowlands
