"""The cloth's colours, to pick one by one or to paste as a list."""

from collections.abc import Callable
from typing import Any

import param
from panel.viewable import Viewable, Viewer

from skerry.app.boot.component import script
from skerry.app.kit import Button, Entry, Group, Row, Text
from skerry.app.kit.inputs import Input
from skerry.app.state import State
from skerry.app.tartan import labels, yarns
from skerry.recipe import Recipe
from skerry.settings import cloths


class ColourPickers(Input):
    """The browser's picker for each of the `colours`. `on_change(colours, live)` gets them all."""

    _esm = script("colours.js")

    colours = param.List()
    dragged = param.List()  # a property, not a message, so that only the newest is handled

    def __init__(self, label: str, on_change: Callable[[list[str], bool], object]) -> None:
        super().__init__(label=label, makes_step=True)
        self._on_change = on_change
        self.param.watch(lambda event: on_change(event.new, True), "dragged")

    def _handle_msg(self, data: Any) -> None:
        self._on_change(data, False)


class OwnColours(Viewer):
    """Shows any cloth's colours. Changing one makes a cloth of the user's own."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._pickers = ColourPickers("Yarn", self._use)
        self._box = Entry("Hex colours", lambda text: state.change(cloth=text), makes_step=True)
        self._fewer = Button(
            "Fewer", lambda: self._use(yarns.with_fewer(self._colours)), makes_step=True
        )
        self._more = Button(
            "More colours", lambda: self._use(yarns.with_more(self._colours)), makes_step=True
        )
        reverse = Button("Reverse", lambda: self._use(self._colours[::-1]), makes_step=True)
        self._layout = Group(
            self._pickers, Row(self._fewer, self._more, reverse), self._box, Text(labels.COLOURS)
        )
        state.on_recipe("tartan", self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self, recipe: Recipe) -> None:
        self._colours = [f"#{yarn}" for yarn in cloths.yarns(recipe.cloth)]
        self._pickers.colours = self._colours
        self._box.show(" ".join(self._colours))
        self._fewer.disabled = len(self._colours) == cloths.MIN_YARNS
        self._more.disabled = len(self._colours) == cloths.MAX_YARNS

    def _use(self, colours: list[str], live: bool = False) -> None:
        self._state.change(cloth=" ".join(colours), live=live)
