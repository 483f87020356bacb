"""The worlds that the page has made, kept so that a change of view or of tab regenerates none."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from skerry.app.sketches import river_sketch_of, sketch_of
from skerry.errors import RecipeError
from skerry.generation import draft, generate
from skerry.quantum.portable import Floats
from skerry.recipe import DEFAULTS, SETTINGS, Recipe
from skerry.terrain import natural
from skerry.terrain.overlays import OVERLAYS
from skerry.world import World

MAX_SIZE = 2049
_SHAPING = [name for name, setting in SETTINGS.items() if not setting.is_view and name != "mode"]


class TooLargeError(RecipeError):
    """A world that only the command line can make."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(
            f"size is {recipe.size}; the page makes worlds up to {MAX_SIZE}. "
            "This command makes it on your computer:"
        )
        self.recipe = recipe
        kind = "tartan" if recipe.mode == "tartan" else "island"
        self.command = f'skerry {kind} --link "{recipe.to_link()}" -o {kind}.png'


def within_limit(recipe: Recipe) -> Recipe:
    if recipe.size > MAX_SIZE:
        raise TooLargeError(recipe)
    return recipe


def kind_of(recipe: Recipe) -> str:
    """Which world a recipe's tab shows."""
    return recipe.mode if recipe.mode in ("tartan", "explore") else "island"


def takes_base(recipe: Recipe) -> bool:
    return kind_of(recipe) == "island" and recipe.preset in OVERLAYS


def shaping(recipe: Recipe) -> dict[str, Any]:
    """The settings that decide the heights."""
    return {name: getattr(recipe, name) for name in _SHAPING}


def thinned(world: World, side: int) -> World:
    """A world with evenly picked cells, at most `side` across, which is quick to draw."""
    if len(world.heights) <= side:
        return world
    picks = np.linspace(0, len(world.heights) - 1, side).round().astype(np.intp)
    cells = np.ix_(picks, picks)
    water = None if world.water is None else world.water[cells]
    return replace(world, heights=world.heights[cells], water=water)


class Made(NamedTuple):
    world: World
    fingerprint: str  # empty for a draft
    recipe: Recipe
    base: Floats | None

    def seen_as(self, recipe: Recipe) -> World:
        """The same heights under the view settings of a newer recipe."""
        if (own := shaping(self.world.recipe)) != shaping(recipe):
            recipe = replace(recipe, **own)
        return replace(self.world, recipe=recipe)


class Worlds:
    """The newest island, tartan and explored land."""

    def __init__(self) -> None:
        self._newest: dict[str, Made] = {}

    def last_good(self, recipe: Recipe) -> Made | None:
        return self._newest.get(kind_of(recipe))

    def sketched(self, recipe: Recipe) -> Made | None:
        """A natural island in mid-drag, if a sketch can show what has changed."""
        last = self.last_good(recipe)
        if not (last and last.world.stages and recipe.preset in natural.PRESETS):
            return None
        changed = {name for name, _ in shaping(recipe).items() ^ shaping(last.recipe).items()}
        if changed <= {"size"} or recipe.stage != DEFAULTS["stage"]:
            return None
        sketch = river_sketch_of if changed == {"rivers"} else sketch_of
        return Made(sketch(recipe, last.world), "", recipe, None)

    def at_once(self, recipe: Recipe, base: Floats | None) -> Made:
        """The finished world if it is known or quick to make, and otherwise a draft."""
        if made := self._known(recipe, base):
            return made
        if recipe.mode == "tartan":
            return self.finished(recipe, base)
        made = self._newest[kind_of(recipe)] = Made(draft(recipe, base), "", recipe, base)
        return made

    def finished(self, recipe: Recipe, base: Floats | None) -> Made:
        made = self._newest[kind_of(recipe)] = self.recalled(recipe, base)
        return made

    def recalled(self, recipe: Recipe, base: Floats | None) -> Made:
        """The finished world, made again if a newer one has taken its place."""
        if (made := self._known(recipe, base)) and made.fingerprint:
            return made
        world = generate(recipe, base)
        return Made(world, world.fingerprint, recipe, base)

    def _known(self, recipe: Recipe, base: Floats | None) -> Made | None:
        made = self.last_good(recipe)
        is_same = made and made.base is base and shaping(made.recipe) == shaping(recipe)
        return made if is_same else None
