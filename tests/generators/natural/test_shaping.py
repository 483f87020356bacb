import itertools
import tracemalloc
from functools import cache

import numpy as np
import pytest
from scipy import ndimage
from tests.marks import slow_except

from skerry import Recipe, generate
from skerry.cache import Cache
from skerry.generation import draft
from skerry.generators import natural
from skerry.generators.family import Outcome, Quality
from skerry.portable.gray_grid import basis_states
from skerry.quantum import probabilities
from skerry.render import picture
from skerry.running.measurements import island_circuit
from skerry.world import window_of

COAST = 0.25


@cache
def island(**settings):
    return generate(Recipe(**{"seed": "arran", "size": 128} | settings))


def overlap(one, other):
    one, other = one > COAST, other > COAST
    return (one & other).sum() / (one | other).sum()


def likeness(one, other):
    shrunk = ndimage.zoom(other, len(one) / len(other), order=1, mode="nearest")
    return np.corrcoef(one.ravel(), shrunk.ravel())[0, 1]


def border(heights):
    return np.concatenate([heights[[0, -1]].ravel(), heights[:, [0, -1]].ravel()])


def stranded(world):
    """How many wet cells have no way through water, never uphill, to the sea or off the map."""
    heights, wet = world.heights, world.water > 0
    drains = heights < world.sea_level
    drains[[0, -1]] = drains[:, [0, -1]] = True
    size = len(heights)
    steps = [south * size + east for south in (-1, 0, 1) for east in (-1, 0, 1)]
    heights, waiting = heights.ravel(), (wet & ~drains).ravel()
    frontier = np.flatnonzero(drains)
    while frontier.size:
        around = np.clip(frontier[:, None] + steps, 0, size * size - 1)
        frontier = np.unique(around[waiting[around] & (heights[around] >= heights[frontier, None])])
        waiting[frontier] = False
    # A pool that stands apart, level throughout, is a lake and need not drain.
    bodies, _ = ndimage.label(wet, np.ones((3, 3)))
    left = bodies.ravel()[waiting]
    return sum(
        (left == body).sum() for body in set(left) if np.ptp(world.heights[bodies == body]) > 0
    )


def lakes(world):
    """The heights under each body of water that is too broad to be a river."""
    open_water = ndimage.binary_erosion(world.water == 1, iterations=len(world.water) // 100)
    labels, count = ndimage.label(open_water)
    return [world.heights[labels == label + 1] for label in range(count)]


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(4))
def test_highlands_differ_and_keep_off_the_border(batch):
    maps = [island(seed=f"{batch} {index}").heights for index in range(24)]
    assert np.median([overlap(*pair) for pair in itertools.combinations(maps, 2)]) <= 0.45
    assert min((heights > COAST).mean() for heights in maps) >= 0.15
    assert max(border(heights).max() for heights in maps) < COAST


@pytest.mark.parametrize("land", slow_except([0.05, 0.35, 0.6], 0.35, 0.6))
def test_land_is_the_share_above_the_sea(land):
    heights = island(land=land).heights
    assert (heights > COAST).mean() == pytest.approx(land, abs=0.02)
    assert border(heights).max() < COAST


@pytest.mark.slow
@pytest.mark.parametrize("preset", natural.PRESETS)
def test_size_is_only_resolution(preset):
    small, large = island(preset=preset), island(preset=preset, size=1024)
    assert likeness(small.heights, large.heights) >= 0.98
    assert small.water.mean() == pytest.approx(large.water.mean(), rel=0.3, abs=5e-4)


@pytest.mark.parametrize("preset", slow_except(natural.PRESETS, "highland"))
def test_a_draft_is_the_same_island(preset):
    world = island(preset=preset)
    assert likeness(draft(world.recipe).heights, world.heights) >= 0.98


@pytest.mark.parametrize(
    "settings",
    slow_except(
        [
            {},
            {"size": 1024},
            {"size": 300, "sea_level": 0.12},
            {"size": 300, "sea_level": 0.4},
            {"size": 200, "rivers": 1.0, "erosion": 0.0},
            {"size": 300, "preset": "volcano"},
            {"size": 300, "preset": "archipelago"},
        ],
        {},
    ),
    ids=str,
)
def test_rivers_run_downhill_to_the_sea(settings):
    world = island(**settings)
    assert (world.water > 0).mean() > 0.002
    assert stranded(world) == 0


@pytest.mark.slow
def test_lakes_are_level():
    found = [lake for seed in "abc" for lake in lakes(island(seed=seed, size=300))]
    assert found
    assert all(np.ptp(lake) == 0 and lake[0] > COAST for lake in found)


@pytest.mark.slow
def test_a_flood_covers_the_same_terrain_and_a_fall_lengthens_its_rivers():
    usual, flooded, drained = island(), island(sea_level=0.5), island(sea_level=0.1)
    assert flooded.fingerprint == usual.fingerprint
    assert not flooded.water[flooded.heights < 0.5].any()
    assert likeness(usual.heights, drained.heights) > 0.995
    assert drained.water[drained.heights < 0.2].any()


