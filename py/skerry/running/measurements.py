"""What a device runs for each part of a world, and its counts in the link.

A part is named after its kind of circuit. Only a kind that is built from places needs `places`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NoReturn

from skerry.circuit_kinds import KINDS
from skerry.circuit_kinds.chain_counts import digest_in
from skerry.circuit_kinds.counts import pack_counts
from skerry.circuit_kinds.island import island_circuit as island_circuit
from skerry.circuit_kinds.kind import Places
from skerry.circuits.circuit import QuantumCircuit
from skerry.errors import RecipeError, short_repr
from skerry.generators import Chosen
from skerry.generators.family import UnbuiltCircuit
from skerry.settings import Settings, measurement
from skerry.settings.measurement import Measurement


def checked_counts(text: str) -> str:
    """The `measured` setting, tidied, or an error if any of its counts are damaged."""
    text = measurement.checked(text)
    for part, measured in measurement.read(text).items():
        if part not in KINDS:
            raise RecipeError(f"its circuit {short_repr(part)} is damaged, or needs a newer skerry")
        try:
            KINDS[part].unpack(measured)
        except ValueError:
            raise RecipeError(measurement.DAMAGED) from None
    return text


def _no_places() -> NoReturn:
    raise RecipeError("this circuit is built from a world's places, and none were given")


def device_circuit(settings: Settings, part: str, places: Places = _no_places) -> QuantumCircuit:
    """Any settings have every part, as the page shows an island and a tartan side by side."""
    if part not in KINDS:
        raise RecipeError(f"part is {short_repr(part)}; choose {' or '.join(KINDS)}")
    kind = KINDS[part]
    if refusal := kind.refusal(settings):
        raise RecipeError(refusal)
    return kind.on_device(kind.circuit(settings, places))


def measurement_of(circuit: UnbuiltCircuit, settings: Settings) -> Measurement | None:
    """The link's measurement of this very circuit, even if the link sets its counts aside."""
    kind, measured = KINDS[circuit.kind], measurement.read(settings.measured).get(circuit.kind)
    if measured is None or circuit.is_empty or kind.refusal(settings):
        return None
    is_same = measured.circuit == measurement.digest(kind.on_device(circuit))
    return measured if is_same and kind.fits(circuit, kind.unpack(measured)) else None


def measurement_in_use(circuit: UnbuiltCircuit, settings: Settings) -> Measurement | None:
    """The measurement that takes the place of a circuit's simulation."""
    is_set_aside = measurement.is_set_aside(settings.measured)
    return None if is_set_aside else measurement_of(circuit, settings)


def linked_measurement(
    settings: Settings, part: str, places: Places = _no_places
) -> Measurement | None:
    """`measurement_of` the circuit that the settings give for a part."""
    if part not in measurement.read(settings.measured) or KINDS[part].refusal(settings):
        return None
    return measurement_of(KINDS[part].circuit(settings, places), settings)


def matching_measurement(settings: Settings, part: str) -> Measurement | None:
    """`measurement_in_use` for the circuit that the settings give for a part."""
    is_set_aside = measurement.is_set_aside(settings.measured)
    return None if is_set_aside else linked_measurement(settings, part)


def has_chain_counts(settings: Settings, part: str) -> bool:
    """Whether the link has shots of a chain that this world may have. Only its places can tell."""
    kind = KINDS[part]
    return (
        kind.is_chain and part in measurement.read(settings.measured) and not kind.refusal(settings)
    )


def with_measurement(
    settings: Chosen,
    part: str,
    source: str,
    device: str,
    shots: int,
    counts: Sequence[int],
    places: Places = _no_places,
) -> Chosen:
    """The settings with what a device returned for `device_circuit(settings, part)`."""
    if KINDS[part].is_chain:
        digest, packed = digest_in(counts), pack_counts(counts)
    else:
        circuit = device_circuit(settings, part, places)
        digest, packed = measurement.digest(circuit), KINDS[part].pack(counts, circuit)
    new = Measurement(part, source, device, shots, digest, packed)
    return replace(settings, measured=measurement.adding(settings.measured, new))
