"""A skerry circuit as native gates on a device's coupled qubits."""

import numpy as np
from numpy.typing import NDArray
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister
from qiskit.circuit.library import StatePreparation
from qiskit.exceptions import QiskitError
from qiskit.providers import BackendV2
from qiskit.quantum_info import Statevector
from qiskit.transpiler import Target, TranspilerError, generate_preset_pass_manager

from skerry import quantum
from skerry.circuits.gates import Program, unpack
from skerry.errors import HardwareError, short_repr
from skerry.hardware.calibration import can_route, working_part
from skerry.hardware.preparation import MAX_SPARSE, Search, preparations

MAX_DENSE_QUBITS = 12  # a dense state costs a gate for each amplitude
ROUNDING_ERROR = 1e-12  # a smaller amplitude counts as 0
ROUTING_SEEDS = 2


def transpile(qc: quantum.QuantumCircuit, backend: BackendV2) -> QuantumCircuit:
    """Return a Qiskit circuit that `backend` can run as it stands, with few two-qubit gates.

    It has the same outcomes as `qc`, to within rounding. The circuit's measurements are
    kept, in a register named `meas`; if it has none, every qubit is measured. Faulty qubits
    and couplers are left out, unless the circuit is too wide to do without them.

    >>> from qiskit.providers.fake_provider import GenericBackendV2
    >>> bell = quantum.QuantumCircuit(2)
    >>> bell.h(0)
    >>> bell.cx(0, 1)
    >>> native = transpile(bell, GenericBackendV2(5, seed=1))
    >>> native.num_nonlocal_gates(), native.count_ops()["measure"]
    (1, 2)
    """
    if not isinstance(getattr(backend, "target", None), Target):
        raise HardwareError(f"the backend is {short_repr(backend)}; give a Qiskit backend")
    working = working_part(backend.target)
    fits = can_route(working, unpack(qc).num_qubits)
    return compile_circuit(qc, working if fits else backend.target)


def compile_circuit(
    circuit: quantum.QuantumCircuit, target: Target, search: Search | None = None
) -> QuantumCircuit:
    """Route every promising preparation, since swaps can double a count, and keep the cheapest."""
    program = unpack(circuit)
    if angles := program.array_angles():
        raise HardwareError(f"an angle has shape {angles[0].shape}; give each gate one number")
    if target.num_qubits is not None and program.num_qubits > target.num_qubits:
        raise HardwareError(
            f"the circuit has {program.num_qubits} qubits and the device {target.num_qubits}"
        )
    rest = _gates_and_measurements(program, circuit.num_clbits)
    managers = [
        generate_preset_pass_manager(3, target=target, seed_transpiler=seed)
        for seed in range(ROUTING_SEEDS)
    ]

    def routed(preparation: QuantumCircuit) -> list[QuantumCircuit]:
        whole = rest.compose(preparation, program.order, front=True)
        try:
            return [manager.run(whole) for manager in managers]
        except TranspilerError as error:
            raise HardwareError(f"the circuit does not fit the device: {error}") from None

    amplitudes = _amplitudes(program)
    options = [native for sparse in preparations(amplitudes, search) for native in routed(sparse)]
    if 0 < len(program.order) <= MAX_DENSE_QUBITS:
        to_beat = min(map(two_qubit_gates, options), default=np.inf)
        options += [
            native
            for generic in _qiskit_preparation(amplitudes, to_beat)
            for native in routed(generic)
        ]
    if not options:
        raise HardwareError("no exact preparation of this state was found; use fewer amplitudes")
    return min(options, key=lambda native: (two_qubit_gates(native), _total_error(native, target)))


def two_qubit_gates(circuit: QuantumCircuit) -> int:
    return int(circuit.num_nonlocal_gates())


def _amplitudes(program: Program) -> NDArray[np.complex128]:
    amplitudes = np.array(program.amplitudes, dtype=complex)
    amplitudes[abs(amplitudes) < ROUNDING_ERROR] = 0
    if (
        len(program.order) > MAX_DENSE_QUBITS
        and (count := np.count_nonzero(amplitudes)) > MAX_SPARSE
    ):
        raise HardwareError(
            f"the state has {count:,} amplitudes on {len(program.order)} qubits; "
            f"use at most {MAX_SPARSE} amplitudes, or at most {MAX_DENSE_QUBITS} qubits"
        )
    amplitudes /= np.linalg.norm(amplitudes)
    return amplitudes


def _gates_and_measurements(program: Program, clbits: int) -> QuantumCircuit:
    measured = program.measured or {qubit: qubit for qubit in range(program.num_qubits)}
    bits = ClassicalRegister(clbits if program.measured else program.num_qubits, "meas")
    circuit = QuantumCircuit(QuantumRegister(program.num_qubits, "q"), bits)
    for name, qubits, angle in program.gates:
        getattr(circuit, name)(*([] if angle is None else [float(angle)]), *qubits)
    for bit, qubit in measured.items():
        circuit.measure(qubit, bit)
    return circuit


def _qiskit_preparation(amplitudes: NDArray[np.complex128], to_beat: float) -> list[QuantumCircuit]:
    """Qiskit's own preparation, if it is exact and has fewer two-qubit gates than `to_beat`."""
    circuit = QuantumCircuit(len(amplitudes).bit_length() - 1)
    circuit.append(StatePreparation(amplitudes), circuit.qubits)
    try:
        circuit = generate_preset_pass_manager(2, basis_gates=["u", "cx"]).run(circuit)
    except (QiskitError, ValueError):  # its synthesis can lose too much precision, and give up
        return []
    if two_qubit_gates(circuit) >= to_beat:
        return []
    return [circuit] if abs(np.vdot(amplitudes, Statevector(circuit).data)) > 1 - 1e-9 else []


def _total_error(circuit: QuantumCircuit, target: Target) -> float:
    """The calibrated errors of a native circuit's gates and measurements, added up."""
    calibrations = (
        target[step.name].get(tuple(circuit.find_bit(qubit).index for qubit in step.qubits))
        for step in circuit.data
        if step.name in target
    )
    return sum(getattr(calibration, "error", None) or 0.0 for calibration in calibrations)
