"""Blends between sketches, against the sketches that they stand in for."""

import random
from dataclasses import replace

import numpy as np
import pytest

from skerry import Recipe
from skerry.app.keyframes import GAPS, Keyframes
from skerry.cache import Cache
from skerry.errors import RecipeError
from skerry.generation import make_world
from skerry.generators.family import Quality
from skerry.settings import TABLE

ISLE = Recipe(preset="isle", edition=2, weave="twill", seed="eigg", strike=40, wind=90)
PEAK = Recipe(preset="peak", size=16)


def sketcher(made):
    cache = Cache()

    def sketch(recipe):
        made.append(recipe)
        return make_world(recipe, None, Quality.SKETCH, cache)

    return sketch


@pytest.mark.parametrize("name", GAPS)
def test_the_middle_of_the_widest_gap_looks_like_its_own_sketch(name):
    sketch = sketcher(made := [])
    keyframes, half = Keyframes(name, sketch), type(GAPS[name])(GAPS[name] / 2)
    middle = replace(ISLE, **{name: getattr(ISLE, name) + half})
    keyframes.world(ISLE)
    blend = keyframes.world(middle)
    assert middle not in made and blend.recipe == middle
    true = sketch(middle)
    assert blend.sea_level == true.sea_level
    assert np.corrcoef(blend.heights.flat, true.heights.flat)[0, 1] > 0.99


@pytest.mark.parametrize("name", GAPS)
def test_any_drag_makes_at_most_one_sketch_a_move_and_soon_needs_none(name):
    keyframes, (least, most) = Keyframes(name, sketcher(made := [])), TABLE[name].bounds
    draw = random.Random(name)
    for value in [least, most, *(draw.uniform(least, most) for _ in range(400))]:
        before = len(made)
        keyframes.world(replace(PEAK, **{name: type(GAPS[name])(value)}))
        assert len(made) <= before + 1
    assert len(made) <= 2 * (most - least) / GAPS[name] + 2


def test_a_fault_ahead_of_the_hand_is_not_the_users():
    def sketch(recipe):
        if recipe.sea_level > 0.3:
            raise RecipeError("too deep")
        return sketcher([])(recipe)

    keyframes = Keyframes("sea_level", sketch)
    keyframes.world(PEAK)
    assert keyframes.world(replace(PEAK, sea_level=0.27)).sea_level == 0.27
    with pytest.raises(RecipeError, match="too deep"):
        keyframes.world(replace(PEAK, sea_level=0.31))
