"""Buttons that copy a circuit as OpenQASM or Qiskit code."""

from collections.abc import Callable
from functools import partial

from panel.viewable import Viewable, Viewer

from skerry.app import browser
from skerry.app.kit import Button, Row
from skerry.app.state import State
from skerry.quantum import QuantumCircuit, to_qasm
from skerry.quantum.qiskit_program import to_qiskit_program
from skerry.recipe import Recipe

LANGUAGES = {"OpenQASM": to_qasm, "Qiskit": to_qiskit_program}


class CopyCircuit(Viewer):
    """A button for each language. `circuit_of(recipe)` is called at each press."""

    def __init__(
        self, state: State, circuit_of: Callable[[Recipe], QuantumCircuit], title: str = ""
    ) -> None:
        super().__init__()
        self._state, self._circuit_of = state, circuit_of
        buttons = [
            Button(f"Copy as {language}", partial(state.run, self._copy, language), copies=True)
            for language in LANGUAGES
        ]
        self._layout = Row(*buttons, even=True, title=title)

    def __panel__(self) -> Viewable:
        return self._layout

    async def _copy(self, language: str) -> None:
        text = LANGUAGES[language](self._circuit_of(self._state.recipe))
        if await browser.copy(text):
            self._state.tell(f"Copied the circuit as {language}.")
        else:
            self._state.tell("The browser would not copy the circuit. Here it is:", text)
