"""The weave's circuit: its diagram, a box to edit its gates in, and buttons that copy it."""

from functools import partial

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Group, Text
from skerry.app.qubit.copy_circuit import CopyCircuit
from skerry.app.qubit.drawing import Drawing
from skerry.app.qubit.gate_box import GateBox
from skerry.app.state import State
from skerry.app.tartan import labels
from skerry.app.tartan.weave_diagram import diagram
from skerry.generators.tartan.pattern import motif_of
from skerry.portable.gray_grid import qubits_for
from skerry.recipe import Recipe
from skerry.running.measurements import device_circuit
from skerry.settings import weave_text, weaves


class WeaveEditor(Viewer):
    """Shows any weave's gates. Running edited ones makes a weave of the user's own."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._gates = ""  # the recipe's, as last seen
        self._draft = ""  # the last typed gates, while they have a mistake
        self.shows_draft = False
        self._diagram = Drawing("weave-diagram")
        self._box = GateBox("Weave's gates", self._run, lines=6)
        self._layout = Group(
            self._diagram,
            self._box,
            Text(labels.WEAVE_SYNTAX, kind="mono"),
            Text(labels.WEAVE_LIMITS, manual="tartan"),
            CopyCircuit(state, partial(device_circuit, part="tartan")),
        )

    def __panel__(self) -> Viewable:
        return self._layout

    def show(self, recipe: Recipe) -> None:  # type: ignore[override]
        lines, half = weaves.lines(recipe.weave, recipe.axis), _half(recipe)
        self._diagram.markup = diagram(weave_text.applied(lines, half, recipe.angle), half)
        if self._gates != weave_text.written(lines):
            self.reset()

    def reset(self) -> None:
        """Put the recipe's gates in the box, in place of whatever was typed."""
        lines = weaves.lines(self._state.recipe.weave, self._state.recipe.axis)
        self._gates = weave_text.written(lines)
        self._box.fill(weave_text.written(lines, between="\n"))
        self.shows_draft = False

    def resume(self) -> None:
        """Put back any typed gates that could not be run."""
        if self._draft:
            self._box.fill(self._draft)
            self.shows_draft = True

    def _run(self, text: str) -> None:
        self._draft, self.shows_draft = text, True
        recipe, weave = self._state.recipe, weaves.checked(text)
        if weave not in weaves.WEAVES:
            # The text as it was typed, so that a mistake's place is its place in the box.
            weave_text.applied(weave_text.parse(text), _half(recipe), recipe.angle)
        self._draft, self.shows_draft = "", False
        if weave != self._gates:  # unedited, a named weave keeps its name
            self._gates = weave  # first, so that the box keeps its text as it was typed
            self._state.change(weave=weave)


def _half(recipe: Recipe) -> int:
    return qubits_for(len(motif_of(recipe)))
