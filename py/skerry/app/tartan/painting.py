"""Changing a motif's cells: a brush, a new side, and a picture to start from."""

import numpy as np

from skerry.errors import PictureError
from skerry.photo.pixels import Pixels
from skerry.portable.arithmetic import Floats
from skerry.settings.motifs import LEVELS

PICTURE_SIDE = 256  # pixels, which is plenty for 32 cells
LARGEST_PIXEL_ART = 64
LUMA = (0.2126, 0.7152, 0.0722)
MIN_HEIGHT = 0.12  # of a picture's strongest cell: less is paper grain, which would fill the motif
MIN_CONTRAST = 0.3  # of a channel's range: less within an icon is shading, not a drawn detail


def with_cell(cells: Floats, row: int, column: int, height: float) -> Floats:
    """The cells with one painted. A height too low for a link to store becomes its lowest level."""
    result = cells.copy()
    result[row, column] = height and max(height, 1 / LEVELS)
    return result


def resized(cells: Floats, side: int) -> Floats:
    """The same drawing on another grid. Shrinking keeps each block's highest cell."""
    if side >= len(cells):
        return cells.repeat(side // len(cells), axis=0).repeat(side // len(cells), axis=1)
    block = len(cells) // side
    return np.asarray(cells.reshape(side, block, side, block).max(axis=(1, 3)))


def traced(pixels: Pixels, side: int) -> Floats:
    """A motif from RGB or RGBA pixels, centred: whatever stands out from their ground is high.

    So dark on light, light on dark and an icon on transparency all give the figure.
    Within an icon, its main colour is high and what is drawn on that is low.
    """
    figure = _figure(pixels)
    rows, columns = (_coverage(length, max(figure.shape), side) for length in figure.shape)
    cells = rows @ figure @ columns.T
    if cells.max() < 1e-9:
        raise PictureError("the picture is all one shade; choose one with a figure on a ground")
    cells /= cells.max()
    return np.where(cells < MIN_HEIGHT, 0, np.rint(cells * LEVELS) / LEVELS)


def _figure(pixels: Pixels) -> Floats:
    """A drawing's ink. In any other picture, each pixel's contrast with the border."""
    from skerry.photo.drawing.reading import read_drawing  # here, as the first screen needs none
    from skerry.photo.shrinking import shrink

    small = shrink(pixels, PICTURE_SIDE)
    alpha = small[..., 3] / 255 if small.shape[2] == 4 else np.ones(small.shape[:2])
    if _background(alpha) < 0.5:
        return alpha * _colour_similarity(small, alpha)
    shade = small[..., :3] @ np.array(LUMA) / 255
    drawing = read_drawing(pixels) if max(pixels.shape[:2]) > LARGEST_PIXEL_ART else None
    if drawing and drawing.is_on_paper and drawing.ink.any():
        return drawing.ink.astype(float)
    return np.asarray(alpha * np.abs(shade - _background(shade)))


def _colour_similarity(pixels: Pixels, alpha: Floats) -> Floats:
    """From 1 for an icon's commonest colour to 0 for the one that is least like it."""
    colours = pixels[..., :3] / 255
    kinds = (pixels[..., :3] // 32).astype(int) @ np.array([64, 8, 1])
    is_main = kinds == np.bincount(kinds.ravel(), alpha.ravel()).argmax()
    main = np.average(colours[is_main], axis=0, weights=alpha[is_main] + 1e-9)
    contrast = np.abs(colours - main).max(axis=2)
    strongest = max((contrast * alpha).max(), MIN_CONTRAST)
    return np.asarray(1 - contrast / strongest).clip(0)


def _background(field: Floats) -> float:
    """The median of the border, taken as one of its values and never a mean of two."""
    border = np.sort(np.concatenate([field[0], field[-1], field[:, 0], field[:, -1]]))
    return float(border[len(border) // 2])


def _coverage(length: int, longest: int, side: int) -> Floats:
    """How much of each cell each pixel covers, when `longest` pixels span all the cells."""
    edges = (np.arange(length + 1) + (longest - length) // 2) * side / longest
    return np.diff((edges - np.arange(side)[:, None]).clip(0, 1), axis=1)
