"""Features against the heights, at a size other than that of the grid on which they are found."""

import json
import pickle
from collections import Counter
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet
from tests.marks import slow, slow_except
from tests.places import surveys
from tests.places.surveys import coordinates, enclosed, metres, of_kind, points, read, world_at

import skerry
from skerry.cache import Cache
from skerry.generation import make_world
from skerry.generators.family import Quality
from skerry.generators.landscape import plots
from skerry.places.features import features
from skerry.world import window_of

LANDSCAPES = [
    "preset=isle&seed=arran",
    "preset=isle&seed=eigg&climate=arid&settlement=1",
    "preset=isle&seed=muck&paint=sea 0.05 0.5,0.1 0.5,0.9",
    "preset=isle&seed=rum&width=3000&relief=700",
    "preset=fjords&seed=arran&climate=arctic",
    "preset=skerries&seed=arran",
    "preset=caldera&seed=arran&sea_level=0.27",
    "preset=reef&seed=arran&climate=tropical",
]
WATERED = [*LANDSCAPES, "preset=ocean&seed=arran", "preset=highland", "preset=atoll"]
ISLE = "preset=isle&seed=arran&size=33"


@pytest.fixture(params=slow_except(LANDSCAPES, LANDSCAPES[0]))
def landscape(request):
    return world_at(f"{request.param}&size=769")


@pytest.fixture(params=slow_except(WATERED, LANDSCAPES[0]))
def watered(request):
    return world_at(f"{request.param}&size=769")


def test_coasts_enclose_the_land_and_wind_the_right_way(watered):
    land = (metres(watered) > 0).mean() * watered.recipe.width**2
    assert enclosed(watered, "coast") == pytest.approx(land, rel=0.03)
    for polygon in of_kind(watered, "coast") + of_kind(watered, "lake"):
        outer, *holes = rings = polygon["geometry"]["coordinates"]
        assert all(ring[0] == ring[-1] and len(ring) > 3 for ring in rings)
        assert surveys.shoelace(outer) > 0
        assert all(surveys.shoelace(hole) < 0 for hole in holes)


def test_rivers_lie_in_their_water_and_never_climb(watered):
    rivers = of_kind(watered, "river")
    for river in rivers:
        assert (np.diff(coordinates(river)[:, 2]) <= 0).all()
        assert len(river["properties"]["widths"]) == len(coordinates(river))
    if rivers:
        course = np.concatenate([coordinates(river) for river in rivers])
        assert read(watered, surveys.is_wet(watered), course).mean() > 0.98
        surface = metres(watered) + watered.layers.get("depth", 0) * watered.recipe.relief
        assert np.median(np.abs(read(watered, surface, course) - course[:, 2])) < 2


def test_a_lake_has_the_level_and_the_area_of_its_water(landscape):
    depth = landscape.layers["depth"] * landscape.recipe.relief
    areas = Counter()  # by level, as a river may join two basins
    for lake in of_kind(landscape, "lake"):
        rings = lake["geometry"]["coordinates"]
        areas[lake["properties"]["level"]] += sum(map(surveys.shoelace, rings))
    for level, area in areas.items():
        is_level = np.abs(metres(landscape) + depth - level) < 0.002
        water = (is_level & (depth > 0)).sum() * surveys.spacing(landscape) ** 2
        assert area == pytest.approx(water, rel=0.15, abs=2500)


def test_peaks_are_summits(watered):
    peaks, ground = points(watered, "peak"), metres(watered)
    assert read(watered, ndimage.maximum_filter(ground, 7), peaks) == pytest.approx(
        peaks[:, 2], abs=8
    )
    if watered.recipe.preset != "ocean":  # whose highest land may climb on beyond the tile
        assert peaks[:, 2].max() == pytest.approx(ground.max(), abs=8)


def test_towns_and_the_spawn_stand_on_dry_level_ground(landscape):
    sites = np.concatenate([points(landscape, "town"), points(landscape, "spawn")])
    assert not read(landscape, surveys.is_wet(landscape), sites).any()
    assert read(landscape, surveys.degrees(landscape), sites).max() < 12
    assert read(landscape, metres(landscape), sites, 1) == pytest.approx(sites[:, 2], abs=1)


def test_harbours_are_sea_with_land_on_most_sides(landscape):
    ways = np.exp(2j * np.pi * np.arange(50) / 50)[:, None] * np.linspace(0, 0.13, 80)
    rays = np.column_stack([ways.real.ravel(), ways.imag.ravel()]) * landscape.recipe.width
    for harbour in points(landscape, "harbour"):
        is_land = read(landscape, metres(landscape) > 0, harbour[:2] + rays).reshape(ways.shape)
        assert not is_land[0, 0]
        assert is_land.any(axis=1).mean() > 0.55


