"""Natural islands: a qubit gives the landform, the tartan roughens it and water erodes it."""

from dataclasses import fields, replace

import numpy as np

from skerry.cache import Cache
from skerry.generators.family import (
    MAP_SETTINGS,
    TARTAN_SETTINGS,
    Circuits,
    Family,
    IslandCircuit,
    Outcomes,
    Quality,
    Stage,
)
from skerry.generators.natural import shaping
from skerry.generators.natural.landforms import LANDFORM_SIDE, landform
from skerry.generators.natural.plots import plot_of
from skerry.generators.natural.presets import PRESETS, Controls
from skerry.generators.shared.octaves import cached_octaves
from skerry.generators.tartan.pattern import tartan_circuit, tartan_heights
from skerry.ground.record import Ground
from skerry.settings import Settings

CONTROLS = tuple(control.name for control in fields(Controls))


def circuits(settings: Settings) -> Circuits:
    arguments = (PRESETS[settings.preset].parameters.layout, settings.preset, settings.seed)
    island = IslandCircuit(landform, arguments, LANDFORM_SIDE, label="landform")
    return {"island": island, "tartan": tartan_circuit(settings)}


def assemble(settings: Settings, outcomes: Outcomes, quality: Quality, cache: Cache) -> Ground:
    """Valleys, lakes and rivers are settled on fixed grids. The size decides only the detail."""
    preset, seed = PRESETS[settings.preset].parameters, settings.seed
    controls = Controls(*(getattr(settings, name) for name in CONTROLS))
    chances, tartan = outcomes["island"].chances, tartan_heights(settings, outcomes["tartan"])

    octaves = cached_octaves(tartan, seed, cache)
    if quality is Quality.SKETCH:
        return Ground(shaping.sketch(chances, octaves, preset, controls))

    is_draft = quality is Quality.DRAFT
    # The rivers are cut last, so their slider leaves the watershed as it was.
    inputs = (chances.tobytes(), octaves, preset, replace(controls, rivers=0), is_draft)
    land = cache.get(
        "watershed", inputs, lambda: shaping.watershed(chances, octaves, preset, controls, is_draft)
    )
    ground = land.ground
    if not is_draft:
        ground = shaping.detailed(ground, settings.size, octaves, preset, controls)
    heights, water, *_ = shaping.watered(land, ground, settings.size, octaves, controls)
    plots = (plot_of(land, octaves, preset, controls),)
    # In 64 bits, so that callers' arithmetic rounds as ours does.
    return Ground(heights.astype(np.float64), water, land.stages, plots=plots)


FAMILY = Family(
    presets=PRESETS,
    settings=(*MAP_SETTINGS, *TARTAN_SETTINGS, *CONTROLS, "stage"),
    circuits=circuits,
    assemble=assemble,
    draft_size=129,  # the first working grid, so nothing is resized
    sketched=("land", "ruggedness", "erosion", "sea_level", "angle", "shots", "noise"),
    stages={
        "qubit": Stage(
            "1 Qubit",
            "A circuit. Every cell turns one qubit by angles that depend on where the cell is, "
            "and its chance of reading 1 is the bare landform.",
        ),
        "tartan": Stage(
            "2 Tartan",
            "A circuit, then classical steps. A few qubits blur a motif into the tartan, and "
            "shuffled copies of that, blended at several scales, warp the coast and raise the "
            "ridges.",
        ),
        "erosion": Stage(
            "3 Erosion",
            "All classical. Rain cuts valleys, hollows fill, and rivers run down to the sea.",
        ),
    },
    cell_explanation=(
        "That P(1) is the landform at the nearest point of a coarse grid, not yet a height: "
        "classical steps then warp it with the tartan, raise ridges and erode them, "
        "which leaves this cell at {height:.3f}."
    ),
)
