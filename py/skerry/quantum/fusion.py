"""Gather a circuit's gates into blocks of a few qubits, each of which is one small matrix."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.quantum.gates import Step


class Block(NamedTuple):
    qubits: set[int]
    steps: list[Step]

    def matrix(self, order: Sequence[int]) -> NDArray[Any]:
        """The product of the gates, real if it can be. Bit j of an index is qubit `order[j]`."""
        side = 2 ** len(order)
        product = np.eye(side, dtype=complex)
        for step in self.steps:
            by_target = product.reshape(-1, 2, side << order.index(step.target))
            applied = (np.array(step.matrix()) @ by_target).reshape(side, side)
            if step.control is not None:
                controlled = np.arange(side) >> order.index(step.control) & 1
                applied = np.where(controlled[:, None], applied, product)
            product = applied
        return product if product.imag.any() else product.real


def blocks(steps: Iterable[Step], width: int) -> Iterator[Block]:
    """Greedily fill each block, taking a later gate whenever no gate left behind precedes it."""
    waiting = [(step, {step.target, step.control} - {None}) for step in steps]
    while waiting:
        block, held, left = Block(set(), []), set[Any](), []
        for step, qubits in waiting:
            if held.isdisjoint(qubits) and len(block.qubits | qubits) <= width:
                block.qubits.update(qubit for qubit in qubits if qubit is not None)
                block.steps.append(step)
            else:
                held |= qubits
                left.append((step, qubits))
        waiting = left
        yield block
