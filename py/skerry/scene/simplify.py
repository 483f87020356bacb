"""Fewer triangles for a grid of heights, with a bound on the error at every sample.

Right triangles are halved along their longest side until each fits the samples under it. A vertex
brings in the vertices that it was split from, so neighbours always share whole edges. The method
needs a side of 2ⁿ + 1; any other is reached by repeating some rows and columns.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.portable.fields import Field

Corners = NDArray[np.int32]  # [corner, (row, column), triangle]; the third is the right angle
Mask = NDArray[np.bool_]

COARSEST = 16  # squares across the mesh that the halving starts from
BATCH = 1 << 18  # samples looked at together


class Covered(NamedTuple):
    """Triangles and the samples under them, one entry for each pair."""

    triangles: NDArray[np.intp]
    samples: NDArray[np.int32]
    corners: NDArray[np.int32]  # [corner, pair]
    weights: Field  # likewise


def simplified(
    heights: Field, tolerance: Field, is_needed: Mask | None = None
) -> NDArray[np.int32]:
    """Triangles, as rows of indices into the flattened grid, that stay within each tolerance.

    The highest sample is a vertex. So is all of the edge, which a neighbouring tile must meet,
    and each sample that `is_needed`.
    """
    side = len(heights)
    span = 1 << (side - 2).bit_length()
    lines = np.rint(np.linspace(0, side - 1, span + 1)).astype(np.int32)
    used = np.zeros((span + 1, span + 1), bool)
    step = max(span // COARSEST, 1)
    used[::step, ::step] = used[[0, -1]] = used[:, [0, -1]] = True
    used[tuple(np.searchsorted(lines, divmod(heights.argmax(), side)))] = True
    if is_needed is not None:
        used |= is_needed[np.ix_(lines, lines)]
    seen = np.empty(0, np.int64)
    while True:
        _add_ancestors(used)
        corners = _triangles(used)
        numbers = corners[:, 0].astype(np.int64) * (span + 1) + corners[:, 1]
        keys = numbers[0] * used.size + numbers[2]
        new = corners[..., _can_halve(corners) & ~np.isin(keys, seen)]
        first, second, _ = new[..., _misfits(lines[new], heights, tolerance)]
        if not first.size:
            break
        used[tuple((first + second) // 2)] = True
        seen = keys
    rows, columns = lines[corners[..., _areas(lines[corners]) > 0]].swapaxes(0, 1)
    triangles: NDArray[np.int32] = (rows * side + columns).T
    return triangles


def as_meshed(values: Field, triangles: NDArray[np.int32]) -> Field:
    """A grid, [row, column, channel], as the triangles blend it from their corners."""
    flat = values.reshape(-1, values.shape[-1])
    blended = np.empty_like(flat)
    corners = np.stack(np.divmod(triangles.T, len(values)), axis=1)
    for under in _covered(corners, len(values)):
        blended[under.samples] = np.einsum("kp,kpc->pc", under.weights, flat[under.corners])
    return blended.reshape(values.shape)


def _add_ancestors(used: Mask) -> None:
    """The middle of a square's side needs its centre, and the centre needs its corners."""
    grid = used
    while len(grid) > 2:
        centres = grid[1::2, 1::2]
        centres |= grid[:-1:2, 1::2] | grid[2::2, 1::2] | grid[1::2, :-1:2] | grid[1::2, 2::2]
        grid = grid[::2, ::2]
        for corner in grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]:
            corner |= centres


def _triangles(used: Mask) -> Corners:
    halves = [[(1, 1), (0, 0), (1, 0)], [(0, 0), (1, 1), (0, 1)]]
    corners = np.moveaxis(np.array(halves, np.int32), 0, -1) * (len(used) - 1)
    whole = []
    while corners.size:
        is_split = _can_halve(corners) & used[tuple((corners[0] + corners[1]) // 2)]
        whole.append(corners[..., ~is_split])
        first, second, square = corners[..., is_split]
        middle = (first + second) // 2
        corners = np.concatenate([[square, first, middle], [second, square, middle]], axis=-1)
    return np.concatenate(whole, axis=-1)


def _can_halve(corners: Corners) -> Mask:
    is_even: Mask = ((corners[0] + corners[1]) % 2 == 0).all(axis=0)
    return is_even


def _areas(corners: Corners) -> NDArray[np.int32]:
    """Doubled, and positive if anticlockwise from above."""
    one, other = corners[1:] - corners[0]
    areas: NDArray[np.int32] = one[0] * other[1] - one[1] * other[0]
    return areas


def _misfits(corners: Corners, heights: Field, tolerance: Field) -> Mask:
    misfits: Mask = _areas(corners) == 0  # flattened by a repeated row, it would leave a crack
    solid = np.flatnonzero(~misfits)
    for under in _covered(corners[..., solid], len(heights)):
        meshed = (under.weights * heights.take(under.corners)).sum(axis=0)
        is_far = np.abs(meshed - heights.take(under.samples)) > tolerance.take(under.samples)
        misfits[solid[under.triangles[is_far]]] = True
    return misfits


def _covered(corners: Corners, side: int) -> Iterator[Covered]:
    """Triangles of one size are drawn together, each in a box of that size."""
    origins, areas = corners.min(axis=0), _areas(corners).astype(np.float32)
    sizes = (corners.max(axis=0) - origins).max(axis=0, initial=0) + 1
    for size in np.flatnonzero(np.bincount(sizes)).tolist():
        alike, box = np.flatnonzero(sizes == size), np.arange(size, dtype=np.int32)
        for some in np.array_split(alike, len(alike) * size * size // BATCH + 1):
            rows, columns = (corners[..., some] - origins[:, some]).swapaxes(0, 1)[..., None, None]
            down, across = rows - box[:, None], columns - box
            # Each corner's weight is the area between the sample and the two other corners.
            parts = down[[1, 2, 0]] * across[[2, 0, 1]] - down[[2, 0, 1]] * across[[1, 2, 0]]
            which, row, column = np.nonzero(parts.min(axis=0) >= 0)
            triangles = some[which]
            top, left = origins[:, triangles]
            yield Covered(
                triangles,
                ((top + row) * side + left + column).astype(np.int32),
                corners[:, 0, triangles] * side + corners[:, 1, triangles],
                parts[:, which, row, column].astype(np.float32) / areas[triangles],
            )
