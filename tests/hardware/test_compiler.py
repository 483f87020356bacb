import subprocess
import sys

import numpy as np
import pytest
from qiskit import QuantumCircuit as QiskitCircuit
from qiskit import transpile as qiskit_transpile
from qiskit.circuit.library import StatePreparation
from qiskit.providers.fake_provider import GenericBackendV2
from qiskit.quantum_info import Statevector
from qiskit.transpiler import InstructionProperties

import skerry.hardware
from skerry.errors import HardwareError
from skerry.hardware import transpile
from skerry.portable.encoding import encode
from skerry.quantum import QuantumCircuit, probabilities, statevector


@pytest.fixture(scope="module")
def line():
    pairs = [[qubit, qubit + 1] for qubit in range(5)]
    return GenericBackendV2(6, ["cz", "rz", "sx", "x"], coupling_map=pairs, seed=1)


def outcomes(native, backend):
    """Check that a circuit is native, and return Qiskit's probabilities for its output bits."""
    steps = [(step, [native.find_bit(q).index for q in step.qubits]) for step in native.data]
    used = sorted({qubit for _, qubits in steps for qubit in qubits})
    small, reads = QiskitCircuit(len(used)), {}
    for step, qubits in steps:
        assert backend.target.instruction_supported(step.name, tuple(qubits))
        if step.name == "measure":
            reads[native.find_bit(step.clbits[0]).index] = used.index(qubits[0])
        else:
            small.append(step.operation, [used.index(qubit) for qubit in qubits])
    return Statevector(small).probabilities([reads[bit] for bit in sorted(reads)])


def tartan(heights, angle=np.pi / 4):
    circuit = encode(heights)
    circuit.ry(angle, range(circuit.num_qubits))
    return circuit


@pytest.mark.parametrize(
    "heights", [[[1]], [[0, 1], [0, 0]], [[0.2, 1], [0, 0.5]], [[0, 1, 0, 0.3], [0.7, 0, 0, 0]]]
)
@pytest.mark.slow
def test_a_small_map_becomes_native_gates_on_coupled_pairs(line, heights):
    circuit = tartan(heights)
    assert outcomes(transpile(circuit, line), line) == pytest.approx(probabilities(circuit))


@pytest.mark.slow
def test_every_gate_and_a_complex_state_on_some_qubits(line):
    circuit = QuantumCircuit(4)
    circuit.initialize([0.5, 0.5j, 0, -(0.5**0.5)], [3, 1])
    for qubit, gate in enumerate("hxyhsthz"):
        getattr(circuit, gate)(qubit % 4)
    circuit.crx(0.7, 1, 2)
    circuit.rz(1.1, 3)
    circuit.swap(0, 3)
    circuit.cz(0, 1)
    circuit.cx(2, 3)
    circuit.rx(0.4, range(4))
    circuit.ry(np.float32(0.9), 0)
    assert outcomes(transpile(circuit, line), line) == pytest.approx(probabilities(circuit))


@pytest.mark.slow
def test_measurements_are_kept(line):
    circuit = QuantumCircuit(3, 2)
    circuit.x(2)
    circuit.measure([2, 0], [0, 1])
    native = transpile(circuit, line)
    assert [(register.name, register.size) for register in native.cregs] == [("meas", 2)]
    assert outcomes(native, line) == pytest.approx([0, 1, 0, 0])


@pytest.mark.slow
@pytest.mark.parametrize("side", [4, 16])
def test_a_dense_map_costs_no_more_than_qiskits_preparation(kingston, side):
    circuit = tartan(np.random.default_rng(2).random((side, side)), angle=0)
    generic = QiskitCircuit(circuit.num_qubits)
    generic.append(StatePreparation(statevector(circuit)), generic.qubits)
    generic = qiskit_transpile(generic, kingston, seed_transpiler=0)
    native = transpile(circuit, kingston)
    assert (
        native.count_ops()["cz"] <= 1.1 * generic.count_ops()["cz"]
    )  # routing is a matter of luck
    assert outcomes(native, kingston) == pytest.approx(probabilities(circuit), abs=1e-7)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_five_cells_take_at_most_32_cz(kingston, seed):
    rng = np.random.default_rng(seed)
    motif = np.zeros(256)
    motif[rng.choice(256, 5, replace=False)] = rng.random(5)
    circuit = tartan(motif.reshape(16, 16))
    native = transpile(circuit, kingston)
    assert native.count_ops()["cz"] <= 32
    assert outcomes(native, kingston) == pytest.approx(probabilities(circuit), abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(("side", "gates"), [(8, 5), (16, 7)])
def test_a_checkerboard_is_one_chain(kingston, side, gates):
    circuit = tartan(np.indices((side, side)).sum(axis=0) % 2, np.pi / 2)
    native = transpile(circuit, kingston)
    assert native.count_ops()["cz"] == gates
    assert outcomes(native, kingston) == pytest.approx(probabilities(circuit), abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(("width", "used"), [(3, {3, 4, 5}), (6, set(range(6)))])
def test_a_broken_coupler_is_avoided_if_the_circuit_fits_without_it(width, used):
    pairs = [[qubit, qubit + 1] for qubit in range(5)]
    backend = GenericBackendV2(6, ["cz", "rz", "sx", "x"], coupling_map=pairs, seed=1)
    for pair in ((0, 1), (2, 3)):
        backend.target.update_instruction_properties("cz", pair, InstructionProperties(error=1))
    circuit = QuantumCircuit(width)
    circuit.h(0)
    for qubit in range(1, width):
        circuit.cx(0, qubit)
    native = transpile(circuit, backend)
    assert {native.find_bit(qubit).index for step in native.data for qubit in step.qubits} == used
    assert outcomes(native, backend) == pytest.approx(probabilities(circuit))


def test_what_cannot_run_is_refused_by_name(line):
    batch = QuantumCircuit(1)
    batch.rx(np.zeros((2, 3)), 0)
    with pytest.raises(HardwareError, match=r"shape \(2, 3\)"):
        transpile(batch, line)
    with pytest.raises(HardwareError, match="7 qubits and the device 6"):
        transpile(QuantumCircuit(7), line)
    with pytest.raises(HardwareError, match="'ibm_kingston'; give a Qiskit backend"):
        transpile(QuantumCircuit(1), "ibm_kingston")


def test_transpile_is_public_and_a_missing_extra_has_a_remedy(monkeypatch):
    assert "transpile" in skerry.hardware.__all__
    monkeypatch.setitem(sys.modules, "qiskit", None)
    with pytest.raises(HardwareError, match=r"qiskit is not installed.*\[ibm\]"):
        _ = skerry.hardware.transpile


@pytest.mark.slow
def test_the_callers_side_needs_no_extra():
    program = (
        "import sys, skerry.hardware.client, skerry.hardware.runs\n"
        "print(*{'qiskit', 'pydantic', 'fastapi', 'httpx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
