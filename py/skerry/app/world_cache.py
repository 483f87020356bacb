"""The worlds that the page has made, kept so that a change of view or of tab regenerates none."""

from dataclasses import replace
from typing import NamedTuple

from skerry.app.boot import background
from skerry.cache import Cache
from skerry.errors import RecipeError
from skerry.generation import draft, generate, make_world
from skerry.generators import (
    MODES,
    choice_of,
    family_of,
    has_tiles,
    preset_of,
    shaping,
)
from skerry.generators.family import Quality
from skerry.ground.elevations import Base, Elevations
from skerry.recipe import Recipe
from skerry.settings import DEFAULTS, TABLE
from skerry.world import World

MAX_SIZE = 2049
LARGE = 768  # above this size, a world takes long enough to be made in the background


class TooLargeError(RecipeError):
    """A world that only the command line can make."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(
            f"size is {recipe.size}; the page makes worlds up to {MAX_SIZE}. "
            "This command makes it on your computer:"
        )
        self.recipe = recipe


def within_limit(recipe: Recipe) -> Recipe:
    if recipe.size > MAX_SIZE:
        raise TooLargeError(recipe)
    return recipe


def kind_of(recipe: Recipe) -> str:
    """Which of the page's worlds it shows. All presets share one, the Island tab's."""
    return choice if (choice := choice_of(recipe)) in MODES else "island"


def is_country(recipe: Recipe) -> bool:
    """Whether it is a landscape that is too slow to settle in the page's worker, at any size."""
    return has_tiles(recipe) and bool(preset_of(recipe).true_widths_m)


class CachedWorld(NamedTuple):
    world: World
    fingerprint: str  # empty for a draft
    recipe: Recipe
    base: Base | None

    def seen_as(self, recipe: Recipe) -> World:
        """The same heights under the view settings of a newer recipe."""
        if shaping(self.world.recipe) != shaping(recipe):
            own = shaping(self.world.recipe)  # a mainland's width is no mere view
            names = [name for name in TABLE if TABLE[name].is_view and name not in own]
            views = {name: getattr(recipe, name) for name in names}
            recipe = replace(self.world.recipe, mode=recipe.mode, **views)
        return replace(self.world, recipe=recipe)


class SettledCountry(NamedTuple):
    """The steps that came back from the background with a mainland. Its tiles start from them."""

    steps: Cache
    recipe: Recipe
    base: Base | None

    def serves(self, recipe: Recipe, base: Base | None) -> bool:
        changed = {name for name, _ in shaping(recipe).items() ^ shaping(self.recipe).items()}
        return base is self.base and changed <= {"tile", "size"}


class WorldCache:
    """The newest island, tartan and explored land."""

    def __init__(self) -> None:
        self._newest: dict[str, CachedWorld] = {}
        self._steps = Cache()  # but not those of a finished natural island, which are too large
        self._country: SettledCountry | None = None

    def last_good(self, recipe: Recipe) -> CachedWorld | None:
        return self._newest.get(kind_of(recipe))

    def sketched(self, recipe: Recipe, base: Base | None) -> CachedWorld | None:
        """The world in mid-drag, if a sketch can show what has changed."""
        last, family = self.last_good(recipe), family_of(recipe)
        if not last or family_of(last.recipe) is not family:
            return None
        changed = {name for name, _ in shaping(recipe).items() ^ shaping(last.recipe).items()}
        return None if changed.isdisjoint(family.sketched) else self._sketch(recipe, base)

    def at_once(self, recipe: Recipe, base: Base | None) -> CachedWorld:
        """The finished world if it is known or quick to make, and otherwise a draft."""
        if cached := self._known(recipe, base):
            return cached
        if family_of(recipe).draft_size is None:
            cached = CachedWorld(*_generated(recipe, base), recipe, base)
        elif not self._newest and recipe.size <= LARGE and (sketch := self._sketch(recipe, base)):
            cached = sketch  # the page is starting, and a draft would only delay the world
        else:
            cached = CachedWorld(draft(recipe, base, self._steps), "", recipe, base)
        self._newest[kind_of(recipe)] = cached
        return cached

    async def finished(self, recipe: Recipe, base: Base | None) -> CachedWorld:
        cached = self._newest[kind_of(recipe)] = await self.recalled(recipe, base)
        return cached

    async def recalled(self, recipe: Recipe, base: Base | None) -> CachedWorld:
        """The finished world, made again if a newer one has taken its place."""
        if (cached := self._known(recipe, base)) and cached.fingerprint:
            return cached
        if is_country(recipe) and not self._settled(recipe, base):
            world, fingerprint, steps = await background.call(_with_steps, recipe, base)
            self._country = SettledCountry(steps, recipe, base)
            return CachedWorld(world, fingerprint, recipe, base)
        if recipe.size > LARGE:
            return CachedWorld(*await background.call(_generated, recipe, base), recipe, base)
        make = self.landscape if has_tiles(recipe) else generate
        world = make(recipe, base)
        return CachedWorld(world, world.fingerprint, recipe, base)

    def landscape(self, recipe: Recipe, base: Base | None) -> World:
        country = self._settled(recipe, base)
        return make_world(recipe, base, Quality.FINAL, country.steps if country else self._steps)

    def _settled(self, recipe: Recipe, base: Base | None) -> SettledCountry | None:
        return self._country if self._country and self._country.serves(recipe, base) else None

    def _sketch(self, recipe: Recipe, base: Base | None) -> CachedWorld | None:
        if not family_of(recipe).sketched or recipe.stage != DEFAULTS["stage"]:
            return None
        return CachedWorld(make_world(recipe, base, Quality.SKETCH, self._steps), "", recipe, base)

    def _known(self, recipe: Recipe, base: Base | None) -> CachedWorld | None:
        cached = self.last_good(recipe)
        is_same = cached and cached.base is base and shaping(cached.recipe) == shaping(recipe)
        if cached and isinstance(base, Elevations) and not base.sides_m:  # so `width` shapes it
            is_same = is_same and cached.recipe.width == recipe.width
        return cached if is_same else None


def _generated(recipe: Recipe, base: Base | None) -> tuple[World, str]:
    world = generate(recipe, base)
    return world, world.fingerprint


def _with_steps(recipe: Recipe, base: Base | None) -> tuple[World, str, Cache]:
    world = make_world(recipe, base, Quality.FINAL, steps := Cache())
    return world, world.fingerprint, steps
