"""The engine for array angles: one small circuit, run for every cell of a map at once.

It keeps to real arithmetic in a fixed order, so it gives the same bits on every machine. That is
why worlds run here, tartans too.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.circuits.gates import FIXED, GateStep, Matrix, Program, rotation
from skerry.errors import CircuitError
from skerry.portable.arithmetic import Floats, cos_sin

CHUNK_AMPLITUDES = 2**14  # few enough to stay in the processor's cache from gate to gate


def batch_shape(program: Program) -> tuple[int, ...]:
    shapes = [angle.shape for angle in program.array_angles()]
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        raise CircuitError(
            f"the angles have shapes {sorted(set(shapes))}; they must broadcast together"
        ) from None


def statevector(program: Program) -> NDArray[np.complex128]:
    shape = batch_shape(program)
    result = np.empty((2**program.num_qubits, math.prod(shape)), complex)
    for cells, (real, imaginary) in _run(program, shape):
        result.real[:, cells], result.imag[:, cells] = real, imaginary
    return result.reshape(-1, *shape)


def probabilities(program: Program) -> Floats:
    shape = batch_shape(program)
    result = np.empty((2**program.num_qubits, math.prod(shape)))
    for cells, state in _run(program, shape):
        state *= state
        np.add(state[0], state[1], out=result[:, cells])
    return result.reshape(-1, *shape)


def _run(program: Program, shape: tuple[int, ...]) -> Iterator[tuple[slice, Floats]]:
    """For each chunk of cells, the final state as [real or imaginary, basis state, cell]."""
    steps = list(program.steps())
    # Keyed by identity, so that an array used by several gates has its cosines taken once.
    angles = {
        id(step.angle): np.broadcast_to(step.angle, shape).reshape(-1)
        for step in steps
        if step.angle is not None
    }
    start = _initial_state(program)
    total = math.prod(shape)
    width = max(1, CHUNK_AMPLITUDES >> program.num_qubits)
    for first in range(0, total, width):
        cells = slice(first, min(first + width, total))
        state = np.empty((*start.shape, cells.stop - first))
        state[...] = start[..., None]
        halves = {key: cos_sin(angle[cells] * 0.5) for key, angle in angles.items()}
        for step in steps:
            fixed = step.angle is None
            parts = FIXED[step.name] if fixed else rotation(step.name, *halves[id(step.angle)])
            apply_step(state, step, *parts)
        yield cells, state.reshape(2, 2**program.num_qubits, -1)


def _initial_state(program: Program) -> Floats:
    """The real and imaginary parts, with an axis for each qubit and qubit 0 last."""
    indices = np.zeros(1, int)
    for qubit in program.order:
        indices = np.concatenate([indices, indices | 1 << qubit])
    state = np.zeros((2, 2**program.num_qubits))
    state[:, indices] = np.real(program.amplitudes), np.imag(program.amplitudes)
    return state.reshape((2,) * (program.num_qubits + 1))


def apply_step(state: Floats, step: GateStep, real: Matrix, imaginary: Matrix) -> None:
    """In place, on a state of [real or imaginary, *qubits with qubit 0 last, cell]."""
    where: list[slice | int] = [slice(None)] * state.ndim
    if step.control is not None:
        where[-2 - step.control] = 1
    halves = []
    for bit in (0, 1):
        where[-2 - step.target] = bit
        halves.append(state[tuple(where)])
    results = [_mix(halves, real[bit], imaginary[bit]) for bit in (0, 1)]
    for half, result in zip(halves, results, strict=True):
        half[...] = result


def _mix(halves: list[Floats], real: tuple[Any, Any], imaginary: tuple[Any, Any]) -> Floats:
    """One row of the matrix times the two halves. Most entries are 0, and are skipped."""
    terms = [entry * half for entry, half in zip(real, halves, strict=True) if _is_nonzero(entry)]
    total: Floats = terms[0] if terms else np.zeros_like(halves[0])
    for term in terms[1:]:
        total += term
    for entry, half in zip(imaginary, halves, strict=True):
        if _is_nonzero(entry):
            total[0] -= entry * half[1]
            total[1] += entry * half[0]
    return total


def _is_nonzero(entry: Any) -> bool:
    return isinstance(entry, np.ndarray) or bool(entry)
