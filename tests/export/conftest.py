from dataclasses import replace

import numpy as np
import pytest

from skerry import generate
from skerry.recipe import Recipe
from skerry.settings import renames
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


@pytest.fixture(scope="session")
def awkward_name():
    return '"]]..error() \\ Mòr 島 #v=1&check=ff1d14'


@pytest.fixture(scope="session")
def caldera(awkward_name):
    """The first of some seeds to have a lake and a bridge. Its first town has the awkward name."""
    for seed in range(40):
        world = generate(Recipe(preset="caldera", seed=f"isle {seed}", size=257))
        places = [each["properties"] for each in world.features["features"]]
        is_lake = (world.layers["depth"] > 0.003) & (world.heights > world.sea_level + 0.03)
        if is_lake.sum() > 20 and any(each.get("bridge") for each in places):
            town = next(each["name"] for each in places if each["kind"] == "town")
            names = renames.written({town: awkward_name})
            return replace(world, recipe=replace(world.recipe, names=names))
    raise AssertionError("no caldera has a lake and a bridge")


@pytest.fixture(scope="session", params=["minetest", "luanti"])
def server(request, program, current_program):
    """The game under its old name, from Debian's stable suite, and then today's."""
    is_old = request.param == "minetest"
    return program("minetest", "minetest") if is_old else current_program("luanti")
