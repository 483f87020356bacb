"""The shape of the land: slopes, variety, deposits, climates and controls."""

import numpy as np
import pytest
from scipy import ndimage
from tests.generators.landscape import measures
from tests.generators.landscape.measures import degrees, land, metres
from tests.marks import landscapes, slow_except

from skerry import Recipe, generate
from skerry.generation import draft
from skerry.generators.landscape.kinds import FIRST_KINDS as KINDS
from skerry.generators.landscape.presets import PRESETS
from skerry.render import picture
from skerry.settings import TABLE
from skerry.world import window_of

SEEDS = [f"ground {number}" for number in range(16)]
CLIMATES = TABLE["climate"].choices


@pytest.mark.slow
def test_an_isle_has_the_slopes_of_a_real_range(make_each):
    worlds = [make_each(seed=seed, size=129) for seed in SEEDS]
    slopes = [degrees(world)[land(world)] for world in worlds]
    assert np.median([(each > 45).mean() for each in slopes]) <= 0.02
    assert np.median([np.percentile(each, 95) for each in slopes]) >= 28
    assert np.median([metres(world).max() for world in worlds]) >= 250


@pytest.mark.slow
def test_an_isle_can_be_walked_and_built_on(make_each):
    worlds = [make_each(seed=seed, size=1025) for seed in SEEDS[:9]]
    assert np.median([measures.walkable_share(world) for world in worlds]) >= 0.8
    assert np.median([measures.level_circle(world) for world in worlds]) >= 150


def test_ruggedness_runs_from_gentle_to_wild(make_each):
    gentle, wild = (make_each(seed="a", size=129, ruggedness=value) for value in (0, 1))
    assert np.percentile(degrees(gentle)[land(gentle)], 95) < 25
    assert (degrees(wild)[land(wild)] > 45).mean() > 0.1
    assert (wild.heights == 1).sum() == 0  # no summit is sawn off


@pytest.mark.slow
@pytest.mark.parametrize("preset", KINDS)
def test_seeds_differ_and_keep_off_the_border(make_each, preset):
    worlds = [make_each(preset, seed=seed, size=129) for seed in SEEDS]
    assert measures.overlap(worlds) <= 0.4
    assert all(land(world)[3:-3, 3:-3].sum() == land(world).sum() > 0 for world in worlds)


@pytest.mark.parametrize("preset", slow_except(PRESETS, "isle"))
def test_a_tiny_map_has_as_much_land_as_a_large_one(make, preset):
    tiny, large = (land(make(preset, seed="a", size=size)).mean() for size in (33, 513))
    assert abs(tiny - large) <= 0.03


@pytest.mark.parametrize(("preset", "edition"), landscapes(quick="isle", but="ocean"))
def test_the_land_setting_is_felt_over_its_whole_range(preset, edition):
    recipes = (Recipe(preset=preset, edition=edition, land=each) for each in (0.05, 0.2, 0.35, 0.6))
    assert (np.diff([0, *(land(draft(recipe)).mean() for recipe in recipes)]) > 0).all()


@pytest.mark.slow
def test_calderas_hold_lakes_or_the_sea_or_lie_open(make_each):
    kinds = set()
    for seed in SEEDS:
        world = make_each("caldera", seed=seed, size=129)
        ring = ndimage.binary_closing(np.pad(land(world), 9), iterations=6)[9:-9, 9:-9]
        has_sea = (ndimage.binary_fill_holes(ring) & ~land(world)).sum() > 200
        has_lake = (measures.lakes(world) & (metres(world) > 40)).sum() > 10
        kinds.add("sea" if has_sea else "lake" if has_lake else "open")
    assert kinds == {"sea", "lake", "open"}


@pytest.mark.slow
def test_some_reefs_are_bare_rings_and_some_keep_their_volcano(make_each):
    summits = [metres(make_each("reef", seed=seed, size=129)).max() for seed in SEEDS]
    assert sum(summit < 20 for summit in summits) >= 3
    assert sum(summit > 50 for summit in summits) >= 3


def test_sediment_lies_on_gentle_low_ground_and_rock_stands_above_it(make_each):
    world = make_each(seed="a", size=513)
    deep = land(world) & (world.layers["sediment"] * 600 > 2)
    bare = land(world) & (world.layers["sediment"] == 0)
    assert 0.03 < deep.sum() / land(world).sum() < 0.4
    assert np.median(degrees(world)[deep]) < 0.5 * np.median(degrees(world)[bare])


@pytest.mark.slow
def test_beaches_lie_in_bays_and_cliffs_on_headlands(make_each):
    beaches, cliffs = [], []
    for seed in SEEDS[:3]:
        world = make_each(seed=seed, size=1025)
        shore = land(world) & ~ndimage.binary_erosion(land(world))
        around = ndimage.gaussian_filter(land(world).astype(float), 150 / measures.spacing(world))
        beaches += around[shore & (degrees(world) < 5) & (world.layers["sand"] > 0.5)].tolist()
        cliffs += around[shore & (degrees(world) > 45)].tolist()
    assert min(len(beaches), len(cliffs)) > 500
    assert np.median(beaches) > 0.5 > np.median(cliffs)


