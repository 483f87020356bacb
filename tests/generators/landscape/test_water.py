"""Rivers and lakes: beds, surfaces that never climb, and a sea floor that is left alone."""

import numpy as np
import pytest
from scipy import ndimage
from tests.generators.landscape import measures
from tests.generators.landscape.measures import land, metres, water_surface
from tests.marks import slow

from skerry.generators.landscape.presets import PRESETS

EIGHT_WAYS = np.ones((3, 3))
ISLANDS = [name for name, preset in PRESETS.items() if preset.edition == 1]
CASES = [
    ("isle", {"size": 513}),
    *(slow(preset, {"size": size}) for preset in ISLANDS for size in (100, 1025)),
    *(slow(preset, {"size": 513, "edition": 2}) for preset in PRESETS),
    slow("isle", {"size": 400, "sea_level": 0.1, "rivers": 1, "ruggedness": 1, "edition": 2}),
    *(slow("isle", {"size": 400, "sea_level": level}) for level in (0, 0.1, 0.4)),
    *(slow("isle", {"size": 513, "climate": each}) for each in ("tropical", "arid", "arctic")),
    slow("isle", {"size": 64, "rivers": 1}),
    slow("isle", {"size": 700, "rivers": 1, "ruggedness": 1}),
]


@pytest.mark.parametrize(("preset", "settings"), CASES, ids=str)
def test_all_water_drains_without_climbing_or_ends_in_a_level_lake(make, preset, settings):
    for seed in ("water a", "water b"):
        world = make(preset, seed=seed, **settings)
        surface, stuck = water_surface(world), measures.undrained(world)
        pools, count = ndimage.label(stuck, EIGHT_WAYS)
        for number in range(1, count + 1):
            pool = pools == number
            lake = pool & (surface == surface[pool].min())
            beside = ndimage.binary_dilation(lake, EIGHT_WAYS) & (world.water > 0) & ~stuck
            # Only a crater's lake is fed by rivers and has no outlet.
            assert preset in ("caldera", "ocean") or lake.sum() == pool.sum()
            is_river = (world.layers["flow"][lake] == 1).all()
            assert not (is_river and beside.any())


def test_water_has_a_bed_and_the_layers_agree(make_each):
    world = make_each(seed="water a", size=513)
    depth = world.layers["depth"]
    assert np.array_equal(depth > 0, world.water > 0)
    assert land(world)[depth > 0].all()
    assert 0.3 < np.median(depth[world.layers["flow"] == 1]) * 600 < 3


@pytest.mark.slow
def test_no_river_is_cut_across_the_sea_floor(make_each):
    for seed in ("water a", "water b", "water c"):
        without, with_all = (make_each(seed=seed, size=1025, rivers=amount) for amount in (0, 1))
        assert (with_all.heights >= without.heights)[~land(without)].all()
        assert land(with_all)[land(without)].all()
        offshore = ~ndimage.binary_dilation(land(without), iterations=9)
        assert np.array_equal(with_all.heights[offshore], without.heights[offshore])


@pytest.mark.slow
def test_close_up_the_water_has_no_steps_and_its_banks_hold_it(make_each):
    whole = make_each(seed="water a", size=257)
    rivers = (whole.layers["flow"] == 1)[:-1, :-1].reshape(8, 32, 8, 32).sum(axis=(1, 3))
    for tile in np.argsort(-rivers.ravel())[:4]:
        world = make_each(seed="water a", size=513, tile=f"3/{tile % 8}/{tile // 8}")
        surface, wet = water_surface(world) * 600, world.water > 0
        lowest_wet = ndimage.minimum_filter(np.where(wet, surface, np.inf), 3)
        lowest_any = ndimage.minimum_filter(np.maximum(surface, 150), 3)
        assert (surface - lowest_wet)[wet].max() < 0.7  # cells are a metre apart
        assert np.percentile((surface - lowest_any)[wet], 99) < 0.6


@pytest.mark.slow
def test_no_tributary_is_a_thorn(make_each):
    for seed in ("water a", "water b", "water c"):
        world = make_each(seed=seed, size=1025, rivers=0.8)
        beds, surface = world.layers["flow"] == 1, water_surface(world)
        springs = beds & (surface == ndimage.maximum_filter(np.where(beds, surface, 0), 7))
        springs &= (metres(world) > 3) & (world.water < 0.5)
        assert springs.sum() > 5
        for row, column in np.argwhere(springs):
            near = np.s_[row - 8 : row + 9, column - 8 : column + 9]
            if (surface[near][beds[near]] == surface[row, column]).sum() > 8:
                continue  # no spring, but a level reach across a silted lake
            pieces, _ = ndimage.label(beds[near], EIGHT_WAYS)
            stream = pieces == pieces[8, 8]
            stream[1:-1, 1:-1] = False
            # Within 30 m of its spring, a stream has met no other: it leaves that square once.
            assert ndimage.label(stream, EIGHT_WAYS)[1] == 1


def test_the_rivers_setting_is_felt_and_lakes_stay(make_each):
    worlds = [make_each(seed="water a", size=257, rivers=amount) for amount in (0, 0.3, 0.6, 1)]
    beds = [(world.layers["flow"] == 1).sum() for world in worlds]
    assert beds[0] == 0 and (np.diff(beds) > 0).all()
    assert np.array_equal(
        measures.lakes(worlds[0]), measures.lakes(worlds[0]) & (worlds[3].water > 0)
    )
    assert metres(worlds[0]).max() == metres(worlds[3]).max()
