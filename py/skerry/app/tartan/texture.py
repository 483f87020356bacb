"""The tartan as a texture: tiled to show that it has no seam, and saved at a chosen size."""

import numpy as np
from panel.viewable import Viewable, Viewer

from skerry.app.downloads import download_button
from skerry.app.kit import Group, Picture, Text, control
from skerry.app.state import State
from skerry.app.tartan import labels
from skerry.render.cloth import fabric
from skerry.world import World

SIZES = [2**power for power in range(4, 12)]
LARGEST_TILE = 256


class Texture(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._tiles = Picture("The texture, tiled two by two")
        self._layout = Group(
            self._tiles,
            control(state, "size", stops=SIZES, help="Pixels along each side."),
            Text(labels.TEXTURE),
            download_button(state, "Download texture"),
        )
        state.on_world("tartan", self._paint)

    def __panel__(self) -> Viewable:
        return self._layout

    def _paint(self, world: World) -> None:
        if not self._state.live:
            size = min(self._state.recipe.size, LARGEST_TILE)
            tile = fabric(world.heights, world.recipe, size, self._state.cache)
            self._tiles.show(np.tile(tile, (2, 2, 1)))
