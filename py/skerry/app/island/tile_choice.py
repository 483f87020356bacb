"""Which part of a landscape the exports and the 3D view use."""

from panel.viewable import Viewable, Viewer

from skerry.app.island.in_view import square_in_view
from skerry.app.island.map_plot import MapPlot
from skerry.app.island.tiling import Tiling
from skerry.app.kit import Button, Fold, Group, Row, Text, control
from skerry.app.state import State
from skerry.generators import has_tiles
from skerry.recipe import Recipe
from skerry.settings.tiles import Tile


def tile_in_view(recipe: Recipe) -> Tile:
    return Tiling.of(recipe).holding(square_in_view(recipe), recipe.size)


def use_tile_in_view(state: State) -> None:
    state.change(tile=str(tile_in_view(state.recipe)), camera="")


class TileChoice(Viewer):
    """While its `fold` is open, a map that has been moved shows the tiles to choose from."""

    def __init__(self, state: State, plot: MapPlot, fold: Fold) -> None:
        super().__init__()
        self._state, self._plot, self._fold = state, plot, fold
        self._take = Button(
            "Use the tile in view", lambda: use_tile_in_view(state), makes_step=True
        )
        self._note = Text()
        self._layout = Group(Row(control(state, "tile"), self._take), self._note)
        state.on_recipe("island", self._update)
        fold.param.watch(lambda _: self._update(state.recipe), "opened")

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self, recipe: Recipe) -> None:
        self._layout.visible = has_tiles(recipe)
        if not (has_tiles(recipe) and recipe.camera and self._fold.opened):
            self._take.disabled, self._note.text = True, ""
            self._plot.show_grid([], None)
            return
        tiling, view, tile = Tiling.of(recipe), square_in_view(recipe), tile_in_view(recipe)
        box, grid = tiling.box(tile), tiling.around(view, recipe.size)
        self._plot.show_grid([tiling.box(each) for each in grid], box)
        self._take.disabled = tile == tiling.home
        held = f"Tile {tile}, outlined on the map, holds {box.share_of(view):.0%} of the view."
        hint = " For a smaller one, move the view into one square of the grid."
        self._note.text = held + hint * (tile.zoom < grid[0].zoom)
