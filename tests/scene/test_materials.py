"""The tiling materials, and the shading that reads them."""

import re
from functools import cache

import numpy as np
import pytest
from scipy.spatial import cKDTree

from skerry.climates import CLIMATES
from skerry.pieces import finish
from skerry.scene import shading
from skerry.scene.materials import LAYERS, PAINTED, map_colours, material_set
from skerry.scene.materials.canvas import SIDE, Canvas, rgb


@cache
def painted(climate):
    return finish(material_set(CLIMATES[climate]))


@pytest.mark.slow
@pytest.mark.parametrize("climate", CLIMATES)
def test_no_material_changes_more_across_its_edge_than_within(climate):
    for pixels in painted(climate):
        for axis in 1, 2:
            steps = np.abs(pixels.astype(int) - np.roll(pixels, 1, axis)).mean(axis=(3 - axis, 3))
            assert (steps[:, 0] <= 1.1 * steps[:, 1:].max(axis=1)).all()


@pytest.mark.slow
@pytest.mark.parametrize("climate", CLIMATES)
def test_open_ground_averages_to_about_its_colour_on_the_map(climate):
    means = painted(climate).albedo[..., :3].mean(axis=(1, 2))
    for layer in map(LAYERS.index, ["sand", "grass", "rock", "snow"]):
        assert means[layer] == pytest.approx(map_colours(CLIMATES[climate])[layer], abs=42)


def test_normals_are_units_that_lean_down_the_slopes_of_the_heights():
    albedo, normals = painted("temperate")
    normals = normals[..., :3] / 127.5 - 1
    assert np.linalg.norm(normals, axis=3) == pytest.approx(1, abs=0.02)
    for layer in range(LAYERS.index("noise")):
        south, east = np.gradient(albedo[layer, ..., 3].astype(float))
        for rise, lean in (east, normals[layer, ..., 0]), (south, normals[layer, ..., 1]):
            assert np.corrcoef(rise.ravel(), lean.ravel())[0, 1] < -0.6


def test_every_material_is_sharp_and_repeats_within_the_period():
    for layer in PAINTED.values():
        assert layer.width_m / SIDE < 0.07
    for name in (*LAYERS[:9], "noise"):  # the rest follow their roads and fields
        repeats = shading.PERIOD_M / PAINTED[name].width_m
        assert repeats == pytest.approx(round(repeats))


def test_a_stamp_on_a_corner_is_a_whole_disc_round_it():
    canvas = Canvas("disc", SIDE)
    canvas.stamp(np.zeros((1, 2)), (40, 40), rgb("ffffff"), dome=1)
    away, _ = cKDTree([(0, 0)], boxsize=SIDE).query(np.indices((SIDE, SIDE)).T + 0.5)
    is_painted = canvas.colour[..., 0] > 0
    assert 8 < away[is_painted].max() <= away[~is_painted].min() < 21


@pytest.mark.parametrize("part", shading.PARTS)
def test_each_part_of_the_shading_declares_all_that_it_names(part):
    def declared(text):
        return {*re.findall(r"^(?:const )?\w+ (\w+)", text, re.MULTILINE)}

    text = re.sub("//.*", "", shading.source(CLIMATES["arid"], part))
    ours = declared(shading.source(CLIMATES["arid"]))
    assert ours & {*re.findall(r"\w+(?=\()", text)} <= declared(text)
    assert {*re.findall(r"\b[A-Z_]{3,}\b", text)} <= declared(text)
