"""The classic island, or the user's own heightmap, under shuffles of the tartan."""

import numpy as np

from skerry.cache import Cache
from skerry.generators import one_qubit
from skerry.generators.family import (
    MAP_SETTINGS,
    TARTAN_SETTINGS,
    Circuits,
    Family,
    Outcomes,
    Preset,
    Quality,
)
from skerry.generators.one_qubit.cells import island_circuit, island_heights
from skerry.generators.overlay.layering import scattered, woven
from skerry.generators.tartan.pattern import tartan_circuit, tartan_heights
from skerry.ground.record import Ground
from skerry.portable import encoding
from skerry.portable.arithmetic import Floats
from skerry.portable.resample import resample
from skerry.settings import Settings

PRESETS = {
    "woven": Preset(
        "Woven (classic with tartan)", "The classic island, covered in tiles of your tartan.", woven
    ),
    "scattered": Preset(
        "Scattered (classic with tartan)",
        "The classic island, strewn with patches of your tartan.",
        scattered,
    ),
}


def circuits(settings: Settings) -> Circuits:
    island = island_circuit(one_qubit.CLASSIC, settings)
    return {"island": island, "tartan": tartan_circuit(settings)}


def assemble(settings: Settings, outcomes: Outcomes, quality: Quality, cache: Cache) -> Ground:
    return _overlaid(settings, outcomes, island_heights(outcomes["island"], settings.size))


def assemble_on_base(
    settings: Settings, outcomes: Outcomes, base: Floats, quality: Quality, cache: Cache
) -> Ground:
    """The heightmap is fitted inside the square map, with height 0 around it."""
    encoding.total_height(base)  # refuses negative and non-finite heights
    size = settings.size
    rows, columns = (max(1, round(side * size / max(base.shape))) for side in base.shape)
    margins = [divmod(size - side, 2) for side in (rows, columns)]
    island = np.pad(resample(base, (rows, columns)), [(half, half + odd) for half, odd in margins])
    return _overlaid(settings, outcomes, island)


def _overlaid(settings: Settings, outcomes: Outcomes, island: Floats) -> Ground:
    lay_over = PRESETS[settings.preset].parameters
    return Ground(lay_over(island, tartan_heights(settings, outcomes["tartan"]), settings.seed))


FAMILY = Family(
    presets=PRESETS,
    settings=(*MAP_SETTINGS, *TARTAN_SETTINGS),
    circuits=circuits,
    assemble=assemble,
    assemble_on_base=assemble_on_base,
    method=(
        "Two circuits: one qubit for each cell makes the classic island, and a few qubits blur a "
        "motif into the tartan. Laying shuffled copies of the one over the other is classical."
    ),
    cell_explanation=(
        "Its square, {square:.3f}, is the height of the classic island here. "
        "Laying the tartan over that island, a classical step, leaves {height:.3f}."
    ),
)
