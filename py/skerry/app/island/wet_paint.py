"""The land under a moving brush: a quick sketch, laid over the finished map near the stroke."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from skerry.app.island.map_plot import Layer
from skerry.app.island.strokes import with_stroke
from skerry.app.island.tiling import Tiling
from skerry.app.jobs import pause
from skerry.app.kit.pictures import Pixels
from skerry.app.state import WAIT_FOR_DRAFT, State
from skerry.app.world_cache import LARGE, is_country
from skerry.cache import Cache
from skerry.generation import make_world
from skerry.generators import family_of
from skerry.generators.family import Quality
from skerry.generators.landscape.landform.brushes import distance
from skerry.portable.arithmetic import Floats
from skerry.render import picture
from skerry.settings.paint import Stroke
from skerry.settings.tiles import WHOLE_MAP
from skerry.world import World, window_of

COVERED, CLEAR = 2, 3  # radii from the stroke, between which the sketch fades out
FINEST_SKETCHED = 0.01  # a radius, in map widths; a sketch would only blur a finer stroke


class WetPaint:
    """It stays after the brush is lifted, until the finished world comes."""

    def __init__(self, state: State, layer: Layer) -> None:
        self._state, self._layer, self._cache = state, layer, Cache()
        self._lifted: list[Stroke] = []  # in the recipe, but not yet in the map's picture
        self._moving: Stroke | None = None
        self._paint = ""  # the recipe's, when the brush was last lifted

    def follow(self, stroke: Stroke | None) -> None:
        """Show the stroke that is being drawn, or none."""
        self._moving = stroke if stroke and stroke.radius >= FINEST_SKETCHED else None
        self._state.run(self._sketch, name="wet paint")

    def lift(self, stroke: Stroke) -> None:
        self._lifted.append(stroke)
        self._paint, self._moving = self._state.recipe.paint, None

    def stands_in_for(self, world: World) -> bool:
        """Whether it is a better picture than this draft. If not, what was lifted is dropped."""
        state = self._state
        is_brief = (
            not state.finished and state.recipe.size <= LARGE and not is_country(state.recipe)
        )
        if self._lifted and is_brief and world.recipe.paint == self._paint:
            self._show(world)
            return True
        if self._lifted:
            self._lifted = []
            self.follow(self._moving)
        return False

    async def _sketch(self) -> None:
        for quality, wait in ((Quality.SKETCH, 0), (Quality.DRAFT, WAIT_FOR_DRAFT)):
            await pause(wait)
            if not self._moving:
                if not self._lifted:
                    await self._state.finish("map")  # whose picture then has the strokes
                    self._layer.clear()
                return
            recipe = self._state.recipe
            paint = with_stroke(recipe.paint, self._moving)
            size = family_of(recipe).draft_size or recipe.size
            recipe = replace(recipe, paint=paint, tile=WHOLE_MAP, size=size)
            self._show(make_world(recipe, None, quality, self._cache))

    def _show(self, world: World) -> None:
        strokes = [each for each in self._lifted if each.radius >= FINEST_SKETCHED]
        strokes += filter(None, [self._moving])
        if strokes and world.recipe.tile == WHOLE_MAP:
            pixels = picture(window_of(world), self._cache)
            box = Tiling.of(self._state.recipe).whole_map.around_samples(len(pixels))
            self._layer.show(np.dstack([pixels, _opacity(strokes, len(pixels))]), box)


def _opacity(strokes: Sequence[Stroke], side: int) -> Pixels:
    line = np.linspace(0, 1, side)
    x, y = line[None, :], line[:, None]
    aways = [distance(x, y, np.array(each.points)) / each.radius for each in strokes]
    away: Floats = np.minimum.reduce(aways)
    opacity: Pixels = np.interp(away, (COVERED, CLEAR), (255, 0)).astype(np.uint8)
    return opacity
