"""What a moving slider shows of a natural island, in a fraction of a draft's time.

Each step remembers its last result, so a drag repeats only the steps that its slider changes.
"""

from dataclasses import asdict, fields, replace
from functools import lru_cache

from skerry.generation import tartan_heights
from skerry.outcomes import island_outcome, tartan_outcome
from skerry.quantum.portable import Floats
from skerry.recipe import DEFAULTS, Recipe
from skerry.terrain.natural import Controls, shaping
from skerry.terrain.natural.sketching import sketch
from skerry.world import World


def sketch_of(recipe: Recipe, last: World) -> World:
    """The label and stages stay those of the `last` world, until a draft replaces them."""
    heights = sketch(recipe.preset, recipe.seed, *_circuit_results(recipe), _controls(recipe))
    return replace(last, recipe=recipe, heights=heights, sea_level=recipe.sea_level, water=None)


def river_sketch_of(recipe: Recipe, last: World) -> World:
    """Rivers need a draft's grid to be seen, but leave its erosion as it was."""
    land = _watershed(replace(recipe, rivers=DEFAULTS["rivers"]))
    heights, water, _ = shaping.watered(land, land.ground.copy(), _controls(recipe))
    return replace(last, recipe=recipe, heights=heights, water=water)


def _controls(recipe: Recipe) -> Controls:
    return Controls(*(getattr(recipe, control.name) for control in fields(Controls)))


@lru_cache(maxsize=1)
def _watershed(recipe: Recipe) -> shaping.Watershed:
    results, controls = _circuit_results(recipe), _controls(recipe)
    return shaping.watershed(recipe.preset, recipe.seed, *results, controls, draft=True)


def _circuit_results(recipe: Recipe) -> tuple[Floats, Floats]:
    quantum = replace(recipe, **asdict(Controls()))  # the controls are classical
    return _landform(replace(quantum, angle=DEFAULTS["angle"])), _tartan(quantum)


@lru_cache(maxsize=1)
def _landform(recipe: Recipe) -> Floats:
    return island_outcome(recipe).chances


@lru_cache(maxsize=1)
def _tartan(recipe: Recipe) -> Floats:
    return tartan_heights(recipe, tartan_outcome(recipe))
