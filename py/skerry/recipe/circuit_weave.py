"""A circuit of skerry's or Qiskit's as the text of a weave, so that it fits in a link."""

from typing import Any

from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import Gate, unpack
from skerry.circuits.qiskit_circuits import from_qiskit
from skerry.errors import CircuitError, RecipeError
from skerry.settings.expressions import format_angle
from skerry.settings.weave_text import MAX_APPLIED

NO_TURN = "rz(0) q[0]"  # a weave needs at least one gate


def weave_of(circuit: Any, motif_qubits: int) -> str:
    """Its qubit k is the weave's `q[k]`. Barriers and measurements are left out."""
    try:
        program = unpack(circuit if isinstance(circuit, QuantumCircuit) else from_qiskit(circuit))
    except CircuitError as error:
        raise RecipeError(f"the weave cannot be used: {error}") from None
    if program.num_qubits > motif_qubits:
        raise RecipeError(
            f"the weave has {program.num_qubits} qubits and the motif {motif_qubits}; "
            "a motif of 4, 8, 16 or 32 cells has 4, 6, 8 or 10"
        )
    if program.order:
        raise RecipeError("the weave has an initialize; leave it out, as the motif gives the state")
    if program.array_angles():
        raise RecipeError("the weave has an array of angles; give each gate one number")
    if len(program.gates) > MAX_APPLIED:
        raise RecipeError(f"the weave has {len(program.gates)} gates; the limit is {MAX_APPLIED}")
    runs: list[list[Gate]] = []
    for gate in program.gates:
        if gate.name != "barrier":
            _run_for(gate, runs).append(gate)
    return "; ".join(map(_line, runs)) or NO_TURN


def _run_for(gate: Gate, runs: list[list[Gate]]) -> list[Gate]:
    """A run that the gate carries on, or else a new one. A weave has room for few lines."""
    before = gate._replace(qubits=tuple(qubit - 1 for qubit in gate.qubits))
    for run in reversed(runs):
        if run[-1] == before:
            return run
        if any(qubit in other.qubits for other in run for qubit in gate.qubits):
            break
    runs.append([])
    return runs[-1]


def _line(run: list[Gate]) -> str:
    """One gate on each of some neighbouring qubits or pairs."""
    name, qubits, angle = run[0]
    operands = [f"q[{at}:{at + len(run)}]" if run[1:] else f"q[{at}]" for at in qubits]
    return " ".join([name if angle is None else f"{name}({format_angle(angle)})", *operands])
