"""A tile of noise that wraps around, blended from shuffled patches of the user's tartan."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, Indices, spread
from skerry.portable.gray_grid import shuffle
from skerry.portable.streams import Stream

SHUFFLES = 8
PATCH = 8  # tartan cells across one patch
TILE_SIDE = 64  # tartan cells across the tile
GRIT = 0.3  # classical white noise beside the tartan, so that a flat one still makes land


class PatchLayer(NamedTuple):
    """Patches side by side over the whole tile."""

    sources: Indices  # the cell of the tartan that each cell of the tile shows
    down: Floats  # each patch's window along either axis; this one also carries its sign
    across: Floats


def noise_tile(tartan: Floats, grit: Floats, layers: list[PatchLayer]) -> Field:
    """Overlap the patches so that no seam shows and the variance stays even."""
    values = tartan.ravel() - math.fsum(tartan.ravel().tolist()) / tartan.size
    values /= spread(values) + 0.01
    # A tartan of a few bright cells would be all spikes.
    values /= np.sqrt(1 + values * values / 6)

    tile = grit
    for sources, down, across in layers:
        tile = tile + values[sources] * down * across
    return tile.astype(np.float32)


def tile_layout(seed: str, cells: int) -> tuple[Floats, list[PatchLayer]]:
    """The grit and the layers. They do not depend on the tartan's heights."""
    stream = Stream(seed, "patchwork")  # the name seeds the bits
    qubits = 2 * (cells - 1).bit_length()
    numbered = np.arange(cells * cells, dtype=float).reshape(cells, cells)
    shuffles = np.stack([shuffle(numbered, stream.permutation(qubits)) for _ in range(SHUFFLES)])
    grit = GRIT * stream.between(-1.7, 1.7, (TILE_SIDE, TILE_SIDE))

    layers, patches = [], TILE_SIDE // PATCH
    for south, east in ((0, 0), (0, PATCH // 2), (PATCH // 2, 0), (PATCH // 2, PATCH // 2)):
        y, x = (
            (np.arange(TILE_SIDE)[:, None] + south) % TILE_SIDE,
            (np.arange(TILE_SIDE) + east) % TILE_SIDE,
        )
        draws = stream.uniform((4, patches, patches))
        choices = np.array([SHUFFLES, cells, cells, 2])[:, None, None]
        which, down, across, flip = (draws * choices).astype(np.intp)[:, y // PATCH, x // PATCH]
        sources = shuffles[which, (y + down) % cells, (x + across) % cells].astype(np.intp)
        layers.append(PatchLayer(sources, (2 * flip - 1) * feather(y), feather(x)))
    return grit, layers


def feather(position: NDArray[np.integer]) -> Floats:
    """A window over each patch. Its square and that of the overlapping one sum to 1."""
    window: Floats = np.sqrt(1 - np.abs((position % PATCH + 0.5) * (2 / PATCH) - 1))
    return window
