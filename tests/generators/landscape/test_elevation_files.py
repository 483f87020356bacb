"""In edition 2, an elevation file keeps its shore, its shape and its metres."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
import rasterio
from rasterio.transform import Affine
from scipy import ndimage

from skerry import Recipe, SkerryError, generate
from skerry.cache import Cache
from skerry.generation import make_world
from skerry.generators.family import Quality
from skerry.photo.heightmap import from_elevations, read_heightmap
from skerry.photo.rasters import read_heightmap_file
from skerry.recipe.fitting import refitted

pytestmark = pytest.mark.slow

SIDE = 129
ISLE = Recipe(preset="isle", edition=2, size=SIDE)
Y, X = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j]
RADIUS = np.hypot(X, Y)
NOISE = ndimage.gaussian_filter(np.random.default_rng(1).normal(size=X.shape), 5)
HILL = 900 * (1 - RADIUS / 0.7) + 60 * NOISE / NOISE.std()
FILES = {
    "sea at zero": HILL.clip(0).round(),
    "bathymetry": np.where(HILL > 0, HILL, 3 * HILL).round(),
    "inland": (HILL + 1600).round(),
}


def geotiff(folder, values, cell=60, crs="EPSG:32630", north=6e6, units=None, **more):
    path, (rows, columns) = folder / "dem.tif", values.shape
    placing = Affine(cell, 0, 0, 0, -cell, north)
    with rasterio.open(
        path, "w", "GTiff", columns, rows, 1, crs, placing, "float32", **more
    ) as file:
        file.write(values.astype(np.float32), 1)
        file.units = [units]
    return path


def metres(world):
    return (world.heights - world.sea_level) * world.recipe.relief


def places(world, *kinds):
    return [each for each in world.features["features"] if each["properties"]["kind"] in kinds]


@pytest.mark.parametrize("name", FILES)
def test_a_file_keeps_its_shore_and_its_metres(tmp_path, name):
    values = FILES[name]
    world = generate(ISLE, geotiff(tmp_path, values))
    assert world.recipe.width == 60 * (SIDE - 1)
    assert np.array_equal(metres(world) > 0, values > 0)
    error = (metres(world) - values)[values != 0]
    assert np.abs(error).max() < 25
    assert np.sqrt(np.mean(error**2)) < 4
    assert len(places(world, "coast")) == ndimage.label(values > 0)[1]


@pytest.mark.parametrize("name", ["sea at zero", "inland"])
def test_a_sea_level_of_0_changes_neither(tmp_path, name):
    values = FILES[name]
    drained = metres(generate(replace(ISLE, sea_level=0), geotiff(tmp_path, values)))
    assert np.array_equal(drained > 0, values > 0)
    assert drained.max() == pytest.approx(values.max(), abs=8)


def test_a_higher_sea_floods_it(tmp_path):
    values = FILES["sea at zero"]
    world = generate(replace(ISLE, sea_level=0.5), geotiff(tmp_path, values))
    assert np.array_equal(metres(world) > 0, values > 0.25 * world.recipe.relief)


def test_nothing_is_made_of_padding_or_voids(tmp_path):
    values = (600 + 20 * NOISE / NOISE.std())[30:99]
    x, y = X[30:99], Y[30:99]
    hole, corner = np.hypot(x + 0.4, y) < 0.09, x + y > 0.8
    world = generate(ISLE, geotiff(tmp_path, np.where(hole | corner, -9999, values), nodata=-9999))
    expected = np.pad(~corner, ((30, 30), (0, 0)))
    assert np.array_equal(metres(world) > 0, expected)
    assert np.ptp(world.heights[~expected]) == 0
    assert not world.water[~expected].any()
    assert len(places(world, "coast")) == 1
    assert not places(world, "harbour", "lighthouse", "ferry", "pier")
    assert places(world, "town") and places(world, "river")

    known = np.pad(~(hole | corner), ((30, 30), (0, 0)))
    for kinds, allowed in ((("town", "road", "peak"), known), (("river",), expected)):
        for place in places(world, *kinds):
            east, north = np.array(place["geometry"]["coordinates"], ndmin=2)[:, :2].T
            rows, columns = (np.rint(64 + at / 60).astype(int) for at in (-north, east))
            assert allowed[rows, columns].all(), place["properties"]


@pytest.mark.parametrize(
    ("crs", "cell", "north", "stretch", "width_m"),
    [
        ("EPSG:4326", 1 / 3600, 60.018, 2, 3968),
        ("EPSG:3857", 60, 8_403_578, 1, 3840),  # at 60° north too
        ("EPSG:2264", 100, 700_000, 1, 3901),  # in feet
    ],
)
def test_the_crs_gives_the_shape_and_the_width(tmp_path, crs, cell, north, stretch, width_m):
    y, x = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : ((SIDE - 1) * stretch + 1) * 1j]
    cone = (500 * (0.8 - np.hypot(x, y))).clip(0)
    world = generate(ISLE, geotiff(tmp_path, cone, cell, crs, north))
    assert world.recipe.width == pytest.approx(width_m, rel=0.005)
    assert ((metres(world) > 0) == (RADIUS < 0.8)).mean() > 0.99


def test_heights_in_feet_become_metres(tmp_path):
    world = generate(ISLE, geotiff(tmp_path, FILES["inland"], units="ft"))
    assert metres(world).max() == pytest.approx(0.3048 * FILES["inland"].max(), abs=5)


def test_an_srtm_tile_is_as_wide_as_its_name_says():
    data = FILES["inland"].astype(">i2").tobytes()
    sides_m = read_heightmap(data, "N59E010.hgt").elevations.sides_m
    assert sides_m == pytest.approx((56_640, 111_400), rel=0.001)


def test_a_given_width_and_relief_rescale_it_and_the_link_makes_it_again(tmp_path):
    path = geotiff(tmp_path, FILES["sea at zero"])
    own, given = generate(ISLE, path), generate(replace(ISLE, width=4000, relief=100), path)
    assert (given.recipe.width, given.recipe.relief) == (4000, 100)
    again = generate(Recipe.from_link(own.recipe.to_link()), path)
    assert own.fingerprint == given.fingerprint == again.fingerprint
    assert again.recipe == own.recipe


def test_the_next_file_takes_over_what_the_last_one_gave(tmp_path):
    first, second = (
        read_heightmap_file(geotiff(tmp_path, FILES[name], cell)).elevations
        for name, cell in (("inland", 60), ("sea at zero", 300))
    )
    on_first = refitted(ISLE, None, first)
    assert refitted(on_first, first, second) == refitted(ISLE, None, second) != on_first
    assert refitted(on_first, first, None) == ISLE
    assert refitted(replace(on_first, width=99), first, second).width == 99


def test_a_wide_file_has_real_rivers_and_snow_and_a_narrow_one_fits_any_preset(tmp_path):
    wide = generate(ISLE, geotiff(tmp_path, FILES["sea at zero"], 600))
    assert wide.layers["snow"].max() < 0.1
    assert 1 < max(river["properties"]["width"] for river in places(wide, "river")) < 80
    narrow = generate(replace(ISLE, preset="mainland"), geotiff(tmp_path, FILES["sea at zero"]))
    assert narrow.recipe.width == 7680


@pytest.mark.parametrize("preset", ["isle", "mainland"])
def test_a_recipe_that_was_sent_to_a_worker_still_follows_the_file(tmp_path, preset):
    base = read_heightmap_file(geotiff(tmp_path, FILES["inland"], 500)).elevations
    recipe = replace(ISLE, preset=preset, relief=600)
    sent = pickle.loads(pickle.dumps(recipe))
    assert (sent, list(vars(sent))) == (recipe, list(vars(recipe)))
    assert refitted(sent, None, base) == replace(recipe, width=64_000)


def test_an_array_in_metres_may_have_voids():
    values = np.ma.masked_where(X > 0.5, FILES["inland"])
    world = generate(replace(ISLE, width="30km"), values)
    assert np.array_equal(metres(world) > 0, X <= 0.5)
    assert np.abs(metres(world) - values).max() < 25
    assert generate(world.recipe, values.filled(np.nan)).fingerprint == world.fingerprint
    with pytest.raises(SkerryError, match="every cell is a void"):
        generate(ISLE, np.full((4, 4), np.nan))


@pytest.mark.parametrize("levels", [255, 2**20])
def test_a_smooth_dome_gains_gullies_and_no_rings(levels):
    y, x = np.mgrid[-1:1:257j, -1:1:257j]
    radius = np.hypot(x, y)
    dome = (0.9 * (1 - radius**2 / 0.8)).clip(0)
    recipe = replace(ISLE, erosion=1, ruggedness=0.9, size=257)
    change_m = (generate(recipe, np.rint(dome * levels) / levels).heights - dome) * 600
    rings = np.rint(radius * 128).astype(int)
    by_ring_m = ndimage.mean(change_m, rings, np.arange(20, 80))
    ripple_m = by_ring_m - ndimage.gaussian_filter1d(by_ring_m, 3)
    around_m = ndimage.standard_deviation(change_m, rings, np.arange(20, 80)).mean()
    assert around_m > 2
    assert ripple_m.std() < 0.1 * around_m


@pytest.mark.parametrize("side", [129, 600])
def test_a_level_pad_comes_back_level(side):
    y, x = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j]
    hill = (0.9 - 0.7 * np.hypot(x, y)).clip(0)
    hill[np.hypot(x - 0.4, y) < 0.12] = 0.6
    world = generate(replace(ISLE, erosion=1, ruggedness=1, rivers=1, size=513), hill)
    y, x = np.mgrid[-1:1:513j, -1:1:513j]
    assert metres(world)[np.hypot(x - 0.4, y) < 0.09] == pytest.approx(210, abs=0.01)


def test_tiles_of_a_file_are_parts_of_its_map(tmp_path):
    base, cache = read_heightmap_file(geotiff(tmp_path, FILES["inland"][30:99])).elevations, Cache()
    whole, tile = (
        make_world(replace(ISLE, **settings), base, Quality.FINAL, cache)
        for settings in ({"size": 513}, {"tile": "2/1/1"})
    )
    assert np.array_equal(tile.heights, whole.heights[128:257, 128:257])
    assert pickle.loads(pickle.dumps(tile)).features == tile.features


@pytest.mark.parametrize("quality", Quality)
@pytest.mark.parametrize(
    "values",
    [np.full((1, 1), 50), np.full((9, 9), -40), np.arange(40)[None] * 9, np.zeros((3, 5))],
    ids=["one cell", "all sea", "one row", "black"],
)
def test_odd_files_give_a_world(values, quality):
    base = from_elevations(values, "a").base_for(ISLE)
    world = make_world(ISLE, base, quality, Cache())
    assert 0 <= world.heights.min() <= world.heights.max() <= 1
    assert (metres(world) > 0).any() <= (values > 0).any()
    assert world.features["type"] == "FeatureCollection"


def test_the_browser_gives_the_same_bits(pyodide):
    script = """
