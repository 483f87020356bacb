"""Every format holds a mainland, or names a tile that it can hold."""

import json
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage
from tests.export import importers
from tests.export.glb_reader import Glb
from tests.export.test_luanti import serve, top

from skerry import Recipe
from skerry.cache import Cache
from skerry.export import FORMATS, export
from skerry.export.fitting import too_wide
from skerry.generation import make_world
from skerry.generators.family import Quality
from skerry.places.biomes import weights_by_name
from skerry.world import window_of

pytestmark = pytest.mark.slow

MAINLAND = Recipe(preset="mainland", size=65)
TROUBLES = {
    "unity": "Unity clamps",
    "unreal": "needs Unreal 5",
    "godot": "clamps Vertex Spacing",
    "luanti": "Blocks so large",
    "glb": "too far to walk",
    "godot-project": "too far to walk",
}


@pytest.fixture(scope="module")
def window():
    cache = Cache()
    return lambda **settings: window_of(
        make_world(replace(MAINLAND, **settings), None, Quality.FINAL, cache)
    )


def exported(window, format):
    return export(window, format, f"a{FORMATS[format].ending}")


def advice(window, format, trouble):
    return [note for note in exported(window, format).notes if trouble in note]


@pytest.mark.parametrize(
    ("format", "trouble"), [*TROUBLES.items(), ("unity", "of the trees and boulders")]
)
def test_the_note_names_the_widest_tile_that_fits(window, format, trouble):
    (note,) = advice(window(), format, trouble)
    zoom, x, y = map(int, re.search(r"such as (\d+)/(\d+)/(\d+)", note).groups())
    tile = window(tile=f"{zoom}/{x}/{y}")
    assert f"{tile.width:.0f} m across" in note
    assert (tile.heights > tile.sea_level).any()
    assert not advice(tile, format, trouble)
    assert advice(window(tile=f"{zoom - 1}/{x // 2}/{y // 2}"), format, trouble)


def test_where_no_tile_fits_it_names_a_width(window):
    (note,) = too_wide(window(), 100, "")
    assert "Choose a width of up to 51 km, and zoom 9." in note


@pytest.mark.parametrize("tile", ["0/0/0", "5/15/16"])
@pytest.mark.parametrize("format", FORMATS)
def test_every_format_is_written(window, format, tile):
    assert all(exported(window(tile=tile), format).files.values())


@pytest.mark.parametrize("zoom", [1, 6])
def test_unitys_numbers_put_the_trees_on_its_ground(window, zoom):
    row, column = divmod(int(weights_by_name(window())["forest"].argmax()), 65)
    tile = f"{zoom}/{column >> 6 - zoom}/{row >> 6 - zoom}"
    result = exported(window(tile=tile), "unity")
    text = "\n".join(result.notes)
    width, relief = map(float, re.search(r"Size: X (\S+), Y (\S+),", text).groups())
    west, south, floor = (float(re.search(rf"Position {axis}: (\S+)", text)[1]) for axis in "XZY")
    assert (width, relief) == (200_000 / 2**zoom, 3000)
    ground = np.frombuffer(result.files["a.raw"], "<u2").reshape(65, 65) / 65535 * relief + floor
    x, y, z, _ = np.array(json.loads(result.files["a-unity-scatter.json"])["trees"]).T
    cells = [(y - south) / width * 64, (x - west) / width * 64]
    assert ndimage.map_coordinates(ground, cells, order=1) == pytest.approx(z, abs=0.05)


@pytest.fixture(scope="module")
def on_a_hill(window):
    """A tile, and its middle as metres east, north and up."""
    heights_m = (window().heights - 0.25) * 3000
    row, column = divmod(int(np.abs(heights_m[:64, :64] - 300).argmin()), 64)
    tile = window(tile=f"6/{column}/{row}", size=253)
    east, north = (column - 31.5) * 3125, (31.5 - row) * 3125
    return tile, (east, north, (tile.heights[126, 126] - 0.25) * 3000)


def test_a_tiles_middle_lies_at_its_true_metres(on_a_hill):
    tile, (east, north, up) = on_a_hill
    unreal = importers.unreal(exported(tile, "unreal"), "a.png")[126, 126] / 100
    assert unreal == pytest.approx([east, -north, up], abs=0.1)
    godot = importers.godot(exported(tile, "godot"), "a.r16")[126, 126]
    assert godot == pytest.approx([east, up, -north], abs=0.1)
    glb = Glb(exported(tile, "glb").files["a.glb"])
    assert glb.ground_at([east], [-north]) == pytest.approx([up], abs=0.1)


def test_luanti_builds_a_tile_at_its_height(on_a_hill, program, tmp_path):
    tile, _ = on_a_hill
    up = (tile.heights[0, 0] - 0.25) * 3000
    (tmp_path / "a.zip").write_bytes(exported(tile, "luanti").files["a.zip"])
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path)
    found = serve(program("minetest", "minetest"), tmp_path / "a", [{"x": -126, "z": 126}])
    ground = [block for block in found["columns"][0]["blocks"] if "tree" not in block]
    assert top({"blocks": ground})[0] == pytest.approx(up / (3125 / 252), abs=2)
