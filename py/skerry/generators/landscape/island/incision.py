"""Edition 2: rivers cut the land to a steady state, in which they carry off all that is raised.

Every slope follows from the water that runs over it, so valleys are as sharp as ridges. The rock's
steepness is then fitted, region by region, until the land stands as high as it was raised.
"""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span, double_linear, slope_of
from skerry.generators.landscape.island.relief import Relief
from skerry.generators.landscape.island.runoff import drainage_to
from skerry.generators.landscape.island.valleys import graded_m, run_per_rise, threshold_slope
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.portable.fields import Field, bordered, coordinates, double, look_up, ramp, soften

NO_CEILING_M = 1e5


class IncisionTuning(NamedTuple):
    rounds: tuple[int, ...] = (4, 4, 3, 3)  # on each grid, from the coarsest
    relaxation: float = 0.7  # the share of the way to the steady state that one round goes
    even_rain: float = 0.5  # erosion counts this share of rain as falling evenly
    steepness: float = 0.5  # a stream's fall over its own length, as a share of the uplift
    fit_cells: int = 16  # across a map: the regions whose heights are fitted
    fit_range: Span = (0.15, 2.6)  # of what the fit may multiply the steepness by
    scatter: float = 0.1  # of the rock's hardness, from cell to cell
    first_routing_noise: float = 0.3  # as shares of a cell's drop
    later_routing_noise: float = 0.1
    bends: Spectrum = Spectrum(4, 2, 0.7)  # in steps of each grid
    bend_cells: float = 0.55
    sill_share: float = 0.004  # of the relief: how far a gap may lie above the basin that it drains
    retreat_m: float = 14  # by which hillsides have worn back
    lowland_sides: float = 0.7  # their slope, as a share of that of mountains
    mountain_uplift: Span = (0.15, 0.45)  # as shares of the relief
    summit_uplift: Span = (0.38, 0.55)
    summit_gain: float = 0
    caprock_excess: float = 1.1
    plains_share: float = 0.06
    concave_m: float = 600
    alluvial_m: float = 1e9
    young_erosion: float = 0.4  # below this setting, the uncut land still shows


INCISION = IncisionTuning()
SKETCHED = IncisionTuning(rounds=(2,))


def incise(
    reliefs: list[Relief], noise: Noise, conditions: Conditions, tuning: IncisionTuning = INCISION
) -> Field:
    """The rock in metres, with its valleys. `reliefs` are the same land on ever finer grids."""
    rock_m, fit = reliefs[0].uncut_m, np.ones((), np.float32)
    for relief, rounds in zip(reliefs, tuning.rounds, strict=False):
        if len(rock_m) < relief.grid.side:
            rock_m = bent(double(rock_m), relief.grid, noise, tuning)
        rock_m, fit = _steady_state(rock_m, fit, relief, rounds, noise, conditions, tuning)
    rock_m = bent(rock_m, relief.grid, noise, tuning)
    rock_m -= slope_retreat_m(rock_m, relief.grid, tuning.retreat_m)
    # The shore is the same at any erosion, so only land above it is blended.
    maturity = min(0.15 + 0.85 * conditions.erosion / tuning.young_erosion, 1)
    if maturity < 1:
        rock_m += (relief.uncut_m - rock_m) * ((1 - maturity) * ramp(rock_m, 0, 8))
    return rock_m


def remaining_share(erosion: float) -> float:
    """How much of the raised land is left: 0.9 at the usual setting, and two thirds at most."""
    return 0.9 - 0.46 * (erosion - 0.5)


def planed_m(height_m: Field, plains_m: float) -> Field:
    """What is lost by land that is well under `plains_m`. It wears down to a plain."""
    above_m = height_m.clip(0)
    lost_m: Field = 0.8 * above_m / (1 + np.square(np.square(above_m * (1 / plains_m))))
    return lost_m


def slope_retreat_m(rock_m: Field, grid: Grid, distance_m: float) -> Field:
    """Hillsides wear back parallel to themselves, which opens valleys and keeps crests sharp."""
    wide = bordered(rock_m)
    east = (rock_m - np.minimum(wide[1:-1, 2:], wide[1:-1, :-2])).clip(0)
    south = (rock_m - np.minimum(wide[2:, 1:-1], wide[:-2, 1:-1])).clip(0)
    drop_m = np.sqrt(east * east + south * south) * min(distance_m / grid.spacing_m, 0.9)
    lost_m: Field = np.minimum(drop_m, 0.5 * rock_m.clip(0))
    return lost_m


def bent(ground_m: Field, grid: Grid, noise: Noise, tuning: IncisionTuning) -> Field:
    """Push each cell a little aside, or valleys would follow the grid's directions."""
    x, y = coordinates(grid.side)
    push, unit = tuning.bend_cells * 2 / grid.side, grid._replace(cells=grid.side - 1, step=1)
    east, south = (
        noise.fractal(f"bend {name} {grid.step}", unit, tuning.bends) * push
        for name in ("east", "south")
    )
    return look_up(ground_m, x + east, y + south)


