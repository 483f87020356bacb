"""The ground of the Realms view."""

import numpy as np

from skerry.pieces import Pieces
from skerry.render.views import Pixels
from skerry.window import Window

PAPER = np.array([104, 100, 88], np.float32)  # pale land is this, plus its own light


def paled(window: Window, pixels: Pixels) -> Pieces[Pixels]:
    """The colour map with its land in greys, on which the realms' colours stay true."""
    result = np.empty_like(pixels)
    for rows in window.strips():
        light = pixels[rows].mean(axis=2, keepdims=True, dtype=np.float32)
        is_dry = (window.heights[rows] > window.sea_level) & (window.ground.fresh[rows] < 0.5)
        pale = (PAPER + light).clip(0, 255)
        result[rows] = np.where(is_dry[..., None], pale, pixels[rows])
        yield rows.stop / window.side
    return result
