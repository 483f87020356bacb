import json
import struct
from pathlib import Path

import numpy as np
import pytest

import skerry
from skerry.bundle.tools import node, run
from skerry.export import export, glb
from skerry.render import surface
from skerry.world import window_of

SITE = Path(__file__).parents[2] / "site"
VALIDATE = """
const bytes = new Uint8Array(require("node:fs").readFileSync(process.argv[1]));
require("gltf-validator").validateBytes(bytes).then((r) => console.log(JSON.stringify(r)));
"""


def read(world):
    """The document, and each attribute and the indices as rows of numbers."""
    data = export(window_of(world), "glb", "a.glb").files["a.glb"]
    (length,) = struct.unpack_from("<I", data, 12)
    document, binary = json.loads(data[20 : 20 + length]), data[28 + length :]
    (primitive,) = document["meshes"][0]["primitives"]
    arrays = {}
    for name, index in {**primitive["attributes"], "indices": primitive["indices"]}.items():
        accessor = document["accessors"][index]
        view = document["bufferViews"][accessor["bufferView"]]
        dtype = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        values = np.frombuffer(binary[view["byteOffset"] :][: view["byteLength"]], dtype)
        arrays[name] = values.reshape(accessor["count"], -1)
    return document, arrays


def test_corners_stand_in_metres_above_the_sea_with_north_at_minus_z(slope):
    document, arrays = read(slope)
    corners = arrays["POSITION"][[0, 31, -32]] + document["nodes"][0]["translation"]
    assert np.allclose(corners, [[-1600, 250, -1600], [1600, 100, -1600], [-1600, -50, 1600]])
    assert document["asset"]["extras"]["link"] == slope.recipe.to_link()


def test_triangles_face_the_way_the_normals_do(slope):
    _, arrays = read(slope)
    triangles = arrays["indices"].reshape(-1, 3)
    a, b, c = arrays["POSITION"][triangles.T]
    facing = np.cross(b - a, c - a)
    assert facing[:, 1].sum() / 2 == pytest.approx(3200**2, rel=1e-4)
    facing /= np.linalg.norm(facing, axis=1, keepdims=True)
    assert np.allclose(facing, arrays["NORMAL"][triangles[:, 0]], atol=1e-4)


def test_colours_are_the_surface_in_linear_light(slope):
    linear = read(slope)[1]["COLOR_0"][:, :3] / 65535
    srgb = 255 * (1.055 * linear ** (1 / 2.4) - 0.055)
    assert np.allclose(srgb, surface(window_of(slope)).reshape(-1, 3), atol=0.1)


def test_a_large_world_is_thinned_and_the_user_is_told(slope, monkeypatch):
    monkeypatch.setattr(glb, "MAX_SIDE", 9)
    assert len(read(slope)[1]["POSITION"]) == 9 * 9
    assert "32×32 to 9×9 vertices" in export(window_of(slope), "glb", "a.glb").notes[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [{"size": 256}, {"size": 17, "preset": "peak", "relief": 100_000}, {"mode": "tartan"}],
    ids=str,
)
def test_the_khronos_validator_finds_nothing_wrong(settings, tmp_path):
    skerry.save(skerry.generate(skerry.Recipe(**settings)), tmp_path / "島.glb")
    command = [node(), "--input-type=commonjs", "-e", VALIDATE, tmp_path / "島.glb"]
    report = json.loads(run("validate", *command, folder=SITE))
    assert report["info"]["totalTriangleCount"] > 0
    assert report["issues"]["numErrors"] == report["issues"]["numWarnings"] == 0, report["issues"]


def test_the_notes_say_how_to_see_it_in_blender(slope):
    notes = "\n".join(export(window_of(slope), "glb", "a.glb").notes)
    assert "File > Import > glTF 2.0, and open a.glb" in notes
    assert "Clip End: 12800" in notes
