"""Grid arithmetic for biomes and pictures.

The generators have steps like these in `skerry.portable.fields`. Those can never change, so they
are not shared. Of these, towns and roads depend on `blurred`, `slopes` and `bilinear`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.portable.arithmetic import Floats
from skerry.portable.lattice import Reader
from skerry.window import Window

Field = NDArray[np.floating[Any]]  # always of 32-bit floats

SURVEY_SIDE = 129  # shelter and moisture are judged on one grid, so that they ignore the map's size


def smoothstep(values: Field, start: float, end: float) -> Field:
    """Ease from 0 at `start` to 1 at `end`, which may be the lower of the two."""
    t = np.clip((values - start) * (1 / (end - start)), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def blurred(field: Field, passes: int = 1) -> Field:
    """A 1-2-1 kernel along both axes."""
    for _ in range(passes):
        west, east = _neighbours(field.T)
        across = (west + east).T + 2 * field
        north, south = _neighbours(across)
        field = (north + south + 2 * across) * (1 / 16)
    return field


def slopes(field: Field, map_side: float) -> tuple[Field, Field]:
    """The rise eastward and southward, per width of a map that has `map_side` cells across."""
    (west, east), (north, south) = _neighbours(field.T), _neighbours(field)
    scale = (map_side - 1) / 2
    return (east - west).T * scale, (south - north) * scale


def overview(field: Field, side: int = SURVEY_SIDE) -> Field:
    """The field on a small grid. Halving it step by step lets no thin river slip through."""
    small: Field = field.astype(np.float32, copy=False)
    while len(small) > 1.5 * side:
        tall = small[:-1:2] + small[1::2]
        small = (tall[:, :-1:2] + tall[:, 1::2]) * 0.25
    return resized(small, side)


def resized(field: Field, side: int) -> Field:
    cells = np.arange(side)
    return field if side == len(field) else cubic(field, cells, cells, side)


def under(window: Window, rows: slice, field: Field) -> Field:
    """A coarse field at some rows of a window. It covers the window's site, or else its map."""
    if site := window.site:
        reader = Reader(window.samples, site.cells)
        return reader.smooth(field[reader.square.within(site.square)], rows)
    cells = np.arange(window.side)
    return cubic(field, window.top + cells[rows], window.left + cells, window.map_side)


def cubic(field: Field, rows: NDArray[Any], columns: NDArray[Any], side: float) -> Field:
    """The field at these cells of a grid with `side` across. Linear would show facets when lit."""
    for cells in (rows, columns):
        # Each pass blends whole rows, which is far quicker in WebAssembly, and then transposes.
        field = _between_rows(field, cells * (len(field) - 1) / (side - 1)).T.copy()
    return field


def bilinear(grid: Floats, rows: Floats, columns: Floats) -> Floats:
    """A square grid at points between its cells."""
    row, column = (np.floor(at).clip(0, len(grid) - 2).astype(np.intp) for at in (rows, columns))
    down, across = (rows - row).clip(0, 1), (columns - column).clip(0, 1)
    upper, lower = (
        grid[at, column] + across * (grid[at, column + 1] - grid[at, column])
        for at in (row, row + 1)
    )
    blend: Floats = upper + down * (lower - upper)
    return blend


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


def _neighbours(field: Field) -> tuple[Field, Field]:
    """The row before each row, and the row after it. The edges repeat."""
    rows = np.concatenate([field[:1], field, field[-1:]])
    return rows[:-2], rows[2:]
