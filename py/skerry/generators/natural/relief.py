"""From the qubit's landform to uneroded land. Heights follow how far P(1) exceeds the shore's."""

import numpy as np

from skerry.generators.natural.presets import COAST, Controls, PresetParameters
from skerry.generators.shared.octaves import Octaves
from skerry.portable.fields import Field, coordinates, level_above, look_up, ramp, soften

SIDE = 129


def bare(landform: Field, preset: PresetParameters, controls: Controls) -> Field:
    """The landform alone, with the share of land that was asked for."""
    rise = above_shore(landform, preset.land * controls.land, np.zeros_like(landform))
    return to_heights(np.where(rise > 0, rise, sea_floor(rise, preset)), preset, controls)


def raised(
    landform: Field, octaves: Octaves, preset: PresetParameters, controls: Controls
) -> Field:
    """The landform warped by the tartan, with a ragged coast, plains and mountain ranges."""
    side = len(landform)
    x, y = coordinates(side)
    wildness = 0.6 + 0.8 * controls.ruggedness
    east = preset.warp * octaves.fractal("warp east", 9, 65, side, 0.52)
    south = preset.warp * octaves.fractal("warp south", 9, 65, side, 0.52)
    mass = look_up(landform, x + east, y + south)
    # Some stretches of coast are smooth beaches, and others are broken.
    broken = 0.3 + ramp(octaves.fractal("broken", 9, 9, side, 1), -1, 1)
    bays = octaves.fractal("bays", 17, 33, side, 0.6)
    chop = broken * octaves.fractal("chop", 65, side, side, 0.65) * ramp(mass, 1.3, 0.4)
    ragged = wildness * (0.3 + 0.7 * ramp(mass, 0, 0.2))
    mass = mass + ragged * (preset.bays * bays + preset.chop * chop)
    # Raise more land than was asked for: the sea takes the rest back, and drowns the valleys.
    share = preset.land * controls.land
    rise = above_shore(mass, share + min(0.2 * share, 0.07), bays)

    inland = np.maximum(rise, 0) / max(float(rise.max()), 1e-6)
    # Foothills start on a set share of the land, so that every island has ranges and plains.
    uplift = octaves.fractal("belts", 9, 17, side, 0.5) + 2.6 * inland
    foot = level_above(uplift[rise >= 0], 0.45 + 0.5 * controls.ruggedness)
    belts = ramp(uplift, foot, foot + 2.2)
    ranges = ridges(octaves, side) * (0.05 + belts) * ramp(soften(inland, 2), -0.1, 0.6)
    dome = inland * (1 - preset.sweep + preset.sweep * inland)
    land = preset.dome * dome + preset.ranges * ranges * ramp(inland, 0, 0.08)
    land /= max(float(land.max()), 1e-6)
    land += preset.cliffs * broken * inland / (inland + 0.03)

    floor = sea_floor(rise, preset)
    floor *= 0.88 + 0.12 * np.abs(octaves.fractal("sea floor", 17, side, side, 0.6))
    return to_heights(np.where(rise > 0, land, floor), preset, controls)


def ridges(octaves: Octaves, side: int) -> Field:
    """Crests along the lines where the noise changes sign."""
    crests = 1 / (1 + np.abs(octaves.fractal("crests", 17, 65, side, 0.5)))
    spurs = 1 / (1 + np.abs(octaves.fractal("spurs", 33, side, side, 0.5)))
    return soften(crests * (0.4 + 0.6 * spurs))


def above_shore(mass: Field, share: float, wobble: Field) -> Field:
    """Sink the edge of the map, then shift the field so that `share` of it is positive."""
    x, y = coordinates(len(mass))
    x, y = x * x, y * y
    inward = (1 - x * x) * (1 - y * y)
    deep = level_above(mass, 0.92) - 0.02
    inward = inward * (1 + 0.22 * np.clip(wobble, -2, 2))
    mass = deep + (mass - deep) * ramp(inward, -0.03, 0.72) - 0.03 * ramp(inward, 0.3, 0)
    rise: Field = mass - level_above(mass, share)
    return rise


def sea_floor(rise: Field, preset: PresetParameters) -> Field:
    """A step at the shore, a shallow shelf with a lip, then a slope down to about -1."""
    fall = np.maximum(-rise, 0) / max(-level_above(rise, 0.85), 1e-6)
    depth: Field = 2.3 * preset.cliffs * fall / (0.02 + fall)
    depth += 0.45 * fall / (preset.shelf + fall) + 0.12 * ramp(fall, 0.3, 0.42)
    depth += (0.28 + 0.25 * preset.shelf) * ramp(fall, 0.3, 1.2)
    return -depth


def skerries(heights: Field, octaves: Octaves, preset: PresetParameters) -> Field:
    """Raise clusters of rocks from the shallows."""
    side = len(heights)
    clusters = ramp(octaves.fractal("skerry fields", 17, 17, side, 1), -0.6, 1.2)
    rocks = np.maximum(octaves.fractal("skerries", SIDE, side, side, 0.55) - 0.75, 0)
    shallows = ramp(heights, COAST - 0.12, COAST - 0.04) * ramp(heights, COAST + 0.02, COAST - 0.01)
    strewn: Field = heights + rocks * clusters * shallows * (0.05 * preset.skerries)
    return strewn


def drowned(heights: Field, preset: PresetParameters, controls: Controls) -> Field:
    """Move the coast to where it leaves dry the share of land that was asked for."""
    shore = level_above(heights, preset.land * controls.land)
    return to_heights(heights / shore - 1, preset, controls)


def to_heights(relief: Field, preset: PresetParameters, controls: Controls) -> Field:
    """Map a relief of -1 to height 0, 0 to the coast, and its greatest value to the summit."""
    ruggedness = controls.ruggedness
    peak = preset.peak * (0.55 + ruggedness * (1 - 0.55 * ruggedness))
    land = relief * ((1 - COAST) * peak / max(float(relief.max()), 1e-6))
    return np.maximum(COAST + np.where(relief > 0, land, relief * COAST), 0.005)
