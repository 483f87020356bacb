from functools import partial

import pytest

from skerry import Recipe
from skerry.cache import Cache
from skerry.generation import make_world
from skerry.generators.family import Quality


@pytest.fixture(scope="package")
def make():
    """Makes a landscape. An island is settled only once for a run of its sizes and tiles."""
    cache = Cache()

    def world(preset="isle", **settings):
        return make_world(Recipe(preset=preset, **settings), None, Quality.FINAL, cache)

    return world


@pytest.fixture(scope="package", params=[1, 2], ids="edition {}".format)
def make_each(make, request):
    """`make`, once for each edition."""
    return partial(make, edition=request.param)
