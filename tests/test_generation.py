import copy
import hashlib
import io
import pickle
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from tests.marks import slow

from skerry import Recipe, SkerryError, generate
from skerry.generation import draft
from skerry.generators import PRESETS, natural
from skerry.quantum import probabilities
from skerry.recipe import SETTINGS
from skerry.running.measurements import device_circuit, with_measurement

# The natural presets share their code, and each world takes a tenth of a second at any size.
EVERY_PRESET = [
    slow(name) if name in natural.PRESETS and name != "highland" else name for name in PRESETS
]


@pytest.mark.parametrize("preset", EVERY_PRESET)
@pytest.mark.parametrize(("size", "shots"), [slow(16, 0), (53, 1000)])
def test_every_preset_makes_a_world_that_its_link_repeats(preset, size, shots):
    world = generate(Recipe(preset=preset, seed="arran", size=size, shots=shots))
    assert world.heights.shape == (size, size)
    assert 0 <= world.heights.min() < world.heights.max() <= 1
    assert world.source == ("sampled" if shots else "exact")
    assert generate(Recipe.from_link(world.recipe.to_link())).fingerprint == world.fingerprint
    samples = np.round(world.heights * 65535).astype("<u2")
    assert world.fingerprint == hashlib.sha256(samples.tobytes()).hexdigest()[:16]


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["classic", "woven", "scattered"])
def test_the_largest_size_works(preset):
    heights = generate(Recipe(preset=preset, size=4097)).heights
    assert (heights.shape, heights.max()) == ((4097, 4097), pytest.approx(1, abs=0.01))


@pytest.mark.filterwarnings("ignore:.*ignored here")
def test_view_settings_change_no_height():
    plain = Recipe(size=32)
    views = {
        name: setting.choices[1] if setting.choices else "h" if setting.kind == "text" else 1
        for name, setting in SETTINGS.items()
        if setting.is_view
    }
    views |= {"names": "Old=New", "camera": "0.4/0.6/0.25", "pins": "town 0.5,0.5"}
    views |= {"hex_size": "200 m", "atlas": "ink", "standpoint": "0.4/0.6/90"}
    assert generate(replace(plain, **views)).fingerprint == generate(plain).fingerprint


@pytest.mark.parametrize("preset", [slow("highland"), "woven", "scattered"])
def test_the_tartan_shapes_the_island(preset):
    changes = [{}, {"motif": "face"}, {"angle": 1}, {"shuffle": 1}]
    worlds = [generate(Recipe(preset=preset, size=32, **change)) for change in changes]
    assert len({world.fingerprint for world in worlds}) == len(changes)


@pytest.mark.slow
def test_a_draft_is_the_same_island():
    recipe = Recipe(size=128)
    assert np.corrcoef(draft(recipe).heights.flat, generate(recipe).heights.flat)[0, 1] > 0.9


def test_your_own_heightmap_keeps_its_proportions():
    recipe = Recipe(preset="woven", motif="4:", size=16)
    heights = generate(recipe, base=np.tile([0, 2], (1, 1))).heights
    assert_allclose(heights[4:12], np.tile(np.linspace(0, 1, 16), (8, 1)))
    assert not heights[:4].any() and not heights[12:].any()
    with pytest.raises(SkerryError, match=r"under highland; choose isle, .* woven, scattered"):
        generate(Recipe(), base=heights)


def test_a_notebook_shows_the_picture():
    shown = Image.open(io.BytesIO(generate(Recipe(preset="peak", size=20))._repr_png_()))
    assert (shown.size, shown.mode) == ((20, 20), "RGB")


def test_a_measured_tartan_travels_in_the_link_and_outlives_a_moved_slider():
    counts = np.random.default_rng(0).multinomial(70_000, np.full(64, 1 / 64))
    counts[0] += 70_000
    recipe = Recipe(mode="tartan", motif="face", decode="linear")
    recipe = with_measurement(recipe, "tartan", "hardware", "ibm_kingston", 140_000, counts)
    world = generate(Recipe.from_link(recipe.to_link()))
    assert world.source == "hardware"
    assert_allclose(np.sort(world.heights, None), np.sort(counts) / counts.max())

    moved = Recipe.from_link(replace(recipe, angle=1).to_link())
    assert generate(moved).source == "exact"
    assert_array_equal(generate(replace(moved, angle=recipe.angle)).heights, world.heights)


@pytest.mark.parametrize("preset", ["peak", slow("highland")])
def test_a_measured_island_is_resampled_to_any_size(preset):
    recipe = Recipe(preset=preset, size=128)
    ones = np.broadcast_to(probabilities(device_circuit(recipe, "island"))[1], (51, 51))
    counts = np.rint(ones * 4096)
    world = generate(with_measurement(recipe, "island", "simulated device", "fake", 4096, counts))
    assert world.source == "simulated device"
    assert np.corrcoef(world.heights.flat, generate(recipe).heights.flat)[0, 1] > 0.97


def test_counts_that_cannot_be_right_are_refused():
    with pytest.raises(SkerryError, match="damaged"):
        with_measurement(Recipe(), "tartan", "hardware", "ibm_kingston", 100, np.ones(256))


def test_a_world_and_its_recipe_can_be_pickled_and_copied():
    world = generate(Recipe(size=16))
    for twin in (pickle.loads(pickle.dumps(world)), copy.deepcopy(world)):
        assert {twin.recipe} == {world.recipe}
        assert twin.fingerprint == world.fingerprint


@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore:.*ignored here")
@pytest.mark.parametrize("end", [0, slow(1)], ids=["lowest", "highest"])
@pytest.mark.parametrize("preset", EVERY_PRESET)
def test_every_setting_at_its_bound_still_makes_a_picture(preset, end):
    kinds = ("whole", "number", "angle")
    bounds = {name: each.bounds[end] for name, each in SETTINGS.items() if each.kind in kinds}
    if preset == "mainland":
        bounds["width"] = ("20 km", "500 km")[end]
    of_edition_1 = {name: value for name, value in bounds.items() if SETTINGS[name].edition == 1}
    for settings in of_edition_1, bounds:
        world = generate(Recipe(**settings | {"preset": preset, "size": 17}))
        assert 0 <= world.heights.min() <= world.heights.max() <= 1
        assert world._repr_png_().startswith(b"\x89PNG")


def test_the_fingerprint_follows_heights_that_are_edited_in_place():
    world = generate(Recipe(preset="peak", size=16))
    assert world.fingerprint
    world.heights[:] = 0
    assert world.fingerprint == hashlib.sha256(bytes(2 * 16 * 16)).hexdigest()[:16]
