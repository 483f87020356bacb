"""From the qubit's landform to land that no water has touched."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid, double_linear, highest_near, piecewise
from skerry.generators.landscape.island import lakes
from skerry.generators.landscape.island.rain import rainfall
from skerry.generators.landscape.island.roughening import roughened
from skerry.generators.landscape.landform.circuit import Landform
from skerry.generators.landscape.noise import Noise
from skerry.ground.scale import ISLAND_SCALE
from skerry.portable.fields import Field, coordinates, double, ramp, resize

KNOLL_HEIGHT_M, KNOLL_LENGTH = 0.5, 2.2  # of the finest octave
# These are values of `inwardness`.
SHALLOWS_END, LAND_ENDS = 0.6, 0.47
WALL_M = 1000  # how steeply land is cut off at the second


class Relief(NamedTuple):
    """What erosion starts from."""

    grid: Grid
    landform_m: Field  # the qubit's alone
    uncut_m: Field  # and with the tartan
    rain: Field  # as a multiple of that on an open plain
    crater_level_m: Field  # of the lake in each, over the cells that it covers
    paint_weight: Field  # as in `Landform`; edition 1 does not read it

    def coarser(self) -> "Relief":
        return Relief(self.grid.coarser, *(field[::2, ::2] for field in self[1:]))

    def finer(self, noise: Noise, conditions: Conditions) -> "Relief":
        grid = self.grid.finer
        knolls = noise.patch(f"knolls {grid.step}", grid.side, length=KNOLL_LENGTH)
        uncut_m = double(self.uncut_m) + knolls * (
            KNOLL_HEIGHT_M * grid.step * conditions.kind.knolls
        )
        level_m = double_linear(highest_near(self.crater_level_m))
        landform_m, rain = double_linear(self.landform_m), double_linear(self.rain)
        return Relief(grid, landform_m, uncut_m, rain, level_m * (uncut_m < level_m), 0 * rain)


def raise_land(
    landform: Landform, goal: Grid, noise: Noise, conditions: Conditions
) -> list[Relief]:
    """The same land on each grid from a sketch's to `goal`."""
    grid = goal._replace(step=max(goal.step, 2))
    elevation = resize(landform.elevation, grid.side)
    paint_weight = np.zeros_like(elevation)
    if landform.paint_weight is not None:
        paint_weight += resize(landform.paint_weight, grid.side)
    rough = roughened(elevation, paint_weight, grid, noise, conditions)
    landform_m, uncut_m = (in_metres(each, grid, conditions) for each in (elevation, rough))
    relief = with_rain(grid, landform_m, uncut_m, conditions)
    coarser = [relief.coarser()] if grid.step == 2 else []
    return [*coarser, relief, *([relief.finer(noise, conditions)] if goal.step == 1 else [])]


def with_rain(grid: Grid, landform_m: Field, uncut_m: Field, conditions: Conditions) -> Relief:
    weather, crater_level_m = conditions.weather, np.zeros_like(uncut_m)
    if conditions.kind.has_craters:
        crater_level_m = lakes.crater_levels_m(uncut_m, weather.rain)
    return Relief(
        grid,
        landform_m,
        uncut_m,
        rainfall(uncut_m, grid, weather.wind),
        crater_level_m,
        0 * uncut_m,
    )


def in_metres(elevation: Field, grid: Grid, conditions: Conditions) -> Field:
    """The qubit's elevation as heights, by the profile of the island's kind."""
    inward = inwardness(grid)
    # The landform keeps its land off the border. This is for shallows, and for a noisy device.
    outward = (1 - inward * (1 / SHALLOWS_END)).clip(0)
    elevation = elevation - (elevation + 1) * outward * ramp(inward, SHALLOWS_END, 0)
    ground_m = piecewise(elevation, conditions.kind.profile)
    ground_m += (
        ground_m.clip(0) * (tallness(conditions.ruggedness, grid) - 1) - conditions.sea_rise_m
    )
    return kept_apart(ground_m, inward, conditions)


def kept_apart(ground_m: Field, inward: Field, conditions: Conditions) -> Field:
    """Even in a drained sea, an island must not reach into its neighbours."""
    if conditions.has_neighbours:
        np.minimum(ground_m, (inward - LAND_ENDS) * WALL_M, out=ground_m)
    return ground_m


def tallness(ruggedness: float, grid: Grid) -> float:
    """What land's heights are multiplied by: 1 at the usual ruggedness, in a frame of a whole map.

    It falls to 0.4 for the gentlest land, and a small frame cannot hold a tall mountain.
    """
    share_of_map = min(grid.cells / ISLAND_SCALE.cells, 1)
    return (0.4 + ruggedness * (1.78 - 1.16 * ruggedness)) * (0.3 + 0.7 * share_of_map)


def inwardness(grid: Grid) -> Field:
    """1 over most of the frame, falling to 0 at its border."""
    x, y = (axis * axis for axis in coordinates(grid.side))
    inward: Field = (1 - x * x * x) * (1 - y * y * y)
    return inward
