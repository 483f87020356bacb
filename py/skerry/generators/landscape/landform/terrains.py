"""A one-qubit terrain, or the user's own gates, as the landform of a landscape.

The circuit is the terrain's own. Its shore, where P(1)² is a quarter, is also a landscape's.
"""

from dataclasses import replace
from math import pi

import numpy as np

from skerry.cache import Cache
from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import unpack
from skerry.generators.landscape.kinds import IslandKind
from skerry.generators.landscape.landform.brushes import painted
from skerry.generators.landscape.landform.circuit import Landform, elevation
from skerry.generators.one_qubit import PRESETS
from skerry.generators.one_qubit.cells import GateTerrain, terrain_circuit
from skerry.portable import batch
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, coordinates, ramp
from skerry.portable.strips import ALL_ROWS
from skerry.settings import Settings

CORNER_RADII, CORNER_DROP = (0.62, 1.3), 0.8  # in half-widths of the map, and in elevation
TIP_RADII = (0.8, 1.25)  # over which the corners sink to the deep sea, unless they are painted
# A terrain has its own summits and shore, so the bedrock keeps only these shares of its say.
RELIEF_GRAIN, COAST_GRAIN = 0.4, 0.5
MOST_RELIEF_GRAIN = 0.5
FOOT, GAIN = 0.5, 1.1  # heights are multiplied by the first, plus the second at the summit


def terrain_of(settings: Settings) -> GateTerrain | None:
    """None if the preset's own layout shapes the land."""
    if settings.preset == "ocean" or settings.landform not in PRESETS:
        return None
    return PRESETS[settings.landform].parameters or GateTerrain(settings.extent, settings.gates)


def terrain_landform(
    terrain: GateTerrain, seed: str, paint: str, side: int, rows: slice, cache: Cache
) -> QuantumCircuit:
    """One circuit for these rows of a side × side frame."""
    circuit = terrain_circuit(terrain, seed, None, side, rows, cache)
    if paint:
        before, azimuth = cache.get(
            "pointing",
            (terrain, seed, side),
            lambda: pointing(terrain_circuit(terrain, seed, None, side, ALL_ROWS, cache), side),
        )
        seen = (before - corner_drop(side)).clip(-1)
        wanted = painted(seen, paint, cache, "painted elevation").elevation
        after = np.where(wanted == seen, before, (wanted + corner_drop(side)).clip(None, 1))
        # Where a stroke lies, it swings the qubit round to |+>'s meridian, and along it.
        circuit.rz(np.where(after == before, 0, -azimuth)[rows], 0)
        circuit.ry(((after - before) * (pi / 2))[rows], 0)
    return circuit


def corner_drop(side: int) -> Field:
    """A terrain may fill its map, so its corners are sunk, or the island would be square."""
    return CORNER_DROP * ramp(radii(side), *CORNER_RADII)


def radii(side: int) -> Field:
    x, y = coordinates(side)
    lengths: Field = np.sqrt(x * x + y * y)
    return lengths


def rounded(landform: Landform) -> Landform:
    side, paint_weight = len(landform.elevation), landform.paint_weight
    tips = ramp(radii(side), *TIP_RADII) * (1 if paint_weight is None else 1 - paint_weight)
    lowered = landform.elevation - corner_drop(side) - tips
    return landform._replace(elevation=lowered.clip(-1))


def under_terrain(kind: IslandKind) -> IslandKind:
    """The preset's rock, ice and sand, with nothing that would hide the terrain's shape."""
    return replace(
        kind,
        profile=tuple((at, m * (FOOT + GAIN * at) if m > 0 else m) for at, m in kind.profile),
        relief_grain=min(kind.relief_grain * RELIEF_GRAIN, MOST_RELIEF_GRAIN),
        coast_grain=kind.coast_grain * COAST_GRAIN,
        caprock_chance=0,
        cover=0,
    )


def pointing(circuit: QuantumCircuit, side: int) -> tuple[Floats, Floats]:
    """Where each cell's qubit points: its elevation, and its radians east of |+>."""
    state = batch.statevector(unpack(circuit))
    (a, b), (c, d) = ((np.broadcast_to(x, (side, side)) for x in (z.real, z.imag)) for z in state)
    x, y = a * c + b * d, a * d - b * c
    from_axis = np.sqrt(x * x + y * y)
    sine = np.divide(y, from_axis, out=np.zeros_like(y), where=from_axis > 0)
    turn = elevation(0.5 + 0.5 * sine) * (pi / 2)  # an arcsine with the same bits everywhere
    return elevation(c * c + d * d), np.where(x < 0, pi - turn, turn)
