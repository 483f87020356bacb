"""The Gray grid: a bit string for every cell, such that neighbours differ in one bit.

Cell (x, y) is `line[x] + line[y]`, where `line[i]` is the Gray code of i with its bits reversed.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from skerry.portable.arithmetic import Floats


def qubits_for(length: int) -> int:
    """How many bits tell that many cells apart."""
    return (length - 1).bit_length()


def gray_code(bits: int) -> NDArray[np.intp]:
    """Each position's code."""
    positions = np.arange(1 << bits)
    return positions ^ positions >> 1


def gray_positions(bits: int) -> NDArray[np.intp]:
    """Each code's position."""
    positions = np.empty(1 << bits, np.intp)
    positions[gray_code(bits)] = np.arange(1 << bits)
    return positions


def bit_string(x: int, y: int, shape: tuple[int, ...]) -> str:
    """The bit string of a cell in a grid of (rows, columns), with qubit 0 on the right."""
    return f"{basis_states(shape)[y, x]:0{sum(map(qubits_for, shape))}b}"


def basis_states(shape: tuple[int, ...]) -> NDArray[np.intp]:
    """Each cell's basis state, so that `probabilities[basis_states(shape)]` is a map."""
    rows, columns = map(_line, shape)
    return columns[None, :] << qubits_for(shape[0]) | rows[:, None]


def shuffle(heights: Floats, permutation: Iterable[int]) -> Floats:
    """The map that the same run gives when its qubits are read in another order."""
    states = basis_states(heights.shape)
    by_state = np.empty(heights.size, heights.dtype)
    by_state[states] = heights
    axes = tuple(permutation)
    return by_state.reshape((2,) * len(axes)).transpose(axes).ravel()[states]


def _line(length: int) -> NDArray[np.intp]:
    bits = qubits_for(length)
    reversed_bits = np.arange(1 << bits).reshape((2,) * bits).T.ravel()
    return reversed_bits[gray_code(bits)[:length]]
