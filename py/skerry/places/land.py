"""One island, surveyed on its own grid: the fields by which its places are judged."""

from functools import cached_property

import numpy as np

from skerry.ground.record import Plot, PlotGround
from skerry.pieces import Pieces, finish, kept
from skerry.places.masks import Indices, Mask, grown, regions
from skerry.places.outlines import distances_m
from skerry.places.rules import rules_for
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, slopes
from skerry.portable.resample import bilinear, resample
from skerry.recipe import Recipe
from skerry.window import EVERYTHING, Window

STRIDE = 2  # towns and roads stand on every second cell, and those cells are called nodes
NODES = (slice(None, None, STRIDE),) * 2


class Land:
    """A point is a row of metres east and north of the grid's north-west corner."""

    def __init__(self, plot: Plot, made: PlotGround, sea_level: float) -> None:
        self.seed, self.samples, self.sea_level = plot.seed, plot.samples, sea_level
        ground, self.lake_shore, self.reaches, self.painted = made
        self.ground, self.scale, self.rules = ground, plot.scale, rules_for(ground)
        self.side = len(ground.heights)  # in cells
        self.cell_m = plot.scale.width_m / plot.samples.per_map
        self.elevation_m: Field = ((ground.heights - sea_level) * plot.scale.relief_m).astype(
            np.float32
        )
        self.is_land: Mask = self.elevation_m > 0  # lakes and rivers too
        self.is_lake: Mask = (self.lake_shore > 0) & self.is_land
        self._is_void = plot.is_void
        self.is_fresh: Mask = self.is_lake | (ground.fresh > 0)
        if reaches := self.reaches:  # with the springs that only a finer map shows
            x, y = reaches.curves[:2, reaches.is_wet].reshape(2, -1) * plot.scale.width_m
            self.is_fresh[self.cells(np.column_stack([x, -y]))] = True

    @cached_property
    def slope(self) -> Field:
        east, south = slopes(self.elevation_m, 1 + 1 / self.cell_m)
        return np.sqrt(east * east + south * south)

    @cached_property
    def landmass(self) -> Indices:
        """The number of the piece of land that each cell is part of, or 0 in the sea."""
        return regions(self.is_land)

    @cached_property
    def is_passable(self) -> Mask:
        """Where a road may run, clear of the sea, of lakes, and of the holes in a user's file."""
        return ~grown(~self.is_land | self.is_lake | self.is_void)

    @cached_property
    def is_void(self) -> Mask:
        """Where a user's file has no heights. Its padding looks like sea, but nothing sails it."""
        if self._is_void is None:
            return np.zeros_like(self.is_land)
        return resample(self._is_void.astype(float), (self.side, self.side)) > 0

    def cells(self, points: Floats) -> tuple[Indices, Indices]:
        """The rows and columns nearest to some points."""
        nearest = np.rint(points[:, :2] / self.cell_m).astype(np.intp)
        return (-nearest[:, 1]).clip(0, self.side - 1), nearest[:, 0].clip(0, self.side - 1)

    def points(self, rows: Indices | int, columns: Indices | int) -> Floats:
        """Some cells as rows of x, y and elevation."""
        x, y = np.multiply(columns, self.cell_m), np.multiply(rows, -self.cell_m)
        return np.column_stack([x, y, self.elevation_m[rows, columns]])

    def points_near(self, point: Floats, reach_m: float, stride: int = 1) -> Floats:
        """The cells within reach of a point, or with `STRIDE` the nodes, the nearest first."""
        x, y = point.ravel()[:2].tolist()
        lines = np.arange(0, self.side, stride)
        rows, columns = (lines[np.abs(lines * self.cell_m - at) <= reach_m] for at in (-y, x))
        points = self.points(rows.repeat(len(columns)), np.tile(columns, len(rows)))
        away_m = distances_m(points, point)
        return points[np.argsort(away_m, kind="stable")[: (away_m <= reach_m).sum()]]

    def landmass_at(self, point: Floats) -> int:
        return int(self.landmass[self.cells(point)][0])

    def elevation_at(self, points: Floats) -> Floats:
        return bilinear(self.elevation_m, -points[:, 1] / self.cell_m, points[:, 0] / self.cell_m)

    def window(self, recipe: Recipe) -> Window:
        (top, left, _), per_map = self.samples
        ground = self.ground
        return Window(
            recipe, self.sea_level, ground, ground.heights, EVERYTHING, top, left, per_map + 1
        )


def land_of(plot: Plot, sea_level: float) -> Land:
    return finish(land_in_pieces(plot, sea_level))


def land_in_pieces(plot: Plot, sea_level: float) -> Pieces[Land]:
    def surveyed() -> Pieces[Land]:
        return Land(plot, (yield from plot.make_ground()), sea_level)

    return kept(plot.cache, "land", sea_level, surveyed())
