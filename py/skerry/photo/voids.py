"""Cells that an elevation file has no height for."""

import numpy as np
from numpy.typing import NDArray

from skerry.photo.hidden import sum_blocks
from skerry.portable.arithmetic import Floats
from skerry.portable.resample import resample

Mask = NDArray[np.bool_]

LOW_MARKERS = (
    -999,
    -8888,
    -9999,
    -32767,
    -32768,
    -99999,
    -999999,
    -9999999,
    -(2**31) + 1,
    -(2**31),
)
HIGH_MARKERS = (9999, 32767, 65535, 99999, 2**31 - 1, 2**32 - 1)
_HUGE = 1e19  # floats mark voids with 1e20, 9.97e36 or their largest value
LARGEST_HOLE = 0.02  # as a share of the file
_SMOOTHING_PASSES = 3


def find_voids(values: Floats) -> Mask:
    """NaN, infinity, and the usual markers.

    A marker can be a true height too, as -9999 is in a trench, so it counts only if it stands apart
    from the other values. A high one must stand further, since pictures reach 65535 by design.
    """
    voids = ~(np.abs(values) < _HUGE)
    marked = np.isin(np.trunc(values), LOW_MARKERS + HIGH_MARKERS)  # trunc, for -9999.9
    others = values[~(voids | marked)]
    if not others.size:
        return voids | (marked & (values < 0))
    low, high = others.min(), others.max()
    apart = values < min(low - (high - low) / 10, 0)
    if high > low:
        apart |= values > max(high + (high - low), 0)
    return np.asarray(voids | (marked & apart))


def outside(voids: Mask) -> Mask:
    """The voids that reach the edge, or are too large for their ground to be guessed."""
    if not voids.any():
        return voids
    from skerry.places.masks import regions  # here, as few files have voids

    numbers = regions(voids)
    is_outside = np.bincount(numbers.ravel()) > LARGEST_HOLE * voids.size
    is_outside[numbers[[0, -1]]] = is_outside[numbers[:, [0, -1]]] = True
    return np.asarray(is_outside[numbers] & voids)


def fill_voids(values: Floats, voids: Mask) -> Floats:
    """Fill each void from the ground around it: a guess from a half-size copy, then smoothed."""
    if not voids.any():
        return values
    values = np.where(voids, 0, values)
    known = sum_blocks(1.0 - voids)
    coarse = fill_voids(sum_blocks(values) / np.maximum(known, 1), known == 0)
    np.copyto(values, resample(coarse, (values.shape[0], values.shape[1])), where=voids)
    for _ in range(_SMOOTHING_PASSES):
        around = np.pad(values, 1, mode="edge")
        total = around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:]
        np.copyto(values, total / 4, where=voids)
    return values
