"""Building the circuit: adding gates, and changing the chosen one."""

from math import pi

import param
from panel.viewable import Viewable, Viewer

from skerry.app import gate_list
from skerry.app.gate_list import ListedGate
from skerry.app.kit import Button, Choice, Group, Row, Slider
from skerry.app.kit.controls import snap_value
from skerry.app.qubit import diagram
from skerry.app.qubit.drawing import Drawing
from skerry.app.state import State
from skerry.circuits.gates import ROTATIONS
from skerry.errors import RecipeError
from skerry.recipe import SETTINGS, Recipe
from skerry.settings.gate_text import MAX_GATES

DEFAULT_ANGLE = pi / 4


class GateEditor(Viewer):
    """Watch `showing`, which is the recipe's gates and the index of the chosen one, or None."""

    showing = param.Tuple(([], None))

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._text = ""
        names = {name: f"{name}: {meaning}" for name, meaning in diagram.MEANINGS.items()}
        self._gate_menu = Choice("Gate", names, self._set_gate, kind="menu", makes_step=True)
        self._angle = Slider(
            "Angle",
            state.action(self._set_angle),
            is_angle=True,
            start=-pi,
            end=pi,
            step=pi / 72,
            makes_step=True,
        )
        self._earlier = Button(
            "Move earlier", lambda: self._move(-1), icon="left", kind="icon", makes_step=True
        )
        self._later = Button(
            "Move later", lambda: self._move(1), icon="right", kind="icon", makes_step=True
        )
        self._details = Group(Row(self._gate_menu, self._earlier, self._later), self._angle)
        self._remove_buttons = [
            Button("Remove gate", self._remove, makes_step=True),
            Button("Clear all", self._clear, makes_step=True),
        ]
        self._layout = Group(
            Drawing(
                "palette", state.action(self._add), markup=diagram.gate_palette(), makes_step=True
            ),
            self._details,
            Row(*self._remove_buttons, even=True),
            title="Add a gate",
        )
        state.on_recipe("qubit", self._follow)

    def __panel__(self) -> Viewable:
        return self._layout

    def choose(self, index: int) -> None:
        """Show a gate's controls. An index past the end chooses the last gate."""
        gates = gate_list.read(self._text)
        self._details.visible = bool(gates)
        for button in self._remove_buttons:
            button.disabled = not gates  # hiding one would drop the keyboard's focus
        if not gates:
            self.showing = gates, None
            return
        index = min(index, len(gates) - 1)
        gate = gates[index]
        self._gate_menu.label = f"Gate {index + 1} of {len(gates)}"
        self._gate_menu.show(gate.name)
        self._angle.visible = gate.angle is not None
        self._angle.show(gate.angle or 0, gate.angle_label)
        self._earlier.disabled, self._later.disabled = index == 0, index == len(gates) - 1
        self.showing = gates, index

    def _follow(self, recipe: Recipe) -> None:
        """A circuit that came from elsewhere starts with its last gate chosen."""
        if recipe.qubit != self._text or not recipe.qubit:
            self._text = recipe.qubit
            self.choose(MAX_GATES)

    def _write(self, text: str, chosen: int, live: bool = False) -> None:
        self._text = text
        self._state.change(qubit=text, live=live)
        self._text = self._state.recipe.qubit
        self.choose(chosen)

    def _add(self, name: str) -> None:
        end = len(self.showing[0])
        if end == MAX_GATES:
            raise RecipeError(f"a circuit holds {MAX_GATES} gates; remove one first")
        gate = ListedGate(name, DEFAULT_ANGLE if name in ROTATIONS else None)
        self._write(gate_list.spliced(self._text, end, end, gate), end)

    def _replace(self, *others: ListedGate, live: bool = False) -> None:
        if (index := self.showing[1]) is not None:
            self._write(gate_list.spliced(self._text, index, index + 1, *others), index, live)

    def _set_gate(self, name: str) -> None:
        angle = self._angle.value or DEFAULT_ANGLE
        self._replace(ListedGate(name, angle if name in ROTATIONS else None))

    def _set_angle(self, value: float | str, live: bool) -> None:
        angle = SETTINGS["angle"].checked("Angle", snap_value(SETTINGS["angle"], value))
        gates, index = self.showing
        if index is not None and gates[index].angle is not None:
            self._replace(ListedGate(gates[index].name, float(angle)), live=live)

    def _move(self, by: int) -> None:
        gates, index = self.showing
        if index is not None and 0 <= index + by < len(gates):
            first = min(index, index + by)
            swapped = gate_list.spliced(
                self._text, first, first + 2, gates[first + 1], gates[first]
            )
            self._write(swapped, index + by)

    def _remove(self) -> None:
        self._replace()

    def _clear(self) -> None:
        self._write("", 0)
