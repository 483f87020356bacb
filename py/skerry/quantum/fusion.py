"""Gather a circuit's gates into blocks of a few qubits, each of which is one small matrix."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.circuits.gates import GateStep


class Block(NamedTuple):
    qubits: set[int]
    steps: list[GateStep]

    def renumbered(self, order: Sequence[int]) -> tuple[GateStep, ...]:
        """The steps, with qubit `order[j]` called j."""
        place = order.index
        return tuple(
            GateStep(name, place(target), None if control is None else place(control), angle)
            for name, target, control, angle in self.steps
        )


def matrix_of(steps: Iterable[GateStep], num_qubits: int) -> NDArray[Any]:
    """The product of the gates, real if it can be."""
    side = 2**num_qubits
    product = np.eye(side, dtype=complex)
    for step in steps:
        by_target = product.reshape(-1, 2, side << step.target)
        applied: NDArray[Any] = (np.array(step.matrix()) @ by_target).reshape(side, side)
        if step.control is not None:
            controlled = np.arange(side) >> step.control & 1
            applied = np.where(controlled[:, None], applied, product)
        product = applied
    return product if product.imag.any() else product.real


def blocks(steps: Iterable[GateStep], width: int) -> Iterator[Block]:
    """Fill each block greedily. A later bundle may join if no skipped one shares a qubit."""
    waiting = _bundles(steps)
    while waiting:
        block, held, left = Block(set(), []), set[int](), []
        for bundle in waiting:
            if held.isdisjoint(bundle.qubits) and len(block.qubits | bundle.qubits) <= width:
                block.qubits.update(bundle.qubits)
                block.steps.extend(bundle.steps)
            else:
                held |= bundle.qubits
                left.append(bundle)
        waiting = left
        yield block


def _bundles(steps: Iterable[GateStep]) -> list[Block]:
    """Group each two-qubit gate with the one-qubit gates next to it on its qubits."""
    bundles: list[Block] = []
    latest: dict[int, Block] = {}
    early: dict[int, list[GateStep]] = {}  # gates on qubits that have met no other yet
    for step in steps:
        if step.control is not None:
            before = early.pop(step.control, []) + early.pop(step.target, [])
            bundles.append(Block({step.control, step.target}, [*before, step]))
            latest[step.control] = latest[step.target] = bundles[-1]
        elif step.target in latest:
            latest[step.target].steps.append(step)
        else:
            early.setdefault(step.target, []).append(step)
    return bundles + [Block({qubit}, alone) for qubit, alone in early.items()]
