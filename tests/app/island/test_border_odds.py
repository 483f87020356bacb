"""What a click on a border says, against Qiskit."""

import numpy as np
import pytest
from qiskit.quantum_info import Pauli, Statevector

from skerry.app.island.realms.odds import odds_between
from skerry.circuit_kinds.realms import RealmsCircuit
from skerry.quantum import to_qiskit

CHAIN = RealmsCircuit((1, 0.4, 1, 0.8, 1, 1, 0, 1, 0), eras=3)


@pytest.mark.parametrize(("first", "last"), [(0, 1), (1, 2), (3, 4), (2, 5), (6, 7), (4, 8)])
def test_a_borders_chance_and_witness(first, last):
    state = Statevector(to_qiskit(CHAIN.build()))
    alike = state.probabilities(range(first, last + 1))[[0, -1]].sum() * (last < 7)
    witness = sum(abs(state.expectation_value(Pauli(axis * 2), [first, last])) for axis in "XYZ")
    assert odds_between(CHAIN, first, last) == pytest.approx((1 - alike, witness), abs=1e-12)


def test_a_qubit_that_is_read_at_random_tells_nothing():
    assert np.allclose(odds_between(CHAIN, 3, 4, noise=0.5), (0.5, 0))
