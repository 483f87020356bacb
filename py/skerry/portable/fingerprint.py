"""Heights as 16-bit numbers, and the hash of those that names a world."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from skerry.portable.arithmetic import Floats
from skerry.portable.strips import strips


def sixteen_bit(heights: Floats) -> NDArray[np.uint16]:
    """Heights from 0 to 65535, little-endian."""
    scaled = heights * 65535.0
    return np.asarray(np.rint(scaled, out=scaled), "<u2")


def fingerprint(heights: Floats) -> str:
    hashed = hashlib.sha256()
    for rows in strips(len(heights)):
        hashed.update(sixteen_bit(heights[rows]).tobytes())
    return hashed.hexdigest()[:16]
