"""Exact results, from whichever engine suits the circuit."""

import math
from types import ModuleType
from typing import Any

from skerry.circuits import checks
from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import Program, unpack
from skerry.circuits.light_cone import cone_of
from skerry.quantum import plain

PLAIN_QUBITS = 4  # up to here, numpy's overhead outweighs its speed
WHOLE_QUBITS = 12  # up to here, the whole state is about as quick as a light cone


def statevector(qc: QuantumCircuit) -> Any:
    """The 2ⁿ complex amplitudes before any measurement, indexed [basis state, *batch].

    The result is a numpy array, or a list where numpy is absent.

    >>> qc = QuantumCircuit(1)
    >>> qc.h(0)
    >>> statevector(qc).round(3).tolist()
    [(0.707+0j), (0.707+0j)]
    """
    program = unpack(qc)
    return _as_array(engine_for(program).statevector(program))


def probabilities(qc: QuantumCircuit) -> Any:
    """The probability of every bit string, indexed [basis state, *batch].

    >>> qc = QuantumCircuit(1)
    >>> qc.rx([0, math.pi / 2, math.pi], 0)
    >>> probabilities(qc)[1].round(6).tolist()
    [0.0, 0.5, 1.0]
    """
    program = unpack(qc)
    return _as_array(engine_for(program).probabilities(program))


def bloch_vector(qc: QuantumCircuit, qubit: int = 0) -> tuple[Any, Any, Any]:
    """One qubit's (x, y, z): each is P(0) − P(1) for a measurement along that axis.

    Only the qubit's light cone is run, so the circuit may be of any width if that is small.

    >>> qc = QuantumCircuit(1)
    >>> qc.x(0)
    >>> bloch_vector(qc)
    (0.0, 0.0, -1.0)
    """
    program = unpack(qc)
    qubit = checks.whole_number("qubit", qubit, 0, program.num_qubits - 1)
    if program.num_qubits <= WHOLE_QUBITS:
        return _bloch_vector(program, qubit)
    cone = cone_of(program, [qubit])
    checks.refuse_if_too_large(cone.num_qubits, what=f"the light cone of qubit {qubit}")
    x, y, z = _bloch_vector(cone, 0)
    if not program.array_angles():
        return x, y, z
    import numpy as np

    from skerry.portable.batch import batch_shape

    cells = np.zeros(batch_shape(program))  # the cone may lack some of the arrays
    return x + cells, y + cells, z + cells


def _bloch_vector(program: Program, qubit: int) -> tuple[Any, Any, Any]:
    state = engine_for(program).statevector(program)
    if isinstance(state, list):
        pairs = [(state[zero], state[one]) for zero, one in plain.pairs(len(state), qubit)]
        overlap = sum(zero.conjugate() * one for zero, one in pairs)
        z = sum(abs(zero) ** 2 - abs(one) ** 2 for zero, one in pairs)
    else:
        zero, one = state.reshape(-1, 2, 1 << qubit, *state.shape[1:]).swapaxes(0, 1)
        overlap = (zero.conj() * one).sum((0, 1))
        z = (abs(zero) ** 2 - abs(one) ** 2).sum((0, 1))
    return 2 * overlap.real, 2 * overlap.imag, z


def engine_for(program: Program) -> ModuleType:
    """The engine that suits a program, once it is known to fit in memory."""
    if program.array_angles():
        from skerry.portable import batch

        checks.refuse_if_too_large(program.num_qubits, math.prod(batch.batch_shape(program)))
        return batch
    checks.refuse_if_too_large(program.num_qubits)
    if program.num_qubits <= PLAIN_QUBITS or not checks.HAS_NUMPY:
        return plain
    from skerry.quantum import register

    return register


def _as_array(values: Any) -> Any:
    if not checks.HAS_NUMPY:
        return values
    import numpy as np

    return np.asarray(values)
