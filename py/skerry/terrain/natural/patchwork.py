"""A cloth that wraps around, sewn from patches of the user's tartan in several shuffles."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.quantum.portable import Floats
from skerry.terrain.grid import shuffle
from skerry.terrain.natural.fields import Cells, Field, spread
from skerry.terrain.streams import Stream

SHUFFLES = 8
PATCH = 8  # tartan cells across one patch
BOLT = 64  # tartan cells across the cloth
GRIT = 0.3  # classical white noise beside the tartan, so that a flat one still makes land


class Layer(NamedTuple):
    """Patches side by side over the whole cloth."""

    sources: Cells  # the cell of the tartan that each cell of the cloth shows
    down: Floats  # each patch's window along either axis; this one also carries its sign
    across: Floats


def patchwork(tartan: Floats, seed: str) -> Field:
    """Overlap the patches so that no seam shows and the variance stays even."""
    values = tartan.ravel() - math.fsum(tartan.ravel().tolist()) / tartan.size
    values /= spread(values) + 0.01
    # A tartan of a few bright cells would be all spikes.
    values /= np.sqrt(1 + values * values / 6)

    cloth, layers = layout(seed, len(tartan))
    for sources, down, across in layers:
        cloth = cloth + values[sources] * down * across
    return cloth.astype(np.float32)


@lru_cache(maxsize=1)
def layout(seed: str, cells: int) -> tuple[Floats, list[Layer]]:
    """The grit and the layers. They stay as they are while the tartan's angle is dragged."""
    stream = Stream(seed, "patchwork")
    qubits = 2 * (cells - 1).bit_length()
    numbered = np.arange(cells * cells, dtype=float).reshape(cells, cells)
    shuffles = np.stack([shuffle(numbered, stream.permutation(qubits)) for _ in range(SHUFFLES)])
    grit = GRIT * stream.between(-1.7, 1.7, (BOLT, BOLT))

    layers, patches = [], BOLT // PATCH
    for south, east in ((0, 0), (0, PATCH // 2), (PATCH // 2, 0), (PATCH // 2, PATCH // 2)):
        y, x = (np.arange(BOLT)[:, None] + south) % BOLT, (np.arange(BOLT) + east) % BOLT
        draws = stream.uniform((4, patches, patches))
        choices = np.array([SHUFFLES, cells, cells, 2])[:, None, None]
        which, down, across, flip = (draws * choices).astype(np.intp)[:, y // PATCH, x // PATCH]
        sources = shuffles[which, (y + down) % cells, (x + across) % cells].astype(np.intp)
        layers.append(Layer(sources, (2 * flip - 1) * feather(y), feather(x)))
    return grit, layers


def feather(position: NDArray[np.integer]) -> Floats:
    """A window over each patch. Its square and that of the overlapping one sum to 1."""
    window: Floats = np.sqrt(1 - np.abs((position % PATCH + 0.5) * (2 / PATCH) - 1))
    return window
