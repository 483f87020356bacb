"""Circuits → outcomes: from the simulator, or from what a device measured."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from skerry.circuits import (
    device_circuit,
    island_circuit,
    island_side,
    motif_of,
    preset_of,
    tartan_circuit,
)
from skerry.quantum import QuantumCircuit, batch, shots
from skerry.quantum.gates import unpack
from skerry.quantum.portable import Floats
from skerry.recipe import Recipe
from skerry.terrain import measurement, natural
from skerry.terrain.measurement import ISLAND_SIDE, Measurement
from skerry.terrain.resample import interpolate
from skerry.terrain.streams import Stream


class Outcome(NamedTuple):
    """P(1) for each cell of an island, or each basis state's probability for a tartan."""

    chances: Floats
    shots: int
    source: str


def island_outcome(recipe: Recipe) -> Outcome:
    side = island_side(recipe)
    if measured := matching_measurement(recipe, "island"):
        ones = measured.counts / measured.shots
        if preset_of(recipe) not in natural.PRESETS:
            places = np.arange(side) * ISLAND_SIDE / side
            ones = interpolate(ones, places, places)
        return Outcome(ones, measured.shots, measured.source)
    ones = np.broadcast_to(_read_out(island_circuit(recipe, side), recipe)[1], (side, side))
    if not recipe.shots:
        return Outcome(ones.clip(0, 1), 0, "exact")
    hits = shots.binomial(recipe.shots, ones, Stream(recipe.seed, "island shots").uniform)
    return Outcome(hits / recipe.shots, recipe.shots, "sampled")


def tartan_outcome(recipe: Recipe) -> Outcome:
    circuit = tartan_circuit(recipe)
    if circuit is None:
        return Outcome(np.zeros(motif_of(recipe).size), 0, "exact")
    if measured := matching_measurement(recipe, "tartan"):
        return Outcome(measured.counts / measured.shots, measured.shots, measured.source)
    chances = _read_out(circuit, recipe)
    if not recipe.shots:
        return Outcome(chances, 0, "exact")
    counts = shots.multinomial(recipe.shots, chances, Stream(recipe.seed, "tartan shots").uniform)
    return Outcome(counts / recipe.shots, recipe.shots, "sampled")


def matching_measurement(recipe: Recipe, part: str) -> Measurement | None:
    """The link's measurement of a part, while the settings still give the circuit that ran."""
    measured = measurement.read(recipe.measured).get(part)
    if measured is None:
        return None
    circuit = tartan_circuit(recipe) if part == "tartan" else device_circuit(recipe, part)
    if circuit is None or measured.circuit != measurement.digest(circuit):
        return None
    return measured if part == "island" or measured.counts.size == 2**circuit.num_qubits else None


def with_measurement(
    recipe: Recipe, part: str, source: str, device: str, shots: int, counts: ArrayLike
) -> Recipe:
    """The recipe with a device's counts for `device_circuit(recipe, part)` in its link."""
    circuit = measurement.digest(device_circuit(recipe, part))
    texts = {text.partition(".")[0]: text for text in recipe.measured.split("~") if text}
    texts[part] = str(Measurement(part, source, device, shots, circuit, np.asarray(counts)))
    return replace(recipe, measured="~".join(sorted(texts.values())))


def _read_out(circuit: QuantumCircuit, recipe: Recipe) -> Floats:
    """Probabilities from the engine that gives the same bits everywhere, with readout noise."""
    exact = batch.probabilities(unpack(circuit))
    return shots.misread(exact, [recipe.noise] * circuit.num_qubits)
