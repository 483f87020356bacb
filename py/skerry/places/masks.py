"""Sets of cells: growing them, and telling their pieces apart."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Grid = TypeVar("Grid", bound=NDArray[Any])


def grown(grid: Grid, cells: int = 1) -> Grid:
    """The greatest value within so many cells. A mask grows by that much."""
    for _ in range(cells):
        for axis in (0, 1):
            before, grid = grid.swapaxes(0, axis), grid.copy()
            after = grid.swapaxes(0, axis)
            np.maximum(after[1:], before[:-1], out=after[1:])
            np.maximum(after[:-1], before[1:], out=after[:-1])
    return grid


def regions(mask: Mask) -> Indices:
    """A number for each set of cells that are joined by their sides, and 0 outside the mask."""
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = np.cumsum(starts, dtype=np.intp).reshape(mask.shape) * mask  # along each row
    touching = mask[1:] & mask[:-1] & (starts[1:] | starts[:-1])
    upper, lower = runs[:-1][touching], runs[1:][touching]
    first = np.arange(runs.max() + 1)
    while (first[upper] != first[lower]).any():
        ends = first[upper], first[lower]
        np.minimum.at(first, np.maximum(*ends), np.minimum(*ends))
        while (first[first] != first).any():
            first = first[first]
    numbers: Indices = first[runs]
    return numbers


def stretches(mask: Mask) -> list[tuple[int, int]]:
    """The start and stop of each unbroken run in a row.

    >>> stretches(np.array([1, 1, 0, 1], bool))
    [(0, 2), (3, 4)]
    """
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
