"""The public cache, through which calls of `generate` share their work."""

from copy import deepcopy
from dataclasses import replace
from hashlib import sha256
from pickle import dumps

from numpy.typing import ArrayLike

from skerry.cache import Cache as StepCache
from skerry.generation import make_world
from skerry.generators.family import Quality
from skerry.ground.elevations import Base, Elevations
from skerry.portable.encoding import as_field
from skerry.recipe import Recipe
from skerry.world import World

MOST_WORLDS = 4
OF_THE_WINDOW = ("tile", "size")  # recipes that differ in these alone show one world


class Cache:
    """Give one to `generate`, so that a landscape's tiles settle its islands and towns only once.

    It keeps the work of the last four worlds, and at most forty or so islands of an ocean. Any
    number of threads may share it. It pickles as an empty one.

    >>> import skerry
    >>> cache = skerry.Cache()
    >>> west, east = (
    ...     skerry.generate(skerry.Recipe(preset="isle", size=33, tile=tile), cache=cache)
    ...     for tile in ("1/0/0", "1/1/0")
    ... )
    >>> bool((west.heights[:, -1] == east.heights[:, 0]).all())
    True
    """

    def __init__(self) -> None:
        self._worlds, self._latest = StepCache(MOST_WORLDS), StepCache()

    def __reduce__(self) -> tuple[object, ...]:
        return Cache, ()


def generate_with(cache: Cache, recipe: Recipe, base: ArrayLike | Elevations | None) -> World:
    """Each world has steps of its own, which begin as the last one's, as many may still hold."""
    base = base if base is None or isinstance(base, Elevations) else as_field(base)
    digest = _digest(base)
    world = tuple(value for name, value in vars(recipe).items() if name not in OF_THE_WINDOW)
    cache._latest = steps = cache._worlds.get((world, digest), (), cache._latest.copy)
    # The steps know a base by its identity, and its owner may change it between calls.
    kept_base = steps.get("base as given", digest, lambda: deepcopy(base))
    return _unshared(make_world(recipe, kept_base, Quality.FINAL, steps))


def _unshared(world: World) -> World:
    """Its owner may write on its arrays, and some are the cache's own."""
    arrays = deepcopy({name: getattr(world, name) for name in ("heights", "water", "stages")})
    return replace(world, **arrays, _ground=world._ground and replace(world._ground, **arrays))


def _digest(base: Base | None) -> bytes:
    return sha256(dumps(base)).digest()
