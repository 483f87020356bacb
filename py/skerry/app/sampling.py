"""Shots and readout noise are one setting for all tabs. This says so where they would surprise."""

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Button, Group, Text
from skerry.app.state import State
from skerry.errors import counted
from skerry.recipe import Recipe


class SamplingNote(Viewer):
    """Shows while the tab `mode` has shots or noise, with their `effect` and a way back."""

    def __init__(self, state: State, mode: str, effect: str) -> None:
        super().__init__()
        self._effect = effect
        self._text = Text(kind="status")
        reset = Button("Turn off", lambda: state.change(shots=0, noise=0), makes_step=True)
        self._layout = Group(self._text, reset, kind="callout")
        state.on_recipe(mode, self._update)

    def __panel__(self) -> Viewable:
        return self._layout

    def _update(self, recipe: Recipe) -> None:
        causes = [counted(recipe.shots, "shot")] * bool(recipe.shots)
        causes += [f"readout noise of {recipe.noise:g}"] * bool(recipe.noise)
        self._layout.visible = bool(causes)
        self._text.text = f"With {' and '.join(causes)}, {self._effect}" if causes else ""
