"""Filters and connected regions in plain numpy, since the page has no SciPy."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.photo.pixels import Plane
from skerry.places import masks

Mask = NDArray[np.bool_]
Labels = NDArray[np.intp]


def along(pick: Callable[..., Any], values: NDArray[Any], reach: int, axis: int) -> NDArray[Any]:
    """`np.minimum` or `np.maximum` of all within `reach` on one axis, by doubling the window."""
    values = values.swapaxes(0, axis)
    values = np.concatenate([values[:1].repeat(reach, 0), values, values[-1:].repeat(reach, 0)])
    window = 1
    while step := min(window, 2 * reach + 1 - window):
        values, window = pick(values[:-step], values[step:]), window + step
    return values.swapaxes(0, axis)


def highest(values: Plane, reach: int) -> Plane:
    return along(np.maximum, along(np.maximum, values, reach, 0), reach, 1)


def lowest(values: Plane, reach: int) -> Plane:
    return along(np.minimum, along(np.minimum, values, reach, 0), reach, 1)


def blurred(values: NDArray[Any], reach: int) -> Plane:
    """The mean of the square around each cell."""
    window = 2 * reach + 1
    for _ in range(2):
        padded = np.concatenate([values[:1].repeat(reach + 1, 0), values, values[[-1] * reach]])
        sums = padded.cumsum(axis=0, dtype=np.float32)
        values = ((sums[window:] - sums[:-window]) / window).swapaxes(0, 1)
    return np.ascontiguousarray(values)


def grown(mask: Mask, cells: int, with_corners: bool = False) -> Mask:
    """Every other step takes in the corners, so that a point grows to an octagon."""
    for step in range(cells):
        across = mask.copy()
        across[:, 1:] |= mask[:, :-1]
        across[:, :-1] |= mask[:, 1:]
        down = across.copy() if with_corners or step % 2 else mask
        across[1:] |= down[:-1]
        across[:-1] |= down[1:]
        mask = across
    return mask


def shrunk(mask: Mask, cells: int) -> Mask:
    return ~grown(~mask, cells)


def thick_parts(mask: Mask, radius: int) -> Mask:
    """What a disc of this radius can cover while it stays inside."""
    return grown(shrunk(mask, radius), radius)


def rim_of(mask: Mask, cells: int = 1) -> Mask:
    """Its outermost cells, those at the picture's border too."""
    return mask & ~shrunk(np.pad(mask, 1), cells)[1:-1, 1:-1]


def labelled(mask: Mask) -> Labels:
    """A number from 1 for each connected region, with none skipped, and 0 outside the mask."""
    numbers = masks.regions(mask)
    is_used = np.bincount(numbers[mask], minlength=1) > 0
    return np.asarray(is_used.cumsum(dtype=np.intp)[numbers])


def counts(labels: Labels, within: Mask | None = None) -> Labels:
    """The cells of each region, or those that lie `within` a mask. Label 0 counts none."""
    cells = np.bincount(
        labels.ravel() if within is None else labels[within], None, labels.max() + 1
    )
    cells[0] = 0
    return cells


def touching(mask: Mask, seeds: Mask) -> Mask:
    """The mask's regions that hold a seed."""
    labels = labelled(mask)
    return np.asarray((counts(labels, seeds) > 0)[labels])


def largest(mask: Mask) -> Mask:
    labels = labelled(mask)
    return np.asarray(mask & (labels == counts(labels).argmax()))


def regions(mask: Mask, least_cells: float) -> list[Mask]:
    labels = labelled(mask)
    return [labels == label for label in np.flatnonzero(counts(labels) >= least_cells)]


def overlap(one: Mask, other: Mask) -> float:
    return float((one & other).sum() / max((one | other).sum(), 1))
