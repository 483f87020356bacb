"""A chain on a device: its native circuit, and a row of angles for each axis of measurement."""

from math import pi
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from qiskit import QuantumCircuit
from qiskit.circuit import ParameterVector
from qiskit.transpiler import Target, generate_preset_pass_manager

from skerry import quantum
from skerry.circuits.gates import Program, unpack
from skerry.hardware.chain_layout import chain_layout

TO_Z = {"z": (0, 0), "x": (0, -pi / 2), "y": (pi / 2, 0)}  # the rx and ry that turn each axis to z


class LaidChain(NamedTuple):
    """What a simulated device needs, as Aer is too slow with noise on so many qubits."""

    program: Program
    qubits: list[int]  # the device's, for each of the program's
    bases: str


def lay_chain(
    circuit: quantum.QuantumCircuit, bases: str, target: Target
) -> tuple[QuantumCircuit, NDArray[np.float64] | None, LaidChain]:
    """All the bases are one job, since a witness holds only for three looks at the same state."""
    program = unpack(circuit)
    linked = {max(gate.qubits) for gate in program.gates if gate.qubits[1:]}
    starts = [qubit for qubit in range(program.num_qubits + 1) if qubit not in linked]
    layout = chain_layout(np.diff(starts).tolist(), target)
    logical, angles = quantum.to_qiskit(circuit), None
    if bases != "z":
        about_x, about_y = ParameterVector("basis", 2)
        logical.rx(about_x, logical.qubits)
        logical.ry(about_y, logical.qubits)
        angles = np.array([TO_Z[basis] for basis in bases])
    logical.measure_all()
    manager = generate_preset_pass_manager(
        1, target=target, initial_layout=layout, routing_method="none"
    )
    return manager.run(logical), angles, LaidChain(program, layout, bases)
