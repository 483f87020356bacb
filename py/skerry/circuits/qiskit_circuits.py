"""Circuits to and from Qiskit, which is imported only when one of these is called."""

from importlib.util import find_spec
from typing import Any

from skerry.circuits.checks import refuse_if_too_large
from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import ARGUMENTS, unpack
from skerry.errors import CircuitError, short_repr

# Qiskit's other one-qubit gates, as skerry's. A number picks one of the gate's own angles.
SPELLED_OUT: dict[str, list[tuple[str, int | None]]] = {
    "id": [],
    "sdg": [("z", None), ("s", None)],
    "tdg": [("z", None), ("s", None), ("t", None)],
    "sx": [("h", None), ("s", None), ("h", None)],
    "sxdg": [("h", None), ("z", None), ("s", None), ("h", None)],
    "p": [("rz", 0)],
    "u": [("rz", 2), ("ry", 0), ("rz", 1)],
}


def to_qiskit(qc: QuantumCircuit) -> Any:
    """The same circuit as a `qiskit.QuantumCircuit`.

    >>> qc = QuantumCircuit(2)
    >>> qc.h(0)
    >>> qc.rzz(0.5, 0, 1)
    >>> [step.name for step in to_qiskit(qc).data]
    ['h', 'rzz']
    """
    program = unpack(qc)
    _require_qiskit()
    import numpy as np
    import qiskit

    circuit = qiskit.QuantumCircuit(qc.num_qubits, qc.num_clbits, name=qc.name or None)
    if program.order:
        state = np.asarray(program.amplitudes, complex)
        circuit.initialize(state, list(program.order), normalize=True)
    for name, qubits, angle in program.gates:
        if np.ndim(angle):
            raise CircuitError(
                f"{name} on qubit {qubits[-1]} has an array of angles; Qiskit takes one number"
            )
        getattr(circuit, name)(*([] if angle is None else [float(angle)]), *qubits)
    for bit, qubit in program.measured.items():
        circuit.measure(qubit, bit)
    return circuit


def from_qiskit(circuit: Any) -> QuantumCircuit:
    """A `qiskit.QuantumCircuit` as skerry's, up to a global phase. Its registers become one.

    >>> import qiskit
    >>> bell = qiskit.QuantumCircuit(2)
    >>> _ = bell.h(0), bell.cx(0, 1)
    >>> from_qiskit(bell).data
    [('h', 0), ('cx', 0, 1)]
    """
    _require_qiskit()
    import qiskit
    from qiskit.circuit.library import get_standard_gate_name_mapping

    if not isinstance(circuit, qiskit.QuantumCircuit):
        raise CircuitError(f"the circuit is {short_repr(circuit)}; give a qiskit.QuantumCircuit")
    standard = get_standard_gate_name_mapping()
    # By class too, as a user's own gate may have any name.
    known = {(name, standard[name].base_class) for name in (*ARGUMENTS, *SPELLED_OUT, "measure")}
    others = ("barrier", "initialize", "state_preparation")
    if unknown := {
        step.name: None
        for step in circuit.data
        if (step.name, getattr(step.operation, "base_class", None)) not in known
        if step.name not in others
    }:
        raise CircuitError(
            f"the circuit has {', '.join(unknown)}, which skerry lacks; "
            'qiskit.transpile(circuit, basis_gates=["u", "cx"]) spells out any gate'
        )
    qc = QuantumCircuit(circuit.num_qubits, circuit.num_clbits)
    qc.name = circuit.name
    for step in circuit.data:
        qubits = [circuit.find_bit(qubit).index for qubit in step.qubits]
        if step.name == "measure":
            qc.measure(qubits, circuit.find_bit(step.clbits[0]).index)
        elif step.name == "barrier":
            qc.barrier(qubits)
        elif step.name in others:
            _initialize(qc, step.operation, qubits)
        else:
            _add_gate(qc, step.operation, qubits)
    unpack(qc)  # which refuses a gate after a measurement
    return qc


def _add_gate(qc: QuantumCircuit, gate: Any, qubits: list[int]) -> None:
    if gate.is_parameterized():
        raise CircuitError(
            f"{gate.name} has a parameter with no value; call assign_parameters on the circuit"
        )
    for name, angle in SPELLED_OUT.get(gate.name, [(gate.name, 0 if gate.params else None)]):
        getattr(qc, name)(*([] if angle is None else [float(gate.params[angle])]), *qubits)


def _initialize(qc: QuantumCircuit, operation: Any, qubits: list[int]) -> None:
    from qiskit.quantum_info import Statevector

    if qc.data:
        raise CircuitError(f"{operation.name} follows other gates; skerry takes one, at the start")
    refuse_if_too_large(len(qubits))
    is_listed = len(operation.params) == 1 << len(qubits)  # and not a label or a number
    qc.initialize(operation.params if is_listed else Statevector(operation).data, qubits)


def _require_qiskit() -> None:
    if find_spec("qiskit") is None:
        raise CircuitError("qiskit is not installed; run: pip install qiskit")
