"""Which cells a single bit flip joins."""

import numpy as np

from skerry.portable import gray_grid


def one_bit_neighbours(row: int, column: int, side: int) -> list[tuple[int, int]]:
    """The row and column that flipping each qubit leads to, from qubit 0 up."""
    states = gray_grid.basis_states((side, side))
    flips = 1 << np.arange(gray_grid.qubits_for(states.size))
    cells = np.argsort(states, axis=None)[states[row, column] ^ flips]
    return [divmod(int(cell), side) for cell in cells]
