"""The cover, ways, water and horizon of real landscapes, and the glb that bakes them."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest
import shapely
from tests.export.glb_reader import Glb
from tests.places.surveys import coordinates, made, of_kind

from skerry.export import export
from skerry.pieces import finish
from skerry.scene import Scene
from skerry.scene.materials import BLENDED
from skerry.scene.props import on_ground
from skerry.world import window_of

pytestmark = pytest.mark.slow

PAINT = "mountain .12 .5,.5; river .004 .5,.5 .5,.7; cliff .01 .45,.6 .55,.6"


def isle(size=257, **settings):
    return made("isle", "bute", size, **settings)


@cache
def scene_of(world_size, tile=""):
    return Scene(window_of(isle(world_size, **({"tile": tile} if tile else {}))), 1025)


def tile_with(point, zoom):
    east, north, *_ = point
    return zoom, int((0.5 + east / 4000) * 2**zoom), int((0.5 - north / 4000) * 2**zoom)


def mapped(scene, sheet):
    """Its vertices as east, north and up from the sea, and how far each is above the ground."""
    x, y, z = sheet.positions.T.astype(float)
    places = np.column_stack([x, -z]) + scene.window.centre
    return np.column_stack([places, y - scene.sea_m]), y - on_ground(
        places, scene.window, scene.ground
    )[:, 1]


def longest(kind):
    return max(of_kind(isle(), kind), key=lambda each: len(coordinates(each)))


def middle_of(feature):
    return coordinates(feature)[len(coordinates(feature)) // 2]


def test_weights_sum_to_one_and_follow_the_biomes():
    weights = np.concatenate(finish(scene_of(257).cover()).weights, axis=2) / 255
    assert weights.sum(axis=2) == pytest.approx(1)
    layers = isle().layers
    is_wild = (layers["water"] == 0) & (weights[..., BLENDED.index("yard")] == 0)
    for number, biome in enumerate(BLENDED[:6]):
        assert np.abs(weights[..., number] - layers[biome])[is_wild].max() < 0.01


@pytest.mark.parametrize("kind", ["road", "river"])
@pytest.mark.parametrize("zoom", [2, 5])
def test_tiles_agree_along_their_edge(kind, zoom):
    tiles = [tile_with(point, zoom) for point in coordinates(longest(kind))]
    pairs = [sorted(pair) for pair in pairwise(tiles)]
    pairs = [(a, b) for a, b in pairs if b[1] - a[1] + abs(b[2] - a[2]) == 1]
    first, second = pairs[len(pairs) // 2]
    scenes, axis = (
        [scene_of(65, "{}/{}/{}".format(*at)) for at in (first, second)],
        2 * (first[1] == second[1]),
    )
    for one, other in zip(*(finish(scene.cover()) for scene in scenes), strict=True):
        grid_axis = -3 if axis else -2
        assert np.abs(one.take(-1, grid_axis).astype(int) - other.take(0, grid_axis)).max() <= 1
    seams = []
    for scene, side in zip(scenes, (1, -1), strict=True):
        sheet = finish(scene.ways() if kind == "road" else scene.fresh_water())
        rows = np.hstack([np.delete(sheet.positions, axis, 1), sheet.uv, sheet.uv2])
        is_on_edge = np.abs(sheet.positions[:, axis] - side * scene.window.width / 2) < 1e-4
        is_seen = sheet.uv2[:, 0] > 0 if kind == "river" else True  # a dry corner is not drawn
        seams.append(rows[is_on_edge & is_seen])
    gaps = np.abs(seams[0][:, None] - seams[1]).max(axis=2)
    assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 0.02


@pytest.mark.parametrize("zoom", [0, 2, 5])
def test_rivers_are_unbroken_and_neither_float_nor_lie_buried(zoom):
    scene = scene_of(257, "{}/{}/{}".format(*tile_with(middle_of(longest("river")), zoom)))
    sheet = finish(scene.fresh_water())
    (points, above_m), (depth_m, rush) = mapped(scene, sheet), sheet.uv2.T
    is_midstream = (np.abs(sheet.uv[:, 0]) < 0.5) & (depth_m > 0)
    assert (above_m[is_midstream] > 0).mean() > 0.98
    assert above_m[(depth_m > 0.05) & (rush > 0)].mean() < 1.5
    wet = shapely.STRtree(shapely.polygons(points[sheet.triangles, :2]))
    courses = np.vstack([coordinates(each) for each in of_kind(isle(), "river")])
    inside = np.abs(courses[:, :2] - scene.window.centre).max(axis=1) < scene.window.width / 2
    stations = shapely.points(courses[inside & (courses[:, 2] > 2), :2])
    assert len({*wet.query(stations, "intersects")[0]}) > 0.97 * len(stations)


def test_a_waterfall_is_white_from_its_lip_to_its_pool():
    (fall, *_) = of_kind(isle(33, paint=PAINT, rivers=0), "waterfall")
    tile = "{}/{}/{}".format(*tile_with(lip := coordinates(fall), 3))
    scene = Scene(window_of(isle(257, paint=PAINT, rivers=0, tile=tile)), 257)
    sheet = finish(scene.fresh_water())
    points, _ = mapped(scene, sheet)
    is_white = (sheet.uv2[:, 1] > 0.8) & (np.hypot(*(points - lip)[:, :2].T) < 20)
    assert np.ptp(points[is_white, 2]) > 0.8 * fall["properties"]["height"]


def test_the_apron_closes_the_ground_and_sinks_under_a_sea_that_is_wider():
    scene = scene_of(33)
    points = np.vstack([scene.ground.mesh.positions, scene.apron.positions])
    triangles = np.vstack([scene.ground.mesh.triangles, scene.apron.triangles + 33 * 33])
    welded = np.unique(points.round(2), axis=0, return_inverse=True)
    corners = welded[1].ravel()[triangles].tolist()
    edges = {edge for a, b, c in corners for edge in ((a, b), (b, c), (c, a))}
    x, y, z = welded[0][[a for a, b in edges if (b, a) not in edges]].T
    assert (y < scene.sea_m - 100).all()
    assert 30_000 < np.hypot(x, z).min() < np.linalg.norm(scene.sea.positions, axis=1).max()


@pytest.fixture(scope="module", params=["glb", "glb-light"])
def town_glb(request):
    world = isle(
        129, tile="{}/{}/{}".format(*tile_with(coordinates(of_kind(isle(), "town")[0]), 3))
    )
    return world, Glb(export(window_of(world), request.param, "a.glb").files["a.glb"])


def test_the_glb_has_all_the_ground_once_in_a_few_sharp_materials(town_glb):
    world, file = town_glb
    mesh = file.mesh()
    a, b, c = mesh["points"][mesh["triangles"].T]
    assert np.cross(b - a, c - a)[:, 1].sum() / 2 == pytest.approx(500**2, rel=1e-4)
    columns, rows = np.rint((mesh["points"] - file.origin)[:, ::2].T / 500 * 128 + 64).astype(int)
    assert mesh["points"][:, 1] == pytest.approx(
        (world.heights[rows, columns] - 0.25) * 600, abs=0.01
    )
    assert sum(len(each["primitives"]) for each in file.document["meshes"]) < 45
    for part in (each for each in file.parts() if "TEXCOORD_0" in each):
        side = len(file.image(f"{part['material']['name']} colours"))
        metres, turns = (
            np.linalg.norm(np.diff(part[key][part["triangles"]], axis=1), axis=2)
            for key in ("points", "TEXCOORD_0")
        )
        assert np.median(metres / turns) / side < 0.09


def test_the_glbs_ways_lie_just_over_its_ground(town_glb):
    _, file = town_glb
    mesh = file.mesh("ways")
    middles = mesh["points"][mesh["triangles"]].mean(axis=1)
    x, y, z = middles[:: len(middles) // 150].T
    above_m = y - file.ground_at(x, z)
    assert above_m.min() > 0 and np.median(above_m) < 0.25
