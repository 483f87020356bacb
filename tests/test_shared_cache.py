"""`skerry.Cache`. A call without one is the judge."""

import gc
import pickle
import random
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import skerry
from skerry import Recipe, generate
from skerry.cache import Cache as StepCache
from skerry.generators.landscape.editions import Edition
from skerry.generators.landscape.plots import MOST_OCEAN_PLOTS
from skerry.library.sharing import MOST_WORLDS

ISLE = Recipe(preset="isle", edition=2, seed="arran", size=33)
QUARTERS = [f"1/{x}/{y}" for x in range(2) for y in range(2)]


@pytest.fixture
def settled(monkeypatch):
    """An entry for each island that has been eroded."""
    made, laid = [], Edition.laid

    def counted(*arguments):
        made.append(None)
        return laid(*arguments)

    monkeypatch.setattr(Edition, "laid", counted)
    return made


def test_tiles_of_two_worlds_in_turn_settle_each_once(settled):
    cache = skerry.Cache()
    recipes = [replace(ISLE, seed=seed, tile=tile) for tile in QUARTERS for seed in "ab"]
    with ThreadPoolExecutor(4) as pool:
        worlds = list(pool.map(lambda recipe: generate(recipe, cache=cache), recipes))
    assert len(settled) == 2
    assert [each.fingerprint for each in worlds[-2:]] == [
        generate(recipe).fingerprint for recipe in recipes[-2:]
    ]


def test_a_setting_that_comes_after_erosion_does_not_repeat_it(settled):
    cache = skerry.Cache()
    for changes in {}, {"rivers": 0.9}, {"settlement": 0.1}, {"size": 40}:
        generate(replace(ISLE, **changes), cache=cache)
    assert len(settled) == 1


def test_it_lets_old_worlds_go():
    cache = skerry.Cache()
    plots = [
        weakref.ref(generate(replace(ISLE, seed=str(seed)), cache=cache)._ground.plots[0])
        for seed in range(MOST_WORLDS + 2)
    ]
    gc.collect()
    assert [plot() is not None for plot in plots] == [False] * 2 + [True] * MOST_WORLDS


def test_it_lets_the_places_of_passed_islands_go():
    cache, ocean = skerry.Cache(), Recipe(preset="ocean", size=17)
    tiles = (generate(replace(ocean, tile=f"1/{2 * x}/0"), cache=cache) for x in range(5))
    plots = [weakref.ref(plot) for tile in tiles for plot in tile._ground.plots]
    gc.collect()
    assert len({plot() for plot in plots} - {None}) == MOST_OCEAN_PLOTS < len(plots)


@pytest.mark.parametrize(
    "settings",
    [{"preset": name} for name in ("isle", "highland", "classic", "woven")]
    + [{"mode": "tartan", "size": 16}, {"mode": "explore"}, {"preset": "classic", "size": 51}],
)
def test_writing_on_a_world_spoils_no_later_one(settings):
    recipe, cache = Recipe(**{"size": 33, **settings}), skerry.Cache()

    def arrays(world):
        water = [] if world.water is None else [world.water]
        return [world.heights, *water, *world.stages.values(), *world.layers.values()]

    for array in arrays(generate(recipe, cache=cache)):
        array[:] = 0.123
    for again, right in zip(
        arrays(generate(recipe, cache=cache)), arrays(generate(recipe)), strict=True
    ):
        assert np.array_equal(again, right)


@pytest.mark.parametrize("edition", [1, 2])
def test_a_base_is_known_by_its_heights(settled, edition):
    recipe, cache = replace(ISLE, edition=edition), skerry.Cache()
    base = np.outer(*[np.hanning(40)] * 2)
    for tile in QUARTERS[:2]:
        generate(replace(recipe, tile=tile), base.copy(), cache=cache)
    generate(recipe, base, cache=cache)
    assert len(settled) == 1
    base[:20] = 0
    assert generate(recipe, base, cache=cache).fingerprint == generate(recipe, base).fingerprint


@pytest.mark.slow
def test_threads_with_many_settings_get_the_worlds_and_places_of_no_cache():
    changes = [{}, {"rivers": 0.2}, {"settlement": 0.9}, {"pins": "town 0.5,0.5 Mid"}]
    changes += [{"angle": 1}, {"paint": "lake 0.03 0.5,0.5"}, {"eras": 1}]
    recipes = [replace(ISLE, **each) for each in changes]
    mixed, cache = random.Random(7).sample(recipes * 3, 3 * len(recipes)), skerry.Cache()

    def made(recipe, cache=None):
        world = generate(recipe, cache=cache)
        return world.fingerprint, world.features

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(6) as pool:
            shared = list(pool.map(made, mixed, [cache] * len(mixed)))
    finally:
        sys.setswitchinterval(usual)
    right = {recipe: made(recipe) for recipe in recipes}
    assert not [recipe for recipe, each in zip(mixed, shared, strict=True) if each != right[recipe]]


def test_it_pickles_empty_and_its_worlds_pickle_whole():
    cache = skerry.Cache()
    world = generate(ISLE, cache=cache)
    assert len(pickle.dumps(cache)) < 100
    assert pickle.loads(pickle.dumps(world)).features == world.features
    assert generate(ISLE, cache=pickle.loads(pickle.dumps(cache))).fingerprint == world.fingerprint


def test_anything_else_is_refused():
    with pytest.raises(skerry.SkerryError, match=r"the cache is \{\}; give a skerry.Cache\(\)"):
        generate(ISLE, cache={})


def test_a_step_that_is_being_made_holds_up_no_other_inputs():
    cache, has_begun, may_end = StepCache(), threading.Event(), threading.Event()

    def slowly():
        has_begun.set()
        return may_end.wait(60)

    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(cache.get, "step", 1, slowly)
        has_begun.wait(60)
        assert cache.get("step", 2, lambda: "second") == "second"
        may_end.set()
    assert first.result() is True


def test_a_step_that_failed_is_tried_again():
    cache = StepCache()
    with pytest.raises(ZeroDivisionError):
        cache.get("step", 1, lambda: 1 / 0)
    assert cache.get("step", 1, lambda: None) is None
    assert cache.get("step", 1, lambda: "again") is None
