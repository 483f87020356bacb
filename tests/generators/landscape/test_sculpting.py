"""The level, lake, river and cliff brushes do as they say, whatever lies under them."""

import inspect
import pickle

import numpy as np
import pytest
from scipy import ndimage
from tests.generators.landscape import measures
from tests.generators.landscape.measures import land, metres, water_surface

from skerry import Recipe
from skerry.cache import Cache
from skerry.generation import make_world
from skerry.generators.family import Quality
from skerry.generators.landscape import blocks
from skerry.running.measurements import island_circuit

pytestmark = pytest.mark.slow

SIZE = 257
SEA, PLAIN, SUMMIT = (
    "sea 1 .5,.5",
    "sea 1 .5,.5; lowland .3 .5,.5",
    "sea 1 .5,.5; mountain .2 .5,.5",
)
GROUNDS = [SUMMIT, PLAIN, SEA]
PRESETS = ("isle", "fjords", "skerries", "caldera", "reef", "mainland")
ALL_FOUR = (
    "level 0.02 0.6,0.4; lake 0.025 0.48,0.5; river 0.005 0.48,0.5 0.3,0.6; "
    "cliff 0.01 0.36,0.5 0.42,0.62"
)


def away(world, x, y):
    """Each cell's distance from a point, in map widths."""
    zoom, column, row = map(int, world.recipe.tile.split("/"))
    down, across = np.indices(world.heights.shape) / (len(world.heights) - 1)
    return np.hypot((column + across) / 2**zoom - x, (row + down) / 2**zoom - y)


def of_kind(world, kind, **properties):
    wanted = {"kind": kind, **properties}.items()
    return [each for each in world.features["features"] if wanted <= each["properties"].items()]


def assert_level(world, core):
    assert core.any() and np.ptp(metres(world)[core]) <= 0.25
    assert land(world)[core].all() and not world.water[core].any()


def assert_lake(world, core):
    assert core.any() and np.ptp(water_surface(world)[core]) == 0
    assert land(world)[core].all() and (world.layers["depth"][core] > 0).all()
    assert not measures.undrained(world)[core].any()


@pytest.mark.parametrize("ground", GROUNDS)
def test_level_ground_is_flat_and_dry_and_its_banks_can_be_climbed(make, ground):
    world = make(size=SIZE, paint=f"{ground}; level .02 .5,.5; level .02 .53,.5")
    near = np.minimum(away(world, 0.5, 0.5), away(world, 0.53, 0.5))
    assert_level(world, near < 0.02)
    assert np.median(measures.degrees(world)[(near > 0.03) & (near < 0.045)]) < 38


@pytest.mark.parametrize("ground", GROUNDS)
def test_a_lake_is_level_is_held_by_its_banks_and_has_an_outlet(make, ground):
    # On a summit the bank is narrower than the cells of a smaller map.
    world = make(size=513, rivers=0, paint=f"{ground}; lake .03 .5,.5")
    assert_lake(world, away(world, 0.5, 0.5) < 0.015)
    surface = water_surface(world)
    lake = (surface == surface[256, 256]) & (world.water > 0)
    shore = ndimage.binary_dilation(lake) & (world.water == 0)
    assert (world.heights[shore] >= surface[256, 256]).mean() > 0.9  # but beside its outlet
    assert away(world, 0.5, 0.5)[shore].std() > 0.002

    (feature,) = of_kind(world, "lake", painted=True)
    level_m = (surface[256, 256] - world.sea_level) * 600
    assert feature["properties"]["name"] and (level_m > 100) == (ground == SUMMIT)
    assert feature["properties"]["level"] == pytest.approx(level_m, abs=0.01)


def test_lakes_that_nearly_touch_are_one_and_both_drain(make):
    world = make(size=SIZE, rivers=0, paint=f"{SUMMIT}; lake .03 .46,.5; lake .03 .545,.5")
    assert_lake(world, np.minimum(away(world, 0.46, 0.5), away(world, 0.545, 0.5)) < 0.015)


@pytest.mark.parametrize("ground", GROUNDS)
def test_a_river_follows_its_stroke_through_anything_and_reaches_the_sea(make, ground):
    world = make(size=SIZE, rivers=0, paint=f"{ground}; river .005 .42,.5 .62,.5")
    for x in np.linspace(0.43, 0.6, 12):
        near = away(world, x, 0.5) < 0.008
        assert (world.water[near] > 0).any() and not measures.undrained(world)[near].any()
    assert of_kind(world, "river", painted=True)[0]["properties"]["name"]


