"""What a device's calibration says: which of its parts work, and how long a run takes."""

from collections.abc import Collection
from inspect import isclass
from typing import Any

import rustworkx
from qiskit import QuantumCircuit
from qiskit.exceptions import QiskitError
from qiskit.providers import BackendV2
from qiskit.transpiler import Target

# IBM's figures, in seconds. The last two stand in where a device gives none of its own.
JOB_OVERHEAD = 2
USUAL_REP_DELAY = 250e-6
USUAL_DURATION = 100e-6


def rep_delay_of(device: BackendV2) -> float:
    """The seconds for which a device rests between shots."""
    return float(getattr(device.configuration(), "default_rep_delay", USUAL_REP_DELAY))


def duration_of(circuit: QuantumCircuit, target: Target) -> float:
    """The seconds that a native circuit's gates and measurements take."""
    try:
        return float(circuit.estimate_duration(target))
    except QiskitError:
        return USUAL_DURATION


def working_part(target: Target, faulty: Collection[tuple[int, ...]] = ()) -> Target:
    """The target without its faulty qubits and couplers, but with the same qubit numbers.

    Besides those that are named as `faulty`, IBM marks a broken part with an error of 1.
    Qiskit's router reads no errors, so it avoids only what is absent.
    """
    marked = (
        qubits
        for gate in target.values()
        for qubits, figures in gate.items()
        if qubits and (getattr(figures, "error", None) or 0) >= 1
    )
    broken = {frozenset(qubits) for qubits in (*faulty, *marked)}
    if not broken:
        return target
    working = Target(
        num_qubits=target.num_qubits, dt=target.dt, qubit_properties=target.qubit_properties
    )
    for name, gate in target.items():
        operation = target.operation_from_name(name)
        kept = {
            qubits: figures
            for qubits, figures in gate.items()
            if not any(part.issubset(qubits or ()) for part in broken)
        }
        # Control flow is never used, and a gate's bounds on its angle cannot be copied.
        if kept and not isclass(operation) and not target.gate_has_angle_bounds(name):
            working.add_instruction(operation, kept, name)
    return working


def can_route(target: Target, width: int) -> bool:
    """Whether enough qubits work and are coupled, for a circuit on `width` of them."""
    parts = [qubits for qubits in target.qargs or () if qubits]
    couplings: rustworkx.PyGraph[Any, Any] = rustworkx.PyGraph()
    couplings.extend_from_edge_list([(qubits[0], qubits[-1]) for qubits in parts])
    largest = max(map(len, rustworkx.connected_components(couplings)), default=0)
    # Qiskit's router crashes on a target that lists fewer parts than it has qubits.
    return width <= largest and len(parts) >= target.num_qubits
