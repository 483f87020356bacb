"""Where a tree may stand in a country, which has far too many to list.

Each cell of a fine lattice has one spot. A wide window looks at one cell in each block of them,
and that cell is also the one of its smaller blocks, so a closer look only ever adds trees.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.places.scatter_rules import WILD
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import draws

CELL_M = 7.8125  # as on an island's own grid
JITTER = 0.9  # the share of its cell's width over which a thing may stand

Words = NDArray[np.uint64]


class Spots(NamedTuple):
    east_m: Floats  # from the map's north-west corner
    south_m: Floats
    kind_draw: Floats  # these two run from 0 to 1
    size_draw: Floats


def halvings(width_m: float, most_across: int) -> int:
    """How often the lattice is halved, for so many spots across a window."""
    return int(width_m / CELL_M / most_across - 1e-9).bit_length()


def spots(
    seed: str, rows: NDArray[np.intp], columns: NDArray[np.intp], level: int, stage: str = WILD.name
) -> Spots:
    """One in each of these blocks, whose sides are 2^level cells."""
    key = int(draws(seed, stage)[0] * 2**32)
    row, column = (
        each.ravel().astype(np.uint64) for each in np.meshgrid(rows, columns, indexing="ij")
    )
    for above in range(level, 0, -1):
        quarter = _hashed(row, column, key + above) >> np.uint64(62)
        row, column = 2 * row + quarter // 2, 2 * column + quarter % 2
    bits = _hashed(row, column, key)
    east, south, kind, size = ((bits >> np.uint64(at)) % 2**16 / 2**16 for at in (0, 16, 32, 48))
    east_m, south_m = (
        (cell + 0.5 + JITTER * (share - 0.5)) * CELL_M
        for cell, share in ((column, east), (row, south))
    )
    return Spots(east_m, south_m, kind, size)


def _hashed(row: Words, column: Words, key: int) -> Words:
    """SplitMix64's mixing of a cell's place, which needs no stream to be drawn up to it."""
    bits = (row << np.uint64(32) | column) + np.uint64(key * 0x9E3779B97F4A7C15 % 2**64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
    mixed: Words = bits ^ bits >> np.uint64(31)
    return mixed
