"""Writing your own terrain, on the Island tab."""

from dataclasses import replace

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Button, Choice, Entry, Group, Text, control
from skerry.app.qubit.mistakes import pointed_out
from skerry.app.state import State
from skerry.circuits import island_circuit
from skerry.errors import RecipeError
from skerry.generation import DRAFT_SIZES
from skerry.recipe import Recipe
from skerry.terrain import program
from skerry.terrain.landforms import PRESETS, VARIABLES, Landform

KEY = """\
x, y    east and south of the centre
d       distance from it, rounded down
w       distance to the nearest walker
xs, ys  a random walk, ring by ring"""


class CustomEditor(Viewer):
    """The gates and extent of the `custom` preset. Running them selects that preset."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._gates = ""  # the recipe's, when the box was last in step with them
        starts = {landform: name.capitalize() for name, landform in PRESETS.items()}
        self._starts = Choice("Start from", starts, self._start_from)
        self._box = Entry("Gates", self._run, lines=4, help="Ctrl+Enter runs them.")
        self._problem, self._place = Text(kind="problem"), Text(kind="mono")
        self._layout = Group(
            self._starts,
            self._box,
            self._place,
            self._problem,
            Button("Run gates", lambda: self._run(self._box.text), icon="play"),
            control(state, "extent"),
            Text(
                "Each cell runs x and then these gates, and its height is P(1)². "
                "Angles may use pi and:",
                manual="qubit",
            ),
            Text(KEY, kind="mono"),
        )
        state.on_recipe("island", self._follow)

    def __panel__(self) -> Viewable:
        return self._layout

    def _follow(self, recipe: Recipe) -> None:
        self._starts.show(Landform(recipe.extent, recipe.gates))
        if recipe.gates != self._gates:
            self._fill(recipe.gates)

    def _fill(self, gates: str) -> None:
        self._gates = gates
        self._box.show("\n".join(map(str, program.parse(gates, VARIABLES))))
        self._problem.text = self._place.text = ""

    def _start_from(self, landform: Landform) -> None:
        self._fill(landform.gates)
        self._state.change(preset="custom", gates=landform.gates, extent=landform.extent)

    def _run(self, text: str) -> None:
        try:
            gates = program.tidied(text, VARIABLES)
            # Some angles fail only at certain cells, and those must not get into the link.
            trial = replace(self._state.recipe, preset="custom", gates=gates)
            island_circuit(trial, min(trial.size, DRAFT_SIZES["other"]))
        except RecipeError as error:
            self._problem.text, self._place.text = str(error), pointed_out(text, str(error))
            self._starts.show(None)
            return
        self._gates = gates
        self._problem.text = self._place.text = ""
        self._state.change(preset="custom", gates=gates)
