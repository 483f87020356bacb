import numpy as np
import pytest
from scipy.spatial import KDTree
from tests.places import surveys
from tests.places.surveys import coordinates, metres, of_kind, read, world_at

from skerry.places.scatter import scatter
from skerry.world import window_of

ISLE = "preset=isle&seed=arran"


def strewn(link):
    return scatter(window_of(world_at(link)))


def test_they_follow_biome_and_slope_and_avoid_water_and_roads():
    world, (trees, boulders) = world_at(f"{ISLE}&size=769"), strewn(f"{ISLE}&size=769")
    layers, both = world.layers, np.concatenate([trees, boulders])
    assert read(world, layers["forest"], trees).mean() > 0.7
    stony = layers["rock"] + layers["heath"]
    assert read(world, stony, boulders).mean() > 2 * stony[metres(world) > 0].mean()
    assert np.percentile(read(world, surveys.degrees(world), trees), 99) < 45
    assert not read(world, surveys.is_wet(world), both).any()
    assert both[:, 2] == pytest.approx(read(world, metres(world), both, 1), abs=0.01)
    roads = np.vstack([surveys.walked(coordinates(road), 1) for road in of_kind(world, "road")])
    assert KDTree(roads[:, :2]).query(both[:, :2])[0].min() > 4


@pytest.mark.slow
def test_tiles_of_any_size_share_them_out():
    tiles = [strewn(f"{ISLE}&size=17&tile=1/{x}/{y}") for x, y in np.ndindex(2, 2)]
    for whole, *parts in zip(strewn(f"{ISLE}&size=33"), *tiles, strict=True):
        found, wanted = (sorted(rows[:, [0, 1, 3]].tolist()) for rows in (np.vstack(parts), whole))
        assert found == wanted


@pytest.mark.parametrize("link", ["preset=isle&sea_level=1", "mode=tartan"])
def test_no_land_has_none(link):
    assert [rows.shape for rows in strewn(f"{link}&size=16")] == [(0, 4), (0, 4)]
