"""The worlds that the page has made, kept so that a change of view or of tab regenerates none."""

from dataclasses import replace
from typing import NamedTuple

from skerry.app.boot import background
from skerry.app.boot.background import WAIT_FOR_WORKER
from skerry.app.keyframes import GAPS, Keyframes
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
SMALL = 257  # up to this size, a world is not worth a second worker's memory
LARGE = 768  # above this size, it takes seconds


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


class Settled(NamedTuple):
    """The steps that came back from the background with a landscape. Its tiles start from them."""

    steps: Cache
    recipe: Recipe
    base: Base | None

    def serves(self, recipe: Recipe, base: Base | None) -> bool:
        return base is self.base and changes(recipe, self.recipe) <= {"tile", "size"}


class Workshop(background.Resident):
    """Makes worlds for the background. It keeps their steps, so a stroke repeats no erosion."""

    def __init__(self) -> None:
        self._kept = Cache()

    def draft(self, recipe: Recipe) -> World:
        return draft(recipe, None, self._kept.get("drafts", (), Cache))

    def finished(self, recipe: Recipe, base: Base | None) -> tuple[World, str, Cache]:
        """With its fingerprint, and a landscape's steps. They hold no other seed's islands."""
        is_kept = has_tiles(recipe) and base is None
        steps = self._kept.get("land", (recipe.preset, recipe.seed), Cache) if is_kept else Cache()
        world = make_world(recipe, base, Quality.FINAL, steps)
        return world, world.fingerprint, steps if has_tiles(recipe) else Cache()


class WorldCache:
    """The newest island, tartan and explored land."""

    def __init__(self) -> None:
        self._newest: dict[str, CachedWorld] = {}
        self._steps = Cache()  # but not those of a finished natural island, which are too large
        self._workshop = Workshop()
        self._settled: Settled | None = None

    def last_good(self, recipe: Recipe) -> CachedWorld | None:
        return self._newest.get(kind_of(recipe))

    def sketched(self, recipe: Recipe, base: Base | None) -> CachedWorld | None:
        """The world in mid-drag, if a sketch can show what has changed."""
        last, family = self.last_good(recipe), family_of(recipe)
        if not last or family_of(last.recipe) is not family:
            return None
        names = changes(recipe, last.recipe)
        if len(names) == 1 and names <= GAPS.keys() and base is None and _has_sketch(recipe):
            return self._between_keyframes(recipe, *names)
        return None if names.isdisjoint(family.sketched) else self._sketch(recipe, base)

    def at_once(self, recipe: Recipe, base: Base | None) -> CachedWorld:
        """The finished world if it is known or quick to make, and otherwise a draft."""
        if cached := self._known(recipe, base):
            return cached
        if family_of(recipe).draft_size is None:
            world = generate(recipe, base)
            cached = CachedWorld(world, world.fingerprint, recipe, base)
        elif not self._newest and recipe.size <= LARGE and (sketch := self._sketch(recipe, base)):
            cached = sketch  # the page is starting, and a draft would only delay the world
        else:
            cached = CachedWorld(draft(recipe, base, self._steps), "", recipe, base)
        return self._keep(cached)

    async def drafted(self, recipe: Recipe, base: Base | None, can_wait: bool) -> CachedWorld:
        """Like `at_once`, but a landscape's draft is slow, and is made in the background.

        Unless it `can_wait`, that is only so if a second worker is awake already.
        """
        is_slow = has_tiles(recipe) and not _is_small(recipe) and base is None
        if not (is_slow and self._newest) or self._known(recipe, base):
            return self.at_once(recipe, base)
        patience = WAIT_FOR_WORKER if can_wait else 0
        world = await background.call(self._workshop.draft, recipe, patience=patience)
        return self._keep(CachedWorld(world, "", recipe, base))

    async def finished(self, recipe: Recipe, base: Base | None, is_first: bool) -> CachedWorld:
        """A visit's first world does not wait for a second worker, unless it is far slower."""
        if is_first and not _is_long(recipe):
            return self._keep(self._made_here(recipe, base))
        return self._keep(await self.recalled(recipe, base, is_shown=True))

    async def recalled(
        self, recipe: Recipe, base: Base | None, is_shown: bool = False
    ) -> CachedWorld:
        """The finished world, made again if a newer one has taken its place."""
        if (cached := self._known(recipe, base)) and cached.fingerprint:
            return cached
        if self._is_for_this_worker(recipe, base):
            return self._made_here(recipe, base)
        patience = None if _is_long(recipe) else WAIT_FOR_WORKER
        world, fingerprint, steps = await background.call(
            self._workshop.finished, recipe, base, patience=patience
        )
        if is_shown and has_tiles(recipe):
            self._settled = Settled(steps, recipe, base)
        return CachedWorld(world, fingerprint, recipe, base)

    def landscape(self, recipe: Recipe, base: Base | None) -> World:
        return make_world(recipe, base, Quality.FINAL, self._steps_of(recipe, base) or self._steps)

    def _steps_of(self, recipe: Recipe, base: Base | None) -> Cache | None:
        return self._settled.steps if self._settled and self._settled.serves(recipe, base) else None

    def _is_for_this_worker(self, recipe: Recipe, base: Base | None) -> bool:
        """A user's heightmap may be too large to copy for a world that takes only a second."""
        if recipe.size <= SMALL and self._steps_of(recipe, base):
            return True
        return _is_small(recipe) or not (base is None or _is_long(recipe))

    def _made_here(self, recipe: Recipe, base: Base | None) -> CachedWorld:
        world = (self.landscape if has_tiles(recipe) else generate)(recipe, base)
        return CachedWorld(world, world.fingerprint, recipe, base)

    def _keep(self, cached: CachedWorld) -> CachedWorld:
        self._newest[kind_of(cached.recipe)] = cached
        return cached

    def _sketch(self, recipe: Recipe, base: Base | None) -> CachedWorld | None:
        if not _has_sketch(recipe):
            return None
        return CachedWorld(make_world(recipe, base, Quality.SKETCH, self._steps), "", recipe, base)

    def _between_keyframes(self, recipe: Recipe, dragged: str) -> CachedWorld:
        def sketch(recipe: Recipe) -> World:
            if dragged in family_of(recipe).sketched:
                return make_world(recipe, None, Quality.SKETCH, self._steps)
            return draft(recipe, None, self._steps)

        others = shaping(recipe) | {dragged: "any"}
        keyframes = self._steps.get("keyframes", others, lambda: Keyframes(dragged, sketch))
        return CachedWorld(keyframes.world(recipe), "", recipe, None)

    def _known(self, recipe: Recipe, base: Base | None) -> CachedWorld | None:
        cached = self.last_good(recipe)
        is_same = cached and cached.base is base and shaping(cached.recipe) == shaping(recipe)
        if cached and isinstance(base, Elevations) and not base.sides_m:  # so `width` shapes it
            is_same = is_same and cached.recipe.width == recipe.width
        return cached if is_same else None


def changes(recipe: Recipe, before: Recipe) -> set[str]:
    """The settings that shape the two worlds differently."""
    return {name for name, _ in shaping(recipe).items() ^ shaping(before).items()}


def _has_sketch(recipe: Recipe) -> bool:
    return bool(family_of(recipe).sketched) and recipe.stage == DEFAULTS["stage"]


def _is_long(recipe: Recipe) -> bool:
    """Whether its world takes seconds."""
    return recipe.size > LARGE or is_country(recipe)


def _is_small(recipe: Recipe) -> bool:
    return recipe.size <= SMALL and not is_country(recipe)
