"""The library's `generate`. The page and the command have their own notes on ignored settings."""

import warnings

from numpy.typing import ArrayLike

from skerry import generation
from skerry.errors import RecipeError, short_repr
from skerry.recipe import Recipe
from skerry.recipe.ignored import ignored_in_recipe
from skerry.world import World


def generate(recipe: Recipe, base: ArrayLike | None = None) -> World:
    """Run a recipe's circuits and build its world. A warning names any setting that it ignores.

    `base` is a heightmap of your own, in place of the qubit's island. A landscape weathers it and
    gives it rivers; `woven` and `scattered` lay their tartan over it. It is fitted inside the
    square map, and is not part of the link.

    >>> world = generate(Recipe(preset="classic", seed="arran", size=64))
    >>> world.heights.shape, world.fingerprint
    ((64, 64), 'ac326cccb8648316')
    """
    if not isinstance(recipe, Recipe):
        raise RecipeError(
            f"the recipe is {short_repr(recipe)}; give a Recipe, or use Recipe.from_link"
        )
    if notes := ignored_in_recipe(recipe):
        warnings.warn(" ".join(notes), stacklevel=2)
    return generation.generate(recipe, base)
