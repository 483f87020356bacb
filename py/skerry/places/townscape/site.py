"""The ground round one town or pier, on a grid that is fine enough for houses.

A site's lengths are metres at life size, east and north of its centre. A wider map has more room
between its towns, and no larger houses.
"""

from typing import NamedTuple

import numpy as np

from skerry.ground.record import Plot
from skerry.places.land import Land
from skerry.places.masks import Mask
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.portable.lattice import Samples, Square
from skerry.portable.resample import bilinear
from skerry.recipe import Recipe
from skerry.settings.tiles import FINEST

COARSEST_CELL_M, SURVEY_CELL_M = 8, 2
LOWEST_M = 0.7  # above the sea, which leaves room for the detail of a finer map


class Sizes(NamedTuple):
    """How many metres at life size one of a plot's is, and how many true metres one of those."""

    across: float
    up: float
    life: float  # under 1 where a narrow map is a model

    @classmethod
    def of(cls, plot: Plot, recipe: Recipe) -> "Sizes":
        life = life_size(plot.scale, recipe)
        across, up = recipe.width / plot.scale.width_m, recipe.relief / plot.scale.relief_m
        return cls(across / life, up / life, life)


class Site:
    def __init__(
        self,
        plot: Plot,
        land: Land,
        sizes: Sizes,
        centre: Floats,
        reach_m: float,
        cell_m: float = COARSEST_CELL_M,
    ) -> None:
        """`centre` is a point of the plot. Its cells are `cell_m` at most, if a tile's can be."""
        self.land, self.sizes, self._centre = land, sizes, centre.ravel()[:2]
        self._plot, self.reach_m = plot, reach_m
        (top, left, _), per_map = plot.samples
        finer = 1
        while land.cell_m * sizes.across > cell_m * finer and per_map * finer < FINEST:
            finer *= 2
        self.cell_m = land.cell_m * sizes.across / finer
        half = int(reach_m / self.cell_m) + 2
        east, south = (self._centre * (finer / land.cell_m, -finer / land.cell_m)).tolist()
        square = Square(int(south) - half, int(east) - half, 2 * half + 1)
        self._row, self._column = south - square.top, east - square.left
        if finer > 1 and plot.ground_at:
            square = Square(top * finer + square.top, left * finer + square.left, square.side)
            ground = plot.ground_at(Samples(square, per_map * finer))
            heights, depth = ground.heights, ground.depth
        else:
            lines = (np.arange(square.side) + at for at in square[:2])
            cells = np.ix_(*(line.clip(0, land.side - 1) for line in lines))
            heights, depth = land.ground.heights[cells], land.ground.depth[cells]
        self._elevation_m = (heights - land.sea_level) * (land.scale.relief_m * sizes.up)
        self._wetness = ((depth > 0) | (self._elevation_m <= 0)).astype(float)
        self._rows = self._elevation_m.tolist()

    def local(self, points: Floats) -> Floats:
        """From points of the plot."""
        return (points[..., :2] - self._centre) * self.sizes.across

    def on_plot(self, points: Floats) -> Floats:
        return points[..., :2] / self.sizes.across + self._centre

    def elevation_m(self, points: Floats) -> Floats:
        return bilinear(self._elevation_m, *self._cells(points))

    def surveyed_m(self, points: Floats) -> Floats:
        """Their elevations on a finer grid, which shows the ledges that could bury a door."""
        if not points.size:
            return points[..., 0]
        flat = points.reshape(-1, 2)
        middle = (flat.min(axis=0) + flat.max(axis=0)) / 2
        reach_m, centre = float(np.abs(flat - middle).max()), self.on_plot(middle)
        fine = Site(self._plot, self.land, self.sizes, centre, reach_m, SURVEY_CELL_M)
        return fine.elevation_m(points - middle)

    def is_dry(self, points: Floats) -> Mask:
        """Within the site and the map, with no water in any cell around, nor on the plot's grid."""
        land, cells = self.land, self._cells(points)
        is_dry = (bilinear(self._wetness, *cells) == 0) & (self.elevation_m(points) > LOWEST_M)
        is_dry &= (np.minimum(*cells) > 0) & (np.maximum(*cells) < len(self._rows) - 1)
        x, y = np.moveaxis(self.on_plot(points), -1, 0)
        rows, columns = -y / land.cell_m, x / land.cell_m
        is_dry &= (np.minimum(rows, columns) > 0) & (np.maximum(rows, columns) < land.side - 1)
        is_dry &= bilinear(land.elevation_m, rows, columns) > 0
        is_dry &= ~land.is_void[land.cells(np.column_stack([x.ravel(), y.ravel()]))].reshape(
            x.shape
        )
        is_ashore: Mask = bilinear(land.lake_shore, rows, columns) < 0
        is_dry &= is_ashore
        return np.asarray(is_dry)

    def gradient(self, x: float, y: float) -> tuple[float, float]:
        """The rise to the east and to the north, over the three cells around a point."""
        rows, last = self._rows, len(self._rows) - 3
        row = min(max(int(self._row - y / self.cell_m), 1), last)
        column = min(max(int(self._column + x / self.cell_m), 1), last)
        above, upper, lower, below = rows[row - 1 : row + 3]
        east = upper[column + 2] + lower[column + 2] - upper[column - 1] - lower[column - 1]
        north = above[column] + above[column + 1] - below[column] - below[column + 1]
        return east / (6 * self.cell_m), north / (6 * self.cell_m)

    def contour(self, x: float, y: float) -> Floats:
        """A unit step that keeps level, with the high ground on its left."""
        east, north = self.gradient(x, y)
        slope = float(np.sqrt(east * east + north * north))
        return np.array([north / slope, -east / slope] if slope else [1.0, 0.0])

    def _cells(self, points: Floats) -> tuple[Floats, Floats]:
        return self._row - points[..., 1] / self.cell_m, self._column + points[..., 0] / self.cell_m
