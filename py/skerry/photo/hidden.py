"""Colours for transparent pixels, so that what lies under them leaves no fringe in a blur."""

import numpy as np

from skerry.photo.pixels import Pixels, Plane, fill_rows
from skerry.pieces import Pieces, part


def fill_hidden(values: Plane | Pixels, alpha: Plane) -> Pieces[Plane]:
    """Give hidden pixels the visible colour around them, from ever smaller copies of the plane."""
    height, width = values.shape
    filled = np.empty(values.shape, np.float32)
    if values.size == 1:
        return values.astype(np.float32)
    weight, coarse = np.empty((2, (height + 1) // 2, (width + 1) // 2), np.float32)

    def halved(rows: slice) -> Plane:
        pairs = slice(2 * rows.start, 2 * rows.stop)
        trust = _trust(alpha[pairs])
        weight[rows] = sum_blocks(trust)
        return np.asarray(sum_blocks(values[pairs] * trust) / np.maximum(weight[rows], 1e-9))

    def blended(rows: slice) -> Plane:
        trust = _trust(alpha[rows])
        nearby = around[np.arange(rows.start, rows.stop) // 2].repeat(2, axis=1)[:, :width]
        return np.asarray(trust * values[rows] + (1 - trust) * nearby)

    yield from part(0, 3, fill_rows(coarse, halved))
    around = yield from part(1, 3, fill_hidden(coarse, weight))
    return (yield from part(2, 3, fill_rows(filled, blended)))


def sum_blocks(plane: Plane) -> Plane:
    even = np.pad(plane, [(0, side % 2) for side in plane.shape])
    return even[::2, ::2] + even[::2, 1::2] + even[1::2, ::2] + even[1::2, 1::2]


def _trust(alpha: Plane) -> Plane:
    return np.minimum(4 * alpha, 1)  # a faint pixel's colour is mostly rounding error
