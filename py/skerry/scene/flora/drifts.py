"""Plants of one kind grow together, in groves and drifts."""

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.portable.streams import draws


def drifts(east: Floats, north: Floats, name: str) -> Floats:
    """From 0 to 1, in patches about a unit wide. It needs no grid, so all tiles agree on it."""
    a, b, c, d, *_ = (2 * np.pi * draw for draw in draws("", name))
    x = 2.3 * east + 1.4 * np.sin(1.9 * north + a) + 0.7 * np.sin(0.83 * east + b)
    y = 2.1 * north + 1.4 * np.sin(1.7 * east + c) + 0.7 * np.sin(0.71 * north + d)
    share: Floats = 0.5 + 0.25 * (np.sin(x + c) + np.sin(y + a))
    return share
