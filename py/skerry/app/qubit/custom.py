"""Writing your own terrain, on the Island tab."""

from panel.viewable import Viewable, Viewer

from skerry.app.kit import Button, Choice, Entry, Group, Text, control
from skerry.app.qubit.mistakes import pointed_out
from skerry.app.state import State
from skerry.errors import RecipeError
from skerry.generation import DRAFT_SIZES
from skerry.recipe import Recipe
from skerry.terrain import program
from skerry.terrain.landforms import PRESETS, VARIABLES, Cells, Landform, circuit

KEY = """\
Angles may use pi, + - * / ^ and:
x, y    east and south of the centre
d       distance from it, rounded down
w       distance to the nearest walker
xs, ys  a random walk, ring by ring"""


class CustomEditor(Viewer):
    """The gates of the one-qubit preset on show. Running others makes it the `custom` preset."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._landform = Landform(0, "")  # the recipe's, as last seen
        self._extent = control(state, "extent")
        starts = {landform: name.capitalize() for name, landform in PRESETS.items()}
        self._starts = Choice("Start from", starts, self._start_from, makes_step=True)
        self._box = Entry("Gates", self._run, lines=4, help="Ctrl+Enter runs them.")
        self._problem, self._place = Text(kind="problem", reveal=True), Text(kind="mono")
        self._layout = Group(
            self._starts,
            self._box,
            Button("Run gates", lambda: self._run(self._box.text), icon="play"),
            self._place,
            self._problem,
            self._extent,
            Text("Each cell runs x and then your gates. Its height is P(1)².", manual="qubit"),
            Text(KEY, kind="mono"),
        )
        state.on_recipe("island", self._follow)

    def __panel__(self) -> Viewable:
        return self._layout

    def _follow(self, recipe: Recipe) -> None:
        last, own = self._landform, Landform(recipe.extent, recipe.gates)
        self._landform = PRESETS.get(recipe.preset, own)
        self._starts.show(self._landform)
        self._extent.visible = recipe.preset == "custom"
        if self._landform.gates != last.gates:
            self._fill(self._landform.gates)

    def _fill(self, gates: str) -> None:
        self._box.show("\n".join(map(str, program.parse(gates, VARIABLES))))
        self._problem.text = self._place.text = ""

    def _start_from(self, landform: Landform) -> None:
        self._fill(landform.gates)
        self._use(landform)

    def _run(self, text: str) -> bool:
        try:
            landform = self._landform._replace(gates=program.tidied(text, VARIABLES))
            # Some angles fail only at certain cells, and those must not get into the link.
            recipe = self._state.recipe
            side = min(recipe.size, DRAFT_SIZES["other"])
            circuit(landform.gates, Cells(landform.extent, side, recipe.seed))
        except RecipeError as error:
            self._problem.text, self._place.text = str(error), pointed_out(text, error)
            self._starts.show(None)
            return False
        self._problem.text = self._place.text = ""
        self._use(landform)
        return True

    def _use(self, landform: Landform) -> None:
        self._landform = landform  # first, so that the box keeps its text as it was typed
        self._state.change(preset="custom", gates=landform.gates, extent=landform.extent)
