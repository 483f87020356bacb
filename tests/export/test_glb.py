import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from tests.export.glb_reader import Glb

import skerry
from skerry.bundle.tools import node, run
from skerry.export import export, glb
from skerry.files.gltf import Gltf
from skerry.files.stamps import stamp_in
from skerry.render import surface
from skerry.world import window_of

SITE = Path(__file__).parents[2] / "site"
VALIDATE = """
const bytes = new Uint8Array(require("node:fs").readFileSync(process.argv[1]));
require("gltf-validator").validateBytes(bytes).then((r) => console.log(JSON.stringify(r)));
"""
BOTH = pytest.mark.parametrize("format", ["glb", "glb-light"])


def read(world, format="glb"):
    return Glb(export(window_of(world), format, "a.glb").files["a.glb"])


def isle_of(**settings):
    return skerry.generate(skerry.Recipe(**{"preset": "isle", "seed": "arran", **settings}))


@pytest.fixture(scope="module")
def isle():
    return isle_of(size=200)


@pytest.fixture(scope="module")
def scene(isle):
    return read(isle)


@pytest.fixture(scope="module")
def neighbours():
    return [isle_of(size=100, tile=f"1/0/{y}") for y in (0, 1)]


@pytest.fixture
def hills(world_of):
    def build(side):
        south, east = np.mgrid[0 : 1 : side * 1j, 0 : 1 : side * 1j]
        heights = 0.45 + 0.03 * np.sin(5 * east) * np.cos(4 * south)
        dice = np.random.default_rng(side)
        heights[tuple(dice.integers(0, side, (2, 9)))] += dice.uniform(-0.02, 0.05, 9)
        return world_of(heights, preset="peak")

    return build


def test_corners_stand_in_metres_above_the_sea_with_north_at_minus_z(slope):
    file = read(slope)
    corners = file.mesh()["points"][[0, 31, -32]]
    assert np.allclose(corners, [[-1600, 250, -1600], [1600, 100, -1600], [-1600, -50, 1600]])
    stamp = {"link": slope.recipe.to_link(), "fingerprint": slope.fingerprint}
    assert file.document["asset"]["extras"] == stamp
    assert np.allclose(file.mesh("sea")["points"][:, 1], 0)


@BOTH
def test_triangles_cover_the_map_and_face_the_way_the_normals_do(slope, format):
    mesh = read(slope, format).mesh()
    a, b, c = mesh["POSITION"][mesh["triangles"].T]
    facing = np.cross(b - a, c - a)
    assert facing[:, 1].sum() / 2 == pytest.approx(3200**2, rel=1e-4)
    facing /= np.linalg.norm(facing, axis=1, keepdims=True)
    assert np.allclose(facing, mesh["NORMAL"][mesh["triangles"][:, 0]], atol=1e-4)


def texels_at(image, uv):
    columns, rows = (uv * len(image)).astype(int).T
    return image[rows, columns].astype(float)


def test_each_vertex_wears_the_colour_of_its_cell(slope):
    file = read(slope)
    worn = texels_at(file.image("colours"), file.mesh()["TEXCOORD_0"])
    assert np.abs(worn - surface(window_of(slope)).reshape(-1, 3)).mean() < 3


def test_the_normal_map_gives_back_what_the_light_mesh_leaves_out(world_of):
    south, east = np.mgrid[0:40:129j, 0:40:129j]
    heights = 0.1 + 0.0006 * np.sin(3 * east) + 0.0006 * np.sin(3 * south) + 0.001 * east
    file = read(world_of(heights, preset="peak", width=40), "glb-light")  # no grain under the sea
    mesh, pixels = file.mesh(), file.image("normals")
    corners = mesh["triangles"]
    up, right, uv = (mesh[key][corners].mean(axis=1) for key in ("NORMAL", "TANGENT", "TEXCOORD_0"))
    frame = np.stack([right[:, :3], np.cross(up, right[:, :3]), up])
    frame /= np.linalg.norm(frame, axis=2, keepdims=True)
    lit = np.einsum("tk,ktc->tc", texels_at(pixels, uv) / 127.5 - 1, frame)
    x, _, z = mesh["points"][corners].mean(axis=1).T + 20
    true = np.stack([-0.6 - 1.08 * np.cos(3 * x), np.ones_like(x), -1.08 * np.cos(3 * z)], axis=1)
    true /= np.linalg.norm(true, axis=1, keepdims=True)
    assert np.abs(lit - true).mean() < 0.08 < np.abs(frame[2] - true).mean()


@pytest.mark.parametrize("side", [16, 33, 34, 50, 64])
def test_the_light_mesh_is_within_its_stated_error_and_has_no_crack(hills, side):
    world = hills(side)
    file = read(world, "glb-light")
    z, x = np.mgrid[-2000 : 2000 : side * 1j, -2000 : 2000 : side * 1j].reshape(2, -1)
    errors = np.abs(file.ground_at(x, z) - (world.heights.ravel() - 0.25) * 600)
    assert errors.max() <= file.document["asset"]["extras"]["error_metres"] + 1e-3
    assert errors[world.heights.argmax()] < 1e-3
    triangles = file.mesh()["triangles"].tolist()
    edges = {edge for a, b, c in triangles for edge in ((a, b), (b, c), (c, a))}
    assert len(edges) == 3 * len(triangles)
    assert sum((b, a) not in edges for a, b in edges) == 4 * (side - 1)
    assert side < 50 or len(triangles) < (side - 1) ** 2


