"""The Undo and Redo buttons of every kind of painting. site/ui/undo-keys.js has their keys."""

from functools import partial

from skerry.app.kit import Button
from skerry.app.navigation import undo
from skerry.app.state import State


def undo_buttons(state: State, mode: str) -> list[Button]:
    buttons = {
        by: Button(label, partial(undo, state, by), icon=label.lower(), kind="icon")
        for by, label in ((-1, "Undo"), (1, "Redo"))
    }

    def update(_: object) -> None:
        for by, button in buttons.items():
            button.disabled = not state.history.steps_to_edit(by)

    state.on_recipe(mode, update)
    return list(buttons.values())
