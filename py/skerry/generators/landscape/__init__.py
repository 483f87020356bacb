"""Landscapes: land that can be walked on, with beds under its water, made a tile at a time.

A circuit gives the `landform`. Each `island` is then settled once on a coarse grid, with its
`rivers`, and a `tile` adds detail to a piece of that. `editions.py` lists the stages in order.
"""

from skerry.generators import one_qubit
from skerry.generators.family import (
    MAP_SETTINGS,
    TARTAN_SETTINGS,
    Circuits,
    Family,
    IslandCircuit,
    Stage,
    Wording,
)
from skerry.generators.landscape.assembly import (
    assemble,
    assemble_on_base,
    edition_of,
    frames,
    keeps_heightmap,
    paint_of,
)
from skerry.generators.landscape.landform.circuit import LANDFORM_SIDE, Design, landform
from skerry.generators.landscape.landform.terrains import terrain_landform, terrain_of
from skerry.generators.landscape.ocean import IslandFrame
from skerry.generators.landscape.presets import PRESETS
from skerry.generators.tartan.pattern import tartan_circuit
from skerry.settings import Settings

CONTROLS = ("climate", "land", "ruggedness", "erosion", "rivers", "tile")
OF_EDITION_2 = ("grain", "strike", "wind")


def circuits(settings: Settings) -> Circuits:
    islands = {part: _island(settings, part, frame) for part, frame in frames(settings).items()}
    return {**islands, "tartan": tartan_circuit(settings)}


def _island(settings: Settings, part: str, frame: IslandFrame) -> IslandCircuit:
    edition, paint = edition_of(settings), paint_of(settings)
    if terrain := terrain_of(settings):
        arguments = (terrain, frame.seed, paint)
        return IslandCircuit(terrain_landform, arguments, LANDFORM_SIDE, "landform")
    design = Design(frame.kind, edition.kinds[frame.kind], frame.seed)
    stream = edition.shots_stream.format(part=part)
    return IslandCircuit(
        landform, (design, settings.land, paint), LANDFORM_SIDE, "landform", stream=stream
    )


def narrowed(settings: Settings, read: tuple[str, ...]) -> tuple[str, ...]:
    """A terrain has its own amount of land, and the custom one has gates."""
    if not terrain_of(settings):
        return read
    own = one_qubit.PRESETS[settings.landform].settings
    return (*(name for name in read if name != "land"), *own)


WORDING_OF_EDITION_2 = Wording(
    stages={
        "qubit": Stage(
            "1 Qubit",
            "A circuit. Every cell turns one qubit by angles that depend on where the cell is. "
            "Its chance of reading 1 gives the broad shape of the land.",
        ),
        "tartan": Stage(
            "2 Bedrock",
            "A circuit, then classical steps. A few qubits weave a motif into cloth, which lies "
            "once over the map. Its likely threads are hard rock, and stand as ridges and "
            "headlands. Classical noise frays the coast.",
        ),
        "erosion": Stage(
            "3 Erosion",
            "All classical. Rivers cut down, fastest in soft rock, and waves cut cliffs. What they "
            "take is laid down as floodplains and beaches.",
        ),
    },
    cell_explanation=(
        "That P(1) gives the landform at the nearest point of a coarse grid. Classical steps then "
        "raise it where the cloth makes the rock hard, lower it where it is soft, and erode it, "
        "which leaves this cell at {height:.3f}."
    ),
)

FAMILY = Family(
    presets=PRESETS,
    settings=(
        *MAP_SETTINGS,
        *TARTAN_SETTINGS,
        *CONTROLS,
        "edition",
        *OF_EDITION_2,
        "stage",
        "settlement",
        "pins",
        "eras",
        "realm_shot",
    ),
    circuits=circuits,
    assemble=assemble,
    assemble_on_base=assemble_on_base,
    reads_metres=keeps_heightmap,
    endless=("ocean",),
    draft_size=129,
    narrowed=narrowed,
    sketched=(
        *("land", "ruggedness", "erosion", "sea_level", "angle", "shots", "noise", "paint"),
        *("grain", "strike", "wind", "motif", "width"),
    ),
    stages={
        "qubit": Stage(
            "1 Qubit",
            "A circuit. Every cell turns one qubit by angles that depend on where the cell is. "
            "Land lies where it is likelier to read 1 than 0.",
        ),
        "tartan": Stage(
            "2 Tartan",
            "A circuit, then classical steps. A few qubits blur a motif into the tartan, and "
            "shuffled copies of that, at several scales, fray the coast and raise the ridges.",
        ),
        "erosion": Stage(
            "3 Erosion",
            "All classical. Rain cuts valleys and waves cut cliffs. What they take is laid down as "
            "scree, fans, floodplains, deltas and beaches.",
        ),
    },
    cell_explanation=(
        "That P(1) is the landform at the nearest point of a coarse grid, and a half is sea level. "
        "Classical steps then warp it with the tartan, erode it and lay down sediment, "
        "which leaves this cell at {height:.3f}."
    ),
    later_wordings={2: WORDING_OF_EDITION_2},
)
