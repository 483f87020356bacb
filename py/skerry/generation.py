"""Outcomes → world. All that happens here is classical."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from skerry.circuits import cells_of, preset_of, uses_tartan
from skerry.errors import RecipeError, shown
from skerry.outcomes import Outcome, island_outcome, tartan_outcome
from skerry.quantum.portable import Floats
from skerry.recipe import Recipe
from skerry.terrain import encoding, natural, tartans
from skerry.terrain.overlays import OVERLAYS
from skerry.terrain.resample import resample
from skerry.world import World

# A world from two outcomes takes the first of these that applies, so it never claims too much.
SOURCES = ("simulated device", "hardware", "sampled", "exact")
DRAFT_SIZES = {"natural": 128, "other": 200}


def generate(recipe: Recipe, base: ArrayLike | None = None) -> World:
    """Run a recipe's circuits and build its world.

    `base` is a heightmap of your own, to lie under the `woven` or `scattered` tartan in place of
    the island. It is fitted inside the square map, and is not part of the link.
    """
    if not isinstance(recipe, Recipe):
        raise RecipeError(f"the recipe is {shown(recipe)}; give a Recipe, or use Recipe.from_link")
    return _generate(recipe, base, rough=False)


def draft(recipe: Recipe, base: ArrayLike | None = None) -> World:
    """A coarse likeness of the world, quick enough to follow a slider."""
    size = DRAFT_SIZES["natural" if _is_natural(recipe) else "other"]
    return _generate(replace(recipe, size=min(size, recipe.size)), base, rough=True)


def tartan_heights(recipe: Recipe, outcome: Outcome) -> Floats:
    """The tartan: decoded, and then shuffled."""
    tartan = tartans.heights(outcome.chances, recipe.decode == "log", outcome.shots)
    return tartans.shuffled(tartan, recipe.shuffle, recipe.seed)


def _generate(recipe: Recipe, base: ArrayLike | None, rough: bool) -> World:
    if base is not None:
        return _overlay_on_base(recipe, base)
    if recipe.mode == "tartan":
        tartan = tartan_outcome(recipe)
        return World(recipe, tartan_heights(recipe, tartan), recipe.sea_level, tartan.source)
    island = island_outcome(recipe)
    if not uses_tartan(recipe):
        return World(recipe, _one_qubit_heights(recipe, island), recipe.sea_level, island.source)

    tartan = tartan_outcome(recipe)
    pattern = tartan_heights(recipe, tartan)
    source = min(island.source, tartan.source, key=SOURCES.index)
    if recipe.preset in OVERLAYS:
        heights = OVERLAYS[recipe.preset](_one_qubit_heights(recipe, island), pattern, recipe.seed)
        return World(recipe, heights, recipe.sea_level, source)
    controls = natural.Controls(
        recipe.land, recipe.ruggedness, recipe.erosion, recipe.rivers, recipe.sea_level
    )
    terrain = natural.shape(
        recipe.preset, recipe.seed, recipe.size, island.chances, pattern, controls, rough
    )
    heights = terrain.heights.astype(float)  # so that callers' arithmetic rounds as ours does
    return World(recipe, heights, recipe.sea_level, source, terrain.water, terrain.stages)


def _is_natural(recipe: Recipe) -> bool:
    return recipe.mode != "tartan" and preset_of(recipe) in natural.PRESETS


def _one_qubit_heights(recipe: Recipe, island: Outcome) -> Floats:
    heights = island.chances * island.chances
    if recipe.mode == "explore":
        heights *= cells_of(recipe, recipe.size).reached
    return heights


def _overlay_on_base(recipe: Recipe, base: ArrayLike) -> World:
    if recipe.mode == "tartan" or preset_of(recipe) not in OVERLAYS:
        chosen = recipe.mode if recipe.mode in ("tartan", "explore") else recipe.preset
        raise RecipeError(
            f"your own heightmap cannot lie under {chosen}; choose {' or '.join(OVERLAYS)}"
        )
    field = encoding.as_field(base)
    encoding.total_height(field)  # refuses negative and non-finite heights
    rows, columns = (max(1, round(side * recipe.size / max(field.shape))) for side in field.shape)
    margins = [divmod(recipe.size - side, 2) for side in (rows, columns)]
    island = np.pad(resample(field, (rows, columns)), [(half, half + odd) for half, odd in margins])
    tartan = tartan_outcome(recipe)
    heights = OVERLAYS[recipe.preset](island, tartan_heights(recipe, tartan), recipe.seed)
    return World(recipe, heights, recipe.sea_level, tartan.source)
