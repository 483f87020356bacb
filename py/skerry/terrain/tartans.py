"""Quantum tartan: a sparse motif, spread by a rotation of every qubit."""

import math

import numpy as np

from skerry.quantum import QuantumCircuit
from skerry.quantum.portable import Floats
from skerry.terrain import encoding, grid
from skerry.terrain.blur import rotations
from skerry.terrain.streams import Stream

RUNE_ANGLES = (math.pi / 32, math.pi / 8)  # seven runes at these make the fourteen quantum runes


def circuit(motif: Floats, angle: float, axis: str) -> QuantumCircuit | None:
    """The tartan's circuit. An empty motif is no state, and has none."""
    total = math.fsum(motif.flat)  # the same on every machine, as a BLAS sum is not
    if not total:
        return None
    return encoding.prepared(motif, total) + rotations(motif.shape, angle, axis)


def heights(chances: Floats, log: bool, shots: int | None) -> Floats:
    """The map of the probabilities, which are indexed by basis state."""
    side = math.isqrt(len(chances))
    return encoding.decode(chances[grid.basis_states((side, side))], log, shots)


def shuffled(tartan: Floats, number: int, seed: str) -> Floats:
    """One of a seed's shuffles of a tartan. Number 0 is the tartan itself."""
    qubits = grid.qubits_for(tartan.size)
    order = Stream(seed, f"shuffle {number}").permutation(qubits) if number else np.arange(qubits)
    return grid.shuffle(tartan, order)
