"""The numbers that say what covers a landscape. `cover.py` has the laws that use them.

A `Ramp` eases from 0 at its first value to 1 at its second. A name that begins with `per_` is what
one unit of that field of `Habitat` adds. A softness is half the width of a threshold.
"""

from typing import NamedTuple

Ramp = tuple[float, float]

SLOPE_EXAGGERATION = 1.35  # true slopes look flat from straight above, so are lit as if steeper


class HabitatRules(NamedTuple):
    cells_per_blur: int = 64  # the surroundings are blurred once for so many cells across a map
    most_blurs: int = 4
    full_shelter_m: float = 5  # the depth of a hollow that gives it
    exposed_m: Ramp = (3, -2)  # the elevation of the surroundings
    loose_m: Ramp = (0.05, 0.6)  # the depth of sediment
    medium_noise: float = 0.7  # the shares of the two patterns in `patch_noise`
    fine_noise: float = 0.3


class MoistureRules(NamedTuple):
    per_rain: float = 0.75
    per_flow: float = 0.9
    per_hardness: float = 0.8
    evaporation: float = 0.67
    per_shelter: float = 0.1
    per_broad_noise: float = 0.2
    per_patch_noise: float = 0.09


class SnowRules(NamedTuple):
    """The `per_` terms are metres by which the snow line falls."""

    per_shelter: float = 22
    per_north_slope: float = 60
    per_patch_noise: float = 9
    per_broad_noise: float = 14
    softness_m: float = 5
    holding_slope: Ramp = (0.95, 0.68)
    slope_noise: float = 0.05
    gully_hold: float = 0.3  # the slope that a full flow takes off


class RockRules(NamedTuple):
    """The terms add to the slope that is held against `bare_slope`."""

    loose_gain: float = 0.6  # sediment slides sooner
    noise: float = 0.05
    per_flow: float = -0.2
    alpine: float = 0.5
    alpine_tree_lines: Ramp = (0.7, 1.5)
    alpine_margin_m: float = 60  # added to that ramp's end
    softness: float = 0.08


class ShoreRules(NamedTuple):
    washed_m: Ramp = (2.6, 1.2)
    washed_noise_m: float = 0.5
    exposed_reach_m: float = 5  # how much higher the waves reach on an exposed shore
    strand_m: Ramp = (0.55, 0.3)
    strand_noise_m: float = 0.25
    beach_reach_m: float = 1.9  # how much higher the sand lies on a beach


class DesertRules(NamedTuple):
    """The terms add to the moisture that is held against `desert_moisture`."""

    per_slope: float = 0.8
    per_loose: float = -0.5
    per_elevation_m: float = 1 / 90
    softness: float = 0.15


class TreeLineRules(NamedTuple):
    """The `per_` terms are metres added to the elevation."""

    per_shelter: float = -25
    per_broad_noise: float = 18
    tree_lines: Ramp = (0.5, 1.3)
    margin_m: float = 30  # added to that ramp's end


class ForestRules(NamedTuple):
    """The terms add to the moisture that is held against `forest_moisture`."""

    per_crown: float = 0.22
    meadow: float = -0.3
    meadow_slope: Ramp = (0.2, 0.06)
    beach_not_meadow: float = 1.6  # over 1, so that trees gather behind a beach
    salt: float = -0.5
    salt_m: Ramp = (9, 2)
    above_tree_line: float = -1.2
    softness: float = 0.02


class HeathRules(NamedTuple):
    """The terms add to the moisture that is held against `grass_moisture`."""

    per_flow: float = 0.4
    above_tree_line: float = -1.5
    softness: float = 0.2


class ShadingRules(NamedTuple):
    sea_floor_m: Ramp = (-40, 0)  # light shows its shape only in the shallows
    crown_rise: float = 14
    canopy_levelling: float = 0.4  # the share of the ground's gradient that a canopy hides


HABITAT, MOISTURE, SHADING = HabitatRules(), MoistureRules(), ShadingRules()
SNOW, ROCK, SHORE, DESERT = SnowRules(), RockRules(), ShoreRules(), DesertRules()
TREE_LINE, FOREST, HEATH = TreeLineRules(), ForestRules(), HeathRules()