@pytest.mark.parametrize("points", [".5,.5 .5,.7", ".5,.7 .5,.5"])
def test_a_river_runs_downhill_whichever_way_it_was_drawn(make, points):
    world = make(size=33, rivers=0, paint=f"{SUMMIT}; river .004 {points}")
    (river,) = of_kind(world, "river", painted=True)
    source, *_, mouth = river["geometry"]["coordinates"]
    assert np.hypot(*source[:2]) < 60 and source[2] > 100 and mouth[2] < 1


def test_a_river_that_is_drawn_in_two_strokes_is_one(make):
    paint = f"{SUMMIT}; river .004 .5,.5 .5,.6; river .004 .5,.7 .5,.602"
    assert len(of_kind(make(size=33, rivers=0, paint=paint), "river")) == 1


@pytest.mark.parametrize("ground", GROUNDS)
def test_a_cliff_cannot_be_walked_across(make, ground):
    world = make(size=SIZE, tile="3/4/4", rivers=0, paint=f"{ground}; cliff .01 .49,.55 .63,.57")
    walkable, _ = ndimage.label(land(world) & (measures.degrees(world) < 45))
    assert not set(walkable[:50].ravel()) & set(walkable[-50:].ravel()) - {0}
    assert (measures.degrees(world)[50:-50].max(axis=0) > 60).all()


def test_a_ring_of_cliff_is_a_mesa(make):
    world = make(size=SIZE, paint=f"{SEA}; cliff .008 .4,.4 .6,.4 .6,.6 .4,.6 .4,.4")
    assert metres(world)[away(world, 0.5, 0.5) < 0.07].min() > 10


@pytest.mark.parametrize(
    ("ground", "ends"),
    [(SUMMIT, ".45,.6 .55,.6"), (PLAIN, ".55,.6 .45,.6"), (SEA, ".45,.6 .55,.6")],
)
def test_a_river_that_crosses_a_cliff_is_a_waterfall(make, ground, ends):
    paint = f"{ground}; river .004 .5,.5 .5,.7; cliff .01 {ends}"
    (fall,) = of_kind(make(size=33, rivers=0, paint=paint), "waterfall")
    east, north, _ = fall["geometry"]["coordinates"]
    assert np.hypot(east, north + 400) < 60 and fall["properties"]["height"] > 10
    column, row = (int((0.5 + at / 4000) * 32) for at in (east, -north))
    world = make(size=129, tile=f"5/{column}/{row}", rivers=0, paint=paint)
    surface_m = np.where(world.water > 0, water_surface(world) * 600, np.nan)
    assert np.nanmax(surface_m[:-6] - surface_m[6:]) > 0.4 * fall["properties"]["height"]


def test_the_lands_own_rivers_fall_over_a_cliff_and_still_drain(make):
    ring = " ".join(
        f"{0.5 + 0.2 * np.cos(at):.3f},{0.5 + 0.2 * np.sin(at):.3f}"
        for at in np.linspace(0, 2 * np.pi, 20)
    )
    world = make(size=513, rivers=0.8, paint=f"{SUMMIT}; cliff .005 {ring}")
    assert len(of_kind(world, "waterfall")) >= 3
    assert not measures.undrained(world)[world.layers["flow"] == 1].any()


def test_a_road_crosses_a_painted_river_by_a_bridge(make):
    paint = f"{SEA}; level .1 .5,.5; river .004 .5,.3 .5,.7"
    world = make(size=33, paint=paint, pins="town .45,.5; town .55,.5")
    bridges = [each["geometry"]["coordinates"] for each in of_kind(world, "road", bridge=True)]
    assert any(abs(line[0][0]) < 40 for line in bridges)


def test_strokes_are_as_fine_as_a_deep_tile(make):
    paint = f"{SUMMIT}; level .001 .5655,.5655; lake .001 .5725,.5725"
    world = make(size=129, tile="6/36/36", paint=paint)
    assert_level(world, away(world, 0.5655, 0.5655) < 0.001)
    assert_lake(world, away(world, 0.5725, 0.5725) < 0.0005)
    assert (metres(world) == metres(world).flat[away(world, 0.5655, 0.5655).argmin()]).mean() < 0.05
    assert of_kind(world, "lake", painted=True)[0]["properties"]["name"]


