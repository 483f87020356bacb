"""A tartan's heights as cloth."""

import numpy as np
from numpy.typing import NDArray

from skerry.quantum.portable import Floats

# Each cloth's yarns, from the lowest height to the highest.
CLOTHS = {
    "heather": ("1b1a33", "33306b", "6d4a8f", "2f6f62", "c98bb0", "f3e6c8"),
    "moss": ("10211c", "1f4636", "27405f", "6f8a3c", "c8b04a", "f1ead0"),
    "ember": ("1c1214", "5a1820", "a32a24", "21403a", "e08a35", "f8e7c2"),
    "sea": ("0b1b2b", "143a5a", "1f6f86", "58a9a3", "e2a85c", "f2efe2"),
    "peat": ("1e1712", "46321f", "7b5a35", "8c3b26", "bfa274", "efe4cd"),
    "grey": ("000000", "ffffff"),
}


def weave(heights: Floats, cloth: str, size: int) -> NDArray[np.uint8]:
    """A picture of size×size pixels that tiles without a seam."""
    yarns = np.array([list(bytes.fromhex(yarn)) for yarn in CLOTHS[cloth]])
    stops = np.linspace(0, 1, len(yarns))
    colours = np.stack([np.interp(heights, stops, channel) for channel in yarns.T], axis=-1)
    cell = np.arange(size) * len(heights) // size
    return np.rint(colours).astype(np.uint8)[cell][:, cell]
