"""Waves cut cliffs into headlands, and leave the sand in bays.

Both follow from how much land lies around a point. That share is under a half on a headland and
over a half in a bay, and the line where it is a half is the smooth curve of a beach.
"""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, Span, regional_mean
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.portable.fields import Field, ramp, soften

CLIFF_GAIN, PLATFORM_GAIN = 14, 0.07  # how much steeper or flatter than the hill that they cut


class WaveTuning(NamedTuple):
    storms: Spectrum = Spectrum(32, 8, 0.6)
    storm_weight: float = 0.08
    exposed_land_share: Span = (0.78, 0.45)
    cliff_share: float = 0.9  # of the height of the hills behind
    highest_cliff_m: float = 26
    joints: Spectrum = Spectrum(4, 1, 0.6, length=1.6)
    stack_height_m: float = 7
    stack_rarity: float = 0.7
    stack_heights_m: tuple[Span, Span] = ((-22, -4), (25, 0))  # of the rock that they stand on
    coral_heads: Spectrum = Spectrum(2, 1, 0.6)
    coral_span: Span = (1.0, 2.3)
    coral_heights_m: Span = (-26, -17)
    coral_top_m: float = -0.7


class BeachTuning(NamedTuple):
    supply: Spectrum = Spectrum(32, 8, 0.6)
    supply_of_kind: float = 1.9
    loss_per_depth_m: float = 0.3
    supply_span: Span = (0, 1.2)
    sheltered_land_share: Span = (0.05, 0.3)
    inland_land_share: Span = (0.97, 0.8)
    shoreline_land_share: float = 0.52
    rise_m: float = 14  # from no land around to all
    berm_m: float = 2.4  # the height of a beach's crest
    starved_drop_m: float = 5  # by which a beach with no sand sinks out of sight
    thickest_m: float = 7
    islet_heights_m: tuple[Span, Span] = ((9, 5), (-1.2, 0))  # coral that is topped with sand
    islet_sand_m: float = 2


WAVES, BEACHES = WaveTuning(), BeachTuning()


def wave_cut(
    rock_m: Field, grid: Grid, noise: Noise, conditions: Conditions, tuning: WaveTuning = WAVES
) -> tuple[Field, Field]:
    """The rock with stacks off its headlands, and the contour to which the sea has cut it back."""
    kind = conditions.kind
    if kind.is_coral:  # the reef takes the waves
        return with_coral_heads(rock_m, grid, noise, tuning), np.zeros_like(rock_m)
    storms = noise.fractal("storms", grid, tuning.storms)
    shelter = land_share_around(rock_m, grid, 8) + tuning.storm_weight * storms
    exposure = ramp(shelter, *tuning.exposed_land_share)
    strength = kind.cliffs * (0.4 + 1.2 * conditions.ruggedness)
    hills_m = tuning.cliff_share * regional_mean(rock_m.clip(0), grid)
    weakness = joint_weakness(noise.fractal("joints", grid, tuning.joints))
    cliff_m = exposure * strength * hills_m.clip(0, tuning.highest_cliff_m) * weakness

    remnants = noise.fractal("stacks", grid, Spectrum(4, 1, 0.8 + 0.3 * kind.rocks))
    stacks = (remnants + 0.6 * storms + 0.3 * kind.rocks - tuning.stack_rarity).clip(0)
    not_deep, not_high = (ramp(rock_m, *span) for span in tuning.stack_heights_m)
    stacks *= exposure * not_deep * not_high
    return rock_m + tuning.stack_height_m * max(strength, kind.rocks) * stacks, cliff_m


def joint_weakness(joints: Field) -> Field:
    """The sea finds the joints, which run where this noise is 0, and opens them into coves."""
    weakness: Field = (1.5 - 0.8 * np.abs(joints)).clip(0.1)
    return weakness


def with_coral_heads(rock_m: Field, grid: Grid, noise: Noise, tuning: WaveTuning) -> Field:
    """Behind a reef, heads of coral grow almost to the surface."""
    heads = ramp(noise.fractal("coral", grid, tuning.coral_heads), *tuning.coral_span)
    heads = heads * ramp(rock_m, *tuning.coral_heights_m)
    growth_m: Field = heads * (tuning.coral_top_m - rock_m).clip(0)
    return rock_m + growth_m


def cut_back(rock_m: Field, cliff_m: Field) -> Field:
    """A wave-cut platform: all that was lower than the cliff now lies just under the sea."""
    above_m = rock_m - cliff_m
    return np.minimum(rock_m, np.maximum(above_m * CLIFF_GAIN, above_m * PLATFORM_GAIN))


def with_beaches(
    rock_m: Field,
    ground_m: Field,
    cover_m: Field,
    grid: Grid,
    noise: Noise,
    conditions: Conditions,
    tuning: BeachTuning = BEACHES,
) -> tuple[Field, Field, Field]:
    """The rock, the cover with its beaches, and where those are."""
    if conditions.kind.is_coral:
        is_low, is_dry = (ramp(ground_m, *span) for span in tuning.islet_heights_m)
        sand = is_low * is_dry
        top_m = ground_m + 2 * tuning.islet_sand_m * (sand - 1)
        return rock_m - tuning.islet_sand_m * sand, np.maximum(cover_m, top_m), sand
    ground_m = np.maximum(ground_m, cover_m)
    shelter = land_share_around(ground_m, grid, 3)
    depth_m = regional_mean((-ground_m).clip(0), grid, 2)
    supply = noise.fractal("sand", grid, tuning.supply)
    supply = supply + tuning.supply_of_kind * conditions.kind.sand
    supply -= tuning.loss_per_depth_m * depth_m
    sandy = ramp(supply, *tuning.supply_span) * ramp(shelter, *tuning.sheltered_land_share)
    beach_m = np.minimum((shelter - tuning.shoreline_land_share) * tuning.rise_m, tuning.berm_m)
    beach_m -= tuning.starved_drop_m * (1 - sandy)
    beach_m = np.minimum(beach_m, soften(ground_m, 2) + tuning.thickest_m * sandy)
    return rock_m, np.maximum(cover_m, beach_m), sandy * ramp(shelter, *tuning.inland_land_share)


def land_share_around(ground_m: Field, grid: Grid, passes: int) -> Field:
    return regional_mean((ground_m > 0).astype(np.float32), grid, passes)
