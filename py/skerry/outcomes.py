"""Circuits → outcomes: from the simulator, or from what a device measured."""

from collections.abc import Callable

import numpy as np

from skerry.cache import Cache
from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import unpack
from skerry.generators.family import Circuits, IslandCircuit, Outcome, Outcomes, TartanCircuit
from skerry.measurements import matching_measurement
from skerry.portable import batch, shots
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.portable.strips import by_strips
from skerry.settings import Settings


def run_circuits(circuits: Circuits, settings: Settings, cache: Cache) -> Outcomes:
    sampling = (settings.shots, settings.noise, settings.seed, settings.measured)

    def cached(part: str) -> Outcome:
        circuit = circuits[part]
        return cache.get(part, (circuit, sampling), lambda: run_circuit(circuit, settings, cache))

    return {part: cached(part) for part in circuits}


def run_circuit(
    circuit: IslandCircuit | TartanCircuit, settings: Settings, cache: Cache | None = None
) -> Outcome:
    """A measured island has the device's grid, and not the circuit's own side."""
    part = "island" if isinstance(circuit, IslandCircuit) else "tartan"
    if measured := matching_measurement(settings, part):
        return Outcome(measured.counts / measured.shots, measured.shots, measured.source)
    sample: Callable[[int, Floats, shots.Uniform], Floats]
    if isinstance(circuit, IslandCircuit):
        side, sample = circuit.side, shots.binomial
        # In strips, as each gate has an angle for every cell: 32 of them can take 4 GB.
        chances = by_strips(
            side, lambda rows: _simulate(circuit.build(side, rows, cache), settings)[1]
        )
        chances.clip(0, 1, out=chances)
    elif circuit.is_empty:
        return Outcome(np.zeros(circuit.states), 0, "exact")
    else:
        chances, sample = _simulate(circuit.build(), settings), shots.multinomial
    if not settings.shots:
        return Outcome(chances, 0, "exact")
    counts = sample(settings.shots, chances, Stream(settings.seed, f"{part} shots").uniform)
    return Outcome(counts / settings.shots, settings.shots, "sampled")


def _simulate(circuit: QuantumCircuit, settings: Settings) -> Floats:
    """Probabilities from the engine that gives the same bits everywhere, with readout noise."""
    exact = batch.probabilities(unpack(circuit))
    return shots.misread(exact, [settings.noise] * circuit.num_qubits)
