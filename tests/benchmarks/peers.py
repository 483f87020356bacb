"""The same work in qulacs, Aer and Qiskit's Statevector, each by its quickest route that we know.

A circuit here is a list of (gate, angle or None, qubits).
"""

import numpy as np
import qiskit
import qulacs
from qiskit.quantum_info import Statevector
from qiskit_aer import AerSimulator
from qulacs.circuit import QuantumCircuitOptimizer

AER = AerSimulator(method="statevector", max_parallel_threads=1)


def add_gates(circuit, gates):
    """Works for skerry's circuits and Qiskit's alike."""
    for name, angle, qubits in gates:
        getattr(circuit, name)(*([] if angle is None else [angle]), *qubits)
    return circuit


def qulacs_state(num_qubits, gates, start=None, optimise=False):
    circuit = qulacs.QuantumCircuit(num_qubits)
    for name, angle, qubits in gates:
        if angle is None:
            getattr(circuit, {"h": "add_H_gate", "cx": "add_CNOT_gate"}[name])(*qubits)
        else:
            getattr(circuit, f"add_Rot{name[1].upper()}_gate")(*qubits, angle)
    if optimise:
        QuantumCircuitOptimizer().optimize_light(circuit)
    state = qulacs.QuantumState(num_qubits)
    if start is not None:
        state.load(start.astype(complex).tolist())  # quicker than an array, or a list of reals
    circuit.update_quantum_state(state)
    return state


def aer_circuit(num_qubits, gates, start=None):
    circuit = qiskit.QuantumCircuit(num_qubits)
    if start is not None:
        circuit.set_statevector(start)
    return add_gates(circuit, gates)


def aer_amplitudes(num_qubits, gates, start=None):
    circuit = aer_circuit(num_qubits, gates, start)
    circuit.save_statevector()
    return AER.run(circuit, shots=1).result().get_statevector().data


def qiskit_amplitudes(num_qubits, gates, start=None):
    state = Statevector.from_int(0, 2**num_qubits) if start is None else Statevector(start)
    return state.evolve(add_gates(qiskit.QuantumCircuit(num_qubits), gates)).data


AMPLITUDES = {
    "qulacs": lambda *circuit: qulacs_state(*circuit).get_vector(),
    "Aer": aer_amplitudes,
    "Statevector": qiskit_amplitudes,
}


def blurred(amplitudes_of, heights, angle, axis):
    """A square map's probabilities. All qubits turn alike, so their order needs no transposing."""
    gray = np.arange(len(heights)) ^ np.arange(len(heights)) >> 1
    cells = np.argsort(gray)
    start = np.sqrt(heights / heights.sum()).take(cells, 0).take(cells, 1).ravel()
    num_qubits = heights.size.bit_length() - 1
    end = amplitudes_of(num_qubits, [(f"r{axis}", angle, [q]) for q in range(num_qubits)], start)
    return (end.real**2 + end.imag**2).reshape(heights.shape).take(gray, 0).take(gray, 1)


def qulacs_cells(outer, inner):
    """P(1) after `x rx(outer) ry(inner) rx(outer)`, cell by cell."""
    state = qulacs.QuantumState(1)
    rx, ry = qulacs.gate.RotX, qulacs.gate.RotY
    ones = []
    for first, second in zip(outer.ravel().tolist(), inner.ravel().tolist(), strict=True):
        state.set_computational_basis(1)
        twice = rx(0, first)
        twice.update_quantum_state(state)
        ry(0, second).update_quantum_state(state)
        twice.update_quantum_state(state)
        ones.append(1 - state.get_zero_probability(0))
    return np.reshape(ones, outer.shape)


def qulacs_counts(num_qubits, gates, shots):
    tally = np.bincount(qulacs_state(num_qubits, gates).sampling(shots))
    return {f"{state:0{num_qubits}b}": count for state, count in enumerate(tally.tolist()) if count}


def aer_counts(num_qubits, gates, shots):
    circuit = aer_circuit(num_qubits, gates)
    circuit.measure_all()
    return AER.run(circuit, shots=shots).result().get_counts()


def qiskit_counts(num_qubits, gates, shots):
    return Statevector(qiskit_amplitudes(num_qubits, gates)).sample_counts(shots)


COUNTS = {"qulacs": qulacs_counts, "Aer": aer_counts, "Statevector": qiskit_counts}
