import numpy as np
import pytest
from qiskit.quantum_info import Statevector
from tests.marks import slow_except

from skerry.hardware.preparation import cached_search, preparations


def random_state(rng, qubits, count, kind):
    values = rng.random(count) + 0.01
    if kind == "signed":
        values *= rng.choice([-1, 1], count)
    if kind == "complex":
        values = values * np.exp(2j * np.pi * rng.random(count))
    if kind == "equal":
        values = rng.choice([1, -1, 1j, -1j], count)
    state = np.zeros(2**qubits, dtype=complex)
    state[rng.choice(len(state), count, replace=False)] = values
    return state / np.linalg.norm(state)


@pytest.mark.parametrize("kind", slow_except(["positive", "signed", "complex", "equal"], "signed"))
def test_every_preparation_is_exact_with_its_global_phase(kind):
    rng = np.random.default_rng(5)
    for qubits, count in [(1, 1), (1, 2), (2, 3), (3, 8), (4, 1), (4, 6), (6, 4)]:
        state = random_state(rng, qubits, count, kind)
        circuits = preparations(state)
        assert circuits
        for circuit in circuits[:4]:
            assert np.allclose(Statevector(circuit).data, state, rtol=0, atol=1e-10)


def test_a_product_state_needs_no_two_qubit_gate():
    state = np.kron(np.kron([0.6, 0.8j], [0, 1]), [0.28, -0.96])
    assert preparations(state)[0].num_nonlocal_gates() == 0


def test_a_cached_search_is_not_repeated_and_is_its_owners_alone():
    state = ((0, 0.6), (3, 0.8))
    search, other = cached_search(), cached_search()
    assert search(state, 2) is search(state, 2) is not other(state, 2)
    amplitudes = np.array([0.6, 0, 0, 0.8], complex)
    assert preparations(amplitudes, search) == preparations(amplitudes)


def test_a_dense_state_is_left_to_qiskit():
    assert preparations(random_state(np.random.default_rng(1), 7, 128, "positive")) == []
