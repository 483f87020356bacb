"""Read a grid at the samples of a tile, with the same bits from whichever tile asks.

A sample's place is kept as a whole node and a remainder, in Python's integers. No float could
hold it exactly, least of all a million maps from the origin.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from skerry.portable.arithmetic import Floats
from skerry.portable.strips import ALL_ROWS

Weights: TypeAlias = dict[int, Floats]  # by a node's offset from the one before the sample


class Square(NamedTuple):
    """Some nodes of a grid that has no edge."""

    top: int
    left: int
    side: int

    def widened(self, by: int) -> "Square":
        return Square(self.top - by, self.left - by, self.side + 2 * by)

    def within(self, other: "Square") -> tuple[slice, slice]:
        """Where it lies in an array that holds `other`."""
        down, across = self.top - other.top, self.left - other.left
        return slice(down, down + self.side), slice(across, across + self.side)


class Axis(NamedTuple):
    first: int  # the node before the first sample
    nodes: NDArray[np.intp]  # the one before each sample, counted from that
    fractions: Floats  # of the way on to the next


class Samples(NamedTuple):
    """A square of samples, on a lattice with `per_map` gaps across one map."""

    square: Square
    per_map: int

    def axes(self, cells: int) -> tuple[Axis, Axis]:
        """Where the rows and the columns fall on a grid with `cells` gaps across one map."""
        steps = np.arange(self.square.side, dtype=np.int64) * cells

        def axis(start: int) -> Axis:
            first, rest = divmod(start * cells, self.per_map)
            nodes, rests = np.divmod(rest + steps, self.per_map)
            return Axis(first, nodes.astype(np.intp), (rests / self.per_map).astype(np.float32))

        return axis(self.square.top), axis(self.square.left)


class Reader:
    """Each method takes the nodes of `square`, and gives the values at the samples."""

    def __init__(self, samples: Samples, cells: int) -> None:
        self._rows, self._columns = rows, columns = samples.axes(cells)
        self._is_aligned = cells == samples.per_map
        side = int(max(rows.nodes[-1], columns.nodes[-1])) + 4
        self.square = Square(rows.first - 1, columns.first - 1, side)

    def nearest(self, grid: Floats) -> Floats:
        rows, columns = (
            each.nodes + 1 + (each.fractions >= 0.5) for each in (self._rows, self._columns)
        )
        return grid.take(columns, 1).take(rows, 0)

    def linear(self, grid: Floats, rows: slice = ALL_ROWS) -> Floats:
        return grid[1:-2, 1:-2][rows] if self._is_aligned else self._blend(grid, _linear, rows)

    def cubic(self, grid: Floats, rows: slice = ALL_ROWS) -> Floats:
        """Catmull-Rom, which passes through the nodes."""
        return grid[1:-2, 1:-2][rows] if self._is_aligned else self._blend(grid, _cubic, rows)

    def smooth(self, grid: Floats, rows: slice = ALL_ROWS) -> Floats:
        """A B-spline, which never overshoots, and shows no creases when it is lit."""
        return self._blend(grid, _spline, rows)

    def _blend(self, grid: Floats, weigh: Callable[[Floats], Weights], rows: slice) -> Floats:
        nodes, columns = self._rows.nodes[rows], self._columns
        needed = grid[nodes[0] : nodes[-1] + 4]
        across = _between_rows(needed.T.copy(), columns.nodes + 1, weigh(columns.fractions))
        return _between_rows(
            across.T.copy(), nodes - nodes[0] + 1, weigh(self._rows.fractions[rows])
        )


def _linear(t: Floats) -> Weights:
    return {1: t}


def _cubic(t: Floats) -> Weights:
    rest = 1 - t
    return {-1: -0.5 * t * rest * rest, 1: t * (0.5 + t * (2 - 1.5 * t)), 2: -0.5 * t * t * rest}


def _spline(t: Floats) -> Weights:
    rest = 1 - t
    return {-1: rest * rest * rest / 6, 1: (1 + 3 * t * (1 + t * rest)) / 6, 2: t * t * t / 6}


def _between_rows(grid: Floats, rows: NDArray[np.intp], weights: Weights) -> Floats:
    """Weighting differences from one row keeps a level field exactly level."""
    nearest = grid.take(rows, 0)
    blend: Floats = nearest.copy()
    for offset, weight in weights.items():
        difference = grid.take(rows + offset, 0)
        difference -= nearest
        difference *= weight[:, None]
        blend += difference
    return blend
