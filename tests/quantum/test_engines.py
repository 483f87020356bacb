"""Every engine, and our OpenQASM, against Qiskit."""

import numpy as np
import pytest
import qiskit.qasm3
from numpy.testing import assert_allclose
from qiskit.quantum_info import Pauli, Statevector
from tests.marks import slow_except

from skerry.circuits.gates import unpack
from skerry.portable import batch
from skerry.quantum import (
    QuantumCircuit,
    bloch_vector,
    plain,
    probabilities,
    register,
    statevector,
    to_qasm,
)

ONE_QUBIT = ["x", "y", "z", "h", "s", "t", "rx", "ry", "rz"]
TWO_QUBIT = ["cx", "cz", "crx", "swap", "rzz"]


def random_pair(seed, num_qubits, length=40, names=None):
    """The same random circuit in skerry and in Qiskit. Two in three start from a random state."""
    random = np.random.default_rng(seed)
    ours, theirs = QuantumCircuit(num_qubits), qiskit.QuantumCircuit(num_qubits)
    start = np.eye(1, 2**num_qubits, dtype=complex)[0]
    if seed % 3:
        qubits = random.permutation(num_qubits)[: random.integers(1, num_qubits + 1)].tolist()
        state = random.normal(size=2 ** len(qubits))
        state = state * np.exp(6j * random.random(len(state))) if seed % 3 == 1 else state
        state /= np.linalg.norm(state)
        ours.initialize(state, qubits)
        index = np.arange(len(state))
        start[sum((index >> place & 1) << qubit for place, qubit in enumerate(qubits))] = state
    for name in random.choice(names or ONE_QUBIT + TWO_QUBIT * (num_qubits > 1), length):
        arguments = [random.uniform(-7, 7)] * ("r" in name)
        arguments += random.permutation(num_qubits)[: 1 + (name in TWO_QUBIT)].tolist()
        getattr(ours, name)(*arguments)
        getattr(theirs, name)(*arguments)
    return ours, Statevector(start).evolve(theirs)


@pytest.fixture(scope="module")
def random_pairs():
    return [random_pair(seed, 1 + seed % 7, length=seed) for seed in range(42)]


@pytest.mark.parametrize("engine", [plain, batch, register])
def test_engine_matches_qiskit_on_random_circuits(engine, random_pairs):
    for ours, expected in random_pairs:
        assert_allclose(engine.statevector(unpack(ours)), expected.data, atol=1e-10, rtol=0)
        assert_allclose(engine.probabilities(unpack(ours)), abs(expected.data) ** 2, atol=1e-10)


@pytest.mark.parametrize("seed", slow_except(range(6), 1))
def test_registers_larger_than_a_tile_match_qiskit(seed):
    names = ["ry", "h", "cx"] if seed > 3 else None
    ours, expected = random_pair(seed, 17, length=60, names=names)
    assert_allclose(statevector(ours), expected.data, atol=1e-10, rtol=0)


def test_a_layer_of_rotations_is_fused(monkeypatch):
    products = []
    multiply = register._multiply
    monkeypatch.setattr(register, "_multiply", lambda *args: products.append(1) or multiply(*args))
    qc = QuantumCircuit(12)
    qc.ry(0.3, range(12))
    assert probabilities(qc)[0] == pytest.approx(np.cos(0.15) ** 24)
    assert 0 < len(products) <= qc.num_qubits / 2


def test_running_leaves_the_circuit_as_it_was():
    qc, expected = random_pair(2, 6)
    probabilities(qc)
    statevector(qc)[:] = 0
    assert_allclose(statevector(qc), expected.data, atol=1e-10)


def test_array_angles_are_one_circuit_for_each_cell():
    down, across = np.random.default_rng(0).uniform(-4, 4, (2, 3))

    def built(circuit, first, second):
        circuit.h(0)
        circuit.ry(first, [0, 1])
        circuit.crx(second, 0, 1)
        circuit.rz(0.4, 1)
        return circuit

    result = statevector(built(QuantumCircuit(2), down[:, None], across))
    assert result.shape == (4, 3, 3)
    for y, x in np.ndindex(3, 3):
        expected = Statevector(built(qiskit.QuantumCircuit(2), down[y], across[x]))
        assert_allclose(result[:, y, x], expected.data, atol=1e-10)


def test_a_batch_may_span_many_chunks():
    angles = np.linspace(0, 9, 50_001)
    qc = QuantumCircuit(1)
    qc.rx(angles, 0)
    assert_allclose(probabilities(qc)[1], np.sin(angles / 2) ** 2, atol=1e-14)
    assert_allclose(bloch_vector(qc), [0 * angles, -np.sin(angles), np.cos(angles)], atol=1e-14)


@pytest.mark.parametrize("num_qubits", [1, 3, 6])
def test_bloch_vectors_are_pauli_expectations(num_qubits):
    ours, state = random_pair(1, num_qubits)
    for qubit in range(num_qubits):
        expected = [state.expectation_value(Pauli(axis), [qubit]).real for axis in "XYZ"]
        assert bloch_vector(ours, qubit) == pytest.approx(expected, abs=1e-10)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(9))
def test_qiskit_loads_our_qasm_to_the_same_state(seed):
    ours, expected = random_pair(seed, 1 + seed % 4, length=20)
    assert_allclose(Statevector(qiskit.qasm3.loads(to_qasm(ours))).data, expected.data, atol=1e-10)


@pytest.mark.slow
def test_qasm_keeps_measurements():
    qc = QuantumCircuit(2, 3)
    qc.measure(1, 2)
    loaded = qiskit.qasm3.loads(to_qasm(qc))
    (step,) = loaded.data
    assert (step.name, step.qubits, step.clbits) == (
        "measure",
        (loaded.qubits[1],),
        (loaded.clbits[2],),
    )
