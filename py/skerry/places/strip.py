"""The biomes, and the record in which a survey gives them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from skerry.places.filters import Field, slopes
from skerry.window import Window

BIOMES = ("water", "sand", "grass", "forest", "heath", "rock", "snow")


class Strip(NamedTuple):
    """Some rows of a window, with what was measured on the way to their biomes."""

    rows: slice
    heights: Field
    east: Field  # the gradient as it is drawn, which may be less than the true one
    south: Field
    slope: Field  # the true gradient's length, in heights per width of the map
    hollow: Field  # how far the ground lies below its surroundings
    damp: Field
    sea: Field
    weights: Field


def lie_of_land(window: Window, rows: slice) -> tuple[Field, Field, Field, Field, Field]:
    """The heights of some rows, their gradient east and south, its length, and the sea's cover."""
    block, inner = window.with_border(rows)
    block = block.astype(np.float32, copy=False)
    east, south = (rise[inner] for rise in slopes(block, window.map_side))
    ground, slope = block[inner], np.sqrt(east * east + south * south)
    # Dividing by the rise across one cell gives the shore a soft edge of that width.
    sea = np.clip(0.5 + (window.sea_level - ground) * window.map_side / (slope + 1e-3), 0, 1)
    return ground, east, south, slope, sea


def shared_out(claims: Mapping[str, Field]) -> Field:
    """Each biome in turn claims its part of what those before it left, and grass gets the rest."""
    left = np.ones_like(claims["water"])
    weights = np.empty((len(BIOMES), *left.shape), np.float32)
    for name, claim in claims.items():
        weights[BIOMES.index(name)] = share = left * claim
        left -= share
    weights[BIOMES.index("grass")] = left
    return weights
