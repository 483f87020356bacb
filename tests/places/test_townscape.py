"""Towns, judged by shapely and against finer ground than they were laid out on."""

import hashlib
import inspect
import json
from collections import Counter

import numpy as np
import pytest
import shapely
from shapely import STRtree, unary_union
from shapely.geometry import shape
from tests.places.surveys import coordinates, degrees, is_wet, made, metres, of_kind, points, read

import skerry
from skerry.places.townscape import boxes

pytestmark = pytest.mark.slow

WORLDS = [("isle", "arran"), ("isle", "bute"), ("mainland", "mull")]


def tile_at(world, point, zoom):
    x, y = (0.5 + sign * at / world.recipe.width for sign, at in zip((1, -1), point, strict=False))
    return f"{zoom}/{int(x * 2**zoom)}/{int(y * 2**zoom)}"


def with_towns(preset, seed, size=33):
    """An island, or the tile of a country that has its capital."""
    world = made(preset, seed)
    if preset != "mainland":
        return made(preset, seed, size)
    return made(preset, seed, size, tile=tile_at(world, points(world, "town")[0], 5))


def shapes(world, *kinds):
    """Lines have their width."""
    found = [each for kind in kinds for each in of_kind(world, kind)]
    return [shape(e["geometry"]).buffer(e["properties"].get("width", 0) / 2) for e in found]


def grid_at(world, grid, places, order=1):
    """A tile's grid, as `read` reads the whole map's."""
    zoom, x, y = map(int, world.recipe.tile.split("/"))
    half = world.recipe.width / 2
    offsets = np.array([half, -half]) + places[:, :2]
    inside = offsets * 2**zoom - np.array([x, -y]) * 2 * half - (half, -half)
    return read(world, grid, inside, order)


@pytest.mark.parametrize(("preset", "seed"), WORLDS)
def test_no_building_overlaps_another_a_street_a_field_or_water(preset, seed):
    world = with_towns(preset, seed)
    buildings = shapes(world, "building")
    assert len(buildings) >= 20
    assert all(each.is_valid for each in buildings)
    one, other = STRtree(buildings).query(buildings, "intersects")
    assert (one == other).all()
    paved = shapes(world, "road", "street", "square", "pier")
    rivers = [shape(each["geometry"]).buffer(0.5) for each in of_kind(world, "river")]
    fields, lakes = shapes(world, "field"), shapes(world, "lake")
    assert not STRtree([*paved, *rivers, *lakes, *fields]).query(buildings, "intersects").size
    assert not STRtree([*paved, *rivers, *lakes]).query(fields, "intersects").size
    assert STRtree(fields).query(fields, "intersects").shape[1] == len(fields) > 3
    assert shapely.covers(unary_union(shapes(world, "coast")).buffer(0.2), buildings).all()


@pytest.mark.parametrize(("preset", "seed"), WORLDS)
def test_a_capital_has_a_hall_on_its_square_and_houses_that_face_streets(preset, seed):
    world = with_towns(preset, seed)
    capital = of_kind(world, "town")[0]
    assert capital["properties"]["rank"] == "capital"

    def its(kind):
        name = capital["properties"]["name"]
        return [each for each in of_kind(world, kind) if each["properties"].get("town") == name]

    (square,) = (shape(each["geometry"]) for each in its("square"))
    (hall,) = (each for each in its("building") if each["properties"]["use"] == "hall")
    assert square.intersects(shape(capital["geometry"]))
    assert square.distance(shape(hall["geometry"])) < 21
    assert len(its("building")) >= 20

    paved = unary_union(shapes(world, "road", "street", "square"))
    for house in (each for each in its("building") if each is not hall):
        left, right, back, *_ = coordinates(house)[0]
        door, out = (left + right) / 2, (right - back) / np.hypot(*(right - back))
        assert paved.intersects(shapely.LineString([door, door + 6 * out]))
    network = unary_union(shapes(world, "road", "street", "square"))
    (home,) = (part for part in shapely.get_parts(network) if part.intersects(square))
    assert all(home.intersects(shape(each["geometry"])) for each in its("street"))


@pytest.mark.parametrize(
    ("preset", "seed", "zoom", "size"), [(*WORLDS[0], 3, 513), (*WORLDS[2], 5, 1025)]
)
def test_buildings_stand_dry_on_their_footings_on_the_finest_ground(preset, seed, zoom, size):
    whole = made(preset, seed)
    world = made(preset, seed, size, tile=tile_at(whole, points(whole, "town")[0], zoom))
    ground, wet, buildings = metres(world), is_wet(world), of_kind(world, "building")
    assert len(buildings) >= 5
    for building in buildings:
        outline = shapely.get_coordinates(shape(building["geometry"]).segmentize(1))
        floor, footing = (building["properties"][key] for key in ("floor", "footing"))
        under = grid_at(world, ground, outline)
        assert floor - footing < under.min() < under.max() < floor + 0.25
        assert not grid_at(world, wet, outline).any()
        assert 3 < building["properties"]["height"] < 14


