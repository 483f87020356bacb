"""Rain cuts valleys, until each stream falls no more steeply than its water allows.

This is the steady state of the stream power law. Adding each cell's slope up from the sea gives
the ground, and the ground gives new streams; a few rounds on each grid, from coarse to fine,
settle both.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span, slope_of
from skerry.generators.landscape.island.relief import Relief
from skerry.generators.landscape.island.runoff import SINK_M, catchments_ha, drainage_to
from skerry.generators.landscape.noise import Noise
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, coordinates, double, look_up, ramp, soften


class ValleyTuning(NamedTuple):
    rounds: Mapping[int, int]  # by the step of the grid
    relaxation: float = 0.7  # the share of the way to the steady state that one round goes
    even_rain: float = 0.45  # erosion counts this much rain everywhere,
    local_rain: float = 0.55  # and this share of what falls
    full_uplift_m: float = 330
    hardness_scatter: float = 0.08
    steep_uplift: Span = (0.55, 1.25)  # over which hillsides grow steeper
    first_routing_noise: float = 0.25  # as shares of a cell's drop
    later_routing_noise: float = 0.1
    drowning_m: float = 1.5  # of a mouth that drains one hectare
    creep: float = 0.6  # the share by which soil creep rounds a low hill
    creep_heights_m: Span = (130, 30)
    bend_cells: float = 0.85


VALLEYS = ValleyTuning(rounds={4: 3, 2: 5, 1: 3})
SKETCHED_VALLEYS = ValleyTuning(rounds={4: 1})


def cut_valleys(
    reliefs: list[Relief], noise: Noise, conditions: Conditions, tuning: ValleyTuning = VALLEYS
) -> Field:
    """The rock in metres, with its valleys. `reliefs` are the same land on ever finer grids."""
    rock_m = _cut(reliefs[0].uncut_m, reliefs[0], noise, conditions, tuning)
    for relief in reliefs[1:]:
        start_m = bent(double(rock_m), relief.grid, noise, tuning.bend_cells)
        rock_m = _cut(start_m, relief, noise, conditions, tuning)
    grid, uncut_m = reliefs[-1].grid, reliefs[-1].uncut_m
    if conditions.deepest_cut_m is not None:
        return uncut_m - soften((uncut_m - rock_m).clip(0, conditions.deepest_cut_m))
    return soil_creep(bent(rock_m, grid, noise, tuning.bend_cells), grid, tuning)


def erodibility(erosion: float) -> float:
    """How easily water cuts the rock: 1 at the usual setting, 0.06 at none and 2.4 at most."""
    return 0.06 + erosion * (1.4 + 0.96 * erosion)


def channel_steepness(uplift: Field, conditions: Conditions) -> Field:
    """The slope of a stream that drains one hectare. Rock that rises fast has steep streams."""
    resistance = conditions.kind.hardness / erodibility(conditions.erosion)
    return (0.012 + uplift * (0.42 + 1.1 * uplift)) * (
        resistance / (1 + 0.8 * conditions.excess_ruggedness)
    )


def threshold_slope(conditions: Conditions) -> float:
    """The slope at which hillsides slide."""
    excess = conditions.excess_ruggedness
    factor = 0.7 + 0.6 * conditions.ruggedness + 1.6 * excess * excess
    return conditions.kind.threshold_slope * factor


def run_per_rise(root_catchment: Field, steepness: Field, hillside_run_squared: Field) -> Field:
    """Flint's law, capped by landslides: one over a cell's slope.

    A stream's slope is its steepness over the root of its catchment in hectares. Where little
    water runs, the ground stands at the threshold slope instead.
    """
    inverse_slope = root_catchment / steepness
    run: Field = np.sqrt(inverse_slope * inverse_slope + hillside_run_squared)
    return run


def graded_m(drainage: Drainage, rise_m: Field, ceiling_m: Field) -> Field:
    """Heights that climb by `rise_m` at each node from the sea, but never through the ceiling."""
    climb_m = drainage.total_downstream(rise_m)
    return climb_m - drainage.highest_downstream(climb_m - ceiling_m)


def soil_creep(rock_m: Field, grid: Grid, tuning: ValleyTuning) -> Field:
    """Diffusion rounds the low hills. Mountains shed their soil, and stay sharp."""
    smooth_m = soften(rock_m, grid.passes(4) + 1)
    share = tuning.creep * ramp(smooth_m, *tuning.creep_heights_m) / grid.step
    return rock_m + (smooth_m - rock_m) * share


def bent(ground_m: Field, grid: Grid, noise: Noise, cells: float) -> Field:
    """Push each cell about half a cell aside, or valleys would follow the grid's directions."""
    x, y = coordinates(grid.side)
    east, south = (
        double(noise.patch(f"{name} {grid.step}", grid.side // 2 + 1) * (cells / grid.side))
        for name in ("bend east", "bend south")
    )
    return look_up(ground_m, x + east, y + south)


def _cut(
    start_m: Field, relief: Relief, noise: Noise, conditions: Conditions, tuning: ValleyTuning
) -> Field:
    """Streams start from those of `start_m`. The result never stands above the uncut relief."""
    grid, uncut_m = relief.grid, relief.uncut_m
    outlets = (uncut_m <= 0) | (relief.crater_level_m > 0)
    rain = tuning.even_rain + tuning.local_rain * relief.rain
    scatter = noise.patch(f"hardness {grid.step}", grid.side).clip(-2, 2)
    hardness = 1 + tuning.hardness_scatter * scatter
    # Rock that stands high has risen fast, and its streams and its sides are steep.
    uplift = soften(np.maximum(uncut_m, 0), 2) * (1 / tuning.full_uplift_m)
    steepness = channel_steepness(uplift, conditions) * hardness
    sides = 0.74 + 0.72 * ramp(uplift, *tuning.steep_uplift)
    hillside_run_squared = 1 / np.square(threshold_slope(conditions) * hardness * sides)
    # The sea has risen since the valleys were cut, most of all into the large ones.
    drowning_m = tuning.drowning_m * conditions.kind.drowning * erodibility(conditions.erosion)
    # Without it, water would run down a plane in parallel lines. The name seeds the bits.
    routing_noise_m = noise.patch(f"jolt {grid.step}", grid.side) * slope_of(start_m, 1)

    routed_m = start_m + tuning.first_routing_noise * routing_noise_m
    ground_m = np.where(outlets, uncut_m, start_m)
    for _ in range(tuning.rounds[grid.step]):
        drainage = drainage_to(outlets, routed_m)
        root_catchment = np.sqrt(catchments_ha(drainage, rain, grid))
        run = run_per_rise(
            root_catchment, drainage.gather(steepness, 1), drainage.gather(hillside_run_squared, 1)
        )
        rise_m = drainage.lengths() * grid.spacing_m / run
        mouths = np.flatnonzero(drainage.receivers[:-1] == drainage.sea)
        shore_m = uncut_m.ravel()[drainage.targets[mouths]].clip(0)
        drowned_m = drowning_m * root_catchment[mouths] * (shore_m == 0)
        ceiling_m = drainage.gather(uncut_m, SINK_M)
        ceiling_m[mouths] = np.minimum(ceiling_m[mouths], shore_m + rise_m[mouths] - drowned_m)
        steady_m = drainage.scatter(graded_m(drainage, rise_m, ceiling_m), uncut_m)
        ground_m += tuning.relaxation * (steady_m - ground_m)
        routed_m = ground_m + tuning.later_routing_noise * routing_noise_m
    return np.minimum(ground_m, uncut_m)