def _steady_state(
    start_m: Field,
    fit: Field,
    relief: Relief,
    rounds: int,
    noise: Noise,
    conditions: Conditions,
    tuning: IncisionTuning,
) -> tuple[Field, Field]:
    """The rock, and the fit so far. Heights count from the lower sea of the time of the cutting."""
    grid, sea_m = relief.grid, conditions.kind.sea_rise_m
    uncut_m, ceiling_m = relief.uncut_m + sea_m, relief.ceiling_m + sea_m
    outlets = (uncut_m <= 0) | (relief.crater_level_m > 0)
    rain = tuning.even_rain + (1 - tuning.even_rain) * relief.rain
    hardness = 1 + tuning.scatter * noise.patch(f"hardness {grid.step}", grid.side).clip(-2, 2)
    raised_m = np.minimum(uncut_m, ceiling_m * tuning.caprock_excess).clip(0)
    raised_m -= planed_m(raised_m - sea_m, tuning.plains_share * conditions.scale.relief_m)
    uplift_m = soften(raised_m, 2) + (0.5 * sea_m + 1)
    summits = ramp(uplift_m * (1 / conditions.scale.relief_m), *tuning.summit_uplift)
    steepness_m = uplift_m * hardness * tuning.steepness * (1 + tuning.summit_gain * summits)
    is_mountain = ramp(uplift_m * (1 / conditions.scale.relief_m), *tuning.mountain_uplift)
    sides = tuning.lowland_sides + (1 - tuning.lowland_sides) * is_mountain
    hillside_run_squared = 1 / np.square(threshold_slope(conditions) * hardness * sides)
    region_cells = conditions.scale.cells // tuning.fit_cells // grid.step
    goal_m = _regional(raised_m, region_cells) + 1
    routing_noise_m = noise.patch(f"routing {grid.step}", grid.side) * slope_of(start_m, 1)
    # Only the uplands feel the erosion setting, so that it does not move the shore.
    upland = ramp(uplift_m, 2 * sea_m + 5, 6 * sea_m + 40)
    wear = 1 + upland * (remaining_share(conditions.erosion) / 0.9 - 1) * 1.6

    sill_m = tuning.sill_share * conditions.scale.relief_m
    ground_m = np.where(outlets, uncut_m, start_m + sea_m)
    routed_m = ground_m + tuning.first_routing_noise * routing_noise_m
    for _ in range(rounds):
        drainage = drainage_to(outlets, routed_m)
        cells = drainage.total_upstream(drainage.gather(rain, 0)).clip(0.1)
        length_m = stream_length_m(cells, grid, tuning)
        fitted_m = steepness_m * wear * _everywhere(fit, grid.side)
        run = run_per_rise(
            length_m, drainage.gather(fitted_m, 1), drainage.gather(hillside_run_squared, 1)
        )
        rise_m = drainage.lengths() * grid.spacing_m / run
        mouths = np.flatnonzero(drainage.receivers[:-1] == drainage.sea)
        rise_m[mouths] += uncut_m.ravel()[drainage.targets[mouths]].clip(0)  # a crater's lake
        highest_m = drainage.gather(ceiling_m, NO_CEILING_M)
        # A river cuts a gap through whatever lies between it and the sea.
        highest_m = np.minimum(highest_m, drainage.lowest_upstream(highest_m + sill_m))
        heights_m = graded_m(drainage, rise_m, highest_m)
        steady_m = drainage.scatter(heights_m, uncut_m)
        reached_m = _regional(steady_m.clip(0) / wear, region_cells) * (1 / 0.88) + 1
        fit = (fit * (0.3 + 0.7 * (goal_m / reached_m).clip(0.4, 2))).clip(*tuning.fit_range)
        ground_m += tuning.relaxation * (steady_m - ground_m)
        routed_m = ground_m + tuning.later_routing_noise * routing_noise_m
    return np.minimum(ground_m, ceiling_m) - sea_m, fit


def stream_length_m(cells: Field, grid: Grid, tuning: IncisionTuning) -> Field:
    """Flint's law takes the root of the catchment. Large streams keep a little more of their slope.

    That gives a range one crest, and not a heap of equal peaks.
    """
    root_m = np.sqrt(cells) * grid.spacing_m
    length_m: Field = root_m / np.sqrt(np.sqrt(1 + root_m * (1 / tuning.concave_m)))
    length_m *= 1 + np.square(root_m * (1 / tuning.alluvial_m))
    return length_m


def _regional(field: Field, cells: int) -> Field:
    """The mean around every so many cells."""
    while cells > 1:
        field, cells = soften(field)[::2, ::2], cells // 2
    return soften(field)


def _everywhere(regional: Field, side: int) -> Field:
    while regional.ndim and len(regional) < side:
        regional = double_linear(regional)
    return regional
