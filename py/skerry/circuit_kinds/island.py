"""An island's circuit: one qubit for each cell of a grid. Its outcome is each cell's P(1)."""

import numpy as np

from skerry.cache import Cache
from skerry.circuit_kinds.counts import pack_counts, unpack_counts
from skerry.circuit_kinds.kind import Kind, Likeness, short_mark
from skerry.circuit_kinds.simulation import chances_of, sampled
from skerry.errors import RecipeError, short_repr
from skerry.generators import PRESETS, family_of, is_endless, settings_read
from skerry.generators.family import IslandCircuit, Outcome
from skerry.portable import shots
from skerry.portable.strips import by_strips
from skerry.settings import DEFAULTS, Settings
from skerry.settings.measurement import Measurement

DEVICE_SIDE = 51  # a device runs an island on this grid, whatever the world's size
DEVICE_GRID = (DEVICE_SIDE, DEVICE_SIDE)


def island_circuit(settings: Settings) -> IslandCircuit:
    """That of the world which the settings ask for, or else that of their preset."""
    for family in (family_of(settings), PRESETS[settings.preset]):
        if isinstance(island := family.circuits(settings).get("island"), IslandCircuit):
            return island
    raise RecipeError(f"{settings.preset} has no circuit for its island")


def _simulate(circuit: IslandCircuit, settings: Settings, cache: Cache) -> Outcome:
    side = circuit.side
    # In strips, as each gate has an angle for every cell: 32 of them can take 4 GB.
    chances = by_strips(
        side, lambda rows: chances_of(circuit.build(side, rows, cache), settings.noise)[1]
    )
    return sampled(chances.clip(0, 1, out=chances), shots.binomial, settings, circuit.stream)


def _refusal(settings: Settings) -> str:
    if not is_endless(settings):
        return ""
    return (
        f"a device cannot run the landforms of {settings.preset}, whose islands have no end; "
        "it can run its tartan"
    )


def _unpack(measured: Measurement) -> Outcome:
    """It has the device's grid, and not the circuit's own side."""
    ones = unpack_counts(measured.packed, DEVICE_SIDE**2).reshape(DEVICE_GRID)
    if ones.max() > measured.shots:
        raise ValueError("a cell has more ones than shots")
    return Outcome(ones / measured.shots, measured.shots, measured.source)


def _describe(settings: Settings) -> str:
    read, words = settings_read(settings), [settings.preset]
    if "landform" in read and settings.landform != DEFAULTS["landform"]:
        words.append(f"landform {settings.landform}")
    if settings.paint and "paint" in read:
        words.append(f"painting {short_mark(settings.paint)}")
    if "gates" in read:
        words.append(f"gates {short_mark(f'{settings.gates} {settings.extent}')}")
    return ", ".join([*words, f"seed {short_repr(settings.seed)}"])


def _compare(circuit: IslandCircuit, _: Settings, measured: Outcome) -> Likeness:
    """The fidelity is the mean over the cells."""
    exact = np.broadcast_to(chances_of(circuit.build(DEVICE_SIDE))[1].clip(0, 1), DEVICE_GRID)
    seen = measured.chances
    fidelity = np.mean((np.sqrt(exact * seen) + np.sqrt((1 - exact) * (1 - seen))) ** 2)
    return Likeness("The cells' values of P(1)²", exact**2, seen**2, float(fidelity))


KIND: Kind[IslandCircuit] = Kind(
    circuit=lambda settings, places: island_circuit(settings),
    simulate=_simulate,
    on_device=lambda circuit: circuit.build(DEVICE_SIDE),
    cells=DEVICE_GRID,
    refusal=_refusal,
    pack=pack_counts,
    unpack=_unpack,
    about=f"this island's one-qubit circuit, {DEVICE_SIDE}×{DEVICE_SIDE} cells of it,",
    describe=_describe,
    compare=_compare,
)
