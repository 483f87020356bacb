"""Tiles that sharpen the map one by one, and the few that are kept."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.app.island.map_plot import MapPlot
from skerry.app.island.tiling import (
    BACKDROP,
    HOME,
    LARGEST_PICTURE,
    MOST_TILES,
    TILE_SIZE,
    Box,
    Tiling,
    Viewport,
)
from skerry.app.jobs import pause
from skerry.app.state import State
from skerry.generators import shaping
from skerry.render import picture
from skerry.settings.tiles import Tile
from skerry.world import World, window_of


class ShownTile(NamedTuple):
    tile: Tile
    box: Box
    heights: NDArray[np.float32]  # for the read-out


class TileLayers:
    """Calls `on_tile` after each new tile."""

    def __init__(self, state: State, plot: MapPlot, on_tile: Callable[[], object]) -> None:
        self._state, self._plot, self._on_tile = state, plot, on_tile
        self._shown: list[dict[Tile, ShownTile]] = [{} for _ in plot.tiles]  # by zoom, oldest first
        self._is_land_on_top = True

    def clear(self, keep: range = range(0)) -> None:
        """Drop the tiles of every zoom but those to `keep`."""
        for zoom, layer in enumerate(self._plot.tiles):
            if zoom not in keep:
                layer.clear()
                self._shown[zoom].clear()

    def at(self, x: float, y: float) -> ShownTile | None:
        """The tile that shows at a point, unless the world's own picture does."""
        if self._is_land_on_top and HOME.holds(x, y):
            return None
        finest_first = (each for zoom in reversed(self._shown) for each in zoom.values())
        return next((each for each in finest_first if each.box.holds(x, y)), None)

    def sharpen(self, world: World, viewport: Viewport) -> None:
        """Start on the tiles of this view, in place of any that an earlier one wanted."""
        self._state.run(self._fill, world, viewport, name="tiles")

    async def _fill(self, world: World, viewport: Viewport) -> None:
        await pause()
        if not self._is_wanted(world):
            return
        tiling, size = Tiling.of(world.recipe), min(len(world.heights), LARGEST_PICTURE)
        self._is_land_on_top = tiling.is_sharpest(viewport, size)
        self._plot.raise_land(self._is_land_on_top)
        wanted = tiling.wanted(viewport, size)
        # Asked afresh each time, as a new tile may push out an old one that is still in view.
        while missing := [tile for tile in wanted if tile not in self._shown[tile.zoom]]:
            self._add(world, missing[0], tiling.box(missing[0]))
            await pause()
            if not self._is_wanted(world):
                return
        zoom = tiling.zoom_for(viewport, size)
        self.clear(keep=range(zoom - BACKDROP, zoom + 1))

    def _is_wanted(self, world: World) -> bool:
        """Tiles give way to a slider, a brush, a newer world and another view or tab."""
        state, plot = self._state, self._plot
        is_showing = state.recipe.mode == "island" and plot.visible and plot.is_landscape
        is_current = state.finished and shaping(state.recipe) == shaping(world.recipe)
        return is_showing and is_current and not (state.live or plot.trail)

    def _add(self, world: World, tile: Tile, box: Box) -> None:
        made = self._state.tile_of(world.recipe, tile, TILE_SIZE)
        pixels = picture(window_of(made), self._state.cache)
        self._plot.tiles[tile.zoom].add(pixels, box.around_samples(TILE_SIZE))
        heights = made.stages.get(made.recipe.stage, made.heights)
        shown = self._shown[tile.zoom]
        shown[tile] = ShownTile(tile, box, heights.astype(np.float32))
        if len(shown) > MOST_TILES:
            del shown[next(iter(shown))]
        self._on_tile()
