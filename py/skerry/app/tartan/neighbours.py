"""Which cells a single bit flip joins."""

import numpy as np
from numpy.typing import NDArray

from skerry.terrain import grid


def one_bit_neighbours(side: int) -> NDArray[np.intp]:
    """For each cell and qubit, the cell that flipping that qubit leads to. Cells count by rows."""
    states = grid.basis_states((side, side)).ravel()
    flips = 1 << np.arange(grid.qubits_for(states.size))
    return np.argsort(states)[states[:, None] ^ flips]
