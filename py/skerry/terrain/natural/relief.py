"""From the qubit's landform to uneroded land. Here the coast is at 0 and the summit at 1."""

import numpy as np

from skerry.terrain.natural.fields import Field, coordinates, level_above, look_up, ramp, soften
from skerry.terrain.natural.noise import TartanNoise
from skerry.terrain.natural.presets import COAST, Character, Controls

SIDE = 129


def bare(landform: Field, character: Character, controls: Controls) -> Field:
    """The landform alone, with the share of land that was asked for."""
    rise = above_shore(landform, character.land * controls.land)
    return np.where(rise > 0, rise / max(float(rise.max()), 1e-6), sea_floor(rise, character))


def raised(landform: Field, noise: TartanNoise, character: Character, controls: Controls) -> Field:
    """The landform warped by the tartan, with a ragged coast, plains and mountain ranges."""
    x, y = coordinates(SIDE)
    wildness = 0.6 + 0.8 * controls.ruggedness
    x = x + character.warp * noise.fractal("warp east", 9, 33, SIDE, 0.5)
    y = y + character.warp * noise.fractal("warp south", 9, 33, SIDE, 0.5)
    mass = look_up(landform, x, y)
    # Some stretches of coast are smooth beaches, and others break into skerries.
    broken = 0.35 + ramp(noise.fractal("broken", 9, 9, SIDE, 1), -1, 1)
    coast = noise.fractal("bays", 17, 17, SIDE, 1)
    coast += 0.6 * broken * noise.fractal("skerries", 33, SIDE, SIDE, 0.6)
    mass += character.ragged * wildness * coast * (0.45 + 0.55 * ramp(mass, 0, 0.25))
    rise = above_shore(mass, character.land * controls.land * 1.04)

    inland = np.maximum(rise, 0) / max(float(rise.max()), 1e-6)
    belts = ramp(noise.fractal("belts", 9, 17, SIDE, 0.5) + 2.2 * inland, 1.6 - wildness * 1.5, 2.6)
    ranges = ridges(noise) * (0.06 + belts) * ramp(inland, -0.05, 0.4)
    dome = inland * (0.25 + 0.75 * inland)
    land = character.dome * dome + character.ranges * ranges * ramp(inland, 0, 0.05)
    land /= max(float(land.max()), 1e-6)

    floor = sea_floor(rise, character)
    floor *= 1 + 0.07 * noise.fractal("sea floor", 17, SIDE, SIDE, 0.55)
    return np.where(rise > 0, land, floor)


def ridges(noise: TartanNoise) -> Field:
    """Crests along the lines where the noise changes sign."""
    crests = 1 / (1 + 1.5 * np.abs(noise.fractal("crests", 17, 65, SIDE, 0.4)))
    spurs = 1 / (1 + 1.5 * np.abs(noise.fractal("spurs", 33, SIDE, SIDE, 0.4)))
    return soften(crests * (0.6 + 0.4 * spurs))


def above_shore(mass: Field, share: float) -> Field:
    """Sink the edge of the map, then shift the field so that `share` of it is positive."""
    x, y = coordinates(len(mass))
    x, y = x * x, y * y
    inward = (1 - x * x * x * x) * (1 - y * y * y * y)
    floor = float(mass.min()) - 0.02
    mass = floor + (mass - floor) * ramp(inward, -0.05, 0.8)
    return mass - level_above(mass, share)


def sea_floor(rise: Field, character: Character) -> Field:
    """A shallow shelf, then a slope down to the deep at about -1."""
    fall = np.maximum(-rise, 0) / min(character.shelf, max(-0.8 * float(rise.min()), 1e-6))
    return -0.3 * fall / (0.6 + fall) - 0.62 * ramp(fall, 0.3, 1.3)


def to_heights(relief: Field, peak: float) -> Field:
    """Put the coast at COAST, the summit `peak` of the way from there to 1 and the deep near 0."""
    land = relief * ((1 - COAST) * peak / max(float(relief.max()), 1e-6))
    return np.maximum(COAST + np.where(relief > 0, land, relief * COAST), 0.005)
