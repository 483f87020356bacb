"""The biomes, and the record in which a survey gives them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from skerry.portable.fields import Field, slopes
from skerry.window import Window

BIOMES = ("water", "sand", "grass", "forest", "heath", "rock", "snow")
LEAST_GRADIENT = 1e-3  # so that level ground divides by no zero


class Strip(NamedTuple):
    """Some rows of a window, with what was measured on the way to their biomes."""

    rows: slice
    heights: Field  # from 0 to 1
    east: Field  # the gradient's parts as they are lit, which may differ from the true ones
    south: Field
    gradient: Field  # the true one's length, in heights per width of the map
    hollow: Field  # in heights, how far the ground lies below its surroundings
    moisture: Field  # from about -1 to 1
    sea: Field  # the share of each cell that it covers
    weights: Field  # for each of `BIOMES`; a cell's sum to 1


def relief_of(window: Window, rows: slice) -> tuple[Field, Field, Field, Field, Field]:
    """The heights of some rows, their gradient east and south, its length, and the sea's cover."""
    block, inner = window.with_border(rows)
    block = block.astype(np.float32, copy=False)
    east, south = (rise[inner] for rise in slopes(block, window.map_side))
    heights, gradient = block[inner], np.sqrt(east * east + south * south)
    # Dividing by the rise across one cell gives the shore a soft edge of that width.
    cells_offshore = (window.sea_level - heights) * window.map_side / (gradient + LEAST_GRADIENT)
    return heights, east, south, gradient, np.clip(0.5 + cells_offshore, 0, 1)


def biome_weights(shares: Mapping[str, Field]) -> Field:
    """Each biome in turn takes its share of what those before it left, and grass gets the rest."""
    left = np.ones_like(shares["water"])
    weights = np.empty((len(BIOMES), *left.shape), np.float32)
    for name, share in shares.items():
        weights[BIOMES.index(name)] = weight = left * share
        left -= weight
    weights[BIOMES.index("grass")] = left
    return weights
