"""Which part of a landscape the exports and the 3D view use."""

from panel.viewable import Viewable, Viewer

from skerry.app.island.tiling import Tiling
from skerry.app.kit import Button, Row, control
from skerry.app.state import State
from skerry.generators import settings_read
from skerry.recipe import Recipe
from skerry.settings.camera import Camera


class TileChoice(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._take = Button("Use the tile in view", self._use_tile_in_view, makes_step=True)
        self._layout = Row(control(state, "tile"), self._take)
        state.on_recipe("island", self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self, recipe: Recipe) -> None:
        self._layout.visible = "tile" in settings_read(recipe)
        self._take.disabled = not recipe.camera

    def _use_tile_in_view(self) -> None:
        recipe = self._state.recipe
        tile = Tiling.of(recipe).in_view(Camera.read(recipe.camera), recipe.size)
        self._state.change(tile=str(tile), camera="")
