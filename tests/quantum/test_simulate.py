import subprocess
import sys
import textwrap
from collections import Counter
from math import nan, pi, sqrt

import numpy as np
import pytest
from scipy.special import chdtrc

from skerry import SkerryError
from skerry.quantum import (
    QuantumCircuit,
    bloch_vector,
    probabilities,
    simulate,
    statevector,
    to_qasm,
)
from skerry.settings import gate_text

R = sqrt(0.5)


def written(gates):
    return gate_text.circuit(gate_text.parse(gates), {})


def measured(num_qubits=2):
    qc = QuantumCircuit(num_qubits)
    qc.ry(1.1, range(num_qubits))
    qc.cx(0, 1)
    qc.measure_all()
    return qc


@pytest.mark.parametrize(
    ("gates", "vector"),
    [
        ("", (0, 0, 1)),
        ("x x", (0, 0, 1)),
        ("x", (0, 0, -1)),
        ("rx(pi)", (0, 0, -1)),
        ("x h ry(-pi/2)", (0, 0, -1)),
        ("h", (1, 0, 0)),
        ("ry(pi/2)", (1, 0, 0)),
        ("x h", (-1, 0, 0)),
        ("rx(-pi/8)", (0, 0.38268, 0.92388)),
        ("rx(-pi/4)", (0, R, R)),
        ("rx(-pi/2)", (0, 1, 0)),
        ("rx(pi/4)", (0, -R, R)),
        ("ry(pi/4)", (R, 0, R)),
        ("ry(pi/2) rz(pi/4)", (R, R, 0)),
        ("ry(pi/2) rz(pi/2)", (0, 1, 0)),
    ],
)
def test_bloch_vector_is_what_the_three_measurements_give(gates, vector):
    assert bloch_vector(written(gates)) == pytest.approx(vector, abs=1e-5)
    chances = [probabilities(written(f"{gates} {turn}")) for turn in ("h", "rx(pi/2)", "")]
    assert [zero - one for zero, one in chances] == pytest.approx(vector, abs=1e-5)


def test_an_eighth_turn_measured_in_y_and_z():
    assert probabilities(written("rx(pi/4) rx(pi/2)"))[1] == pytest.approx(0.853553, abs=1e-6)
    assert probabilities(written("rx(pi/4)"))[1] == pytest.approx(0.146447, abs=1e-6)


def test_a_microqiskit_program_runs_without_numpy():
    source = """
        import sys
        sys.modules["numpy"] = None
        from skerry.quantum import *

        assert sin(pi / 2) == cos(0) and 0 <= random.random() < 1
        qc = QuantumCircuit(n=6, m=6)
        qc.initialize([[0.6, 0], [0, 0.8]] + [[0, 0]] * 62)
        qc.crx(theta=pi, s=0, t=5)
        end = QuantumCircuit(6, 6)
        for j in range(qc.num_qubits):
            end.measure(j, j)
        assert qc.data[1] == ("crx", pi, 0, 5) and qc.name == ""
        assert [round(part, 9) for part in simulate(qc, get="statevector")[33]] == [0.8, 0]
        assert len(simulate(qc, get="probabilities_dict", noise_model=[])) == 64
        counts = simulate(qc + end, shots=10**8, get="counts", seed=1)
        assert set(counts) == {"000000", "100001"} and abs(counts["000000"] - 36e6) < 3e4
        assert len(simulate(qc + end, shots=5, get="memory", noise_model=0.1)) == 5
        assert round(bloch_vector(qc)[2], 9) == -0.28 and len(probabilities(qc)) == 64
        assert to_qasm(qc).startswith("OPENQASM 3")
    """
    subprocess.run([sys.executable, "-c", textwrap.dedent(source)], check=True)


@pytest.mark.parametrize("num_qubits", [2, 6])
def test_counts_follow_the_probabilities(num_qubits):
    qc = measured(num_qubits)
    exact = simulate(qc, get="probabilities_dict", noise_model=0.1)
    counts = simulate(qc, shots=10**6, noise_model=0.1, seed=3)
    expected = [chance * 10**6 for chance in exact.values()]
    chi_squared = sum(
        (counts[output] - mean) ** 2 / mean for output, mean in zip(exact, expected, strict=True)
    )
    assert sum(counts.values()) == 10**6
    assert chdtrc(len(exact) - 1, chi_squared) > 0.01  # the p-value


@pytest.mark.parametrize("num_qubits", [2, 6])
def test_a_seed_repeats_its_shots(num_qubits):
    qc = measured(num_qubits)
    memory = simulate(qc, get="memory", seed=5)
    assert memory == simulate(qc, get="memory", seed=np.int64(5)) != sorted(memory)
    assert Counter(memory) == simulate(qc, seed=5) != simulate(qc, seed=6)


@pytest.mark.parametrize("get", ["statevector", "probabilities_dict"])
@pytest.mark.parametrize("shots", [0, None])
def test_exact_results_ignore_shots(get, shots):
    assert simulate(measured(), shots=shots, get=get) == simulate(measured(), get=get)


def test_qubits_go_to_the_bits_that_they_are_measured_into():
    qc = QuantumCircuit(3, 4)
    qc.x(0)
    qc.h(1)
    qc.measure([0, 2], [2, 0])
    assert simulate(qc, shots=50) == {"0100": 50}


@pytest.mark.parametrize("num_qubits", [2, 5])
def test_each_qubit_has_its_own_readout_noise(num_qubits):
    flips = [0.1, 0.3] + [0] * (num_qubits - 2)
    seen = simulate(QuantumCircuit(num_qubits), get="probabilities_dict", noise_model=flips)
    assert list(seen.values())[:4] == pytest.approx([0.63, 0.07, 0.27, 0.03])


