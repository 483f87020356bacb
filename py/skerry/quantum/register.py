"""The engine for large registers: fused blocks of gates, applied as matrix products.

Three things make it quick. Qubits are stored in any order, and only once a gate has touched them,
so amplitudes move only when a block's qubits lie apart. Neighbouring blocks are applied together
to one cache-sized tile after another. And a real state stays real for as long as it can.
"""

import sys
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.circuits.gates import Program
from skerry.portable.arithmetic import Floats
from skerry.quantum.fusion import Block, blocks, matrix_of

# Wider blocks mean fewer passes but more arithmetic, which is slow without BLAS.
BLOCK_QUBITS = 2 if sys.platform == "emscripten" else 4
TILE_QUBITS = 15
MAX_PASS_QUBITS = 12


class PlacedMatrix(NamedTuple):
    """A matrix on the neighbouring bits `low` to `high` - 1 of the stored index."""

    matrix: NDArray[Any]
    low: int
    high: int


class Register:
    """Amplitudes in which bit j of the index belongs to qubit `order[j]`."""

    def __init__(self, program: Program) -> None:
        self.amplitudes = np.asarray(program.amplitudes)
        self.order = list(program.order)
        self.scratch: NDArray[Any] = np.empty(0)  # reused, as allocating costs as much as filling
        self.pending: list[PlacedMatrix] = []
        self.matrix_of = cache(matrix_of)  # the blocks of a layer are often all alike
        steps = list(program.steps())
        # Two-qubit gates make amplitudes move between blocks, so fewer blocks pay off more.
        width = BLOCK_QUBITS + any(step.control is not None for step in steps)
        for block in blocks(steps, width):
            self._queue(block)
        self._apply_pending()

    def read(self, order: Sequence[int]) -> NDArray[Any]:
        """The amplitudes, with bit j of the index belonging to qubit `order[j]`."""
        self._include(set(order))
        self._reorder(list(order))
        return self.amplitudes if self.amplitudes.flags.writeable else self.amplitudes.copy()

    def _queue(self, block: Block) -> None:
        self._include(block.qubits)
        places = sorted(map(self.order.index, block.qubits))
        if places[-1] - places[0] >= len(places):
            self._reorder(sorted(self.order, key=block.qubits.__contains__))
            places = sorted(map(self.order.index, block.qubits))
        low, high = places[0], places[-1] + 1
        if any(max(high - other.low, other.high - low) > MAX_PASS_QUBITS for other in self.pending):
            self._apply_pending()
        matrix = self.matrix_of(block.renumbered(self.order[low:high]), high - low)
        self.pending.append(PlacedMatrix(matrix, low, high))

    def _include(self, qubits: set[int]) -> None:
        if new := sorted(qubits.difference(self.order)):
            self._apply_pending()
            grown = np.zeros(self.amplitudes.size << len(new), self.amplitudes.dtype)
            grown[: self.amplitudes.size] = self.amplitudes
            self.amplitudes, self.order = grown, self.order + new

    def _reorder(self, order: list[int]) -> None:
        if order != self.order:
            self._apply_pending()
            axes = [self.order[::-1].index(qubit) for qubit in reversed(order)]
            old, new, shape = self.amplitudes, self.scratch, (2,) * len(axes)
            if (new.size, new.dtype, new.flags.writeable) != (old.size, old.dtype, True):
                new = np.empty_like(old)
            new.reshape(shape)[...] = old.reshape(shape).transpose(axes)
            self.amplitudes, self.scratch, self.order = new, old, order

    def _apply_pending(self) -> None:
        """Apply the pending blocks in one pass over the state, in place if it is writable."""
        if not self.pending:
            return
        source = self.amplitudes
        turns_complex = any(placed.matrix.dtype == complex for placed in self.pending)
        dtype = np.result_type(source, 1j if turns_complex else 1.0)
        in_place = source.flags.writeable and source.dtype == dtype
        target = source if in_place else np.empty(source.size, dtype)
        low = min(placed.low for placed in self.pending)
        span = 1 << max(placed.high for placed in self.pending) - low
        columns = min(1 << low, (1 << TILE_QUBITS) // span)
        layers = (1 << TILE_QUBITS) // (span * columns)
        products = [
            (placed.matrix.astype(dtype), columns << placed.low - low) for placed in self.pending
        ]
        before, after = source.reshape(-1, span, 1 << low), target.reshape(-1, span, 1 << low)
        for layer, column in product(range(0, len(before), layers), range(0, 1 << low, columns)):
            where = np.s_[layer : layer + layers, :, column : column + columns]
            tile = before[where]
            for matrix, stride in products:
                tile = _multiply(matrix, tile, stride)
            after[where] = tile.reshape(-1, span, columns)
        self.amplitudes, self.pending = target, []


def _multiply(matrix: NDArray[Any], tile: NDArray[Any], stride: int) -> NDArray[Any]:
    """Apply a matrix to the sets of amplitudes that lie `stride` apart."""
    if stride == 1:  # BLAS is quicker with a copy than with a transposed view
        return np.asarray(tile.reshape(-1, len(matrix)) @ matrix.T.copy())
    return np.asarray(matrix @ tile.reshape(-1, len(matrix), stride))


def statevector(program: Program) -> NDArray[np.complex128]:
    return Register(program).read(range(program.num_qubits)).astype(complex, copy=False)


def probabilities(program: Program, order: Sequence[int] | None = None) -> Floats:
    """Every outcome's probability. As with Qiskit's `qargs`, index bit j is qubit `order[j]`."""
    amplitudes = Register(program).read(range(program.num_qubits) if order is None else order)
    squares: Floats = amplitudes.view(amplitudes.real.dtype)
    squares *= squares
    return squares[::2] + squares[1::2] if np.iscomplexobj(amplitudes) else squares
