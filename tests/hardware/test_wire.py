import numpy as np
import pytest

from skerry.errors import SkerryError
from skerry.hardware.wire import Circuit, Order, WireGate, is_tag, new_tag
from skerry.quantum import QuantumCircuit, probabilities, statevector


def test_a_circuit_keeps_its_state_on_the_wire():
    circuit = QuantumCircuit(3)
    circuit.initialize([0.6, 0, 0.8j, 0], [2, 0])
    circuit.crx(0.3, 0, 1)
    circuit.h(2)
    described = Circuit.of(circuit)
    assert described.state == [(0, 0.6, 0), (1, 0, 0.8)]
    assert np.allclose(statevector(described.build()), statevector(circuit))


def test_a_sweep_lists_its_cells_row_by_row():
    circuit = QuantumCircuit(1)
    circuit.rx(np.arange(3.0), 0)
    circuit.ry(np.arange(2.0)[:, None], 0)
    circuit.rx(0.5, 0)
    described = Circuit.of(circuit, (2, 3))
    assert [gate.angle for gate in described.gates] == [[0, 1, 2] * 2, [0] * 3 + [1] * 3, 0.5]
    assert np.allclose(probabilities(described.build()), probabilities(circuit).reshape(2, 6))


@pytest.mark.parametrize(
    ("circuit", "words"),
    [
        (Circuit(11, []), "qubits is 11; a device takes 1 to 10"),
        (Circuit(10**12, [], [(0, 1, 0)]), "qubits is 1000000000000"),
        (Circuit(1, [WireGate("x", [0])] * 201), "gates is 201"),
        (Circuit(1, [WireGate("__init__", [0])]), "'__init__'; choose from x y z"),
        (Circuit(1, [WireGate("x", [1])]), "qubit is 1"),
        (Circuit(2, [WireGate("cx", [0])]), "two qubits and no angle"),
        (Circuit(2, [WireGate("cx", [0, 0])]), "must differ"),
        (Circuit(1, [WireGate("rx", [0])]), "one qubit and an angle"),
        (Circuit(1, [WireGate("rx", [0], float("nan"))]), "nan"),
        (Circuit(1, [WireGate("rx", [0], [1.0])]), "1 angles"),
        (Circuit(1, [WireGate("rx", [0], [1.0])], cells=2), "one for each cell"),
        (Circuit(1, [], cells=5000), "cells is 5000"),
        (Circuit(2, [], cells=4), "one qubit"),
        (Circuit(1, [], [(-1, 1, 0)]), "basis state is -1"),
        (Circuit(1, [], [(0, 3, 0)]), "sum to 9"),
    ],
)
def test_a_bad_circuit_is_refused_by_name(circuit, words):
    with pytest.raises(SkerryError, match=words):
        Order(circuit, 100).check()


def test_an_order_needs_sensible_shots_and_a_tag_to_be_sent():
    assert is_tag(new_tag())
    with pytest.raises(SkerryError, match="shots is 0"):
        Order(Circuit(1, []), 0).check()
    with pytest.raises(SkerryError, match=r"tag is '\.\./x'"):
        Order(Circuit(1, []), 1, tag="../x").check(sending=True)
