"""Arithmetic on square grids, from operations that give the same bits on every platform."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.portable.strips import ALL_ROWS, strips

Field = NDArray[np.floating[Any]]  # always of 32-bit floats
Indices = NDArray[np.intp]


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


def gradient(field: Field, side: int) -> tuple[Field, Field]:
    """The rise eastward and southward, per width of a map that has `side` cells across."""
    wide = bordered(field)
    scale = (side - 1) / 2
    return (wide[1:-1, 2:] - wide[1:-1, :-2]) * scale, (wide[2:, 1:-1] - wide[:-2, 1:-1]) * scale


def steepness(field: Field) -> Field:
    """The length of the gradient."""
    east, south = gradient(field, len(field))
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
    """Some rows of the field at another size. Cubic, as linear shows facets under hillshade."""
    if len(field) == side:
        return field[rows]
    taps, before, right, after = cubic_weights(len(field), side)

    # Weighting differences from the nearest tap keeps a level field exactly level.
    # Each pass blends whole rows, which is far quicker in WebAssembly, and then transposes.
    def blend(source: Field, span: slice) -> Field:
        base = source[taps[1, span]]
        result: Field = base.copy()
        for tap, weight in ((0, before), (2, right), (3, after)):
            term = source[taps[tap, span]]
            term -= base
            term *= weight[span, None]
            result += term
        return result.T.copy()

    return blend(blend(field, rows), ALL_ROWS)


def cubic_weights(old: int, new: int) -> tuple[Indices, Field, Field, Field]:
    """The four old cells around each new one, and Catmull-Rom weights for all but the second."""
    position = np.arange(new) * (old - 1) / (new - 1)
    cell = np.floor(position)
    t = (position - cell).astype(np.float32)
    taps = np.clip(cell.astype(np.intp) + np.arange(-1, 3)[:, None], 0, old - 1)
    before, after = -0.5 * t * (1 - t) * (1 - t), -0.5 * t * t * (1 - t)
    return taps, before, t * (0.5 + t * (2 - 1.5 * t)), after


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
