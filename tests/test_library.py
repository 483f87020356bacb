import pickle
import warnings
from dataclasses import replace

import pytest

import skerry
from skerry import Recipe, generation

IGNORING = Recipe(preset="peak", size=16, gates="h")


@pytest.mark.parametrize("recipe", [IGNORING, Recipe.from_link("preset=peak&size=16&gates=h")])
def test_an_ignored_setting_is_a_warning_at_the_callers_line(recipe):
    with pytest.warns(UserWarning, match="gates is ignored here: it needs preset=custom") as caught:
        skerry.generate(recipe)
    assert [each.filename for each in caught] == [__file__]


@pytest.mark.parametrize(("preset", "stay"), [("classic", False), ("isle", True)])
def test_places_follow_edited_heights_only_where_the_manual_says(preset, stay):
    world = skerry.generate(Recipe(preset=preset, size=33))
    assert (replace(world, heights=world.heights[::-1]).features == world.features) == stay


def test_the_page_and_settings_that_are_read_get_no_warning():
    with warnings.catch_warnings(action="error"):
        generation.generate(IGNORING)
        skerry.generate(Recipe(preset="custom", size=16, gates="h"))


def test_a_link_that_skerry_wrote_may_keep_other_presets_settings():
    linked = Recipe.from_link(IGNORING.to_link())
    with warnings.catch_warnings(action="error"):
        skerry.generate(linked)
    assert pickle.loads(pickle.dumps(linked)) == linked == IGNORING
