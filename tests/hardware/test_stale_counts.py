from dataclasses import replace

import numpy as np
import pytest

from skerry import Recipe, generate
from skerry.hardware.stale_counts import without_stale_counts
from skerry.running.measurements import with_measurement
from skerry.settings import measurement

EXACT = Recipe(preset="woven", size=16)
TARTAN = with_measurement(EXACT, "tartan", "hardware", "ibm_x", 256, np.ones(256))
BOTH = with_measurement(TARTAN, "island", "hardware", "ibm_x", 4, np.full(51 * 51, 3))


@pytest.mark.parametrize(
    "change", [{"mode": "explore"}, {"mode": "tartan"}, {"size": 20}, {"preset": "classic"}]
)
def test_counts_that_apply_on_any_tab_stay(change):
    after = replace(BOTH, **change)
    assert without_stale_counts(BOTH, after) == (after, "")


@pytest.mark.parametrize(
    ("change", "kept", "words"),
    [
        (
            {"angle": 1, "size": 20},
            ["island"],
            "tartan is no longer the measured one: the change of angle gives",
        ),
        ({"preset": "ocean"}, ["tartan"], "change of preset"),
        ({"preset": "custom", "gates": "rx(1/(x-x))"}, ["tartan"], "The island is no longer"),
        ({"seed": "other"}, [], "change of seed"),
    ],
)
def test_other_counts_leave_and_the_note_names_the_cause(change, kept, words):
    recipe, note = without_stale_counts(BOTH, replace(BOTH, **change))
    assert list(measurement.read(recipe.measured)) == kept
    assert words in note


def test_counts_that_are_set_aside_give_the_exact_world_and_come_back_whole():
    aside = replace(BOTH, measured=measurement.set_aside(BOTH.measured, True))
    aside = Recipe.from_link(aside.to_link())
    world = generate(aside)
    assert (world.source, world.fingerprint) == ("exact", generate(EXACT).fingerprint)
    assert without_stale_counts(BOTH, aside) == (aside, "")
    assert measurement.set_aside(aside.measured, False) == BOTH.measured
    assert without_stale_counts(aside, replace(aside, seed="other"))[0].measured == ""
