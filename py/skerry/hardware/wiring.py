"""A guess at what CX gates will cost on a device whose qubits have two or three neighbours."""

from collections.abc import Iterable
from typing import NamedTuple

BRANCH_COST = 0.5  # a third neighbour exists, but not everywhere
SWAP_COST = 1.5  # a loop or a fourth neighbour needs a swap


class Wiring(NamedTuple):
    """The pairs of qubits that a circuit has coupled so far, and the cost of its gates."""

    cost: float
    neighbours: tuple[frozenset[int], ...]
    groups: tuple[int, ...]  # qubits with the same number are connected

    @classmethod
    def empty(cls, qubits: int) -> "Wiring":
        return cls(0, (frozenset(),) * qubits, tuple(range(qubits)))

    def joined(self, target: int, others: Iterable[int]) -> "Wiring":
        """Add a gate between `target` and each of `others`."""
        cost, neighbours, groups = self.cost, list(self.neighbours), self.groups
        for other in others:
            cost += 1
            if other in neighbours[target]:
                continue
            crowding = len(neighbours[target]), len(neighbours[other])
            if groups[target] == groups[other] or max(crowding) > 2:
                cost += SWAP_COST
            else:
                cost += BRANCH_COST * crowding.count(2) ** 2
            neighbours[target] |= {other}
            neighbours[other] |= {target}
            groups = tuple(groups[target] if group == groups[other] else group for group in groups)
        return Wiring(cost, tuple(neighbours), groups)
