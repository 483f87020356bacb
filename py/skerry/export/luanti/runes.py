"""The textures of the rune stones."""

import numpy as np

from skerry.files import png
from skerry.portable.arithmetic import Floats

GLOW = (90, 235, 255)


def texture(cells: Floats) -> bytes:
    """To lay over stone: the deeper the cut, the brighter it glows."""
    pixels = np.empty((*cells.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = GLOW, np.rint(255 * cells)
    return png.encode(pixels.repeat(2, axis=0).repeat(2, axis=1))
