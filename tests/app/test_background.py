import asyncio

import numpy as np
import pytest

import skerry
from skerry.app.boot import background
from skerry.export import export
from skerry.world import window_of


@pytest.mark.parametrize("preset", ["isle", "highland"])
def test_a_world_survives_the_journey_with_its_arrays_outside_the_pickle(preset):
    recipe = skerry.Recipe(preset=preset, size=200)
    parts = background.work(background.to_parts((skerry.generate, [recipe])))
    assert len(parts[0]) < 20_000
    world, expected = background.from_parts(parts), skerry.generate(recipe)
    assert (world.fingerprint, world.features) == (expected.fingerprint, expected.features)
    for name, layer in expected.layers.items():
        assert np.array_equal(world.layers[name], layer)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["isle", "highland"])
def test_a_world_that_has_been_exported_still_travels(preset):
    """By then its islands keep their places and trees."""

    def files(world):
        return [export(window_of(world), format, "a").files for format in ("atlas", "glb")]

    world = skerry.generate(skerry.Recipe(preset=preset, size=33))
    assert files(world) == files(background.from_parts(background.to_parts(world)))


def test_outside_a_browser_the_work_is_done_in_place():
    assert asyncio.run(background.call(divmod, 7, 2)) == (3, 1)