@pytest.mark.slow
@BOTH
def test_neighbouring_tiles_meet(neighbours, format):
    north, south = (read(world, format) for world in neighbours)

    def seam(file, name, key="points"):
        if name and name not in file.nodes:
            return np.empty((0, 3))
        mesh = file.mesh(name)
        on_it = np.flatnonzero(np.abs(mesh["points"][:, 2]) < 1e-3)
        return mesh[key][on_it[mesh["points"][on_it, 0].argsort()]]

    assert len(seam(north, None)) == 100
    for key in "points", "NORMAL":
        assert np.allclose(seam(north, None, key), seam(south, None, key), atol=1e-3)
    shores = [
        np.unique(np.vstack([seam(file, "lakes"), seam(file, "rivers")]).round(2), axis=0)
        for file in (north, south)
    ]
    assert np.array_equal(*shores)
    for name in "colours", "normals":
        assert np.abs(north.image(name)[-1].astype(int) - south.image(name)[0]).mean() < 1


@pytest.mark.slow
def test_fresh_water_stands_at_its_depth_over_every_wet_sample(isle, scene):
    points = np.vstack([scene.mesh(name)["points"] for name in ("lakes", "rivers")])
    cells = (points[:, [2, 0]] / 4000 + 0.5) * 199
    on_sample = (np.abs(cells - cells.round()) < 1e-4).all(axis=1)
    tops = np.full((200, 200), -np.inf)
    np.maximum.at(tops, tuple(cells[on_sample].round().astype(int).T), points[on_sample, 1])
    levels = (isle.heights + isle.layers["depth"] - isle.sea_level) * 600
    wet = (isle.layers["depth"] > 1e-6) & (levels > 0.01)
    assert np.allclose(tops[wet], levels[wet], atol=0.01)
    lakes = scene.mesh("lakes")
    assert (np.ptp(lakes["points"][lakes["triangles"], 1], axis=1) < 0.01).mean() > 0.8


@pytest.mark.slow
def test_trees_share_a_mesh_and_stand_on_the_ground(scene):
    trees = scene.children("broadleafs")
    assert len(trees) > 500 and len({tree["mesh"] for tree in trees}) == 1
    things = trees[::200] + scene.children("boulders")[:10]
    x, y, z = (np.array([thing["translation"] for thing in things]) + scene.origin).T
    assert np.allclose(y, scene.ground_at(x, z), atol=0.01)


@pytest.mark.slow
def test_trees_suit_the_climate(scene):
    tropical = read(isle_of(size=33, climate="tropical")).nodes
    assert "palms" in tropical and "conifers" not in tropical
    assert "conifers" in scene.nodes and "palms" not in scene.nodes


@pytest.mark.slow
def test_every_point_among_the_features_has_its_marker(isle, scene):
    markers = scene.children("places")
    points = [each for each in isle.features["features"] if each["geometry"]["type"] == "Point"]
    assert points
    for feature in points:
        east, north, *_ = feature["geometry"]["coordinates"]
        alike = [each["translation"] for each in markers if each["extras"] == feature["properties"]]
        assert any(np.allclose([x, z], [east, -north], atol=0.01) for x, _, z in alike)


def test_a_place_named_like_a_link_does_not_stop_the_file_reopening(slope):
    link = slope.recipe.to_link()
    file = Gltf({"link": link})
    file.add("nodes", {"name": replace(slope.recipe, seed="other").to_link()})
    assert stamp_in(file.to_bytes(), "a.glb").link == link


def test_a_large_world_is_thinned_and_the_user_is_told(slope, monkeypatch):
    monkeypatch.setattr(glb, "MAX_SIDE", 9)
    assert len(read(slope).mesh()["POSITION"]) == 9 * 9
    assert "32×32 to 9×9 vertices" in export(window_of(slope), "glb", "a.glb").notes[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "settings"),
    [
        ("glb", {"size": 128}),
        ("glb", {"size": 17, "preset": "peak", "relief": 100_000}),
        ("glb", {"mode": "tartan"}),
        ("glb", {"size": 65, "preset": "isle", "edition": 2}),
        ("glb-light", {"size": 65, "preset": "isle", "edition": 2, "climate": "arid", "width": 9}),
        ("glb", {"size": 33, "preset": "isle", "edition": 2, "tile": "3/4/4"}),
        ("glb-light", {"mode": "tartan", "cells": 4}),
        ("glb-light", {"size": 90, "preset": "isle", "climate": "arid", "tile": "1/1/0"}),
    ],
    ids=str,
)
def test_the_khronos_validator_finds_nothing_wrong(format, settings, tmp_path):
    skerry.save(skerry.generate(skerry.Recipe(**settings)), tmp_path / "島.glb", format)
    command = [node(), "--input-type=commonjs", "-e", VALIDATE, tmp_path / "島.glb"]
    report = json.loads(run("validate", *command, folder=SITE))
    assert report["info"]["totalTriangleCount"] > 0
    assert report["issues"]["numErrors"] == report["issues"]["numWarnings"] == 0, report["issues"]


def test_the_notes_say_how_to_see_it_in_blender(slope):
    notes = "\n".join(export(window_of(slope), "glb", "a.glb").notes)
    assert "File > Import > glTF 2.0, and open a.glb" in notes
    assert "Clip End: 12800" in notes
