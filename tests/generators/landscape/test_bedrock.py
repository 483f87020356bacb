"""Edition 2: the cloth shows in the land, and the ground is like real ground."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage
from tests.generators.landscape import measures
from tests.generators.landscape.measures import land, metres
from tests.marks import slow, slow_except

from skerry import Recipe
from skerry.generation import draft
from skerry.generators.landscape.kinds import FIRST_KINDS
from skerry.settings import motifs
from skerry.settings.weaves import WEAVES

SEEDS = [f"bedrock {number}" for number in range(14)]


def likenesses(make, preset, **settings):
    weaves = zip(SEEDS, [*WEAVES] * 2, strict=True)
    worlds = [make(preset, seed=s, weave=w, size=129, strike=0, **settings) for s, w in weaves]
    return [measures.likeness(world) for world in worlds]


@pytest.mark.parametrize(("preset", "least"), [slow("isle", 0.35), slow("mainland", 0.45)])
def test_the_land_is_like_its_cloth(make, preset, least):
    assert np.median(likenesses(make, preset)) >= least


@pytest.mark.slow
def test_with_no_grain_the_likeness_is_gone(make):
    assert abs(np.median(likenesses(make, "isle", grain=0))) < 0.1


@pytest.mark.parametrize("preset", slow_except([*FIRST_KINDS, "ocean"], "isle"))
def test_hard_rock_stands_higher_in_every_landscape(preset):
    recipe = Recipe(preset=preset, seed="a", weave="twill", strike=20)
    bold, faint = (draft(replace(recipe, grain=grain)) for grain in (1, 0.2))
    change, near = metres(bold) - metres(faint), metres(faint) > -5
    assert np.corrcoef(change[near], bold.layers["bedrock"][near])[0, 1] > 0.3


def test_the_strike_turns_the_cloth_clockwise():
    north, east = (
        draft(Recipe(preset="isle", weave="cable", grain=1, strike=degrees)).layers["bedrock"]
        for degrees in (0, 90)
    )
    assert 0 <= north.min() < 0.2 < 0.8 < north.max() <= 1
    assert np.corrcoef(np.rot90(north, -1).ravel(), east.ravel())[0, 1] > 0.8


@pytest.mark.parametrize("preset", ["isle", slow("mainland")])
def test_a_painted_cell_of_a_bare_motif_raises_hills_where_it_lies(preset):
    def with_cells(*cells):
        motif = np.zeros((16, 16))
        motif[tuple(np.transpose(cells))] = 1
        return draft(Recipe(preset=preset, motif=motifs.painted(motif), angle=0, strike=0))

    before = with_cells((0, 0))
    inland = ndimage.minimum_filter(metres(before), 13) > 0
    lowness = np.where(inland, ndimage.maximum_filter(metres(before), 13), np.inf)[4::8, 4::8]
    row, column = np.unravel_index(lowness.argmin(), lowness.shape)
    rise = ndimage.gaussian_filter(metres(with_cells((0, 0), (row, column))) - metres(before), 3)
    near = rise[8 * row : 8 * row + 9, 8 * column : 8 * column + 9]
    assert near.mean() > 0.025 * before.recipe.relief
    assert near.mean() > 3 * np.median(np.abs(rise[land(before)]))


@pytest.mark.parametrize("change", [{"angle": 0.5}, {"shots": 300}, {"noise": 0.2}])
def test_the_cloths_circuit_reaches_the_bedrock(change):
    plain, other = (draft(Recipe(preset="isle", edition=2, **each)) for each in ({}, change))
    assert np.abs(plain.layers["bedrock"] - other.layers["bedrock"]).mean() > 0.01


def test_edition_1_has_no_bedrock(make):
    assert "bedrock" not in make(size=17).layers


@pytest.mark.parametrize("preset", slow_except([*FIRST_KINDS, "mainland"], "isle"))
def test_erosion_hardly_moves_the_shore(make, preset):
    usual, worn = (
        make(preset, edition=2, seed="m-8", land=0.6, size=129, erosion=each) for each in (0.5, 1)
    )
    assert abs(land(usual).mean() - land(worn).mean()) <= 0.03
    assert metres(worn).clip(0).sum() < metres(usual).clip(0).sum() or preset == "reef"


@pytest.mark.slow
def test_valleys_are_about_as_sharp_as_ridges(make):
    isles = [make(edition=2, seed=seed, size=134) for seed in SEEDS]
    assert 0.75 <= np.median([measures.valleys_per_ridge(each) for each in isles]) <= 1.3
    summit = measures.summit_tile(make("mainland", size=129), 4)
    assert 0.75 <= measures.valleys_per_ridge(make("mainland", size=418, tile=summit)) <= 1.3


@pytest.mark.parametrize(("preset", "count"), [slow("isle", 5), slow("mainland", 3)])
def test_summits_show_no_grid(make, preset, count):
    def bias(**settings):
        summit = measures.summit_tile(make(preset, size=257, **settings), 5)
        return measures.grid_bias(make(preset, size=1025, tile=summit, **settings))

    assert np.median([bias(edition=2, seed=seed) for seed in SEEDS[:count]]) <= 1.04


@pytest.mark.parametrize("wind", [0, slow(135), slow(270)])
def test_woods_move_to_the_slopes_that_face_the_wind(make, wind):
    world, opposite = (make(seed="a", size=129, wind=each) for each in (wind, wind - 180))
    south, east = np.gradient(ndimage.gaussian_filter(metres(world).clip(0), 4))
    climb = south * np.cos(np.radians(wind)) - east * np.sin(np.radians(wind))
    gain = world.layers["forest"] - opposite.layers["forest"]
    assert (
        gain[land(world) & (climb > 2)].mean()
        > 0.1
        > -0.1
        > gain[land(world) & (climb < -2)].mean()
    )


@pytest.mark.slow
def test_some_isles_have_plateaus_and_some_have_two_ranges():
    plateaus = twins = 0
    for world in (draft(Recipe(preset="isle", edition=2, seed=seed)) for seed in range(40)):
        plateaus += ((metres(world) > 80) & (measures.degrees(world) < 12)).sum() > 150
        ranges, _ = ndimage.label(metres(world) > 0.45 * metres(world).max())
        twins += (np.bincount(ranges.ravel())[1:] > 80).sum() > 1
    assert 1 <= plateaus <= 12 and 5 <= twins <= 35
