"""Smaller copies of a photo, for previews and animations."""

import operator
from functools import reduce

import numpy as np

from skerry.photo.blur import Pixels, Plane
from skerry.portable.arithmetic import Floats


def shrink(pixels: Pixels, longest: int) -> Pixels:
    """Halve pixels [y, x, channel] until neither side exceeds `longest`.

    Halving takes away just the finest qubit of each side, so the blur of the small copy puts its
    echoes where the full photo's will be. Any other factor would move them.
    """
    for _ in range(halvings(max(pixels.shape[:2]), longest)):
        pixels = _halve(pixels)
    return pixels


def halvings(side: int, longest: int) -> int:
    """How many times `shrink` halves a photo whose longer side is `side`."""
    return ((side - 1) // longest).bit_length()


def area_means(pixels: Pixels, rows: Floats, columns: Floats) -> Pixels:
    """The mean of the RGBA pixels within each cell of a grid, given its edges in pixels."""
    is_opaque = pixels[..., 3].min() == np.iinfo(pixels.dtype).max
    values = pixels.astype(np.float32)
    if not is_opaque:  # weigh colours by alpha, so that hidden ones leave no fringe
        values[..., :3] *= values[..., 3:]
    means = _means_along(_means_along(values, rows, axis=0), columns, axis=1)
    if not is_opaque:
        means[..., :3] /= np.maximum(means[..., 3:], 1e-6)
    return np.asarray(np.rint(means, out=means), pixels.dtype)


def _means_along(values: Plane, edges: Floats, axis: int) -> Plane:
    starts, ends = edges[:-1], edges[1:]
    parts = []
    for step in range(int((np.ceil(ends) - np.floor(starts)).max())):
        pixel = np.floor(starts) + step
        covered = (np.minimum(pixel + 1, ends) - np.maximum(pixel, starts)).clip(0)
        share = (covered / (ends - starts)).astype(np.float32)[:, None]
        part = values.take(pixel.astype(np.intp), axis, mode="clip")
        # Broadcasting along an axis as short as the channels is several times slower.
        part *= share.repeat(values.shape[2], axis=1) if axis else share[:, None]
        parts.append(part)
    return reduce(operator.iadd, parts)


def _halve(pixels: Pixels) -> Pixels:
    height, width, channels = pixels.shape
    if height % 2 or width % 2:
        pixels = np.pad(pixels, [(0, height % 2), (0, width % 2), (0, 0)], mode="edge")
    planes = list(np.moveaxis(pixels, -1, 0))
    if channels in (2, 4):  # weigh colours by alpha, so that hidden ones leave no fringe
        alpha = planes.pop().astype(np.float32)
        total = _sum_fours(alpha)
        means = [_sum_fours(plane * alpha) / np.maximum(total, 1) for plane in planes] + [total / 4]
    else:
        means = [_sum_fours(plane) / 4 for plane in planes]
    return np.dstack([np.rint(mean, out=mean).astype(pixels.dtype) for mean in means])


def _sum_fours(plane: Pixels | Plane) -> Plane:
    pairs = np.add(plane[::2], plane[1::2], dtype=np.float32)
    return np.asarray(pairs[:, ::2] + pairs[:, 1::2])
