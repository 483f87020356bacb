"""The grid that is sculpted, and noise that can be read at any point of it."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid
from skerry.generators.landscape.island.fields import CoarseFields
from skerry.generators.landscape.noise import Noise, Spectrum
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, Indices, soften

TABLE_SIDE = 128
TURN = (0.8 * 2.1, 0.6 * 2.1)  # from one octave to the next: about twice as fine, and turned
SLOPE_NOISE = Spectrum(8, 2, 0.7)
HOLLOW_BLURS, LEAST_HOLLOW_M = 12, 0.4
TOP_SHARE = 0.74  # of the relief: the most that fits over the standard sea level


class Fraying(NamedTuple):
    """Value noise, cut from the tartan. The coarse grid and every tile read the same values."""

    table: Field

    def at(
        self, x: Floats, y: Floats, size_m: float, octaves: int = 1, gain: float = 0.5
    ) -> Floats:
        """From -1 to 1, with bumps that are about `size_m` across."""
        u, v, weight = x * (0.5 / size_m), y * (0.5 / size_m), 0.7
        total = np.zeros(np.broadcast_shapes(x.shape, y.shape))
        for _ in range(octaves):
            u, v = TURN[0] * u - TURN[1] * v + 17.3, TURN[1] * u + TURN[0] * v + 5.7
            total += weight * self._octave(u, v)
            weight *= gain
        return squashed(total)

    def _octave(self, u: Floats, v: Floats) -> Floats:
        column, row = np.floor(u), np.floor(v)
        across, down = (t * t * (3 - 2 * t) for t in (u - column, v - row))
        corner = (row.astype(np.intp) & TABLE_SIDE - 1) * (TABLE_SIDE + 1)
        corner += column.astype(np.intp) & TABLE_SIDE - 1
        a, b, c, d = (self.table.take(corner + at) for at in (0, 1, TABLE_SIDE + 1, TABLE_SIDE + 2))
        north, south = a + across * (b - a), c + across * (d - c)
        values: Floats = north + down * (south - north)
        return values


class Site(NamedTuple):
    grid: Grid
    fraying: Fraying
    conditions: Conditions
    # Of the unpainted land
    flow: Field
    hollowness: Field  # from -1 on a spur to 1 in a valley
    slope_noise: Field  # from -1 to 1: how much steeper a bank stands here

    @property
    def axis_m(self) -> Floats:
        """Where the grid's rows lie, and its columns too."""
        return np.arange(self.grid.side) * float(self.grid.spacing_m)

    @property
    def steepness(self) -> float:
        """Of its slopes beside an island's. A country's wide cells hide their steepest ground."""
        return min(sqrt(self.conditions.scale.higher / self.conditions.scale.wider), 1)

    @property
    def highest_m(self) -> float:
        return TOP_SHARE * self.conditions.scale.relief_m - self.conditions.sea_rise_m

    def read(self, field: Field, points: Floats) -> Floats:
        return self.grid.read(field, points[:, 0], points[:, 1])

    def cells(self, points: Floats) -> Indices:
        """The nearest to each point, in the flattened grid."""
        columns, rows = np.rint(points[:, :2].T / self.grid.spacing_m).clip(0, self.grid.side - 1)
        cells: Indices = (rows * self.grid.side + columns).astype(np.intp)
        return cells

    def points(self, cells: Indices) -> Floats:
        rows, columns = np.divmod(cells, self.grid.side)
        points: Floats = np.column_stack([columns, rows]) * float(self.grid.spacing_m)
        return points


def site_of(fields: CoarseFields, noise: Noise, conditions: Conditions) -> Site:
    cells = conditions.scale.cells
    grid = Grid(cells, cells // (len(fields.ground_m) - 1), conditions.scale.cell_m)
    table = noise.patch("sculpting", 2 * TABLE_SIDE)[::2, ::2]
    blurs = grid.passes(HOLLOW_BLURS) + 1
    hollow_m = soften(fields.ground_m, blurs) - soften(fields.ground_m)
    hollowness = hollow_m / (soften(np.abs(hollow_m), blurs) + LEAST_HOLLOW_M)
    slope_noise = 0.7 * noise.fractal("bank slopes", grid, SLOPE_NOISE)
    fraying = Fraying(np.pad(table, (0, 1), "wrap"))
    return Site(grid, fraying, conditions, fields.flow, squashed(hollowness), squashed(slope_noise))


def squashed(values: Floats) -> Floats:
    """Eased to between -1 and 1."""
    eased: Floats = values / np.sqrt(1 + values * values)
    return eased
