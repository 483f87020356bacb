"""The fold "Landform and wind": the one-qubit circuit under a landscape, and where rain falls."""

from panel.viewable import Viewable, Viewer

from skerry.app.changes import changed, check_gates
from skerry.app.kit import Group, Text, control
from skerry.app.kit.controls import seeded_control
from skerry.app.qubit.custom_terrain import ANGLE_HELP, one_to_a_line
from skerry.app.qubit.gate_box import GateBox
from skerry.app.state import State
from skerry.generators import settings_read
from skerry.recipe import SETTINGS, Recipe
from skerry.settings import gate_text

LANDFORMS = {each: str(each).capitalize() for each in SETTINGS["landform"].choices}
LANDFORMS |= {"preset": "The preset's own", "custom": "Your own gates"}
GATES = "Each cell runs x and then your gates. The likelier it is to read 1, the higher its land."
WIND = "The wind comes from this bearing. Slopes that face it are wetter, and greener."


class LandformControls(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._gates = state, ""  # those in the box
        self._menu = control(state, "landform", LANDFORMS, help="The circuit that shapes the land.")
        self._box = GateBox("Gates", self._run, lines=4)
        self._editor = Group(
            self._box,
            control(state, "extent"),
            Text(GATES, manual="qubit"),
            Text(ANGLE_HELP, kind="mono"),
        )
        self._layout = Group(self._menu, self._editor, seeded_control(state, "wind"), Text(WIND))
        state.on_recipe("island", self._follow)

    def __panel__(self) -> Viewable:
        return self._layout

    def _follow(self, recipe: Recipe) -> None:
        read = settings_read(recipe) if self._state.base_in_use is None else ()
        self._menu.visible, self._editor.visible = "landform" in read, "gates" in read
        if recipe.gates != self._gates:
            self._gates = recipe.gates
            self._box.fill(one_to_a_line(recipe.gates))

    def _run(self, text: str) -> None:
        """A mistake is raised, for the box to mark."""
        settings = {"gates": gate_text.tidied(text, gate_text.VARIABLES)}
        check_gates(changed(self._state.recipe, settings), settings)
        self._gates = settings["gates"]  # first, so that the box keeps its text as it was typed
        self._state.change(gates=self._gates)
