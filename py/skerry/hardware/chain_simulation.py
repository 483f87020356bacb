"""Sample a chain under a device's calibrated errors, in skerry's own engine.

Each shot draws its own Pauli errors. Pushed to the end of the circuit, an error only reverses the
rotations that it passes and flips some readings. So the noisy shots are the exact circuit, with
a sign for each angle in each shot. Idling and crosstalk are left out.
"""

from collections import Counter
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from qiskit import QuantumCircuit
from qiskit.primitives import BitArray
from qiskit.transpiler import Target

from skerry.circuits.gates import Gate, Program
from skerry.hardware.chain import TO_Z, LaidChain
from skerry.portable.rolling import roll

CHUNK_SHOTS = 1024


def sample_chain(
    chain: LaidChain,
    native: QuantumCircuit,
    shots: int,
    target: Target,
    random: np.random.Generator,
    wanted: Callable[[], bool],
) -> BitArray | None:
    """Noisy shots as [basis, shot], or None as soon as `wanted()` is false."""
    bits = np.empty((len(chain.bases), shots, len(chain.qubits)), bool)
    misreads = [target["measure"][qubit,].error for qubit in chain.qubits]
    for row, basis in zip(bits, chain.bases, strict=True):
        turns = [
            Gate(name, (qubit,), angle)
            for name, angle in zip(("rx", "ry"), TO_Z[basis], strict=True)
            for qubit in range(len(chain.qubits))
            if angle
        ]
        program = chain.program._replace(gates=chain.program.gates + turns)
        scrambles = _scramble_chances(program, chain.qubits, native, target)
        for first in range(0, shots, CHUNK_SHOTS):
            if not wanted():
                return None
            chunk = row[first : first + CHUNK_SHOTS]
            noisy, flips = _with_errors(program, scrambles, len(chunk), random)
            chunk[:] = roll(noisy, random.random(chunk.shape)) ^ flips
            chunk ^= random.random(chunk.shape) < misreads
    return BitArray.from_bool_array(bits, order="little")


def _scramble_chances(
    program: Program, layout: list[int], native: QuantumCircuit, target: Target
) -> dict[tuple[int, ...], float]:
    """By a gate's qubits, the chance of a random Pauli. For d states it is d / (d − 1) errors.

    A pair's is for one cz. A qubit's share of its native gates falls on each of its own gates.
    """
    pulses = Counter(
        native.find_bit(step.qubits[0]).index for step in native.data if step.name in ("sx", "x")
    )
    chances = {}
    for qubits, gates in Counter(gate.qubits for gate in program.gates).items():
        on = tuple(layout[qubit] for qubit in qubits)
        if on[1:]:
            chances[qubits] = 4 / 3 * target["cz"][on].error
        else:
            chances[qubits] = 2 * target["sx"][on].error * pulses[on[0]] / gates
    return chances


def _with_errors(
    program: Program,
    scrambles: dict[tuple[int, ...], float],
    shots: int,
    random: np.random.Generator,
) -> tuple[Program, NDArray[np.bool_]]:
    """The circuit with an angle for each shot, and the readings [shot, qubit] that errors flip."""
    x, z = errors = np.zeros((2, program.num_qubits, shots), bool)  # those so far

    def scramble(qubits: tuple[int, ...]) -> None:
        hit = np.flatnonzero(random.random(shots) < scrambles[qubits])
        for qubit in qubits:
            errors[:, qubit, hit] ^= random.random((2, len(hit))) < 0.5

    gates = []
    for name, qubits, angle in program.gates:
        first, last = qubits[0], qubits[-1]
        if name == "h":
            errors[:, first] = errors[::-1, first].copy()
        else:
            if name == "rzz":  # it is two cz, and an error of the first acts as one before both
                scramble(qubits)
            reverses = {"rx": z[first], "ry": x[first] ^ z[first], "rzz": x[first] ^ x[last]}
            angle = np.where(reverses[name], -angle, angle)
        gates.append(Gate(name, qubits, angle))
        scramble(qubits)
    return program._replace(gates=gates), x.T
