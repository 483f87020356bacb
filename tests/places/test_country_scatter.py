"""A mainland's trees: all of them on a tile, and a share of the same ones on a wider window."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial import KDTree

from skerry import Recipe
from skerry.cache import Cache
from skerry.generation import make_world
from skerry.generators.family import Quality
from skerry.places.scatter import scatter
from skerry.places.scatter_lattice import CELL_M, spots
from skerry.world import window_of

pytestmark = pytest.mark.slow

MAINLAND = Recipe(preset="mainland", size=129)


@pytest.fixture(scope="module")
def tile():
    cache = Cache()
    return lambda address, size=129: make_world(
        replace(MAINLAND, tile=address, size=size), None, Quality.FINAL, cache
    )


def as_set(rows):
    return set(map(tuple, rows[:, [0, 1, 3]].tolist()))


def test_a_wider_window_looks_at_some_of_the_same_spots():
    fine, coarse = (
        spots("a", blocks, blocks, level)
        for blocks, level in ((np.arange(64), 0), (np.arange(8), 3))
    )
    assert set(zip(*coarse, strict=True)) < set(zip(*fine, strict=True))
    assert np.array_equal(coarse.east_m // (8 * CELL_M), np.tile(np.arange(8), 8))
    assert np.abs(np.corrcoef(fine) - np.eye(4)).max() < 0.05
    assert np.histogram(fine.kind_draw, 4)[0] == pytest.approx(1024, abs=100)


def test_a_tile_has_an_islands_density_and_its_quarters_share_it_out(tile):
    whole = tile("0/0/0")
    y, x = divmod(int(whole.layers["forest"][1::2, 1::2].argmax()), 64)
    world = tile(f"6/{x}/{y}", 257)
    trees = scatter(window_of(world)).trees
    forest_ha = world.layers["forest"].mean() * 3125**2 / 10_000
    assert 60 < len(trees) / forest_ha < 90
    quarters = [tile(f"7/{2 * x + i}/{2 * y + j}") for i, j in np.ndindex(2, 2)]
    parts = np.vstack([scatter(window_of(each)).trees for each in quarters])
    assert len(as_set(parts)) == len(parts)
    assert len(as_set(parts) ^ as_set(trees)) < 0.002 * len(trees)  # beside a road at a seam
    assert 5_000 < len(scatter(window_of(whole)).trees) < 150_000


def test_none_stands_on_a_road_or_in_the_sea(tile):
    features = tile("0/0/0").features["features"]
    lines = (each for each in features if each["properties"]["kind"] == "road")
    longest = max((each["geometry"]["coordinates"] for each in lines), key=len)
    east, north, _ = longest[len(longest) // 2]
    world = tile(f"6/{int(east / 3125 + 32)}/{int(32 - north / 3125)}", 257)
    things = np.vstack(scatter(window_of(world)))
    assert things[:, 2].min() > 0
    near = KDTree(things[:, :2])
    roads = [each for each in world.features["features"] if each["properties"]["kind"] == "road"]
    assert roads
    for road in roads:
        line = np.array(road["geometry"]["coordinates"])[:, :2]
        assert near.query(np.linspace(line[:-1], line[1:], 50).reshape(-1, 2))[0].min() > 4
