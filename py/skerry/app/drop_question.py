"""Asks what a dropped file is for, where the page cannot tell."""

from collections.abc import Callable, Mapping
from functools import partial

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Button, Group, Row, Text
from skerry.app.state import State

Use = Callable[[str, bytes], object]  # given the file's name and contents


class DropQuestion(Viewer):
    """It stays hidden until there is something to ask."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._text, self._answers = Text(kind="status"), Row()
        self._layout = Group(
            Group(self._text, self._answers), kind="callout", visible=False, reveal=True
        )

    def __panel__(self) -> Viewable:
        return self._layout

    def settle(self, name: str, data: bytes, uses: Mapping[str, Use]) -> None:
        """Put a file to its only likely use, or else offer `uses` by their labels."""
        self._close()
        if len(uses) == 1:
            self._answer(next(iter(uses.values())), name, data)
            return
        buttons = [Button(label, partial(self._answer, uses[label], name, data)) for label in uses]
        self._text.text = f"What is {name} for?"
        self._answers.objects = [*buttons, Button("Cancel", self._close, kind="quiet")]
        self._layout.visible = True

    def _answer(self, use: Use, name: str, data: bytes) -> None:
        self._close()
        self._state.run(use, name, data)

    def _close(self) -> None:
        self._layout.visible, self._answers.objects = False, []
