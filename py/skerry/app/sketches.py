"""What a moving slider shows of a natural island, in a fifth of a draft's time."""

from dataclasses import asdict, fields, replace
from functools import lru_cache

from skerry.generation import tartan_heights
from skerry.outcomes import island_outcome, tartan_outcome
from skerry.quantum.portable import Floats
from skerry.recipe import Recipe
from skerry.terrain.natural import Controls
from skerry.terrain.natural.sketching import sketch
from skerry.world import World


def sketch_of(recipe: Recipe, last: World) -> World:
    """The label and stages stay those of the `last` world, until a draft replaces them."""
    controls = Controls(*(getattr(recipe, control.name) for control in fields(Controls)))
    landform, tartan = _circuit_results(replace(recipe, **asdict(Controls())))
    heights = sketch(recipe.preset, recipe.seed, landform, tartan, controls)
    return replace(last, recipe=recipe, heights=heights, sea_level=recipe.sea_level, water=None)


@lru_cache(maxsize=1)  # the controls are classical, so dragging one reruns no circuit
def _circuit_results(recipe: Recipe) -> tuple[Floats, Floats]:
    return island_outcome(recipe).chances, tartan_heights(recipe, tartan_outcome(recipe))
