from dataclasses import replace
from urllib.parse import quote

import pytest
from tests.marks import slow_except

from skerry import Recipe, generate
from skerry.generators import PRESETS
from skerry.recipe.ignored import ignored_in_link, ignored_settings
from skerry.render import picture
from skerry.world import window_of

# fmt: off
CHANGES = {
    "land": 0.5, "ruggedness": 1, "erosion": 1, "rivers": 1, "stage": "qubit", "gates": "ry(x/9)",
    "extent": 9, "walk": "NNNEEE", "motif": "rune2", "cells": 8, "angle": 0.3, "axis": "x",
    "decode": "linear", "shuffle": 3, "view": "contour", "light": 90, "cloth": "moss",
    "preset": "ripples",
}
# fmt: on
STARTS = [
    *({"preset": preset} for preset in PRESETS),
    {"mode": "tartan"},
    {"mode": "tartan", "motif": "face"},
    {"mode": "explore", "walk": "SSWW"},
    {"mode": "qubit", "preset": "classic", "view": "grey"},
]


def looks(recipe):
    world = generate(recipe)
    return world.fingerprint, picture(window_of(world)).tobytes()


@pytest.mark.parametrize(
    "start", slow_except(STARTS, {"preset": "custom"}, {"preset": "woven"}), ids=str
)
def test_a_setting_is_called_ignored_exactly_when_it_changes_nothing(start):
    recipe = Recipe(size=129, seed="a", **start)  # large enough for a stream to show
    before = looks(recipe)
    for name, value in CHANGES.items():
        if (changed := replace(recipe, **{name: value})) != recipe:
            assert bool(ignored_settings(changed, [name])) == (looks(changed) == before), name


def test_a_note_says_what_the_settings_need():
    assert ignored_in_link("#preset=classic&rivers=1&land=0.5&gates=h") == [
        "land and rivers are ignored here: "
        "they need preset isle, fjords, skerries, "
        "caldera, reef, ocean, mainland, highland, archipelago, volcano or atoll.",
        "gates is ignored here: it needs preset=custom.",
    ]


def test_a_link_that_skerry_wrote_gets_no_note():
    link = Recipe(preset="classic", rivers=1).to_link()
    for mangled in (link, quote(link), f"{link[:8]}\n> {link[8:]}"):
        assert ignored_in_link(mangled) == []
