"""The library's `generate`. The page and the command have their own notes on ignored settings."""

import os
import warnings

import numpy as np
from numpy.typing import ArrayLike

from skerry import generation
from skerry.errors import RecipeError, short_repr
from skerry.files.disk import as_path
from skerry.generators import reads_metres
from skerry.ground.elevations import Elevations
from skerry.library.sharing import Cache, generate_with
from skerry.portable.encoding import as_field
from skerry.recipe import Recipe
from skerry.recipe.ignored import ignored_in_recipe
from skerry.world import World


def generate(
    recipe: Recipe, base: ArrayLike | os.PathLike[str] | None = None, *, cache: Cache | None = None
) -> World:
    """Run a recipe's circuits and build its world. A warning names any setting that it ignores.

    `base` is a heightmap of your own, in place of the qubit's island. A landscape weathers it and
    gives it rivers; `woven` and `scattered` lay their tartan over it. It is fitted inside the
    square map, and is not part of the link. It is an array, or the path of a file. In edition 2,
    elevations in metres keep their shore and their size, which the world's recipe then holds.

    Calls that are given one `cache` share their work, and give the same worlds as without it.

    >>> world = generate(Recipe(preset="classic", seed="arran", size=64))
    >>> world.heights.shape, world.fingerprint
    ((64, 64), 'ac326cccb8648316')
    """
    if not isinstance(recipe, Recipe):
        raise RecipeError(
            f"the recipe is {short_repr(recipe)}; give a Recipe, or use Recipe.from_link"
        )
    if not isinstance(cache, Cache | None):
        raise RecipeError(f"the cache is {short_repr(cache)}; give a skerry.Cache()")
    if notes := ignored_in_recipe(recipe):
        warnings.warn(" ".join(notes), stacklevel=2)
    ground = None if base is None else _read(base, recipe)
    if cache is None:
        return generation.generate(recipe, ground)
    return generate_with(cache, recipe, ground)


def _read(base: ArrayLike | os.PathLike[str], recipe: Recipe) -> ArrayLike | Elevations:
    # These are imported here, as most programs have no heightmap.
    if isinstance(base, str | os.PathLike):
        from skerry.photo.rasters import read_heightmap_file

        return read_heightmap_file(as_path(base)).base_for(recipe)
    if not reads_metres(recipe):
        return base
    from skerry.photo.heightmap import from_elevations

    values = as_field(base)
    if np.asarray(base).dtype == np.uint8:  # a picture's greys
        return values / 255
    if isinstance(base, np.ma.MaskedArray):
        values = np.where(np.ma.getmaskarray(base), np.nan, values)
    return from_elevations(values, "the base").base_for(recipe)
