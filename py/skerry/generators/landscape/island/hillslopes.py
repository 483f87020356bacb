"""Edition 2: what gravity does between the streams. Steep ground slides; gentle ground creeps."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span, slope_of
from skerry.generators.landscape.island.valleys import threshold_slope
from skerry.portable.fields import Field, bordered, ramp, soften


class HillslopeTuning(NamedTuple):
    landslides: int = 12  # rounds of them
    slid_share: float = 0.7  # of the excess drop, in each round
    bare_summits: Span = (0.22, 0.35)  # as shares of the relief; bare rock stands more steeply
    summit_margin: float = 1.15  # by which it outdoes the slope that its streams gave it
    creeping_slopes: Span = (0.38, 0.18)
    creep_blurs: int = 3
    slope_blurs: int = 6


HILLSLOPES = HillslopeTuning()


def settled(
    rock_m: Field, grid: Grid, conditions: Conditions, tuning: HillslopeTuning = HILLSLOPES
) -> Field:
    """The rock with no slope above its threshold, and with its low hills rounded."""
    is_bare = ramp(soften(rock_m, 2) * (1 / conditions.scale.relief_m), *tuning.bare_summits)
    steeper = 1 + tuning.summit_margin * conditions.kind.summit_steepening * is_bare
    most_drop_m = steeper * (threshold_slope(conditions) * grid.spacing_m)
    is_land = rock_m > 0
    for _ in range(tuning.landslides // grid.step):
        slid_m = tuning.slid_share * (drop_m(rock_m) - most_drop_m).clip(0)
        rock_m = rock_m - np.minimum(slid_m, 0.5 * rock_m) * is_land
    return crept(rock_m, grid, tuning)


def crept(rock_m: Field, grid: Grid, tuning: HillslopeTuning) -> Field:
    """Diffusion rounds the hills that keep their soil."""
    smooth_m = soften(rock_m, grid.passes(tuning.creep_blurs))
    slope = soften(slope_of(rock_m, grid.spacing_m), grid.passes(tuning.slope_blurs))
    return rock_m + (smooth_m - rock_m) * ramp(slope, *tuning.creeping_slopes)


def retreated(rock_m: Field, grid: Grid, conditions: Conditions, distance_m: float) -> Field:
    """Hillsides wear back parallel to themselves, which opens valleys and keeps crests sharp."""
    lost_m = drop_m(rock_m) * min(distance_m / grid.spacing_m, 0.9)
    return rock_m - np.minimum(lost_m, 0.5 * rock_m.clip(0))


def drop_m(rock_m: Field) -> Field:
    """How far the ground falls over one cell, straight downhill."""
    wide = bordered(rock_m)
    east = (rock_m - np.minimum(wide[1:-1, 2:], wide[1:-1, :-2])).clip(0)
    south = (rock_m - np.minimum(wide[2:, 1:-1], wide[:-2, 1:-1])).clip(0)
    fall_m: Field = np.sqrt(east * east + south * south)
    return fall_m
