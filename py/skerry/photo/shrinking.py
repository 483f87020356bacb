"""Smaller copies of a photo, for previews and animations."""

import math
import operator
from functools import reduce

import numpy as np

from skerry.photo.pixels import Pixels, Plane, has_alpha, white_of
from skerry.pieces import Pieces, finish
from skerry.portable.arithmetic import Floats
from skerry.portable.strips import MIN_ROWS


def shrink(pixels: Pixels, longest: int) -> Pixels:
    """Halve pixels [y, x, channel] until neither side exceeds `longest`.

    Halving takes away just the finest qubit of each side, so the blur of the small copy puts its
    echoes where the full photo's will be. Any other factor would move them.
    """
    return finish(shrink_in_pieces(pixels, longest))


def shrink_in_pieces(pixels: Pixels, longest: int) -> Pieces[Pixels]:
    times = halvings(max(pixels.shape[:2]), longest)
    if not times:
        return pixels
    step, parts = max(2 * MIN_ROWS, 1 << times), []
    for top in range(0, len(pixels), step):
        strip = pixels[top : top + step]
        for _ in range(times):
            strip = _halve(strip)
        parts.append(strip)
        yield min(1, (top + step) / len(pixels))
    return np.concatenate(parts)


def halvings(side: int, longest: int) -> int:
    """How many times `shrink` halves a photo whose longer side is `side`."""
    return ((side - 1) // longest).bit_length()


def area_means(pixels: Pixels, rows: Floats, columns: Floats) -> Pixels:
    """The mean of the pixels within each cell of a grid, given its edges in pixels.

    A cell counts as at least one pixel wide, so a finer grid interpolates between them.
    """
    top, left = (max(0, math.floor(edges[0]) - 1) for edges in (rows, columns))
    pixels = pixels[top : math.ceil(rows[-1]) + 1, left : math.ceil(columns[-1]) + 1]
    is_opaque = not has_alpha(pixels) or pixels[..., -1].min() == white_of(pixels)
    values = pixels.astype(np.float32)
    if not is_opaque:  # weigh colours by alpha, so that hidden ones leave no fringe
        values[..., :-1] *= values[..., -1:]
    if len(columns) > values.shape[1]:  # the slower axis goes when the picture is at its smallest
        means = _means_along(_means_along(values, columns - left, axis=1), rows - top, axis=0)
    else:
        means = _means_along(_means_along(values, rows - top, axis=0), columns - left, axis=1)
    if not is_opaque:
        means[..., :-1] /= np.maximum(means[..., -1:], 1e-6)
    return np.asarray(np.rint(means, out=means), pixels.dtype)


def _means_along(values: Plane, edges: Floats, axis: int) -> Plane:
    margin = np.maximum(1 - np.diff(edges), 0) / 2
    starts, ends = edges[:-1] - margin, edges[1:] + margin

    def share_of(step: int) -> Plane:
        """What the pixel this far into each cell adds to its mean."""
        pixel = np.floor(starts) + step
        covered = (np.minimum(pixel + 1, ends) - np.maximum(pixel, starts)).clip(0)
        share = (covered / (ends - starts)).astype(np.float32)[:, None]
        part = values.take(pixel.astype(np.intp), axis, mode="clip")
        # Broadcasting along an axis as short as the channels is several times slower.
        part *= share.repeat(values.shape[2], axis=1) if axis else share[:, None]
        return part

    steps = int((np.ceil(ends) - np.floor(starts)).max())
    return reduce(operator.iadd, map(share_of, range(steps)))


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
