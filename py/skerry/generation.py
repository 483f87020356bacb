"""Recipe → circuits → outcomes → world."""

from dataclasses import replace

from numpy.typing import ArrayLike

from skerry.cache import Cache
from skerry.errors import RecipeError
from skerry.generators import BASE_PRESETS, choice_of, family_of
from skerry.generators.family import Quality
from skerry.ground.elevations import Elevations
from skerry.portable.encoding import as_field
from skerry.recipe import Recipe
from skerry.recipe.fitting import fitted
from skerry.running.outcomes import run_circuits
from skerry.running.sources import overall_source
from skerry.world import World


def generate(recipe: Recipe, base: ArrayLike | Elevations | None = None) -> World:
    return make_world(recipe, base, Quality.FINAL, Cache())


def draft(
    recipe: Recipe, base: ArrayLike | Elevations | None = None, cache: Cache | None = None
) -> World:
    """A small likeness of the world, which is quick to make."""
    size = min(recipe.size, family_of(recipe).draft_size or recipe.size)
    return make_world(replace(recipe, size=size), base, Quality.DRAFT, cache or Cache())


def make_world(
    recipe: Recipe, base: ArrayLike | Elevations | None, quality: Quality, cache: Cache
) -> World:
    recipe = fitted(recipe, base)
    family = family_of(recipe)
    circuits = family.circuits(recipe)
    if base is None:
        outcomes = run_circuits(circuits, recipe, cache)
        ground = family.assemble(recipe, outcomes, quality, cache)
    elif family.assemble_on_base and choice_of(recipe) in BASE_PRESETS:
        del circuits["island"]
        outcomes = run_circuits(circuits, recipe, cache)
        base = base if isinstance(base, Elevations) else as_field(base)
        ground = family.assemble_on_base(recipe, outcomes, base, quality, cache)
    else:
        raise RecipeError(
            f"your own heightmap cannot lie under {choice_of(recipe)}; "
            f"choose {', '.join(BASE_PRESETS)}"
        )
    source = overall_source(outcome.source for outcome in outcomes.values())
    return World(
        recipe,
        ground.heights,
        recipe.sea_level,
        source,
        ground.water,
        ground.stages,
        ground,
        circuits,
    )
