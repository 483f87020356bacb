"""The engine for one rotation of every qubit, applied to many states of a register at once.

A map's row qubits and column qubits turn apart, so its rows can go through here a few at a time,
and then its columns. Each result is right up to a phase that depends only on the basis state, which
no probability shows.
"""

import math
import sys
from collections.abc import Callable, Sequence
from functools import cache, reduce
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from skerry.circuits.gates import GateStep

States: TypeAlias = NDArray[Any]  # [basis state, which state], contiguous
Gates: TypeAlias = Callable[[States], States]

HAS_BLAS = sys.platform != "emscripten"
BLOCK_QUBITS = 4  # wider blocks mean fewer passes but more arithmetic
LEAST_SCALE = 2.0**-55  # one over its square must fit in single precision


def layer(steps: Sequence[GateStep]) -> Gates:
    """A function that applies `steps[j]` to bit j. All are `rx`, or all `ry`.

    It keeps the states' precision, and may overwrite them.
    """
    if not steps:
        return lambda states: states
    if not HAS_BLAS:
        return _by_shears(_matrices(steps))
    ry = _by_blocks(_matrices([step._replace(name="ry") for step in steps]))
    if steps[0].name == "ry":
        return ry
    # rx is s, ry and a phase. A real matrix takes half the arithmetic of a complex one.
    s = _diagonal(np.ones(len(steps)), np.full(len(steps), 1j))
    return lambda states: ry(s(states))


def _matrices(steps: Sequence[GateStep]) -> NDArray[Any]:
    matrices = np.array([step.matrix() for step in steps])
    return matrices.real if steps[0].name == "ry" else matrices


def _diagonal(at_zero: NDArray[Any], at_one: NDArray[Any]) -> Gates:
    """Multiply by `at_zero[j]` where bit j is 0, and by `at_one[j]` where it is 1."""
    factors = reduce(np.multiply.outer, np.column_stack([at_zero, at_one])[::-1]).reshape(-1, 1)

    @cache
    def repeated(count: int, dtype: np.dtype[Any]) -> States:  # broadcasting is slow on short rows
        wide = np.result_type(dtype, 1j) if np.iscomplexobj(factors) else dtype
        return np.asarray(factors.astype(wide).repeat(count, axis=1))

    def apply(states: States) -> States:
        table = repeated(states.shape[1], states.dtype)
        states = states.astype(table.dtype, copy=False)
        states *= table
        return states

    return apply


def _by_blocks(matrices: NDArray[Any]) -> Gates:
    """Neighbouring real gates become one matrix, for real and imaginary parts alike."""
    groups = np.array_split(matrices, math.ceil(len(matrices) / BLOCK_QUBITS))
    blocks = [reduce(_kron, group[::-1]) for group in groups]

    def apply(states: States) -> States:
        parts = states.view(states.real.dtype)
        spare, stride = np.empty_like(parts), parts.shape[1]
        for block in blocks:
            shape = -1, len(block), stride
            np.matmul(block.astype(parts.dtype), parts.reshape(shape), out=spare.reshape(shape))
            parts, spare, stride = spare, parts, stride * len(block)
        return parts.view(states.dtype)

    return apply


def _kron(high: NDArray[Any], low: NDArray[Any]) -> NDArray[Any]:
    """`np.kron`, whose overhead shows on a small map."""
    return np.asarray(high[:, None, :, None] * low[:, None]).reshape(len(high) * len(low), -1)


def _by_shears(matrices: NDArray[Any]) -> Gates:
    """Without BLAS every multiplication is slow, so this takes one addition for each amplitude.

    A gate is a shear, a diagonal and a shear: [1 0; down 1]·[a 0; 0 d']·[1 up; 0 1]. Scaling the
    amplitudes by `up` before and by `down` after leaves shears that only add. The diagonals of all
    the qubits then take three passes between them.
    """
    count, half = len(matrices), len(matrices) // 2
    # Past a right angle, the shears would be steep and lose precision. Take out an x gate.
    is_flipped = abs(matrices[:, 0, 1]) > abs(matrices[:, 0, 0])
    flipped = np.arange(1 << count) ^ int(is_flipped @ (1 << np.arange(count)))
    a, b, c, d = np.where(is_flipped[:, None, None], matrices[:, ::-1], matrices).reshape(-1, 4).T
    up, down, ones = b / a, c / a, np.ones(count)
    is_scaled = abs(up) ** count >= LEAST_SCALE  # a slighter shear keeps its multiplication
    scale_before, scale_after = np.where(is_scaled, [up, down], 1)
    up, down = np.where(is_scaled, 1, [up, down]).tolist()
    before, after = _diagonal(ones, scale_before), _diagonal(ones, scale_after)
    at_one = (d - b * c / a) / (scale_before * scale_after)
    between = _diagonal(np.roll(a, -half), np.roll(at_one, -half))

    def apply(states: States) -> States:
        # numpy is slow on short runs, so each half of the bits in turn is made the upper half.
        states = _shear(before(states), up[half:], into=0)
        states = _shear(_swap_bits(states, count - half), up[:half], into=0)
        states = _shear(between(states), down[:half], into=1)
        states = after(_shear(_swap_bits(states, half), down[half:], into=1))
        return states[flipped] if is_flipped.any() else states

    return apply


def _shear(states: States, factors: list[complex], into: int) -> States:
    """For each of the upper bits, add its factor times one half of the amplitudes to the other."""
    for depth, factor in enumerate(reversed(factors)):
        halves = states.reshape(1 << depth, 2, -1)
        target, other = halves[:, into], halves[:, 1 - into]
        target += other if factor == 1 else factor * other
    return states


def _swap_bits(states: States, upper: int) -> States:
    """Move this many upper bits below the others."""
    return states.reshape(1 << upper, -1, states.shape[1]).swapaxes(0, 1).reshape(states.shape)
