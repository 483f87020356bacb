"""An island beside the controls that shape it."""

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Button, Fold, Group, Picture, Row, Text, Workspace, control
from skerry.app.seeds import random_seed
from skerry.app.state import State
from skerry.recipe import Recipe
from skerry.render import picture
from skerry.terrain import natural
from skerry.world import World


class IslandTab(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._map = Picture("The island from above", describe=self._describe)
        self._shape = Group(*(control(state, name) for name in ("land", "ruggedness", "erosion")))
        dice = Button(
            "New seed", lambda: state.change(seed=random_seed()), icon="dice", kind="icon"
        )
        controls = [
            Text("One qubit gives the land its shape.", manual="page"),
            control(state, "preset"),
            Row(control(state, "seed"), dice),
            self._shape,
            Fold("Export", self._exports),
        ]
        self._layout = Workspace(self._map, controls, below=[control(state, "view", quiet=True)])
        state.on_recipe("island", self._update)
        state.on_world("island", self._paint)

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self, recipe: Recipe) -> None:
        self._shape.visible = recipe.preset in natural.PRESETS

    def _paint(self, world: World) -> None:
        self._world = world
        self._map.show(picture(world))

    def _describe(self, row: int, column: int) -> str:
        return f"height {self._world.heights[row, column]:.3f}"

    def _exports(self) -> Viewer:
        from skerry.app.exports import ExportPanel

        return ExportPanel(self._state)
