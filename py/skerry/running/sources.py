"""Saying where a world's outcomes came from."""

from collections.abc import Iterable

from skerry.circuit_kinds import KINDS
from skerry.generators import family_of
from skerry.generators.family import UnbuiltCircuit
from skerry.running.measurements import has_chain_counts, measurement_in_use, measurement_of
from skerry.settings import Settings

# For each source: the label of a whole world, and the words for one part of it.
WORDS = {
    "hardware": ("Measured on quantum hardware", "measured on quantum hardware"),
    "simulated device": ("Measured on a simulated device", "measured on a simulated device"),
    "sampled": ("Sampled with shots", "sampled with shots"),
    "exact": ("Exact probabilities", "exact"),
}
# A world takes the first that any part has, so it never passes a simulation off as hardware.
PRECEDENCE = ("simulated device", "hardware", "sampled", "exact")


def overall_source(sources: Iterable[str]) -> str:
    return min(sources, key=PRECEDENCE.index)


def describe_source(settings: Settings, has_base: bool = False) -> str:
    """A short label for a world, part by part if they differ.

    `has_base` says that the user's own heightmap takes the place of the island's circuit.
    """
    parts = {}  # by source
    for circuit in _circuits_run(settings, has_base):
        measured = measurement_in_use(circuit, settings)
        simulated = "sampled" if settings.shots else "exact"
        parts[measured.source if measured else simulated] = circuit.label
    sources = [source for source in WORDS if source in parts]
    if len(sources) < 2:
        label = WORDS[sources[0] if sources else "exact"][0]
    else:
        label = "; ".join(f"{parts[each]} {WORDS[each][1]}" for each in sources).capitalize()
    # The simulator's part comes last, and only it takes the setting's noise.
    if settings.noise and "sampled" in sources:
        return f"{label} and readout noise"
    return f"{label}, with readout noise" if settings.noise and "exact" in sources else label


def has_counts(settings: Settings, has_base: bool = False) -> bool:
    """Whether the link has counts for any circuit of its world, even if it sets them aside."""
    if not settings.measured:
        return False
    return any(has_chain_counts(settings, part) for part in KINDS) or any(
        measurement_of(circuit, settings) for circuit in _circuits_run(settings, has_base)
    )


def _circuits_run(settings: Settings, has_base: bool) -> list[UnbuiltCircuit]:
    return [
        circuit
        for part, circuit in family_of(settings).circuits(settings).items()
        if not (circuit.is_empty or (has_base and part == "island"))
    ]
