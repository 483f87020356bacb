"""A box for typed gates, with a button that runs them and a mark below any mistake."""

from collections.abc import Callable

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Button, Entry, Group, Text
from skerry.app.qubit.error_marker import mark_error
from skerry.errors import RecipeError
from skerry.settings.mistakes import located


class GateBox(Viewer):
    """`use(text)` takes the gates as they were typed, or raises a RecipeError."""

    def __init__(self, label: str, use: Callable[[str], object], lines: int) -> None:
        super().__init__()
        self._use = use
        self._box = Entry(label, self._run, lines=lines, help="Ctrl+Enter runs them.")
        self._problem, self._marker = Text(kind="problem", reveal=True), Text(kind="mono")

    def __panel__(self) -> Viewable:
        run = Button("Run gates", lambda: self._run(self._box.text), icon="play")
        return Group(self._box, run, self._marker, self._problem)

    def fill(self, text: str) -> None:
        self._box.show(text)
        self._problem.text = self._marker.text = ""

    def _run(self, text: str) -> bool:
        try:
            self._use(text)
        except RecipeError as error:
            self._problem.text, self._marker.text = located(text, error), mark_error(text, error)
            return False
        self._problem.text = self._marker.text = ""
        return True
