"""Smaller copies of a photo, for previews and animations."""

import numpy as np

from skerry.photo.blur import Pixels, Plane
from skerry.quantum.portable import Floats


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
    shape = [-1 if each == axis else 1 for each in range(3)]
    total = np.zeros(
        [len(starts) if each == axis else values.shape[each] for each in range(3)], "f4"
    )
    for step in range(int((np.ceil(ends) - np.floor(starts)).max())):
        pixel = np.floor(starts) + step
        covered = (np.minimum(pixel + 1, ends) - np.maximum(pixel, starts)).clip(0)
        part = values.take(pixel.astype(np.intp), axis, mode="clip")
        part *= (covered / (ends - starts)).astype(np.float32).reshape(shape)
        total += part
    return total


def _halve(pixels: Pixels) -> Pixels:
    height, width, channels = pixels.shape
    even = np.pad(pixels, [(0, height % 2), (0, width % 2), (0, 0)], mode="edge")
    corners = [even[y::2, x::2] for y in (0, 1) for x in (0, 1)]
    mean = sum(corners, np.zeros(corners[0].shape, np.float32)) / 4
    if channels in (2, 4):  # weigh colours by alpha, so that hidden ones leave no fringe
        seen = sum(corner[..., :-1] * corner[..., -1:].astype(np.float32) for corner in corners)
        mean[..., :-1] = seen / np.maximum(4 * mean[..., -1:], 1)
    return np.asarray(np.rint(mean), pixels.dtype)
