"""The Island tab's "Write your own" fold: an editor for the gates that each cell runs."""

from panel.viewable import Viewable, Viewer

from skerry.app.changes import check_angles
from skerry.app.kit import Choice, Group, Text, control
from skerry.app.qubit.gate_box import GateBox
from skerry.app.state import State
from skerry.errors import RecipeError
from skerry.generators.one_qubit import PRESETS, landform_of
from skerry.generators.one_qubit.cells import GateTerrain, island_circuit
from skerry.recipe import Recipe
from skerry.settings import gate_text
from skerry.settings.gate_text import VARIABLES

ANGLE_HELP = """\
Angles may use pi, + - * / ^ and:
x, y    east and south of the centre
d       distance from it, rounded down
w       distance to the nearest walker
xs, ys  a random walk, ring by ring"""


def one_to_a_line(gates: str) -> str:
    return "\n".join(map(str, gate_text.parse(gates, VARIABLES)))


class CustomEditor(Viewer):
    """Shows the current one-qubit preset's gates. Running edited ones switches to `custom`."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._landform = GateTerrain(0, "")  # the recipe's, as last seen
        self._extent = control(state, "extent")
        presets = {
            each.parameters: name.capitalize() for name, each in PRESETS.items() if each.parameters
        }
        self._presets = Choice("Start from", presets, self._start_from, makes_step=True)
        self._box = GateBox("Gates", self._run, lines=4)
        self._layout = Group(
            self._presets,
            self._box,
            self._extent,
            Text("Each cell runs x and then your gates. Its height is P(1)².", manual="qubit"),
            Text(ANGLE_HELP, kind="mono"),
        )
        state.on_recipe("island", self._follow)

    def __panel__(self) -> Viewable:
        return self._layout

    def _follow(self, recipe: Recipe) -> None:
        if recipe.preset not in PRESETS:  # the editor is hidden
            return
        last, self._landform = self._landform, landform_of(recipe)
        self._presets.show(self._landform)
        self._extent.visible = recipe.preset == "custom"
        if self._landform.gates != last.gates:
            self._fill(self._landform.gates)

    def _fill(self, gates: str) -> None:
        self._box.fill(one_to_a_line(gates))

    def _start_from(self, landform: GateTerrain) -> None:
        self._fill(landform.gates)
        self._use(landform)

    def _run(self, text: str) -> None:
        try:
            landform = self._landform._replace(gates=gate_text.tidied(text, VARIABLES))
            # Some angles fail only at certain cells. The text as it was typed places the mark.
            check_angles(island_circuit(landform._replace(gates=text), self._state.recipe))
        except RecipeError:
            self._presets.show(None)
            raise
        self._use(landform)

    def _use(self, landform: GateTerrain) -> None:
        self._landform = landform  # first, so that the box keeps its text as it was typed
        self._state.change(preset="custom", gates=landform.gates, extent=landform.extent)