@pytest.mark.slow
def test_each_control_does_what_it_says():
    def slope(world):
        return np.hypot(*np.gradient(world.heights))[world.heights > COAST].mean()

    def change(world):
        return 1 - likeness(world.heights, world.stages["tartan"])

    assert slope(island(ruggedness=0.0)) < slope(island()) < slope(island(ruggedness=1.0))
    assert change(island(erosion=0.0)) < change(island()) < change(island(erosion=1.0))
    assert island(rivers=0.0).water.sum() < island().water.sum() < island(rivers=1.0).water.sum()


def test_the_tartan_changes_the_land_and_a_nudge_changes_little():
    usual = island()
    assert overlap(usual.heights, island(motif="face").heights) < 0.85
    assert overlap(usual.heights, island(angle=np.pi / 2).heights) < 0.9
    assert overlap(usual.heights, island(angle=np.pi / 4 + 0.005).heights) > 0.97
    assert np.array_equal(usual.stages["qubit"], island(motif="face").stages["qubit"])


def landform_of(seed, side):
    return probabilities(island_circuit(Recipe(seed=seed)).build(side))[1]


def assembled(landform, tartan, **settings):
    """An island from outcomes that no circuit need give."""
    by_state = np.empty(tartan.size)
    by_state[basis_states(tartan.shape)] = tartan
    outcomes = {"island": Outcome(landform, 0, "exact"), "tartan": Outcome(by_state, 0, "exact")}
    recipe = Recipe(**{"size": 128, "decode": "linear", **settings})
    return natural.FAMILY.assemble(recipe, outcomes, Quality.FINAL, Cache())


@pytest.mark.slow
@pytest.mark.parametrize(
    "tartan",
    [np.zeros((4, 4)), np.ones((32, 32)), np.diag([1.0, 0, 0, 0, 0, 1, 0, 0])],
    ids=["empty", "flat", "two points"],
)
def test_a_plain_tartan_still_makes_a_ragged_island(tartan):
    landform = landform_of("arran", 51)
    terrain = assembled(landform, tartan, seed="arran")
    land, bare = terrain.heights > COAST, terrain.stages["qubit"] > COAST
    assert land.mean() == pytest.approx(0.35, abs=0.015)
    assert np.diff(land).sum() > 1.2 * np.diff(bare).sum()


@pytest.mark.slow
def test_a_noisy_coarse_measurement_gives_the_same_island():
    rng = np.random.default_rng(3)
    tartan = rng.random((16, 16))
    exact = landform_of("bute", natural.LANDFORM_SIDE)
    misread = 0.02 + 0.95 * landform_of("bute", 51)
    one, other = (
        assembled(chances, tartan, seed="bute").heights
        for chances in (exact, rng.binomial(500, misread) / 500)
    )
    assert overlap(one, other) > 0.9


@pytest.mark.parametrize("trial", slow_except(range(12), 1, 2))
def test_any_settings_give_a_sound_map(trial):
    rng = np.random.default_rng(trial)
    controls = natural.Controls(
        float(rng.choice([0.05, 0.6])), *rng.choice([0, 0.3, 1], 4).tolist()
    )
    size, preset = int(rng.integers(16, 90)), list(natural.PRESETS)[trial % 4]
    landform = [np.zeros((2, 2)), np.ones((51, 51)), rng.random((8, 8))][trial % 3]
    with np.errstate(divide="raise", invalid="raise", over="raise"):
        terrain = assembled(
            landform, rng.random((8, 8)), preset=preset, size=size, **vars(controls)
        )
    for field in (terrain.heights, terrain.water, *terrain.stages.values()):
        assert 0 <= field.min() <= field.max() <= 1
    assert terrain.heights.shape == terrain.water.shape == (size, size)
    assert border(terrain.heights).max() < COAST


@pytest.mark.slow
@pytest.mark.parametrize("preset", natural.PRESETS)
def test_no_terraces_or_grid_lines_at_2049(preset):
    world = generate(Recipe(preset=preset, size=2049))
    heights = world.heights
    dry = (heights > COAST) & (world.water == 0)
    for field, land in ((heights, dry), (heights.T, dry.T)):
        assert (np.diff(field) == 0)[land[:, 1:]].mean() < 0.01
        # A working grid that showed through would crease the ground at its own period.
        creases = np.abs(np.diff(field, 2))[:, :2016].mean(axis=0)
        by_phase = creases.reshape(-1, 32).mean(axis=0)
        assert by_phase.max() < 1.25 * by_phase.min()
    # Square patches would make the ground face along the axes more than in other directions.
    facing = np.arctan2(*np.gradient(heights))[dry] % (np.pi / 2)
    counts, _ = np.histogram(facing, 9)
    assert counts.max() < 1.2 * counts.min()
    assert stranded(world) == 0


@pytest.mark.slow
def test_the_largest_map_and_its_picture_fit_in_memory():
    tracemalloc.start()
    try:
        pixels = picture(window_of(generate(Recipe(size=4097, land=0.6))))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert pixels.shape == (4097, 4097, 3)
    assert peak < 1.2e9
