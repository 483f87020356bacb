"""Quantum tartan: a sparse motif, spread by the gates of a weave."""

import math
from itertools import chain

import numpy as np

from skerry.circuits.circuit import QuantumCircuit
from skerry.generators.family import Outcome, TartanCircuit
from skerry.portable import encoding, gray_grid
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.settings import Settings, motifs, weaves

RUNE_ANGLES = (math.pi / 32, math.pi / 8)  # seven runes at these make the fourteen quantum runes


def motif_of(settings: Settings) -> Floats:
    return motifs.heights(settings.motif, settings.cells, settings.seed)


def tartan_circuit(settings: Settings) -> TartanCircuit:
    motif = motif_of(settings)
    drawing = (settings.motif, settings.cells, settings.seed)
    arguments = (*drawing, settings.weave, settings.angle, settings.axis)
    return TartanCircuit(_build, arguments, motif.size, is_empty=not motif.any())


def tartan_heights(settings: Settings, outcome: Outcome) -> Floats:
    """The probabilities laid out as a map, decoded, and then shuffled."""
    side = math.isqrt(len(outcome.chances))
    chances = outcome.chances[gray_grid.basis_states((side, side))]
    tartan = encoding.decode(chances, settings.decode == "log", outcome.shots)
    return shuffled(tartan, settings.shuffle, settings.seed)


def shuffled(tartan: Floats, number: int, seed: str) -> Floats:
    """One of a seed's shuffles of a tartan. Number 0 is the tartan itself."""
    qubits = gray_grid.qubits_for(tartan.size)
    order = Stream(seed, f"shuffle {number}").permutation(qubits) if number else np.arange(qubits)
    return gray_grid.shuffle(tartan, order)


def _build(name: str, cells: int, seed: str, weave: str, angle: float, axis: str) -> QuantumCircuit:
    motif = motifs.heights(name, cells, seed)
    total = math.fsum(motif.flat)  # the same on every machine, as a BLAS sum is not
    circuit = encoding.prepared(motif, total)
    for gate in chain.from_iterable(weaves.gates(weave, axis, len(motif), angle)):
        angles = () if gate.angle is None else (gate.angle,)
        getattr(circuit, gate.name)(*angles, *gate.qubits)
    return circuit
