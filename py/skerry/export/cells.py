"""Where features fall on a grid that has `side` cells across a window."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from skerry.places.features import Feature
from skerry.portable.arithmetic import Floats
from skerry.window import Window

Cells = tuple[NDArray[np.intp], NDArray[np.intp]]  # rows and columns


def of_kind(features: list[Feature], *kinds: str) -> list[Feature]:
    return [each for each in features if each["properties"]["kind"] in kinds]


def in_cells(window: Window, points: ArrayLike, side: int) -> Floats:
    """Each point's column and row, unrounded."""
    from_centre = (np.asarray(points, float)[:, :2] - window.centre) * (1, -1)
    places: Floats = (from_centre / window.width + 0.5) * (side - 1)
    return places


def nearest_cells(window: Window, points: ArrayLike, side: int) -> Cells:
    return _rounded(in_cells(window, points, side), side)


def cells_under(window: Window, line: Feature, side: int, metres_wide: float = 0) -> Cells:
    """They join by their sides, so that a line narrower than a cell is still unbroken."""
    corners = in_cells(window, line["geometry"]["coordinates"], side)
    reached = np.append(0, np.cumsum(np.hypot(*np.diff(corners, axis=0).T)))
    steps = np.linspace(0, reached[-1], int(2 * reached[-1]) + 2)
    x, y = (np.interp(steps, reached, each) for each in corners.T)
    path = np.concatenate([np.column_stack([x, y]), np.column_stack([x[1:], y[:-1]])])
    radius = metres_wide / window.width * (side - 1) / 2
    square = np.indices((2 * int(radius) + 1,) * 2).reshape(2, -1).T - int(radius)
    disc = square[np.hypot(*square.T) <= radius]
    return _rounded((path[:, None] + disc).reshape(-1, 2), side)


def cells_within(window: Window, polygon: Feature, side: int) -> Cells:
    """Those whose centres lie in a convex polygon."""
    ring = in_cells(window, polygon["geometry"]["coordinates"][0], side)
    low, high = (np.rint(ends).astype(int) for ends in (ring.min(axis=0), ring.max(axis=0)))
    places = np.indices(high - low + 1).reshape(2, -1).T + low
    offsets, steps = places[:, None] - ring[:-1], np.diff(ring, axis=0)
    is_inside = (offsets[..., 0] * steps[:, 1] >= offsets[..., 1] * steps[:, 0] - 1e-6).all(axis=1)
    return _rounded(places[is_inside], side)


def _rounded(places: Floats, side: int) -> Cells:
    columns, rows = np.rint(places).astype(np.intp).clip(0, side - 1).T
    return rows, columns
