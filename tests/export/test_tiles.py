"""Neighbouring tiles' exports meet without a seam, and their notes put them side by side."""

import io
import pickle
from itertools import product

import numpy as np
import pytest
from PIL import Image
from tests.export.importers import typed

from skerry import Recipe, generate
from skerry.cache import Cache
from skerry.export import FORMATS, export, samples
from skerry.generation import make_world
from skerry.generators.family import Quality
from skerry.portable.resample import resample
from skerry.world import window_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[40, 140])  # which the engines enlarge, and reduce
def tiles(request):
    """The four around the middle of an island, by (x, y)."""
    cache, settings = Cache(), {"preset": "isle", "seed": "arran", "size": request.param}
    return {
        (x, y): make_world(
            Recipe(**settings, tile=f"2/{1 + x}/{1 + y}"), None, Quality.FINAL, cache
        )
        for x, y in product((0, 1), repeat=2)
    }


def exported(world, format):
    return export(window_of(world), format, f"a{FORMATS[format].ending}")


def grids(result):
    """Each picture and each raw grid, north up."""
    found = {}
    for name, data in result.files.items():
        if name.endswith(".png"):
            found[name] = np.asarray(Image.open(io.BytesIO(data)))
        elif name.endswith((".raw", ".r16")):
            values = np.frombuffer(data, "<u2")
            found[name] = values.reshape(round(values.size**0.5), -1)[:: -1 if "raw" in name else 1]
    return found


@pytest.mark.parametrize("format", ["heightmap", "normals", "unity", "unreal", "godot"])
def test_every_grid_agrees_along_a_shared_edge(tiles, format):
    made = {place: grids(exported(world, format)) for place, world in tiles.items()}
    for name, at in product(made[0, 0], (0, 1)):
        assert np.array_equal(made[0, at][name][:, -1], made[1, at][name][:, 0]), name
        assert np.array_equal(made[at, 0][name][-1], made[at, 1][name][0]), name


def test_resized_weights_still_sum_to_one(tiles):
    assert (samples.weights(window_of(tiles[0, 0]), 127).sum(axis=0) == 255).all()


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_says_once_where_a_tile_lies(tiles, format):
    notes = "\n".join(exported(tiles[0, 0], format).notes)
    assert notes.count("lies -500 m east and 500 m north") == 1


def test_the_dialogs_numbers_put_a_tile_in_its_place(tiles):
    """This one runs from 1000 m west of the middle to it, and from it to 1000 m south."""
    unity, unreal, godot = (exported(tiles[0, 1], each) for each in ("unity", "unreal", "godot"))
    assert typed(unity, "Position X") + typed(unity, "Position Z") == [-1000, -1000]
    assert typed(unreal, "Location X") + typed(unreal, "Location Y") == [-50_000, 50_000]
    corner = np.multiply(typed(godot, "Import Position"), typed(godot, "Vertex Spacing"))
    assert corner == pytest.approx([-1000, 0], abs=0.001)


def test_terrain3d_is_told_of_tiles_that_do_not_fit_it(tiles):
    near = "\n".join(exported(tiles[0, 0], "godot").notes)
    assert "line up with tiles of size 257" in near and "Region Size" not in near
    far = generate(Recipe(preset="ocean", size=257, tile="3/-20/0"))
    notes = "\n".join(exported(far, "godot").notes)
    assert "ends 4096 vertices from its origin" in notes and "line up" not in notes


def test_a_pickled_tile_exports_the_same_files(tiles):
    world = tiles[1, 0]
    copy = pickle.loads(pickle.dumps(world))
    assert copy.recipe == world.recipe
    assert exported(copy, "unity").files == exported(world, "unity").files


@pytest.mark.parametrize(("old", "new"), [(2, 300), (300, 300), (700, 505), (257, 1009), (999, 2)])
def test_resizing_by_strips_changes_no_bit(old, new):
    grid = np.random.default_rng(old).random((old, old))
    resized = samples.resize(grid, np.empty((new, new)), np.asarray)
    assert np.array_equal(resized, resample(grid, (new, new)))
