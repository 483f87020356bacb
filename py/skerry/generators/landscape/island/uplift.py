"""Edition 2: the landform is raised where its bedrock is hard, and lowered where it is soft."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span, double_linear, highest_near, lowest_near
from skerry.generators.landscape.island import lakes
from skerry.generators.landscape.island.rain import RAIN, RainTuning, rainfall_from
from skerry.generators.landscape.island.relief import Relief, in_metres, inwardness, kept_apart
from skerry.generators.landscape.island.roughening import roughened
from skerry.generators.landscape.landform.circuit import Landform
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.portable.fields import Field, double, ramp, resize, soften
from skerry.portable.lattice import Samples, Square

SKETCH_CELLS = 64  # across a map, on the coarsest grid


class UpliftTuning(NamedTuple):
    shelf: Span = (-0.75, -0.3)  # the elevations over which the bedrock starts to move the coast
    near_border: Span = (0.9, 0.55)  # of `inwardness`: no headland grows out to the frame
    inland: Span = (0.9, 0.3)
    painted_coast: float = 0.75  # the shares of the bedrock's effects that paint takes away
    painted_relief: float = 0.45
    painted_peaks: Span = (0.27, 0.55)  # the elevations over which painted rock is made hard
    painted_excess: float = 0.8  # of its hardness, from -1 to 1
    level_span: Span = (0.03, 0.005)  # the fall in elevation across a cell of painted shallows
    mountain_core: Span = (0.68, 0.95)  # the elevations over which soft rock
    core_calm: float = 0.74  # loses this share of its softness, so that an island keeps its summit
    cover: Spectrum = Spectrum(64, 32)  # of young, soft beds, which bury the grain under plains
    cover_span: Span = (-0.7, 0.3)
    cover_elevations: Span = (0.65, 0.25)
    spurs: Spectrum = Spectrum(8, 2, 0.6)
    spur_share: float = 0.1
    highest_share: float = 0.7  # of the relief; higher land is eased down
    rugged_gain: float = 0.2  # the share that the greatest ruggedness adds to that


UPLIFT = UpliftTuning()


def raise_bedrock(
    landform: Landform,
    goal: Grid,
    noise: Noise,
    conditions: Conditions,
    tuning: UpliftTuning = UPLIFT,
) -> list[Relief]:
    """The same land on each grid from a sketch's to `goal`."""
    kind, grid = conditions.kind, goal._replace(step=max(goal.step, 2))
    elevation = resize(landform.elevation, grid.side)
    paint_weight = np.zeros_like(elevation)
    if landform.paint_weight is not None:
        paint_weight += resize(landform.paint_weight, grid.side).clip(0, 1)
    excess = 2 * hardness_on(grid, conditions) - 1
    rough = roughened(elevation, paint_weight, grid, noise, conditions)
    near_coast = ramp(rough, *tuning.shelf) * ramp(rough, *tuning.inland)
    shift = kind.coast_grain * excess * near_coast * (1 - tuning.painted_coast * paint_weight)
    inward = inwardness(grid)
    rough += shift - shift.clip(0) * ramp(inward, *tuning.near_border)
    if paint_weight.any():
        rough = kept_under_water(rough, elevation, paint_weight, tuning)

    landform_m = in_metres(elevation, grid, conditions)
    uncut_m = in_metres(rough, grid, replace(conditions, sea_rise_m=0))
    spurs = 0.7 - np.abs(noise.fractal("hard spurs", grid, tuning.spurs)).clip(0, 2)
    boldness = kind.relief_grain * (1 - tuning.painted_relief * paint_weight)
    excess -= excess.clip(None, 0) * (tuning.core_calm * ramp(elevation, *tuning.mountain_core))
    # A painted mountain must stand, so it is of hard rock whatever the cloth says.
    is_painted_peak = paint_weight * ramp(elevation, *tuning.painted_peaks)
    excess += is_painted_peak * (tuning.painted_excess - excess).clip(0)
    factor = resistance(excess * boldness) * (1 + tuning.spur_share * spurs)
    cover = ramp(noise.fractal("cover", grid, tuning.cover), *tuning.cover_span)
    cover *= ramp(elevation, *tuning.cover_elevations) * (1 - paint_weight)
    factor *= (1 - kind.cover * cover) * height_for_width(conditions)
    highest_m = tuning.highest_share * conditions.scale.relief_m
    highest_m *= 1 + tuning.rugged_gain * conditions.excess_ruggedness
    uncut_m = np.where(uncut_m > 0, eased_under(uncut_m * factor, highest_m), uncut_m)
    uncut_m = kept_apart(uncut_m - conditions.sea_rise_m, inward, conditions)
    return on_every_grid(
        with_weather(grid, landform_m, uncut_m, paint_weight, conditions), goal, conditions
    )


