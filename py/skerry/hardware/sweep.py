"""An island on a device: a cell on each good qubit, and a row of angles for each batch of cells."""

from math import inf

import numpy as np
from numpy.typing import NDArray
from qiskit import QuantumCircuit
from qiskit.circuit import ParameterVector
from qiskit.transpiler import Target, generate_preset_pass_manager

from skerry import quantum
from skerry.circuits.gates import unpack
from skerry.errors import HardwareError

# A worse qubit leaves a spike in the land, once in every row.
WORST_ERRORS = {"measure": 0.03, "sx": 0.002}


def good_qubits(target: Target) -> list[int]:
    """The qubits fit to hold a cell, those with the best readout first."""

    def error(gate: str, qubit: int) -> float:
        if not target.instruction_supported(gate, (qubit,)):  # as on a faulty qubit
            return inf
        return getattr(target[gate].get((qubit,)), "error", None) or 0.0

    good = [
        qubit
        for qubit in range(target.num_qubits)
        if all(error(gate, qubit) <= worst for gate, worst in WORST_ERRORS.items())
    ]
    return sorted(good, key=lambda qubit: error("measure", qubit))


def sweep(
    circuit: quantum.QuantumCircuit, cells: int, target: Target
) -> tuple[QuantumCircuit, NDArray[np.float64]]:
    """Copy a one-qubit circuit across the device. Cell i is bit i % width of row i // width."""
    qubits = good_qubits(target)[:cells]
    if not qubits:
        raise HardwareError("no qubit of this device is reliable enough today; choose another")
    width, rows = len(qubits), -(-cells // len(qubits))
    wide = QuantumCircuit(width)
    columns = {}
    for number, gate in enumerate(unpack(circuit).gates):
        add = getattr(wide, gate.name)
        if gate.angle is None:
            add(range(width))
        elif np.ndim(gate.angle) == 0:
            add(gate.angle, range(width))
        else:
            # The last row is filled up with the first cells again, and those bits are not read.
            table = np.resize(gate.angle, (rows, width))
            for qubit, parameter in enumerate(ParameterVector(f"gate{number}", width)):
                add(parameter, qubit)
                columns[parameter] = table[:, qubit]
    wide.measure_all()
    native = generate_preset_pass_manager(1, target=target, initial_layout=qubits).run(wide)
    angles = [columns[parameter] for parameter in native.parameters]
    return native, np.reshape(angles, (len(angles), rows)).T
