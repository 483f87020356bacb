"""A circuit, its sphere and its measurements, beside the tour and the gates to build with."""

from functools import partial

import numpy as np
from panel.viewable import Viewable, Viewer

from skerry.app import gate_list
from skerry.app.kit import Fold, Text, Workspace, control
from skerry.app.kit.layout import Part
from skerry.app.qubit.copy_circuit import CopyCircuit
from skerry.app.qubit.diagram import diagram
from skerry.app.qubit.drawing import Drawing
from skerry.app.qubit.editor import GateEditor
from skerry.app.qubit.guide import Guide
from skerry.app.qubit.histograms import Histograms
from skerry.app.qubit.measuring import DEFAULT_SHOTS, measure
from skerry.app.qubit.sphere import DEFAULT_AZIMUTH, sphere
from skerry.app.sampling import SamplingNote
from skerry.app.state import State
from skerry.quantum import bloch_vector
from skerry.recipe import Recipe
from skerry.running.measurements import device_circuit


class QubitTab(Viewer):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._editor = GateEditor(state)
        self._diagram = Drawing("diagram", lambda index: self._editor.choose(int(index)))
        self._sphere, self._histograms = Drawing("sphere-view"), Histograms()
        controls: list[Part] = [
            *Guide(state).parts,
            SamplingNote(state, "qubit", "the bars may stray from the exact chances and the tour."),
            self._editor,
            Fold("Type the gates", self._build_typed_gates),
            Fold("Shots and noise", self._build_sampling),
            Fold("Copy as code", self._build_copy_buttons),
        ]
        self._layout = Workspace([self._diagram, self._sphere], controls, below=[self._histograms])
        self._editor.param.watch(self._draw, "showing")
        self._sphere.param.watch(self._draw, "turned")
        self._draw()
        state.on_recipe("qubit", self._measure)

    def __panel__(self) -> Viewable:
        return self._layout

    def _draw(self, *_: object) -> None:
        gates, chosen = self._editor.showing
        vector = np.array(bloch_vector(gate_list.circuit(self._state.recipe.qubit)))
        self._diagram.markup = diagram(gates, chosen)
        self._sphere.markup = sphere(gates, vector, chosen, DEFAULT_AZIMUTH - self._sphere.turned)

    def _measure(self, recipe: Recipe) -> None:
        circuit, shots = gate_list.circuit(recipe.qubit), recipe.shots or DEFAULT_SHOTS
        self._histograms.show(
            [measure(circuit, axis, shots, recipe.noise, recipe.seed) for axis in "xyz"]
        )

    def _build_typed_gates(self) -> list[Part]:
        return [
            control(self._state, "qubit", placeholder="h rz(pi/4) rx(30°)"),
            Text("Angles can be written as pi/4, 45° or 0.785.", manual="qubit"),
        ]

    def _build_sampling(self) -> list[Part]:
        return [
            *(control(self._state, name) for name in ("shots", "noise", "seed")),
            Text(
                "The island and the tartan use these too. "
                f"With shots at 0 they are exact, and this tab takes {DEFAULT_SHOTS:,}."
            ),
        ]

    def _build_copy_buttons(self) -> list[Part]:
        return [
            CopyCircuit(self._state, lambda recipe: gate_list.circuit(recipe.qubit), "This qubit"),
            CopyCircuit(self._state, partial(device_circuit, part="tartan"), "Your tartan"),
        ]
