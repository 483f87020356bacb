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
    uses_tartan,
)
from skerry.quantum import QuantumCircuit, batch, shots
from skerry.quantum.gates import unpack
from skerry.quantum.portable import Floats
from skerry.recipe import Recipe
from skerry.terrain import measurement, natural
from skerry.terrain.measurement import ISLAND_SIDE, Measurement
from skerry.terrain.resample import interpolate
from skerry.terrain.streams import Stream
from skerry.terrain.strips import by_strips

# For each source: the label of a whole world, and the words for one part of it.
SOURCE_WORDS = {
    "hardware": ("Measured on quantum hardware", "measured on quantum hardware"),
    "simulated device": ("Measured on a simulated device", "measured on a simulated device"),
    "sampled": ("Sampled with shots", "sampled with shots"),
    "exact": ("Exact probabilities", "exact"),
}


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
    # In strips, as each gate has an angle for every cell: 32 gates take 4 GB at the largest size.
    ones = by_strips(side, lambda rows: _read_out(island_circuit(recipe, side, rows), recipe)[1])
    if not recipe.shots:
        return Outcome(ones.clip(0, 1, out=ones), 0, "exact")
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


def describe_source(recipe: Recipe, has_base: bool = False) -> str:
    """A short label that says where a world's outcomes come from, part by part if they differ.

    `has_base` says that the user's own heightmap takes the place of the island's circuit.
    """
    sources = {}
    if uses_tartan(recipe) and motif_of(recipe).any():
        sources["tartan"] = _source_of(recipe, "tartan")
    if recipe.mode != "tartan" and not has_base:
        name = "landform" if preset_of(recipe) in natural.PRESETS else "island"
        sources[name] = _source_of(recipe, "island")
    kinds = [source for source in SOURCE_WORDS if source in sources.values()]
    if len(kinds) < 2:
        label = SOURCE_WORDS[kinds[0] if kinds else "exact"][0]
    else:
        names = {source: name for name, source in sources.items()}
        label = "; ".join(f"{names[kind]} {SOURCE_WORDS[kind][1]}" for kind in kinds).capitalize()
    # The simulator's part comes last, and only it takes the setting's noise.
    if recipe.noise and "sampled" in kinds:
        return f"{label} and readout noise"
    return f"{label}, with readout noise" if recipe.noise and "exact" in kinds else label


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


def _source_of(recipe: Recipe, part: str) -> str:
    if measured := matching_measurement(recipe, part):
        return measured.source
    return "sampled" if recipe.shots else "exact"


def _read_out(circuit: QuantumCircuit, recipe: Recipe) -> Floats:
    """Probabilities from the engine that gives the same bits everywhere, with readout noise."""
    exact = batch.probabilities(unpack(circuit))
    return shots.misread(exact, [recipe.noise] * circuit.num_qubits)
