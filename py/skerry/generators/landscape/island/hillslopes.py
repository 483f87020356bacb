"""Edition 2: what gravity does between the streams. Steep ground slides; gentle ground creeps."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span, slope_of
from skerry.generators.landscape.island.roughening import ridged
from skerry.generators.landscape.island.runoff import drainage_to
from skerry.generators.landscape.island.valleys import threshold_slope
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.portable.fields import Field, bordered, ramp, soften


class HillslopeTuning(NamedTuple):
    landslides: int = 12  # rounds of them
    slid_share: float = 0.7  # of the excess drop, in each round
    bare_summits: Span = (0.22, 0.35)  # as shares of the relief; bare rock stands more steeply
    summit_margin: float = 0.6  # by which it outdoes the slope that its streams gave it
    crest_gain: float = 0.55
    buttresses: Spectrum = Spectrum(8, 2, 0.75)
    buttress_m: float = 8
    gullied_slopes: Span = (0.38, 0.6)
    gathering: Spectrum = Spectrum(2, 1, 0.7)  # bumps that gather a flat face's water into streams
    gathering_m: float = 6
    gully_roots: Span = (1.8, 5)  # of the catchment in cells, over which a gully deepens
    gully_m: float = 3  # its depth in soil,
    couloir_m: float = 16  # and the more in bare rock
    creeping_slopes: Span = (0.38, 0.18)
    creep_blurs: int = 3
    slope_blurs: int = 6


HILLSLOPES = HillslopeTuning()


def settled(
    rock_m: Field,
    grid: Grid,
    noise: Noise,
    conditions: Conditions,
    tuning: HillslopeTuning = HILLSLOPES,
) -> Field:
    """The rock with no slope above its threshold, and with its low hills rounded."""
    is_bare = ramp(soften(rock_m, 2) * (1 / conditions.scale.relief_m), *tuning.bare_summits)
    steeper = 1 + tuning.summit_margin * conditions.kind.summit_steepening * is_bare
    most_drop_m = steeper * (threshold_slope(conditions) * grid.spacing_m)
    is_land = rock_m > 0
    for _ in range(tuning.landslides // grid.step):
        slid_m = tuning.slid_share * (drop_m(rock_m) - most_drop_m).clip(0)
        rock_m = rock_m - np.minimum(slid_m, 0.5 * rock_m) * is_land
    slope = soften(slope_of(rock_m, grid.spacing_m), grid.passes(tuning.slope_blurs))
    if grid.step == 1:  # a draft's cells are wider than a gully
        rock_m = gullied(rock_m, slope, is_bare, grid, noise, tuning)
    smooth_m = soften(rock_m, grid.passes(tuning.creep_blurs))
    creep = ramp(slope, *tuning.creeping_slopes)
    # Slides from both sides meet in a crest that is sharper than a cell.
    crests_m = tuning.crest_gain * (rock_m - smooth_m).clip(0) * is_land
    settled_m: Field = rock_m + (smooth_m - rock_m) * creep + crests_m * (1 - creep)
    return settled_m


def gullied(
    rock_m: Field, slope: Field, is_bare: Field, grid: Grid, noise: Noise, tuning: HillslopeTuning
) -> Field:
    """Bare rock stands out in buttresses, and debris scours gullies down every long face."""
    ribs = noise.fractal("buttresses", grid, tuning.buttresses)
    is_face = ramp(slope, *tuning.gullied_slopes)
    rock_m = rock_m + ridged(ribs, 0.8, 2) * (tuning.buttress_m * is_bare * is_face)
    bumps = noise.fractal("gullies", grid, tuning.gathering)
    drainage = drainage_to(is_face <= 0, rock_m + tuning.gathering_m * is_face * bumps)
    cells = drainage.scatter(drainage.total_upstream(drainage.gather(is_face, 0)), 0 * rock_m)
    scour = ramp(np.sqrt(cells), *tuning.gully_roots)
    depth_m = is_face * (tuning.gully_m + tuning.couloir_m * is_bare)
    cut_m: Field = np.minimum(depth_m * (soften(scour) + 0.25 * scour), 0.4 * rock_m.clip(0))
    return rock_m - cut_m


def retreated(
    rock_m: Field, grid: Grid, noise: Noise, conditions: Conditions, distance_m: float
) -> Field:
    """Hillsides wear back parallel to themselves, which opens valleys and keeps crests sharp."""
    lost_m = drop_m(rock_m) * min(distance_m / grid.spacing_m, 0.9)
    worn_m: Field = rock_m - np.minimum(lost_m, 0.5 * rock_m.clip(0))
    return worn_m


def drop_m(rock_m: Field) -> Field:
    """How far the ground falls over one cell, straight downhill."""
    wide = bordered(rock_m)
    east = (rock_m - np.minimum(wide[1:-1, 2:], wide[1:-1, :-2])).clip(0)
    south = (rock_m - np.minimum(wide[2:, 1:-1], wide[:-2, 1:-1])).clip(0)
    fall_m: Field = np.sqrt(east * east + south * south)
    return fall_m