@pytest.mark.parametrize(
    "noise", [1, np.array(1), np.float32(1), np.float64(1), [1, 1.0], np.ones(2)]
)
def test_noise_may_be_any_kind_of_number(noise):
    qc = QuantumCircuit(2)
    qc.measure_all()
    assert simulate(qc, shots=9, noise_model=noise) == {"11": 9}


@pytest.mark.parametrize(
    "state", [[0.6, 0.8j], [[0.6, 0], [0, 0.8]], np.array([0.6, 0.8j]), np.diag([0.6, 0.8])]
)
def test_amplitudes_may_be_complex_or_pairs(state):
    qc = QuantumCircuit(1)
    qc.initialize(state)
    assert statevector(qc) == pytest.approx([0.6, 0.8j])


def test_later_edits_to_an_array_do_not_reach_the_circuit():
    angles, qc = np.zeros(2), QuantumCircuit(1)
    qc.rx(angles, 0)
    angles += pi
    assert probabilities(qc)[0].tolist() == [1, 1]


def test_a_gate_long_after_its_qubit_was_measured_is_refused():
    qc = QuantumCircuit(2, 2)
    qc.measure(0, 0)
    qc.h(1)
    qc.cx(0, 1)
    with pytest.raises(SkerryError, match="cx acts on qubit 0 after its measurement"):
        simulate(qc)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda qc: simulate(qc), "needs a measurement"),
        (lambda qc: simulate(qc, get="memory"), "needs a measurement"),
        (lambda qc: qc.rx(nan, 0), "angle is nan"),
        (lambda qc: qc.ry([0, np.inf], 0), "angle is inf"),
        (lambda qc: qc.rz("pi", 0), "angle is 'pi'"),
        (lambda qc: qc.rx("0.5", 0), "angle is '0.5'"),
        (lambda qc: qc.initialize([0.7, 0.7, 0, 0]), "sum to 0.98"),
        (lambda qc: qc.rz(1j, 0), "angle is 1j"),
        (lambda qc: qc.rz([[1], [1, 2]], 0), "angle is"),
        (lambda qc: simulate(measured(), shots=0), "shots is 0; .* 1 to 1000000000"),
        (lambda qc: simulate(measured(), shots=1.5), "shots is 1.5"),
        (lambda qc: simulate(measured(), shots=10**8, get="memory"), "100000000 entries"),
        (lambda qc: qc.x(2), "qubit is 2; .* 0 to 1"),
        (lambda qc: qc.h([0, -1]), "qubit is -1"),
        (lambda qc: qc.cx(0, 0), r"cx has qubits \(0, 0\)"),
        (lambda qc: qc.measure(0, 0), "output bit is 0, but the circuit has none"),
        (lambda qc: qc.initialize([1, 0, 0]), "length 3; 2 qubits need 4"),
        (lambda qc: qc.initialize([1, 1, 0, 0]), "sum to 2"),
        (lambda qc: qc.initialize(np.array([nan, 1, 0, 0])), "sum to nan"),
        (lambda qc: qc.initialize([1, 0, 0, None]), "amplitude is None"),
        (lambda qc: simulate(qc, get="count"), "get is 'count'; choose counts, memory"),
        (lambda qc: simulate(measured(), noise_model=2), "noise_model is 2"),
        (lambda qc: simulate(measured(), noise_model=[0.1]), "a list of 2"),
        (lambda qc: simulate(measured(), noise_model={0: 0.1, 1: 0.1}), "a list of 2"),
        (lambda qc: simulate(measured(), noise_model=nan), "noise_model is nan"),
        (lambda qc: qc.initialize(np.array(1.0)), "length 1"),
        (lambda qc: statevector("qc"), "the circuit is 'qc'"),
        (lambda qc: QuantumCircuit(0), "qubits is 0"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(mistake, message):
    qc = QuantumCircuit(2)
    with pytest.raises(SkerryError, match=message):
        mistake(qc)
    assert qc.data == []


@pytest.mark.parametrize(
    ("use", "message"),
    [(probabilities, r"\(2,\), \(3,\)"), (simulate, "array angles"), (to_qasm, "array angles")],
)
def test_array_angles_are_refused_where_they_mean_nothing(use, message):
    qc = QuantumCircuit(1)
    qc.rx([1, 2], 0)
    qc.rx([1, 2, 3], 0)
    with pytest.raises(SkerryError, match=message):
        use(qc)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [np.array, np.uint8, np.int64])
@pytest.mark.parametrize("angle_kind", [np.array, np.float16, np.longdouble])
def test_numpy_scalars_are_numbers(kind, angle_kind):
    qc = QuantumCircuit(kind(2))
    qc.rx(angle_kind(1), kind(1))
    assert qc.data == [("rx", 1.0, 1)]


def test_data_may_be_written_by_hand_as_in_microqiskit():
    qc = QuantumCircuit(2, 2)
    qc.data += [("init", [[0, 0], [0, 1], [0, 0], [0, 0]]), ["crx", pi, 0, 1], ("m", 1, 0)]
    assert simulate(qc, shots=5, seed="\udcff") == {"01": 5}


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (("x", 5), "qubit is 5"),
        (("cx", 0, 0), "must differ"),
        (("rx", nan, 0), "angle is nan"),
        (("rx", 0), "is no gate"),
        (("ccx", 0, 1), "is no gate"),
        (None, "is no gate"),
        (("m", 0, 7), "output bit is 7"),
        (("init", [1, 1]), "sum to 2"),
        (("init", [1, 0, 0]), "length 3"),
    ],
)
def test_a_mistake_in_data_written_by_hand_is_named(entry, message):
    qc = QuantumCircuit(2, 2)
    qc.data.append(entry)
    with pytest.raises(SkerryError, match=message):
        statevector(qc)
