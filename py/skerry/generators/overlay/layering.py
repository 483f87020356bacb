"""Two classical ways to lay a tartan's shuffles over an island."""

from itertools import product

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.portable.gray_grid import qubits_for, shuffle
from skerry.portable.streams import Stream
from skerry.portable.strips import strips

PATCHES_PER_AREA = 10


def woven(island: Floats, tartan: Floats, seed: str) -> Floats:
    """A patch every half tartan, blended with weights that sum to 1, roughens the island."""
    size, half = len(island), len(tartan) // 2
    patches = _shuffles(tartan, size, seed)
    rising = (np.arange(half) + 0.5) / half
    weights = np.concatenate([rising, 1 - rising])
    patches *= weights[:, None] * weights

    blocks = -(-size // half)
    chosen = Stream(seed, "woven").integers(len(patches), (blocks + 1, blocks + 1))
    quarters = patches.reshape(-1, 2, half, 2, half)
    cloth = np.ones((blocks, half, blocks, half))
    # Each block lies under one quarter of each of four patches.
    for rows, (down, across) in product(strips(blocks, blocks * half * half), np.ndindex(2, 2)):
        covering = chosen[1 - down :, 1 - across :][rows, :blocks]
        cloth[rows] += quarters[:, down, :, across][covering].swapaxes(1, 2)
    return _peak_one(cloth.reshape(blocks * half, -1)[:size, :size] * island)


def scattered(island: Floats, tartan: Floats, seed: str) -> Floats:
    """Patches pile up where the island is high."""
    size, side = len(island), len(tartan)
    cumulative = np.cumsum(island)
    if not cumulative[-1]:
        return np.zeros((size, size))
    patches = _shuffles(tartan, size, seed).reshape(-1, side * side)
    stream = Stream(seed, "scattered")
    count = PATCHES_PER_AREA * size * size // (side * side)
    centres = np.searchsorted(cumulative, np.sort(stream.uniform(count)) * cumulative[-1], "right")
    chosen = stream.integers(len(patches), count)

    # A margin of half a patch all round takes what spills over, and is cut off.
    width = size + side
    canvas = np.zeros(width * width)
    corners = centres // size * width + centres % size
    footprint = (np.arange(side)[:, None] * width + np.arange(side)).ravel()
    for some in strips(count, len(footprint)):
        np.add.at(canvas, (corners[some, None] + footprint).ravel(), patches[chosen[some]].ravel())
    inside = slice(side // 2, side // 2 + size)
    return _peak_one(canvas.reshape(width, width)[inside, inside])


def _shuffles(tartan: Floats, size: int, seed: str) -> Floats:
    stream = Stream(seed, "overlay shuffles")
    count, qubits = max(1, size // len(tartan)), qubits_for(tartan.size)
    return np.array([shuffle(tartan, stream.permutation(qubits)) for _ in range(count)])


def _peak_one(heights: Floats) -> Floats:
    scaled: Floats = heights / (heights.max() or 1)
    return scaled