@pytest.mark.parametrize("preset", PRESETS)
def test_all_four_hold_on_every_preset_and_tiles_stay_exact(make, monkeypatch, preset):
    world = make(preset, size=SIZE, paint=ALL_FOUR)
    assert_level(world, away(world, 0.6, 0.4) < 0.02)
    assert_lake(world, away(world, 0.48, 0.5) < 0.012)
    if preset != "caldera":  # whose own lake has no outlet
        assert not measures.undrained(world)[world.layers["flow"] == 1].any()

    outer = make(preset, size=SIZE, paint=ALL_FOUR, tile="2/1/2")
    monkeypatch.setattr(blocks, "BLOCK", 40)
    inner = make(preset, size=65, paint=ALL_FOUR, tile="4/6/8")
    for name in ("depth", "flow", "sediment"):
        assert np.array_equal(inner.layers[name], outer.layers[name][:65, 128:193])
    assert np.array_equal(inner.heights, outer.heights[:65, 128:193])


@pytest.mark.parametrize("quality", [Quality.SKETCH, Quality.DRAFT])
def test_sketches_and_drafts_show_them(quality):
    world = make_world(Recipe(preset="isle", size=129, paint=ALL_FOUR), None, quality, Cache())
    assert_level(world, away(world, 0.6, 0.4) < 0.02)
    assert_lake(world, away(world, 0.48, 0.5) < 0.012)


def test_the_eraser_takes_a_whole_stroke_or_a_part(make):
    erased = make(size=65, paint=f"{ALL_FOUR}; erase .4 .5,.5")
    assert erased.fingerprint == make(size=65, edition=2).fingerprint
    world = make(size=33, paint=f"{SUMMIT}; lake .001 .45,.5 .55,.5; erase .004 .5,.45 .5,.55")
    assert len(of_kind(world, "lake", painted=True)) == 2


def test_they_leave_the_circuit_alone():
    plain, sculpted = (
        island_circuit(Recipe(preset="isle", edition=2, paint=f"{SUMMIT}; {more}"))
        for more in ("", ALL_FOUR)
    )
    assert plain == sculpted


def test_a_sculpted_world_pickles(make):
    world = make(size=33, paint=ALL_FOUR)
    assert pickle.loads(pickle.dumps(world)).features == world.features


@pytest.mark.parametrize(
    "settings",
    [
        {"sea_level": 0},
        {"sea_level": 1},
        {"ruggedness": 1, "erosion": 0, "rivers": 1},
        {"land": 0.05},
    ],
    ids=str,
)
def test_any_scribble_gives_sound_heights(make, settings):
    random = np.random.default_rng(0)
    for _ in range(2):
        strokes = [
            f"{random.choice(['level', 'lake', 'river', 'cliff', 'erase'])} "
            f"{random.choice([0.005, 0.02, 0.1]) if number else 0.005} "
            + " ".join(map(str, random.choice([-0.5, 0, 0.3, 0.5, 0.5001, 1], 2 * number + 2)))
            for number in random.integers(0, 4, 10)
        ]
        world = make(size=65, paint=";".join(["lake .0002 .5,.5", *strokes]), **settings)
        assert 0 <= world.heights.min() <= world.heights.max() <= 1
        assert world.layers["depth"].min() >= 0


def digests(paint):
    import hashlib
    import json

    import skerry

    found = []
    for preset in ("isle", "mainland"):
        world = skerry.generate(skerry.Recipe(preset=preset, size=129, tile="2/1/2", paint=paint))
        waters = [
            each
            for each in (world.features["features"] if preset == "isle" else [])
            if each["properties"]["kind"] in ("lake", "river", "waterfall")
        ]
        exact = world.heights.tobytes() + world.layers["depth"].tobytes()
        found.append(hashlib.sha256(exact + json.dumps(waters).encode()).hexdigest())
    return found


def test_the_browser_gives_the_same_bits(pyodide):
    paint = (
        f"{ALL_FOUR}; cliff .004 .3,.7 .35,.7 .35,.74 .3,.7; lake .01 .4,.7; erase .003 .33,.585"
    )
    script = f"{inspect.getsource(digests)}\nprint(digests({paint!r}))"
    assert pyodide(script).strip() == str(digests(paint))