import numpy as np, skerry
y, x = np.mgrid[-40:41, -64:65]
values = np.where(x + y > 80, np.nan, (900 - x * x // 3 - y * y // 2 + x * y % 7 * 5).clip(0))
isle = skerry.Recipe(preset="isle", edition=2, size=300)
terrain = skerry.Recipe(preset="isle", landform="classic", size=65, paint="sea .1 .5,.5")
worlds = skerry.generate(isle, values), skerry.generate(isle, values.clip(0, 900) / 900)
found = [world.fingerprint for world in (*worlds, skerry.generate(terrain))]
"""
    exec(script, native := {})
    assert pyodide(f"{script}print(*found)").split() == native["found"]


def test_no_ferry_sails_round_through_the_padding(tmp_path):
    """Two seas leave by the north edge. Each holds an island, and land lies between them."""
    from_middles = np.hypot(np.abs(X) - 0.5, Y + 0.2)
    values = np.where((from_middles > 0.2) & (from_middles < 0.42), 0, 10 + NOISE / NOISE.std())
    world = generate(ISLE, geotiff(tmp_path, values[30:99]))
    assert places(world, "ferry")
    for ferry in places(world, "ferry"):
        assert np.abs(np.array(ferry["geometry"]["coordinates"])[:, 1]).max() < 34.5 * 60