def test_streets_climb_less_than_the_hillsides_that_they_cross():
    grades, slopes = [], []
    for preset, seed in WORLDS[:2]:
        world = made(preset, seed, 513)
        for line in map(coordinates, of_kind(world, "street")):
            steps = np.diff(line, axis=0)
            grades += list(np.abs(steps[:, 2]) / np.hypot(*steps[:, :2].T))
            slopes += list(np.tan(np.radians(read(world, degrees(world), line[1:], 1))))
    is_hillside = np.array(slopes) > 0.1
    assert is_hillside.sum() > 10
    # A street that took no notice would climb 2/π of the slope.
    assert np.median((np.array(grades) / slopes)[is_hillside]) < 0.45


@pytest.mark.parametrize(("preset", "seed"), WORLDS[:2])
def test_each_harbour_has_a_pier_from_the_shore_to_the_sea(preset, seed):
    world = made(preset, seed)
    land, ways = unary_union(shapes(world, "coast")), unary_union(shapes(world, "road", "street"))
    piers = {each["properties"]["harbour"]: coordinates(each) for each in of_kind(world, "pier")}
    assert set(piers) == {each["properties"]["name"] for each in of_kind(world, "harbour")}
    for root, end in (shapely.points(line[:, :2]) for line in piers.values()):
        assert land.distance(root) < 2 and ways.distance(root) < 12
        assert not land.contains(end)


def test_four_tiles_have_just_the_buildings_of_their_parent():
    def areas(*tiles):
        found = Counter()
        for tile in tiles:
            for each in of_kind(made("isle", "arran", tile=tile), "building"):
                found[json.dumps(each["properties"])] += shape(each["geometry"]).area
        return found

    world = made("isle", "arran")
    zoom, x, y = map(int, (parent := tile_at(world, points(world, "town")[0], 5)).split("/"))
    children = [f"{zoom + 1}/{2 * x + a}/{2 * y + b}" for a in (0, 1) for b in (0, 1)]
    assert areas(parent)
    assert areas(*children) == pytest.approx(areas(parent), abs=0.2)
    assert set(areas(parent)) <= set(areas("0/0/0"))


def test_a_country_builds_only_the_towns_that_a_near_tile_shows():
    assert not of_kind(made("mainland", "mull"), "building")
    towns = {e["properties"].get("town") for e in of_kind(with_towns(*WORLDS[2]), "building")}
    assert 1 <= len(towns - {None}) <= 3


@pytest.mark.parametrize(("width", "relief", "scale"), [(1000, 150, 0.25), (16_000, 600, 1)])
def test_houses_shrink_with_a_model_but_do_not_grow_with_a_wide_map(width, relief, scale):
    world = made("isle", "bute", width=width, relief=relief)
    buildings = shapes(world, "building")
    assert 40 < np.median(shapely.area(buildings)) / scale**2 < 80
    assert not STRtree(shapes(world, "road", "street")).query(buildings, "intersects").size


def test_boxes_overlap_just_where_shapely_says():
    random = np.random.default_rng(1)
    turns = random.uniform(0, 7, 150)
    along = np.column_stack([np.cos(turns), np.sin(turns)])
    some = boxes.boxes_at(random.uniform(0, 60, (150, 2)), along, *random.uniform(1, 20, (2, 150)))
    polygons = shapely.polygons(boxes.points_of(some))
    expected = STRtree(polygons).query(polygons, "intersects")
    assert set(zip(*boxes.overlaps(some, some), strict=True)) == set(zip(*expected, strict=True))


def digest():
    """A wide map, so that its towns are laid out on finer ground, as a mainland's are."""
    pins = "capital 0.5,0.55; road 0.45,0.5; tower 0.52,0.45; harbour 0.2,0.5"
    recipe = skerry.Recipe(preset="isle", seed="arran", size=17, width=8000, pins=pins)
    text = json.dumps(skerry.generate(recipe).features)
    assert "building" in text
    return hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.filterwarnings("ignore:The pin")
def test_the_browser_builds_the_same_towns(pyodide):
    script = f"import hashlib, json, skerry\n{inspect.getsource(digest)}\nprint(digest())"
    assert pyodide(script).split()[-1] == digest()


def test_a_mainland_has_sixty_to_a_hundred_towns_at_a_real_spacing():
    for world in (made(*WORLDS[2]), made("mainland", "arran")):  # the second has little land
        assert 60 <= len(of_kind(world, "town")) <= 100
    for world in (made(*WORLDS[2]), made(*WORLDS[2], width=80_000)):
        towns = points(world, "town")[:, :2]
        gaps = np.sort(np.linalg.norm(towns[:, None] - towns, axis=2))[:, 1]
        assert 4000 <= np.median(gaps) <= 20_000
        assert {each["properties"]["width"] for each in of_kind(world, "road")} == {6}
