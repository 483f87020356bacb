"""Changing a motif's cells: strokes, a new side, and a picture to start from."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from skerry.errors import PictureError
from skerry.quantum.portable import Floats
from skerry.terrain.motifs import LEVELS

LUMA = (0.2126, 0.7152, 0.0722)
FAINTEST = 0.12  # of a picture's strongest cell: less is paper grain, which would fill the motif


def stroked(cells: Floats, points: Sequence[Sequence[int]], height: float) -> Floats:
    """The cells with a line through each (x, y), unbroken however fast the pointer moved."""
    result = cells.copy()
    for start, end in pairwise([*points[:1], *points]):
        length = np.abs(np.subtract(end, start)).max()
        line = np.rint(np.linspace(start, end, length + 1)).astype(int)
        x, y = line[((line >= 0) & (line < len(cells))).all(axis=1)].T
        result[y, x] = height
    return result


def resized(cells: Floats, side: int) -> Floats:
    """The same drawing on another grid. Shrinking keeps each block's highest cell."""
    if side >= len(cells):
        return cells.repeat(side // len(cells), axis=0).repeat(side // len(cells), axis=1)
    block = len(cells) // side
    return np.asarray(cells.reshape(side, block, side, block).max(axis=(1, 3)))


def traced(pixels: NDArray[np.uint8], side: int) -> Floats:
    """A motif from RGBA pixels, centred: whatever stands out from the picture's border is high.

    So ink on paper, chalk on slate and an icon on nothing all give the figure, not the ground.
    """
    colour, alpha = pixels[..., :3] @ np.array(LUMA) / 255, pixels[..., 3] / 255
    if np.median(_border(alpha)) < 0.5:
        figure = alpha
    else:
        figure = np.abs(colour - np.median(_border(colour))) * alpha
    rows, columns = (_shares(length, max(figure.shape), side) for length in figure.shape)
    cells = rows @ figure @ columns.T
    if cells.max() < 1e-9:
        raise PictureError("the picture is all one shade; choose one with a figure on a ground")
    cells /= cells.max()
    return np.where(cells < FAINTEST, 0, np.rint(cells * LEVELS) / LEVELS)


def _border(field: Floats) -> Floats:
    return np.concatenate([field[0], field[-1], field[:, 0], field[:, -1]])


def _shares(length: int, longest: int, side: int) -> Floats:
    """How much of each cell each pixel covers, when `longest` pixels span all the cells."""
    edges = (np.arange(length + 1) + (longest - length) // 2) * side / longest
    return np.diff((edges - np.arange(side)[:, None]).clip(0, 1), axis=1)
