"""The control map, the water's surface and the features, decoded as each engine would."""

import hashlib
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from tests.export import importers

import skerry
from skerry.export import FORMATS, export
from skerry.files import exr
from skerry.files.stamps import instructions_for, stamp_in
from skerry.places.strip import BIOMES
from skerry.world import window_of

# Which axis is up, and its units in a metre.
ENGINES = {"unity": (1, 1), "unreal": (2, 100), "godot": (1, 1)}


@pytest.fixture(scope="module", params=["whole", "tile"])
def world(request, caldera):
    if request.param == "whole":
        return caldera
    row, column = np.unravel_index(caldera.heights.argmax(), caldera.heights.shape)
    tile = f"1/{column // 128}/{row // 128}"
    return skerry.generate(replace(caldera.recipe, tile=tile, size=129))


@pytest.mark.slow
@pytest.mark.parametrize("engine", ENGINES)
def test_features_trees_and_water_lie_on_the_ground_that_the_engine_builds(world, engine):
    ending, (up, units) = FORMATS[engine].ending, ENGINES[engine]
    result = export(window_of(world), engine, f"a{ending}")
    ground, water = (
        getattr(importers, engine)(result, name).reshape(-1, 3) / units
        for name in (f"a{ending}", f"a-{engine}-surface{ending}")
    )
    across = [axis for axis in range(3) if axis != up]

    def misses(points, surface):
        """Metres from each point up or down to the nearest sample."""
        places = [importers.placed(result, point) / units for point in points]
        nearest = [np.hypot(*(surface - each)[:, across].T).argmin() for each in places]
        return np.abs(surface[nearest] - places)[:, up]

    collection = json.loads(result.files[f"a-{engine}-features.geojson"])
    assert collection["features"] == world.features["features"]
    geometries = [each["geometry"] for each in collection["features"]]
    points = [each["coordinates"] for each in geometries if each["type"] == "Point"]
    assert np.median(misses(points, ground)) < 3
    trees = json.loads(result.files[f"a-{engine}-scatter.json"])["trees"]
    assert np.median(misses(trees[:: len(trees) // 30], ground)) < 3

    depth = (water - ground)[:, up]
    assert depth.min() >= 0
    assert np.median(water[ground[:, up] < -5, up]) == pytest.approx(0, abs=0.02)
    dry_land = (world.layers["depth"] == 0) & (world.heights > world.sea_level)
    assert (depth == 0).mean() == pytest.approx(dry_land.mean(), abs=0.05)
    inland = world.layers["depth"][world.heights > world.sea_level] * world.recipe.relief
    assert depth[ground[:, up] > 0].mean() == pytest.approx(inland.mean(), rel=0.15)


@pytest.mark.slow
def test_the_control_map_blends_each_cells_two_strongest_biomes(caldera, tmp_path):
    result = skerry.save(caldera, tmp_path / "a.r16")
    base, overlay, blend, flags = importers.godot_control(tmp_path / "a-godot-control.exr")
    assert importers.typed(result, "Texture ids") == list(range(len(BIOMES)))
    assert not flags.any()  # no holes, and no automatic textures
    weights = np.stack([caldera.layers[biome] for biome in BIOMES])
    second, first = np.sort(weights, axis=0)[-2:]
    assert np.abs(np.choose(base, weights) - first).max() < 0.01
    assert np.abs(np.choose(overlay, weights) - second)[blend > 0].max() < 0.01
    assert np.abs(blend / 255 - second / (first + second)).max() < 0.02


@pytest.mark.parametrize("side", [2, 16, 33])
@pytest.mark.parametrize("most", [4, 2**30])  # noise does not compress, and is stored as it is
def test_openexr_reads_back_every_bit(side, most, tmp_path):
    bits = np.random.default_rng(side).integers(0, most, (side, side), np.uint32)
    (tmp_path / "a.exr").write_bytes(exr.encode(bits, b"hello"))
    base, overlay, blend, rest = importers.godot_control(tmp_path / "a.exr")
    assert np.array_equal(base << 27 | overlay << 22 | blend << 14 | rest, bits)


@pytest.mark.slow
def test_a_place_named_like_a_link_stays_a_name(caldera, awkward_name):
    data = export(window_of(caldera), "unity", "a.raw").files["a-unity-features.geojson"]
    assert awkward_name in [each["properties"].get("name") for each in json.loads(data)["features"]]
    assert stamp_in(data, "a.geojson") == (caldera.recipe.to_link(), caldera.fingerprint)


def test_the_waters_link_is_with_that_of_its_heights():
    assert instructions_for("a-godot-surface.r16") == "a-godot.txt"


@pytest.mark.parametrize(
    ("engine", "digest"),
    [("unity", "c09abeaa21cd"), ("unreal", "29aed1816f31"), ("godot", "a453cadb1232")],
)
def test_released_heights_and_the_numbers_to_type_never_change(engine, digest):
    world = skerry.generate(skerry.Recipe(preset="peak", seed="arran", size=40))
    files = export(window_of(world), engine, "a").files
    heights = b"" if engine == "unreal" else files["a"]  # a PNG's bytes depend on zlib's version
    fields = re.findall(rb"^  .*\d.*", files[f"a-{engine}.txt"], re.MULTILINE)
    assert hashlib.sha256(heights + b"".join(fields)).hexdigest()[:12] == digest
