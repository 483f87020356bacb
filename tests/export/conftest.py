import numpy as np
import pytest

from skerry.recipe import Recipe
from skerry.world import World


@pytest.fixture
def world_of():
    def build(heights, sea_level=0.25, **settings):
        return World(Recipe(**settings), np.asarray(heights, float), sea_level)

    return build


@pytest.fixture
def slope(world_of):
    """A plane with a peak in the north-west, low land in the north-east and sea in the south."""
    south, east = np.mgrid[0:1:32j, 0:1:32j]
    heights = 0.9 - 0.3 * east - 0.6 * south
    return world_of(heights.clip(0), sea_level=0.4, width=3200, relief=500, size=32, view="grey")
