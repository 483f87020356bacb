"""Land that a player walks into being: `ridge`, with their path in place of the seed's walk."""

from skerry.cache import Cache
from skerry.generators import one_qubit
from skerry.generators.family import MAP_SETTINGS, Circuits, Family, Outcomes, Quality
from skerry.generators.one_qubit.cells import CellVariables, island_circuit, island_heights
from skerry.ground.record import Ground
from skerry.settings import Settings


def circuits(settings: Settings) -> Circuits:
    return {"island": island_circuit(one_qubit.RIDGE, settings, settings.walk)}


def assemble(settings: Settings, outcomes: Outcomes, quality: Quality, cache: Cache) -> Ground:
    cells = CellVariables(one_qubit.RIDGE.extent, settings.size, settings.seed, settings.walk)
    heights = island_heights(outcomes["island"], settings.size)
    heights *= cells.reached
    return Ground(heights)


FAMILY = Family(
    presets={},
    settings=(*MAP_SETTINGS, "walk"),
    circuits=circuits,
    assemble=assemble,
)
