"""What is built: its texture, and the walls and decks that a walker meets."""

from functools import cache

import numpy as np
import pytest
import shapely
from shapely.affinity import rotate, translate
from shapely.geometry import shape
from tests.places.surveys import coordinates, made, of_kind
from tests.places.test_townscape import tile_at

from skerry.climates import CLIMATES
from skerry.pieces import finish
from skerry.scene import Scene
from skerry.scene.built import sheet_of
from skerry.scene.built.facing import Faces, textured
from skerry.scene.built.surfaces import PERIOD_M, SIDE, Surface
from skerry.scene.props import on_ground
from skerry.world import window_of

STEP_M = 0.25  # between a walker's footfalls
STEEPEST = 1.0  # rise for each metre. A lip is steeper


@cache
def isle(climate):
    world = made("isle", "bute", 513, climate=climate)
    scene = Scene(window_of(world), 513)
    return world, scene, finish(scene.built())


def footprints(walls):
    """With x east and y north."""
    return [
        translate(
            rotate(shapely.box(-length, -depth, length, depth), turn, use_radians=True), x, -z
        )
        for x, z, length, depth, turn in walls[:, :5].tolist()
    ]


def deck_heights(decks, points):
    """The highest deck over each of some points east and north, or minus infinity."""
    plans, heights = decks[..., [0, 2]] * (1, -1), np.full(len(points), -np.inf)
    pairs = shapely.STRtree(shapely.polygons(plans)).query(shapely.points(points), "intersects")
    for point, deck in pairs.T:
        plane = np.linalg.solve(np.column_stack([plans[deck], np.ones(3)]), decks[deck, :, 1])
        heights[point] = max(heights[point], plane @ (*points[point], 1))
    return heights


def crossing(feature):
    """Footfalls along a bridge or a pier, from 6 m before it. Those of a bridge go on beyond it."""
    line = coordinates(feature)[:, :2]
    before, after = (
        end + 6 * (end - inner) / np.hypot(*(end - inner))
        for end, inner in (line[:2], line[:-3:-1])
    )
    path = shapely.LineString([before, *line, *[after] * (feature["properties"]["kind"] == "road")])
    return shapely.get_coordinates(path.interpolate(np.arange(0, path.length - STEP_M, STEP_M)))


def test_a_pattern_is_at_true_size_and_unbroken_on_a_tall_wall():
    corners = np.array([[(0, 0, 0), (5, 0, 0), (5, 0, 11), (0, 0, 11)]], float)
    mesh, _ = textured(Faces(corners, np.ones((1, 3)), np.array([Surface.STONE])), np.zeros(2), 1)
    sheet = finish(sheet_of(CLIMATES["temperate"]))
    columns, rows = (mesh.uvs * sheet.shape[1::-1]).T
    assert (rows // (2 * SIDE) == Surface.STONE).all()
    assert np.allclose(columns / SIDE * PERIOD_M, mesh.positions[:, 0], atol=1e-3)
    patterns = rows / SIDE + mesh.positions[:, 1] / PERIOD_M
    assert np.allclose(patterns, patterns.round(), atol=1e-3)
    a, b, c = np.moveaxis(mesh.positions[mesh.triangles], 1, 0)
    assert np.cross(b - a, c - a).sum(axis=0) / 2 == pytest.approx([0, 0, 55])


@pytest.mark.parametrize("climate", ["temperate", "arid"])
def test_patterns_wrap_with_no_seam(climate):
    for band in np.split(finish(sheet_of(CLIMATES[climate])).astype(float), len(Surface))[:-1]:
        for axis in (0, 1):
            steps = np.abs(band - np.roll(band, 1, axis)).mean(axis=(1 - axis, 2))
            assert steps[0] <= 1.5 * steps[1:SIDE].max()


@pytest.mark.slow
@pytest.mark.parametrize("climate", CLIMATES)
def test_walls_cover_every_building_and_block_no_way(climate):
    world, _, built = isle(climate)
    walls = shapely.STRtree(footprints(built.walls))
    houses = [shape(each["geometry"]).buffer(-0.02) for each in of_kind(world, "building")]
    assert len(set(walls.query(houses, "within")[0])) == len(houses) > 0
    ways = [
        shape(each["geometry"])
        for kind in ("road", "street", "pier", "spawn")
        for each in of_kind(world, kind)
    ]
    assert not walls.query(ways, "dwithin", 0.4).size


@pytest.mark.slow
@pytest.mark.parametrize("climate", ["temperate", "tropical"])
def test_a_walker_steps_on_to_every_bridge_and_pier_with_no_lip(climate):
    world, scene, built = isle(climate)
    bridges = [each for each in of_kind(world, "road") if each["properties"].get("bridge")]
    assert bridges and of_kind(world, "pier")
    for feature in [*bridges, *of_kind(world, "pier")]:
        path, (x, y) = crossing(feature), shape(feature["geometry"]).envelope.centroid.coords[0]
        own = built.within(x - 0.1, -y - 0.1, x + 0.1, 0.1 - y)
        decks, ground = (
            deck_heights(own.decks, path),
            on_ground(path, scene.window, scene.ground)[:, 1],
        )
        assert np.isfinite(decks[round(6 / STEP_M) : -round(6 / STEP_M)]).all()
        steps, slopes = np.abs(np.diff(np.maximum(decks, ground))), np.abs(np.diff(ground))
        assert (steps <= np.maximum(slopes, STEEPEST * STEP_M)).all()


@pytest.mark.slow
def test_a_bridge_is_as_high_in_a_tile_that_holds_only_its_middle():
    world, _, _ = isle("temperate")
    bridge = next(each for each in of_kind(world, "road") if each["properties"].get("bridge"))
    line = coordinates(bridge)[:, :2]
    middle, heights = (line.min(axis=0) + line.max(axis=0)) / 2, []
    for zoom, size in ((4, 129), (9, 17)):
        window = window_of(
            made("isle", "bute", size, climate="temperate", tile=tile_at(world, middle, zoom))
        )
        decks = finish(Scene(window, size).built()).decks
        heights.append(deck_heights(decks, crossing(bridge)[24:-24] - window.centre))
    assert np.isfinite(heights).all() and heights[1] == pytest.approx(heights[0], abs=0.3)


@pytest.mark.slow
def test_parts_add_up_to_the_whole_and_a_coarse_model_is_lighter():
    _, scene, built = isle("temperate")
    cut = float(np.median(built.middles[:, 0]))
    parts = built.within(-2000, -2000, cut, 2000), built.within(cut, -2000, 2000, 2000)
    corners = [
        sum(mesh.positions[mesh.triangles].sum(dtype=float) for mesh in each.meshes)
        for each in (built, *parts)
    ]
    assert corners[1] + corners[2] == pytest.approx(corners[0]) and corners[1] and corners[2]
    assert sum(len(each.walls) for each in parts) == len(built.walls)
    assert sum(len(each.decks) for each in parts) == len(built.decks)
    assert len(finish(scene.built(is_coarse=True)).middles) < 0.7 * len(built.middles)
