"""Arithmetic on square grids, from operations that give the same bits on every platform."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.portable.strips import ALL_ROWS, strips

Field = NDArray[np.floating[Any]]  # always of 32-bit floats
Indices = NDArray[np.intp]

OVERVIEW_SIDE = 129


def coordinates(side: int) -> tuple[Field, Field]:
    """A row of x and a column of y, from -1 to 1 with the corners aligned."""
    line = (np.arange(side) * 2 / (side - 1) - 1).astype(np.float32)
    return line[None, :], line[:, None]


def ramp(values: Field, start: float, end: float) -> Field:
    """Ease from 0 at `start` to 1 at `end`, which may be the lower of the two."""
    t = (values - start) * (1 / (end - start))
    t.clip(0, 1, out=t)
    eased: Field = t * t * (3 - 2 * t)
    return eased


def soften(field: Field, passes: int = 1) -> Field:
    """Blur with a 1-2-1 kernel along both axes."""
    for _ in range(passes):
        wide = bordered(field)
        tall = wide[:, :-2] + wide[:, 2:] + 2 * wide[:, 1:-1]
        field = (tall[:-2] + tall[2:] + 2 * tall[1:-1]) * (1 / 16)
    return field


def bordered(field: Field) -> Field:
    """Repeat the outermost cells once. On small grids np.pad costs ten times as much."""
    tall = np.concatenate([field[:1], field, field[-1:]])
    return np.concatenate([tall[:, :1], tall, tall[:, -1:]], axis=1)


def shifted(field: Field, south: int, east: int) -> Field:
    """Each cell gets the value that lies so far away, or else the one at the edge."""
    line = np.arange(len(field))
    return field.take(line + south, 0, mode="clip").take(line + east, 1, mode="clip")


def slopes(field: Field, side: float) -> tuple[Field, Field]:
    """The rise eastward and southward, per width of a map that has `side` cells across."""
    wide = bordered(field)
    scale = (side - 1) / 2
    return (wide[1:-1, 2:] - wide[1:-1, :-2]) * scale, (wide[2:, 1:-1] - wide[:-2, 1:-1]) * scale


def steepness(field: Field) -> Field:
    """The length of the gradient."""
    east, south = slopes(field, len(field))
    return np.sqrt(east * east + south * south)


def double(field: Field) -> Field:
    """Put a cubic midpoint between all neighbours: n cells a side become 2n - 1."""
    wide = bordered(field)
    rows = np.empty((len(wide), 2 * len(field) - 1), np.float32)
    rows[:, ::2] = wide[:, 1:-1]
    rows[:, 1::2] = (wide[:, 1:-2] + wide[:, 2:-1]) * 0.5625 - (wide[:, :-3] + wide[:, 3:]) * 0.0625
    result = np.empty((rows.shape[1], rows.shape[1]), np.float32)
    result[::2] = rows[1:-1]
    result[1::2] = (rows[1:-2] + rows[2:-1]) * 0.5625 - (rows[:-3] + rows[3:]) * 0.0625
    return result


def resize(field: Field, side: int, rows: slice = ALL_ROWS) -> Field:
    """Some rows of the field at another size."""
    cells = np.arange(side)
    return field[rows] if len(field) == side else cubic(field, cells[rows], cells, side)


def cubic(field: Field, rows: NDArray[Any], columns: NDArray[Any], side: float) -> Field:
    """The field at these cells of a grid with `side` across. Linear would show facets when lit."""
    for cells in (rows, columns):
        # Each pass blends whole rows, which is far quicker in WebAssembly, and then transposes.
        field = _between_rows(field, cells * (len(field) - 1) / (side - 1)).T.copy()
    return field


def _between_rows(field: Field, positions: NDArray[Any]) -> Field:
    """Catmull-Rom. Weighting differences from the nearest row keeps a level field level."""
    row = np.floor(positions).astype(np.intp)
    t = (positions - row).astype(np.float32)[:, None]
    weights = {
        -1: -0.5 * t * (1 - t) * (1 - t),
        1: t * (0.5 + t * (2 - 1.5 * t)),
        2: -0.5 * t * t * (1 - t),
    }
    nearest = field.take(row, axis=0, mode="clip")
    blend: Field = nearest.copy()
    for offset, weight in weights.items():
        difference = field.take(row + offset, axis=0, mode="clip")
        difference -= nearest
        difference *= weight
        blend += difference
    return blend


def overview(field: Field, side: int = OVERVIEW_SIDE) -> Field:
    """The field on a small grid. Halving it step by step lets no thin river slip through."""
    small: Field = field.astype(np.float32, copy=False)
    while len(small) > 1.5 * side:
        tall = small[:-1:2] + small[1::2]
        small = (tall[:, :-1:2] + tall[:, 1::2]) * 0.25
    return resize(small, side)


def resize_by_strips(field: Field, side: int) -> Field:
    """`resize` for the whole of a large field. The result is always a new array."""
    return np.concatenate([resize(field, side, rows) for rows in strips(side)])


def look_up(field: Field, x: Field, y: Field) -> Field:
    """Read the field at any points of -1..1, linearly. Points outside read its edge."""
    side = len(field)
    u, v = (np.clip((axis + 1) * ((side - 1) / 2), 0, side - 1.001) for axis in (x, y))
    column, row = np.floor(u), np.floor(v)
    u, v = u - column, v - row
    corner = row.astype(np.intp) * side + column.astype(np.intp)
    flat = field.ravel()
    north = flat[corner] * (1 - u) + flat[1:][corner] * u
    south = flat[side:][corner] * (1 - u) + flat[side + 1 :][corner] * u
    values: Field = north * (1 - v) + south * v
    return values


def level_above(field: Field, share: float) -> float:
    """The value that `share` of the cells exceed."""
    rank = round((1 - share) * (field.size - 1))
    return float(np.partition(field.ravel(), rank)[rank])


def spread(values: NDArray[np.floating]) -> float:
    """The root mean square."""
    return math.sqrt(math.fsum((values * values).ravel().tolist()) / values.size)
