"""From the qubit's landform to land that no water has touched."""

from typing import NamedTuple

import numpy as np

from skerry.cache import Cache
from skerry.generators.family import Outcome
from skerry.generators.landscape import lakes
from skerry.generators.landscape.brushes import painted
from skerry.generators.landscape.climates import rainfall
from skerry.generators.landscape.controls import Controls
from skerry.generators.landscape.grids import (
    CELL,
    MAP_CELLS,
    Grid,
    highest_near,
    piecewise,
    stretch,
)
from skerry.generators.landscape.landform import LANDFORM_SIDE, elevation
from skerry.generators.landscape.noise import Noise
from skerry.portable.fields import Field, coordinates, double, look_up, ramp, resize, soften


class Relief(NamedTuple):
    """What erosion starts from."""

    grid: Grid
    bare: Field  # the landform alone
    uncut: Field  # and with the tartan
    rain: Field
    craters: Field  # the level of the lake in each, over the cells that it covers

    def coarser(self) -> "Relief":
        grid = Grid(self.grid.cells, 2 * self.grid.step)
        return Relief(grid, *(field[::2, ::2] for field in self[1:]))

    def finer(self, noise: Noise, controls: Controls) -> "Relief":
        grid = self.grid.finer
        knolls = noise.patch(f"knolls {grid.step}", grid.side, length=2.2)
        uncut = double(self.uncut) + knolls * (0.5 * grid.step * controls.kind.knolls)
        craters = stretch(highest_near(self.craters))
        return Relief(
            grid, stretch(self.bare), uncut, stretch(self.rain), craters * (uncut < craters)
        )


def reliefs_of(
    outcome: Outcome, paint: str, goal: Grid, noise: Noise, controls: Controls, cache: Cache
) -> list[Relief]:
    """The same land on each grid from a sketch's to `goal`."""
    grid = Grid(goal.cells, max(goal.step, 2))
    chances = soften(outcome.chances) if outcome.shots else outcome.chances  # to tame the scatter
    landform = resize(elevation(chances).astype(np.float32), grid.side)
    hold = np.zeros_like(landform)
    if paint:
        brushed = painted(np.zeros((LANDFORM_SIDE,) * 2), paint, cache, "painted hold")
        hold += resize(brushed.hold.astype(np.float32), grid.side)
    bare, uncut = (
        _in_metres(level, grid, controls)
        for level in (landform, _roughened(landform, hold, grid, noise, controls))
    )
    relief = with_rain(grid, bare, uncut, controls)
    coarser = [relief.coarser()] if grid.step == 2 else []
    return [*coarser, relief, *([relief.finer(noise, controls)] if goal.step == 1 else [])]


def with_rain(grid: Grid, bare: Field, uncut: Field, controls: Controls) -> Relief:
    climate, craters = controls.climate, np.zeros_like(uncut)
    if controls.kind.has_craters:
        craters = lakes.craters(uncut, fullness=min(0.1 + 0.25 * climate.rain, 0.4))
    return Relief(grid, bare, uncut, rainfall(uncut, grid, climate.wind), craters)


def _roughened(landform: Field, hold: Field, grid: Grid, noise: Noise, controls: Controls) -> Field:
    """The landform warped by the tartan, with a ragged coast, low hills and ridges.

    Where paint has a `hold`, the land is frayed as much but moved less.
    """
    kind, (x, y) = controls.kind, coordinates(grid.side)
    push = kind.warp * 2 / (CELL * (0.4 * grid.cells + 0.6 * MAP_CELLS))
    east, south = (
        noise.fractal(name, grid, (32, 2), 0.6) * push * (1 - 0.6 * hold)
        for name in ("east", "south")
    )
    level = look_up(landform, x + east, y + south)

    # Some stretches of coast are smooth, and others are broken.
    broken = ramp(noise.fractal("broken", grid, (32, 32)), -1.2, 1.2)
    lowness = 0.2 + 0.8 * ramp(np.abs(level), 0.75, 0.15)
    bays = noise.fractal("bays", grid, (16, 2), 0.7) * (0.5 + broken) * (1 - 0.35 * hold)
    knolls = noise.fractal("knolls", grid, (4, 2), 0.6, length=2.2) * (0.2 + broken)
    level += (
        0.25 * controls.wildness * ramp(level, 0.05, 0.3) * ramp(level, 1, 0.4)
    )  # more mountain
    level += (kind.bays * bays + 0.03 * kind.knolls * knolls) * lowness
    if hold.any():  # a brush's curves are too even: give its hills spurs, and its coast capes
        spurs = 1 - np.abs(noise.fractal("spurs", grid, (16, 4), 0.65)).clip(0, 2)
        level += spurs * hold * (0.2 * ramp(level, -0.35, 0.55) * ramp(level, 1.1, 0.6))
    if kind.rocks:
        # Two sets of joints cross, and leave the rock between them standing.
        one = np.abs(noise.fractal("reefs", grid, (4, 2), 0.9, length=2.5))
        other = np.abs(noise.fractal("sounds", grid, (4, 2), 0.6, length=2))
        blocks = np.minimum(one, 1.6 * other).clip(0, 1.3) - 0.5
        level += blocks * ramp(level, -0.5, -0.15) * (0.05 + 0.15 * lowness) * kind.rocks
    crests = 0.55 - np.abs(noise.fractal("crests", grid, (16, 8), 0.6)).clip(0, 1.6)
    level *= 1 + (kind.ridges + 0.2 * controls.wildness) * crests * ramp(level, 0.15, 0.5) * (
        1 - 0.6 * hold
    )
    return level


def _in_metres(level: Field, grid: Grid, controls: Controls) -> Field:
    x, y = (axis * axis for axis in coordinates(grid.side))
    inward = (1 - x * x * x) * (1 - y * y * y)
    # The landform keeps its land off the border. This is for shallows, and for a noisy device.
    level = level - (level + 1) * (1 - inward * (1 / 0.6)).clip(0) * ramp(inward, 0.6, 0)
    ground, ruggedness = piecewise(level, controls.kind.profile), controls.ruggedness
    # A small frame cannot hold a tall mountain.
    tallness = (0.4 + ruggedness * (1.78 - 1.16 * ruggedness)) * (
        0.3 + 0.7 * grid.cells / MAP_CELLS
    )
    ground += ground.clip(0) * (tallness - 1) - controls.flood
    if controls.has_neighbours:  # even in a drained sea, it must not reach into them
        np.minimum(ground, (inward - 0.47) * 1000, out=ground)
    return ground
