"""The grids that a landscape is worked out on, and steps that `portable.fields` lacks.

Inside this family, heights are metres above the sea at the width and relief of its `Scale`.
A name ends in its unit: `_m` for metres and `_ha` for hectares. Slopes are metres a metre.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.portable.fields import Field, bordered, double, look_up, slopes, soften

Mask = NDArray[np.bool_]
# Where `ramp` starts and ends: a share eases from 0 at the first value to 1 at the second.
Span = tuple[float, float]


class Grid(NamedTuple):
    """Every `step`th node of a square frame that is `cells` coarse cells across."""

    cells: int
    step: int
    cell_m: float

    @property
    def side(self) -> int:
        return self.cells // self.step + 1

    @property
    def spacing_m(self) -> float:
        return self.step * self.cell_m

    @property
    def coarser(self) -> "Grid":
        return self._replace(step=2 * self.step)

    @property
    def finer(self) -> "Grid":
        return self._replace(step=self.step // 2)

    def passes(self, on_finest: int) -> int:
        """How often to `soften`, to blur as far in metres as so many passes on the finest grid."""
        return on_finest // (self.step * self.step)

    def read(self, field: Field, x: Field, y: Field) -> Field:
        """A field at points that are given in metres from the north-west corner."""
        scale = 2 / (self.cells * self.cell_m)
        return look_up(field, x * scale - 1, y * scale - 1)


def slope_of(ground: Field, spacing_m: float) -> Field:
    """Metres of rise for each metre across."""
    east, south = slopes(ground, 2)
    east *= east
    east += south * south
    return np.sqrt(east) * (1 / spacing_m)


def regional_mean(field: Field, grid: Grid, passes: int = 4) -> Field:
    """The mean over some twenty coarse cells around, whatever the grid."""
    if grid.step < 4:
        return double(regional_mean(soften(field)[::2, ::2], grid.coarser, passes))
    return soften(field, passes)


def highest_near(field: Field, passes: int = 1) -> Field:
    """The greatest value within so many cells."""
    for _ in range(passes):
        wide = bordered(field)
        tall = np.maximum(np.maximum(wide[:, :-2], wide[:, 2:]), wide[:, 1:-1])
        field = np.maximum(np.maximum(tall[:-2], tall[2:]), tall[1:-1])
    return field


def lowest_near(field: Field, passes: int = 1) -> Field:
    return -highest_near(-field, passes)


def double_linear(field: Field) -> Field:
    """Like `double`, with straight lines: quicker, and it never overshoots."""
    result = np.empty((2 * len(field) - 1,) * 2, np.float32)
    rows = result[::2]
    rows[:, ::2] = field
    rows[:, 1::2] = (field[:, :-1] + field[:, 1:]) * 0.5
    np.add(rows[:-1], rows[1:], out=result[1::2])
    result[1::2] *= 0.5
    return result


def soften_inside(field: Field) -> Field:
    """Like `soften`, in a third of the time, but the outermost cells are not to be used."""
    side, flat = len(field), field.ravel()
    for step in (1, 1, side, side):
        flat = flat[:-step] + flat[step:]
    result = np.zeros_like(field)
    np.multiply(flat, 1 / 16, out=result.ravel()[side + 1 : -side - 1])
    return result


def piecewise(values: Field, corners: Sequence[tuple[float, float]]) -> Field:
    """Straight lines between corners, level beyond them. np.interp may fuse its arithmetic."""
    result = np.full_like(values, corners[0][1])
    for (x0, y0), (x1, y1) in pairwise(corners):
        result += (values.clip(x0, x1) - x0) * ((y1 - y0) / (x1 - x0))
    return result
