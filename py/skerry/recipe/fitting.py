"""A recipe takes its width and its relief from an elevation file, unless it has its own."""

from dataclasses import replace
from typing import Any

from skerry.generators import preset_of
from skerry.ground.elevations import Elevations
from skerry.recipe import Recipe
from skerry.settings import DEFAULTS

ANY_WIDTH = "isle"  # over a file, the landscapes differ in nothing but the widths that they allow


def fitted(recipe: Recipe, base: object) -> Recipe:
    if not isinstance(base, Elevations):
        return recipe
    preset = preset_of(recipe)
    changes: dict[str, Any] = {
        name: value
        for name, value in base.measures.items()
        if getattr(recipe, name) is preset.defaults.get(name, DEFAULTS[name])
    }
    widths = preset.true_widths_m
    if widths and not widths[0] <= changes.get("width", recipe.width) <= widths[1]:
        changes["preset"] = ANY_WIDTH
    return replace(recipe, **changes)


def refitted(recipe: Recipe, before: object, after: object) -> Recipe:
    """For a change of file. What the last one gave is given up."""
    if before is not after and isinstance(before, Elevations):
        its = [name for name, value in before.measures.items() if getattr(recipe, name) == value]
        recipe = replace(recipe, **{name: DEFAULTS[name] for name in its})
    return fitted(recipe, after)
