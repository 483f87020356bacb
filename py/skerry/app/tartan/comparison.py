"""The tartan beside a classical blur of the same motif."""

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Fold, Group, Picture, Row, Text, control
from skerry.app.state import State
from skerry.app.tartan import words
from skerry.app.tartan.box_blur import classical_tartan
from skerry.circuits import motif_of
from skerry.render.cloth import flat


class Comparison(Viewer):
    """It is drawn only while `fold` is open."""

    def __init__(self, state: State, fold: Fold) -> None:
        super().__init__()
        self._state, self._fold = state, fold
        self._quantum = Picture("The tartan's cells", caption="Quantum", pixelated=True)
        self._classical = Picture("The motif, box-blurred", caption="Box blur", pixelated=True)
        self._layout = Group(
            Row(self._quantum, self._classical, even=True),
            control(state, "angle", label="Spread"),
            Text(words.COMPARISON),
        )
        state.on_world("tartan", self._paint)
        fold.param.watch(self._paint, "opened")

    def __panel__(self) -> Viewable:
        return self._layout

    def _paint(self, *_: object) -> None:
        if self._fold.opened and (world := self._state.world):
            recipe, side = world.recipe, len(world.heights)
            blurred = classical_tartan(motif_of(recipe), recipe.angle, recipe.decode == "log")
            self._quantum.show(flat(world.heights, recipe.cloth, side))
            self._classical.show(flat(blurred, recipe.cloth, side))