@pytest.mark.slow
def test_climates_can_be_told_apart_as_thumbnails(make_each):
    worlds = [make_each(seed="a", size=65, climate=climate) for climate in CLIMATES]
    colours = np.array([picture(window_of(world))[land(world)].mean(axis=0) for world in worlds])
    apart = np.linalg.norm(colours[:, None] - colours, axis=2)
    assert apart[np.triu_indices(len(CLIMATES), 1)].min() > 25


@pytest.mark.slow
def test_wetter_climates_have_more_rivers(make_each):
    def river_cells(climate):
        worlds = (make_each(seed=seed, size=513, climate=climate) for seed in SEEDS[:3])
        return sum(((each.layers["flow"] == 1) & (each.water > 0)).sum() for each in worlds)

    assert 3 * river_cells("arid") < river_cells("temperate") < river_cells("tropical")


@pytest.mark.slow
@pytest.mark.parametrize(("climate", "windward"), [("temperate", -1), ("tropical", 1)])
def test_the_lee_of_the_summit_has_less_forest(make, climate, windward):
    wet, dry = 0, 0
    for seed in SEEDS[:4]:
        world = make(seed=seed, size=129, climate=climate)
        row, column = np.unravel_index(world.heights.argmax(), world.heights.shape)
        forest, rows = world.layers["forest"], slice(row - 8, row + 9)
        wet += forest[rows, column::windward][:, :20].sum()
        dry += forest[rows, column::-windward][:, :20].sum()
    assert wet > 1.5 * dry


def test_snow_follows_the_climate_and_the_height_in_metres(make):
    def snow(**settings):
        return make(seed="a", size=129, **settings).layers["snow"].sum()

    assert snow(relief=400) == snow(climate="tropical", relief=2000) == 0
    assert 0 < snow(relief=1200) < snow(relief=2400)
    assert snow(climate="arctic", relief=20) < 0.1 * snow(climate="arctic")


@pytest.mark.parametrize(
    "change", [{"angle": 0.5}, {"weave": "twill"}, {"shots": 200}, {"noise": 0.1}]
)
def test_both_circuits_shape_the_land(change):
    plain, other = (draft(Recipe(preset="isle", **each)) for each in ({}, change))
    assert np.abs(plain.heights - other.heights).max() > 0.01
    assert measures.overlap([plain, other]) > 0.6


def test_land_lies_where_the_qubit_is_likelier_to_read_one():
    from skerry.quantum import probabilities
    from skerry.running.measurements import island_circuit

    recipe = Recipe(preset="isle", size=65)
    chances = probabilities(island_circuit(recipe).build(65))[1]
    assert ((chances > 0.5) == land(generate(recipe))).mean() > 0.92


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("preset", "edition"), landscapes())
def test_any_settings_give_sound_heights(preset, edition):
    random = np.random.default_rng(list(preset.encode()))
    for _ in range(10):
        ends = {name: random.choice([0, 0.4, 1]) for name in ("ruggedness", "erosion", "rivers")}
        if edition > 1:
            ends |= {"grain": random.choice([0, 0.6, 1]), "strike": random.integers(360)}
        world = generate(
            Recipe(
                preset=preset,
                edition=edition,
                seed=random.integers(1000),
                size=random.choice([16, 47, 300]),
                climate=str(random.choice(CLIMATES)),
                land=random.choice([0.05, 0.35, 0.6]),
                sea_level=random.choice([0, 0.1, 0.25, 0.6, 1]),
                shots=random.choice([0, 0, 1, 30]),
                noise=random.choice([0, 0, 0.5]),
                **ends,
            )
        )
        assert 0 <= world.heights.min() <= world.heights.max() <= 1
        assert all(
            np.isfinite(each).all() and each.min() >= -1e-6 for each in world.layers.values()
        )
        assert not (world.layers["depth"] > 0)[~land(world)].any()
        assert picture(window_of(world)).shape == (*world.heights.shape, 3)


@pytest.mark.slow
def test_the_browser_gives_the_same_bits(pyodide):
    paint = "sea 0.07 0.78,0.55 0.95,0.55; mountain 0.08 0.45,0.24; erase 0.03 0.4,0.2"
    recipes = [
        *(Recipe(preset=preset, seed="arran", size=200) for preset in PRESETS),
        *(Recipe(preset="isle", climate=climate, size=513) for climate in CLIMATES),
        Recipe(preset="isle", size=257, tile="7/60/70", shots=500, noise=0.02),
        Recipe(preset="fjords", size=700, paint=paint, sea_level=0.1, ruggedness=1),
        Recipe(preset="ocean", size=100, tile=f"2/{-(10**12)}/{10**30}"),
        *(Recipe(preset=preset, edition=2, weave="twill", size=129) for preset in KINDS),
        Recipe(preset="isle", strike=33, size=257, tile="7/60/70", shots=500, climate="arid"),
        Recipe(preset="fjords", wind=100, size=513, paint=paint, erosion=0.1, ruggedness=1),
        Recipe(preset="mainland", width=70_000, size=257, tile="5/15/17", weave="damask"),
        Recipe(preset="ocean", edition=2, size=100, tile=f"2/{-(10**12)}/{10**30}"),
    ]
    script = f"""
import hashlib, skerry
for link in {[recipe.to_link() for recipe in recipes]}:
    world = skerry.generate(skerry.Recipe.from_link(link))
    print(hashlib.sha256(world.heights.tobytes() + world.layers["depth"].tobytes()).hexdigest())
"""
    here = []
    exec(script, {"print": here.append})
    assert pyodide(script).splitlines() == here
