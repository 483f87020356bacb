"""What every family promises."""

from dataclasses import replace

import pytest
from numpy.testing import assert_array_equal
from tests.marks import slow

from skerry import Recipe, generate
from skerry.cache import Cache
from skerry.generation import make_world
from skerry.generators import CHOICES, choice_of, family_of, shaping, with_choice
from skerry.generators.family import Quality
from skerry.settings import TABLE, TABS, Settings

CHANGES = [
    *({"land": 0.5}, {"rivers": 1}, {"angle": 1}, {"erosion": 0}, {"sea_level": 0.1}),
    *({"shots": 50}, {"seed": "b"}, {"noise": 0.1}, {"motif": "face"}, {"weave": "twill"}),
    *({"ruggedness": 1}, {"climate": "arid"}, {"paint": "mountain 0.1 0.5,0.5"}, {"tile": "1/1/0"}),
]


@pytest.mark.parametrize("choice", CHOICES)
def test_a_family_lists_every_setting_that_its_heights_read(choice):
    read = set()

    class Watched(Settings):
        def __getattribute__(self, name):
            read.add(name)
            return super().__getattribute__(name)

    settings = with_choice(Watched(size=16), choice)
    listed = {"mode", *shaping(settings)}
    read.clear()
    make_world(settings, None, Quality.DRAFT, Cache())
    assert "seed" in read & set(TABLE) <= listed


@pytest.mark.parametrize(
    ("choice", "quality"),
    [
        ("isle", Quality.FINAL),
        *(slow("isle", quality) for quality in (Quality.SKETCH, Quality.DRAFT)),
        *(slow("highland", quality) for quality in Quality),
        *(slow(each, Quality.FINAL) for each in ("ocean", "classic", "woven", "tartan", "explore")),
    ],
)
def test_a_cache_changes_no_world(choice, quality):
    recipe, cache = with_choice(Recipe(size=33), choice), Cache()
    for change in [{}, *(each for each in CHANGES if set(each) <= set(shaping(recipe)))]:
        recipe = replace(recipe, **change)
        kept, fresh = (make_world(recipe, None, quality, each) for each in (cache, Cache()))
        assert_array_equal(kept.heights, fresh.heights, str(change))
        assert_array_equal(kept.water, fresh.water, str(change))


@pytest.mark.slow
def test_a_cache_changes_no_place():
    recipe, cache = Recipe(preset="isle", size=33), Cache()
    for change in [{}, {"settlement": 1}, {"relief": 900}, {"rivers": 1}, {"sea_level": 0.1}]:
        recipe = replace(recipe, **change)
        kept = make_world(recipe, None, Quality.FINAL, cache)
        assert kept.features == generate(recipe).features, change


@pytest.mark.parametrize("presets", [("highland", "atoll"), ("isle", "fjords")])
def test_a_cache_follows_a_changed_preset(presets):
    cache = Cache()
    for recipe in (Recipe(preset=preset, size=33) for preset in presets):
        kept = make_world(recipe, None, Quality.FINAL, cache)
        assert kept.fingerprint == generate(recipe).fingerprint


def test_a_cached_sketch_follows_a_changed_setting():
    cache, changed = Cache(), Recipe(size=33, land=0.5)
    make_world(Recipe(size=33), None, Quality.SKETCH, cache)
    kept, fresh = (make_world(changed, None, Quality.SKETCH, each) for each in (cache, Cache()))
    assert_array_equal(kept.heights, fresh.heights)


def test_only_the_tabs_with_worlds_of_their_own_change_the_choice():
    chosen = {tab: choice_of(Recipe(mode=tab, preset="peak")) for tab in TABS}
    assert chosen == dict.fromkeys(TABS, "peak") | {"tartan": "tartan", "explore": "explore"}


@pytest.mark.parametrize("choice", ["peak", "ripples", "ridge", "classic", "custom"])
def test_a_family_knows_when_the_seed_matters(choice):
    one, other = (Recipe(preset=choice, gates="rx(d/9)", seed=seed, size=32) for seed in "ab")
    differ = generate(one).fingerprint != generate(other).fingerprint
    assert family_of(one).uses_seed(one) == differ
