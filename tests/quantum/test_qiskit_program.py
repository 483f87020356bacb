import math
from random import Random

import numpy as np
import pytest

from skerry.errors import CircuitError
from skerry.generators.tartan.pattern import tartan_circuit
from skerry.quantum import QuantumCircuit, probabilities, statevector
from skerry.quantum.qiskit_program import to_qiskit_program
from skerry.recipe import Recipe

GATES = ["x", "y", "z", "h", "s", "t", "rx", "ry", "rz", "cx", "cz", "crx", "swap"]


def run(circuit, capsys):
    """Qiskit's circuit, and what the program printed."""
    names = {}
    exec(to_qiskit_program(circuit), names)
    lines = map(str.split, capsys.readouterr().out.splitlines())
    return names["qc"], {bits: float(number) for bits, number in lines}


def random_circuit(seed):
    random = Random(seed)
    qc = QuantumCircuit(4)
    qubits = random.sample(range(4), random.randint(0, 4))
    if qubits:
        state = np.array([complex(random.gauss(), random.gauss()) for _ in range(2 ** len(qubits))])
        state[random.randrange(len(state))] = 0
        qc.initialize(state / np.linalg.norm(state), qubits)
    for name in random.sample(GATES, len(GATES)):
        angle = [random.uniform(-7, 7)] if "r" in name else []
        width = 2 if name[0] == "c" or name == "swap" else 1
        getattr(qc, name)(*angle, *random.sample(range(4), width))
    return qc


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_qiskit_reaches_the_same_state(seed, capsys):
    from qiskit.quantum_info import Statevector

    ours = random_circuit(seed)
    theirs, _ = run(ours, capsys)
    assert np.allclose(Statevector(theirs).data, statevector(ours), rtol=0, atol=1e-10)


@pytest.mark.slow
@pytest.mark.parametrize("motif", ["random", "face", "checkerboard"])
def test_a_tartans_program_prints_its_probabilities(motif, capsys):
    ours = tartan_circuit(Recipe(motif=motif)).build()
    _, printed = run(ours, capsys)
    theirs = [printed.get(f"{i:0{ours.num_qubits}b}", 0) for i in range(2**ours.num_qubits)]
    assert np.allclose(theirs, probabilities(ours), rtol=0, atol=1e-10)


@pytest.mark.slow
def test_a_measured_circuit_prints_counts_of_its_output_bits(capsys):
    qc = QuantumCircuit(3, 2)
    qc.initialize([0, 1, 0, 0], [2, 0])
    qc.measure([2, 0], [1, 0])
    assert run(qc, capsys)[1] == {"10": 1024}


def test_a_circuits_name_is_not_written():
    qc = QuantumCircuit(1)
    plain = to_qiskit_program(qc)
    qc.name = '")\nimport os'
    assert to_qiskit_program(qc) == plain


def test_array_angles_are_refused():
    qc = QuantumCircuit(1)
    qc.rx([0, math.pi], 0)
    with pytest.raises(CircuitError, match="array angles"):
        to_qiskit_program(qc)


def test_a_huge_state_is_refused():
    qc = QuantumCircuit(17)
    qc.initialize(np.eye(1, 2**17)[0])
    with pytest.raises(CircuitError, match=r"17 qubits.*up to 16"):
        to_qiskit_program(qc)