def test_roads_join_the_towns_of_each_island(landscape):
    towns = points(landscape, "town")
    network = DisjointSet(map(tuple, towns[:, :2]))
    for road in of_kind(landscape, "road"):
        ends = [tuple(end) for end in coordinates(road)[[0, -1], :2]]
        for end in ends:
            network.add(end)
        network.merge(*ends)
    islands = read(landscape, ndimage.label(metres(landscape) > 0)[0], towns)
    assert len(network.subsets()) == len(set(islands))


def test_roads_are_gentle_and_wet_only_on_bridges(landscape):
    steep, wet, total = 0, 0, 0
    for road in of_kind(landscape, "road"):
        if not road["properties"]["bridge"]:
            way = surveys.walked(coordinates(road), 4)
            rises = np.abs(np.diff(read(landscape, metres(landscape), way, 1)))
            steep += (rises > 0.3 * np.diff(surveys.run(way))).sum()
            wet += read(landscape, surveys.is_wet(landscape), way).sum()
            total += len(rises)
    assert steep <= 0.1 * total
    assert wet <= 0.005 * total


def test_every_crossing_of_a_river_is_a_bridge(landscape):
    def segments(lines):
        ends = [coordinates(line)[:, :2] @ [1, 1j] for line in lines] or [np.zeros(2)]
        return np.concatenate([e[:-1] for e in ends]), np.concatenate([e[1:] for e in ends])

    def straddles(a, b, c, d):
        return ((c - a) * np.conj(b - a)).imag * ((d - a) * np.conj(b - a)).imag < 0

    roads = [each for each in of_kind(landscape, "road") if not each["properties"]["bridge"]]
    (a, b), (c, d) = segments(roads), (at[:, None] for at in segments(of_kind(landscape, "river")))
    assert not (straddles(a, b, c, d) & straddles(c, d, a, b)).any()


@pytest.mark.parametrize("preset", ["isle", slow("ocean"), slow("highland")])
def test_features_do_not_depend_on_size(preset):
    small, large = (world_at(f"preset={preset}&seed=arran&size={size}") for size in (33, 200))
    assert small.features == large.features


@pytest.mark.parametrize("whole", ["isle 0 0 2", slow("ocean -3 7 1")])
def test_tiles_share_out_the_features_of_their_map(whole):
    preset, x, y, zoom = whole.split()
    recipe, cache = skerry.Recipe(preset=preset, tile=f"0/{x}/{y}", size=17), Cache()
    count = 2 ** int(zoom)
    world, tiles = skerry.generate(recipe), []
    for down, across in np.ndindex(count, count):
        column, row = int(x) * count + across, int(y) * count + down
        tile = replace(recipe, tile=f"{zoom}/{column}/{row}")
        tiles.append(make_world(tile, None, Quality.FINAL, cache))
        centre = np.array([column + 0.5, -row - 0.5]) * 4000 / count + (-2000, 2000)
        for each in tiles[-1].features["features"]:
            assert np.abs(_corners(each) - centre).max() <= 2000 / count
    for kind in "coast", "lake":
        assert sum(enclosed(tile, kind) for tile in tiles) == pytest.approx(enclosed(world, kind))
    for kind in "river", "road":
        assert sum(_length(tile, kind) for tile in tiles) == pytest.approx(_length(world, kind))
    for kind in "town", "harbour", "peak", "spawn":
        shared = [each for tile in tiles for each in of_kind(tile, kind)]
        assert sorted(map(str, shared)) == sorted(map(str, of_kind(world, kind)))


def _corners(feature):
    shape, nested = feature["geometry"].values()
    return np.atleast_2d(nested[0] if shape == "Polygon" else nested)[:, :2]


def _length(world, kind):
    return sum(surveys.run(coordinates(line))[-1] for line in of_kind(world, kind))


def test_a_tile_in_the_middle_of_the_land_is_all_coast():
    x, y, _ = points(world_at(ISLE), "peak")[0]
    tile = world_at(f"{ISLE}&tile=6/{int((x + 2000) / 62.5)}/{int((2000 - y) / 62.5)}")
    assert enclosed(tile, "coast") == pytest.approx(62.5**2)


