"""Every world is judged at the size that it was shaped for, so stretching it moves no place.

A metre in this package is a metre at its ground's `Scale`, unless it is called a true metre. A name
that ends in `_m` is in metres. A slope is metres of rise for each metre across.
"""

from skerry.ground.scale import ISLAND_SCALE, Scale
from skerry.recipe import Recipe

HECTARE = 10_000  # square metres


def life_size(scale: Scale, recipe: Recipe) -> float:
    """Below the standard width a map is a model, and trees, houses and people shrink with it."""
    return float(min(recipe.width / min(scale.width_m, ISLAND_SCALE.width_m), 1))
