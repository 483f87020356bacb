"""A part of a map looks and exports as it does within the whole."""

import json
import struct
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from skerry import Recipe, generate
from skerry.export import FORMATS, export
from skerry.export.samples import weights
from skerry.render import picture, surface
from skerry.render.normals import normals
from skerry.world import window_of

SIZE = 129
LOOKS = [{}, {"view": "contour"}, {"view": "grey"}, {"stage": "tartan", "light": 100}]


@pytest.fixture(scope="module")
def whole():
    return window_of(generate(Recipe(seed="arran", size=SIZE, width=1280)))


def places(count=5):
    dice = np.random.default_rng(0)
    sides = dice.integers(2, 90, count).tolist()
    anywhere = [(*dice.integers(0, SIZE - side, 2).tolist(), side) for side in sides]
    return [(0, 0, 40), (SIZE - 40, SIZE - 40, 40), *anywhere]


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_the_picture_of_a_part_is_that_part_of_the_picture(whole, look):
    whole = replace(whole, recipe=replace(whole.recipe, **look))
    pixels = picture(whole)
    for top, left, side in places():
        assert_array_equal(picture(whole.part(top, left, side)), pixels[top:, left:][:side, :side])


@pytest.mark.parametrize(
    "measure", [surface, normals, lambda window: weights(window, window.side).transpose(1, 2, 0)]
)
def test_colours_normals_and_biomes_have_no_seams(whole, measure):
    everywhere = measure(whole)
    for top, left, side in places():
        part = whole.part(top, left, side)
        assert_array_equal(measure(part), everywhere[top:, left:][:side, :side])


def test_a_part_of_a_part_and_a_resampled_one_keep_their_place(whole):
    part = whole.part(10, 60, 65).part(22, 4, 33)
    assert_array_equal(picture(part), picture(whole)[32:65, 64:97])
    for window in (part, part.resampled(50), part.thinned(20)):
        assert (window.width, *window.centre) == pytest.approx((320, 160, 160))


def test_exports_give_a_part_its_own_width_and_place(whole):
    part = whole.part(32, 64, 33)
    results = {format: export(part, format, f"a{FORMATS[format].ending}") for format in FORMATS}
    notes = "\n".join(results["unity"].notes)
    assert "X 320, Y 600, Z 320" in notes and "160 m east and 160 m north" in notes
    glb = results["glb"].files["a.glb"]
    document = json.loads(glb[20 : 20 + struct.unpack_from("<I", glb, 12)[0]])
    assert document["nodes"][0]["translation"] == [160, -150, -160]
    assert document["accessors"][0]["max"][0] == 160
