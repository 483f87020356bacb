"""Wide circuits: the line, the rolling state and light cones, against Qiskit and closed forms."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from qiskit.quantum_info import Pauli, Statevector
from scipy.stats import chisquare

from skerry import SkerryError
from skerry.circuits.gates import GATES, TWO_QUBIT_GATES, unpack
from skerry.circuits.light_cone import cone_of
from skerry.portable.rolling import roll
from skerry.quantum import QuantumCircuit, bloch_vector, simulate, to_qiskit
from skerry.quantum.line import Line


def random_circuit(seed, qubits, pairs):
    """Any gates, of which at most `pairs` join two qubits, at any distance."""
    random, qc = np.random.default_rng(seed), QuantumCircuit(qubits)
    qc.ry(1.0 + seed, range(qubits))
    for name in random.choice(GATES, 6 * pairs):
        is_pair = name in TWO_QUBIT_GATES
        if (pairs := pairs - is_pair * (3 if name == "swap" else 1)) < 0:
            break
        on = random.permutation(qubits)[: 1 + is_pair].tolist()
        getattr(qc, name)(*[random.uniform(-4, 4)] * ("r" in name), *on)
    return qc


def brickwork(order, layers, seed=0):
    random, qc = np.random.default_rng(seed), QuantumCircuit(len(order))
    for _ in range(layers):
        for first in (0, 1):
            for qubit in order:
                qc.ry(random.uniform(0, 3), qubit)
            for pair in zip(order[first::2], order[first + 1 :: 2], strict=False):
                qc.cx(*random.permutation(pair).tolist())
    return qc


def assert_drawn_from(bits, chances):
    counts = np.bincount(bits @ (1 << np.arange(bits.shape[1])), minlength=len(chances))
    assert not counts[chances < 1e-12].any()
    is_rare = chances * len(bits) < 5
    seen, due = (np.append(each[~is_rare], each[is_rare].sum()) for each in (counts, chances))
    assert chisquare(seen, due * len(bits) + 1e-12).pvalue > 1e-4


@pytest.mark.parametrize("seed", range(12))
def test_the_lines_tables_multiply_out_to_qiskits_chances(seed):
    qc = random_circuit(seed, 7, pairs=8)
    if seed % 3 == 0:
        start = QuantumCircuit(7)
        start.initialize([0.5, 0.5j, -0.1, 0.7], [5, 2])
        qc = start + random_circuit(seed, 7, pairs=4)
    line, state = Line(unpack(qc)), np.ones((1, 1))
    for table in line._tables:
        state = state.reshape(-1, len(table)) @ table
    expected = Statevector(to_qiskit(qc)).probabilities(line._order[::-1])
    assert_allclose(abs(state.ravel()) ** 2, expected, atol=1e-12)
    x_then_y = Statevector(to_qiskit(qc)).expectation_value(Pauli("YX"), [1, 4]).real
    found = line.expectation({1: Pauli("X").to_matrix(), 4: Pauli("Y").to_matrix()})
    assert found == pytest.approx(x_then_y, abs=1e-12)


@pytest.mark.parametrize("seed", range(6))
def test_both_engines_draw_qiskits_shots(seed):
    qc, random = random_circuit(seed, 6, pairs=8), np.random.RandomState(seed)
    chances = Statevector(to_qiskit(qc)).probabilities()
    assert_drawn_from(np.concatenate([*Line(unpack(qc)).readings(20_000, random)]), chances)
    assert_drawn_from(roll(unpack(qc), random.random_sample((10_000, 6))), chances)


def test_rolling_takes_an_angle_for_each_shot():
    qc = QuantumCircuit(2)
    qc.rx(np.pi * np.array([0, 1, 1, 0]), 0)
    qc.cx(0, 1)
    assert roll(unpack(qc), np.full((4, 2), 0.5)).tolist() == [[0, 0], [1, 1], [1, 1], [0, 0]]


@pytest.mark.parametrize("control", [lambda qubit: qubit - 1, lambda qubit: 0])
def test_a_cat_of_160_qubits(control):
    qc = QuantumCircuit(160)
    qc.h(0)
    for qubit in range(1, 160):
        qc.cx(control(qubit), qubit)
    qc.measure_all()
    counts = simulate(qc, shots=1000, seed=1)
    assert set(counts) == {"0" * 160, "1" * 160}
    assert 430 < counts["0" * 160] < 570
    assert counts == simulate(qc, shots=1000, seed=1) != simulate(qc, shots=1000, seed=2)


def test_a_line_is_found_however_it_is_numbered():
    order = np.random.default_rng(0).permutation(60).tolist()
    qc = brickwork(order, layers=3)
    qc.measure_all()
    memory = simulate(qc, shots=4000, get="memory", seed=0)
    bits = np.array([list(map(int, shot[::-1])) for shot in memory])
    cone, near = cone_of(unpack(qc), order[30:33]), QuantumCircuit(16)
    for name, qubits, angle in cone.gates:
        getattr(near, name)(*[angle] * (angle is not None), *qubits)
    assert_drawn_from(bits[:, order[30:33]], Statevector(to_qiskit(near)).probabilities([0, 1, 2]))


def test_wide_shots_follow_the_measurements_and_the_noise():
    qc = QuantumCircuit(50, 3)
    qc.x(49)
    qc.measure([49, 7], [0, 2])
    assert simulate(qc, shots=5) == {"001": 5}
    assert simulate(qc, shots=5, noise_model=[qubit == 7 for qubit in range(50)]) == {"101": 5}


@pytest.mark.parametrize(
    ("qc", "options", "message"),
    [
        (brickwork(range(40), 9), {}, "9 two-qubit gates cross .* at most 8 may"),
        (QuantumCircuit(161), {}, "up to 160"),
        (brickwork(range(40), 4), {"shots": 10**9}, r"at most [\d,]+ shots"),
        (QuantumCircuit(40), {"get": "statevector"}, "26 qubits"),
    ],
)
def test_a_refusal_says_what_would_fit(qc, options, message):
    qc.measure_all()
    with pytest.raises(SkerryError, match=message):
        simulate(qc, **options)


@pytest.mark.parametrize("seed", range(4))
def test_a_light_cone_gives_qiskits_bloch_vector(seed):
    qc = QuantumCircuit(13)
    if seed % 2:
        qc.initialize([0.6, 0, 0, 0.8j], [9, 3])
    qc += random_circuit(seed, 13, pairs=14)
    state = Statevector(to_qiskit(qc))
    for qubit in range(13):
        expected = [state.expectation_value(Pauli(axis), [qubit]).real for axis in "XYZ"]
        assert_allclose(bloch_vector(qc, qubit), expected, atol=1e-12)


def test_a_qubit_for_each_pixel_has_the_closed_form():
    side = 20
    tilts = np.random.default_rng(0).uniform(0, np.pi, (side, side))
    qc = QuantumCircuit(side * side)
    for qubit, tilt in enumerate(tilts.flat):
        qc.ry(tilt, qubit)
    for qubit in range(side * (side - 1)):
        qc.cz(qubit, qubit + side)
        if (qubit + 1) % side:
            qc.cz(qubit, qubit + 1)
    around = np.cos(tilts[[9, 11, 10, 10], [10, 10, 9, 11]]).prod()
    expected = np.sin(tilts[10, 10]) * around, 0, np.cos(tilts[10, 10])
    assert_allclose(bloch_vector(qc, 10 * side + 10), expected, atol=1e-12)


def test_a_cone_keeps_the_shape_of_the_batch_and_has_a_limit():
    qc = QuantumCircuit(40)
    qc.rx(np.arange(3.0), 39)
    assert [each.tolist() for each in bloch_vector(qc, 0)] == [[0] * 3, [0] * 3, [1] * 3]
    with pytest.raises(SkerryError, match="light cone of qubit 20 has 40 qubits"):
        bloch_vector(brickwork(range(40), 12), 20)