@pytest.mark.slow
def test_a_tile_far_out_in_the_ocean_has_its_places():
    far = world_at(f"preset=ocean&size=129&tile=0/{10**6}/{-(10**6)}")
    rings = [ring for each in of_kind(far, "coast") for ring in each["geometry"]["coordinates"]]
    area = sum(surveys.shoelace(np.subtract(ring, 4e9)) for ring in rings)
    assert area == pytest.approx((metres(far) > 0).mean() * 4000**2, rel=0.05)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_an_isle_has_three_towns_and_a_spawn(seed):
    world = skerry.generate(skerry.Recipe(preset="isle", seed=seed, size=16))
    assert len(of_kind(world, "town")) >= 3
    assert len(of_kind(world, "spawn")) == 1


def test_settlement_adds_towns_and_moves_none():
    isle = world_at(ISLE)
    none, some, many = (
        replace(isle, recipe=replace(isle.recipe, settlement=share)) for share in (0, 0.3, 1)
    )
    assert not [*of_kind(none, "town"), *of_kind(none, "road"), *of_kind(none, "harbour")]
    assert of_kind(none, "spawn") == of_kind(many, "spawn")
    few = of_kind(some, "town")
    assert few == of_kind(many, "town")[: len(few)] != of_kind(many, "town")


def test_metres_follow_the_width_and_the_relief():
    isle = world_at(ISLE)
    wide = replace(isle, recipe=replace(isle.recipe, width=12000, relief=1200))
    for kind in "town", "peak", "harbour":
        assert points(wide, kind) == pytest.approx(points(isle, kind) * (3, 3, 2), abs=0.02)
    assert enclosed(wide, "coast") == pytest.approx(9 * enclosed(isle, "coast"), rel=1e-4)


@pytest.mark.parametrize("link", ["preset=isle&sea_level=1", "sea_level=1", "mode=tartan"])
def test_no_land_has_no_features(link):
    assert world_at(f"{link}&size=16").features == {"type": "FeatureCollection", "features": []}


def test_land_with_no_room_for_a_town_still_has_a_spawn():
    isle = world_at(ISLE)
    crag = replace(isle, recipe=replace(isle.recipe, width=1, relief=100_000))
    assert [len(of_kind(crag, kind)) for kind in ("town", "road", "spawn")] == [0, 0, 1]


def test_a_cone_has_its_circle_and_its_tip():
    y, x = np.mgrid[-1:1:101j, -1:1:101j]
    cone = skerry.World(skerry.Recipe(), (0.75 - np.hypot(x, y)).clip(0), 0.25)
    assert enclosed(cone, "coast") == pytest.approx(np.pi * 1000**2, rel=0.002)
    assert points(cone, "peak").tolist() == [[0, 0, 300]]


@pytest.mark.slow
def test_your_own_heightmap_has_places_up_to_its_edge():
    ramp = np.tile(np.linspace(0.1, 0.4, 65), (65, 1))
    world = skerry.generate(skerry.Recipe(preset="isle", size=257), base=ramp)
    land = (metres(world) > 0).mean() * 4000**2
    assert enclosed(world, "coast") == pytest.approx(land, rel=0.03)
    assert len(of_kind(world, "town")) >= 3
    assert of_kind(world, "peak")


@pytest.mark.parametrize("link", [ISLE, "preset=highland&size=33"])
def test_a_world_pickles_before_and_after_its_features(link):
    world = skerry.generate(skerry.Recipe.from_link(link))
    before, found = pickle.dumps(world), world.features
    for data in before, pickle.dumps(world):
        assert features(window_of(pickle.loads(data))) == found


def test_an_island_is_surveyed_when_asked_and_once_for_all_its_tiles(monkeypatch):
    monkeypatch.setattr(plots, "_plot_ground", spy := Mock(wraps=plots._plot_ground))
    recipes = [skerry.Recipe(preset="isle", size=17, tile=f"1/{x}/0") for x in (0, 1)]
    cache = Cache()
    tiles = [make_world(recipe, None, Quality.FINAL, cache) for recipe in recipes]
    assert all(tile.layers and tile._repr_png_() for tile in tiles)
    assert spy.call_count == 0
    assert all(tile.features["features"] for tile in tiles)
    assert spy.call_count == 1


@pytest.mark.slow
def test_the_browsers_python_finds_the_same_places(pyodide):
    script = f"""
import json, skerry
print(json.dumps(skerry.generate(skerry.Recipe.from_link({ISLE!r})).features))
"""
    assert json.loads(pyodide(script)) == world_at(ISLE).features
