"""A world's heights, colours and biomes as the whole numbers that files hold."""

import numpy as np
from numpy.typing import NDArray

from skerry.places.biomes import survey
from skerry.places.strip import BIOMES
from skerry.render import surface
from skerry.render.cloth import fabric
from skerry.window import Window


def colours(window: Window, side: int) -> NDArray[np.uint8]:
    """Unlit sRGB colours, for a renderer that brings its own sun. A tartan wears its cloth."""
    if window.is_cloth:
        return fabric(window.heights, window.recipe, side)
    return surface(window.resampled(side))


def weights(window: Window, side: int) -> NDArray[np.uint8]:
    """Each biome's share of each cell, as [biome, y, x]. A cell's shares sum to exactly 255."""
    window = window.resampled(side)
    shares = np.empty((len(BIOMES), side, side), np.uint8)
    for strip in survey(window):
        # Rounding the running total, not each share, is what keeps the sum exact.
        running = np.rint(np.cumsum(strip.weights, axis=0) * 255)
        shares[:, strip.rows] = np.diff(running, axis=0, prepend=np.float32(0))
    return shares
