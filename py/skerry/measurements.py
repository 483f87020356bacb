"""What a device runs for each part of a world, and its counts in the link."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from skerry.circuits.circuit import QuantumCircuit
from skerry.errors import RecipeError, short_repr
from skerry.generators import PRESETS, Chosen, family_of
from skerry.generators.family import IslandCircuit
from skerry.generators.tartan.pattern import tartan_circuit
from skerry.settings import Settings, measurement
from skerry.settings.measurement import ISLAND_SIDE, PARTS, Measurement


def checked_counts(text: str) -> str:
    """The `measured` setting, tidied, or an error if any of its counts are damaged."""
    return measurement.checked(text)


def has_circuit(settings: Settings, part: str) -> bool:
    """Whether one circuit gives all of this part. In an ocean, each island has its own."""
    return part != "island" or settings.preset not in PRESETS[settings.preset].endless


def device_circuit(settings: Settings, part: str) -> QuantumCircuit:
    """The circuit of "island" or "tartan". An island's angles broadcast to 51×51.

    Any settings have both, as the page shows an island and a tartan side by side.
    """
    if part not in PARTS:
        raise RecipeError(f"part is {short_repr(part)}; choose {' or '.join(PARTS)}")
    if not has_circuit(settings, part):
        raise RecipeError(
            f"a device cannot run the landforms of {settings.preset}, whose islands have no end; "
            "it can run its tartan"
        )
    if part == "island":
        return island_circuit(settings).build(ISLAND_SIDE)
    if (tartan := tartan_circuit(settings)).is_empty:
        raise RecipeError("the motif is empty, so there is no circuit; paint at least one cell")
    return tartan.build()


def island_circuit(settings: Settings) -> IslandCircuit:
    """That of the world which the settings ask for, or else that of their preset."""
    for family in (family_of(settings), PRESETS[settings.preset]):
        if isinstance(island := family.circuits(settings).get("island"), IslandCircuit):
            return island
    raise RecipeError(f"{settings.preset} has no circuit for its island")


def matching_measurement(settings: Settings, part: str) -> Measurement | None:
    """The `linked_measurement`, unless the link sets its counts aside."""
    is_used = not measurement.is_set_aside(settings.measured)
    return linked_measurement(settings, part) if is_used else None


def linked_measurement(settings: Settings, part: str) -> Measurement | None:
    """The link's measurement of a part, while the settings still give the circuit that ran."""
    measured = measurement.read(settings.measured).get(part)
    if measured is None or not has_circuit(settings, part):
        return None
    if part == "tartan" and tartan_circuit(settings).is_empty:
        return None
    circuit = device_circuit(settings, part)
    if measured.circuit != measurement.digest(circuit):
        return None
    return measured if part == "island" or measured.counts.size == 2**circuit.num_qubits else None


def with_measurement(
    settings: Chosen, part: str, source: str, device: str, shots: int, counts: ArrayLike
) -> Chosen:
    """The settings with a device's counts for `device_circuit(settings, part)`."""
    circuit = measurement.digest(device_circuit(settings, part))
    others = measurement.without(measurement.set_aside(settings.measured, False), [part])
    new = str(Measurement(part, source, device, shots, circuit, np.asarray(counts)))
    return replace(settings, measured="~".join(sorted(filter(None, [*others.split("~"), new]))))