def kept_under_water(
    rough: Field, elevation: Field, paint_weight: Field, tuning: UpliftTuning
) -> Field:
    """Painted shallows are level, and neither noise nor hard rock may raise them."""
    is_level = ramp(highest_near(elevation) - lowest_near(elevation), *tuning.level_span)
    share = soften(is_level * (elevation < 0) * paint_weight)
    lowered: Field = rough - share * (rough - elevation).clip(0)
    return lowered


def hardness_on(grid: Grid, conditions: Conditions) -> Field:
    top, left, _ = conditions.frame
    square = Square(top // grid.step, left // grid.step, grid.side)
    return conditions.bedrock.hardness(Samples(square, conditions.scale.cells // grid.step))


def resistance(logarithm: Field) -> Field:
    """Differential erosion: how many times higher than usual rock stands. It is about e^x.

    Hard rock gains less than soft rock loses, as high ground wears faster.
    """
    root = (1 + np.where(logarithm > 0, 0.13, 0.25) * logarithm).clip(0.4).astype(np.float32)
    factor: Field = np.square(root * root)
    return factor


def height_for_width(conditions: Conditions) -> float:
    """A small country cannot hold a high range. Islands have a scale that suits them."""
    fitting = conditions.scale.width_m / conditions.scale.relief_m
    return min(0.6 + fitting / 166, 1.1) if conditions.scale.is_true else 1


def eased_under(height_m: Field, highest_m: float, kept_share: float = 0.7) -> Field:
    """Heights as they are up to that share of the highest, and then ever closer to it."""
    knee_m = kept_share * highest_m
    above_m = (height_m - knee_m).clip(0)
    eased_m: Field = height_m - above_m + above_m / (1 + above_m * (1 / (highest_m - knee_m)))
    return eased_m


def with_weather(
    grid: Grid, landform_m: Field, uncut_m: Field, paint_weight: Field, conditions: Conditions
) -> Relief:
    crater_level_m = np.zeros_like(uncut_m)
    if conditions.kind.has_craters:
        crater_level_m = lakes.crater_levels_m(uncut_m, conditions.weather.rain)
    rain = rainfall_from(conditions.wind_degrees, uncut_m, grid, rain_tuning(conditions))
    return Relief(grid, landform_m, uncut_m, rain, crater_level_m, paint_weight)


def rain_tuning(conditions: Conditions) -> RainTuning:
    """The island's laws, at the height and breadth of this land."""
    higher = conditions.scale.higher
    steeper = higher / conditions.scale.wider
    return RainTuning(
        gain_per_slope=RAIN.gain_per_slope / steeper,
        steepest_gain=RAIN.steepest_gain * steeper,
        doubling_height_m=RAIN.doubling_height_m * higher,
        halving_shadow_m=1.6 * RAIN.halving_shadow_m * higher,
        shadow_recovery=RAIN.shadow_recovery * steeper,
    )


def on_every_grid(relief: Relief, goal: Grid, conditions: Conditions) -> list[Relief]:
    reliefs = [relief]
    while reliefs[0].grid.step < conditions.scale.cells // SKETCH_CELLS:
        reliefs.insert(0, reliefs[0].coarser())
    if goal.step < relief.grid.step:
        uncut_m, level_m = (
            double(relief.uncut_m),
            double_linear(highest_near(relief.crater_level_m)),
        )
        landform_m, rain = double_linear(relief.landform_m), double_linear(relief.rain)
        level_m *= uncut_m < level_m
        reliefs.append(
            Relief(goal, landform_m, uncut_m, rain, level_m, double_linear(relief.paint_weight))
        )
    return reliefs
