"""Circuits to and from Qiskit, as weaves, as drawings, and back into heights."""

from xml.etree import ElementTree

import numpy as np
import pytest
import qiskit
from numpy.testing import assert_allclose
from qiskit.circuit import Gate, Parameter
from qiskit.quantum_info import Operator, Statevector
from tests.quantum.test_wide import random_circuit

import skerry
from skerry.quantum import QuantumCircuit, from_qiskit, simulate, statevector, to_qasm, to_qiskit


@pytest.mark.parametrize("seed", range(5))
def test_a_circuit_goes_to_qiskit_and_back(seed):
    qc = random_circuit(seed, 4, pairs=12)
    qc.barrier(0, [2, 3])
    assert_allclose(Statevector(to_qiskit(qc)).data, statevector(qc), atol=1e-12)
    qc.measure_all()
    assert from_qiskit(to_qiskit(qc)).data == qc.data


def test_qiskits_other_one_qubit_gates_are_spelled_out():
    for name, angles in {"id": 0, "sdg": 0, "tdg": 0, "sx": 0, "sxdg": 0, "p": 1, "u": 3}.items():
        theirs = qiskit.QuantumCircuit(1)
        getattr(theirs, name)(*[0.3, 1.1, -2][:angles], 0)
        assert Operator(to_qiskit(from_qiskit(theirs))).equiv(theirs), name


@pytest.mark.parametrize("state", [[0, 0.6, 0.8j, 0], "+1", 2])
def test_states_and_registers_come_from_qiskit(state):
    theirs = qiskit.QuantumCircuit(qiskit.QuantumRegister(1), qiskit.QuantumRegister(2))
    theirs.initialize(state, [2, 0])
    theirs.cx(2, 1)
    expected = Statevector(theirs)
    theirs.measure_all()
    assert expected.equiv(statevector(from_qiskit(theirs)))
    assert from_qiskit(theirs).data[-1] == ("m", 2, 2)


@pytest.mark.parametrize(
    ("add", "message"),
    [
        (lambda qc: (qc.ccx(0, 1, 2), qc.reset(0)), "ccx, reset"),
        (lambda qc: qc.cx(0, 1, ctrl_state=0), "cx_o0"),
        (lambda qc: qc.append(Gate("x", 1, []), [0]), "has x, which"),
        (lambda qc: qc.ry(Parameter("a"), 0), "ry has a parameter"),
        (lambda qc: (qc.h(0), qc.initialize("1", 1)), "initialize follows"),
        (lambda qc: (qc.measure(0, 0), qc.h(0)), "h acts on qubit 0 after"),
    ],
)
def test_a_gate_that_cannot_come_is_named(add, message):
    theirs = qiskit.QuantumCircuit(3, 1)
    add(theirs)
    with pytest.raises(skerry.SkerryError, match=message):
        from_qiskit(theirs)


def test_a_barrier_changes_nothing_and_reaches_qasm():
    qc = QuantumCircuit(2, 2)
    qc.x(0)
    qc.measure(0, 0)
    qc.barrier()
    assert simulate(qc, shots=4) == {"01": 4}
    assert qiskit.qasm3.loads(to_qasm(qc)).count_ops()["barrier"] == 1


@pytest.mark.parametrize("convert", [lambda qc: qc, to_qiskit])
@pytest.mark.parametrize("seed", range(3))
def test_a_circuit_is_a_weave(convert, seed):
    motif = {"mode": "tartan", "motif": "face", "decode": "linear"}
    start = skerry.generate(skerry.Recipe(**motif, angle=0)).heights
    qc = random_circuit(seed, skerry.encode(start).num_qubits, pairs=7)
    for qubit in range(qc.num_qubits - 1):  # only runs of gates make these fit
        qc.cx(qubit, qubit + 1)
    for qubit in range(qc.num_qubits):
        qc.rx(1e-7, qubit)
        qc.ry(-np.pi / 3, qubit)
    expected = skerry.decode(Statevector(to_qiskit(skerry.encode(start) + qc)).probabilities())
    qc.barrier()
    qc.measure_all()
    recipe = skerry.Recipe(**motif, weave=convert(qc))
    assert skerry.Recipe.from_link(recipe.to_link()) == recipe
    assert_allclose(skerry.generate(recipe).heights, expected, atol=1e-10)


def test_a_circuit_that_is_no_weave():
    with pytest.raises(skerry.SkerryError, match="10 qubits and the motif 8"):
        skerry.Recipe(weave=QuantumCircuit(10))
    with pytest.raises(skerry.SkerryError, match="initialize"):
        skerry.Recipe(weave=skerry.encode(np.ones((4, 4))))


@pytest.mark.parametrize("shape", [(1, 1), (1, 5), (4, 4), (3, 7), (8, 2)])
def test_decode_undoes_encode(shape):
    heights = np.random.default_rng(0).random(shape)
    qc = skerry.encode(heights)
    assert_allclose(skerry.decode(qc), heights / heights.max(), atol=1e-12)
    assert_allclose(skerry.decode(to_qiskit(qc), shape), heights / heights.max(), atol=1e-12)
    qc.ry(0.4, range(qc.num_qubits))
    blurred = skerry.blur(heights, 0.4)
    assert_allclose(skerry.decode(qc, log=True), skerry.blur(heights, 0.4, log=True), atol=1e-10)
    assert_allclose(skerry.decode(simulate(qc, get="probabilities_dict"), shape), blurred)
    qc.measure_all()
    assert_allclose(skerry.decode(simulate(qc, 10**6, seed=1), shape), blurred, atol=0.03)


@pytest.mark.parametrize(
    "arguments",
    [
        ({},),
        ({"0": 1, "11": 2},),
        ([1, 2, 3],),
        ([0, 0, 0, 0],),
        ([1, -1, 1, 1],),
        ("ab",),
        ([1, 1],),
        ([1] * 4, (4, 4)),
        ([1] * 4, 4),
        ({"1" * 90: 1},),
        ({"00": "x"},),
    ],
)
def test_decode_refuses_what_is_no_map(arguments):
    with pytest.raises(skerry.SkerryError):
        skerry.decode(*arguments)


def test_a_circuit_is_drawn():
    qc = QuantumCircuit(3)
    qc.initialize([0, 1], [1])
    qc.h(0)
    qc.cz(2, 0)
    qc.barrier(0, 2)
    qc.rzz(np.ones(2), 1, 2)
    qc.swap(0, 1)
    assert str(qc).splitlines() == [
        "q0: ──H────●──░──────────────×─",
        "           │                 │",
        "q1: ─Init──┼─────Rzz(array)──×─",
        "           │         │",
        "q2: ───────●──░──Rzz(array)────",
    ]
    words = [each.text for each in ElementTree.fromstring(qc._repr_svg_()).iter() if each.text]
    assert words == ["q0", "q1", "q2", "Init", "H", "Rzz(array)", "Rzz(array)"]


def test_a_long_drawing_folds_and_loses_no_gate():
    qc = QuantumCircuit(2)
    for _ in range(60):
        qc.ry(1, [0, 1])
    assert max(map(len, qc.draw().splitlines())) <= 100
    assert qc.draw().count("Ry(1)") == 120
