"""What a device measured, as text for a link.

The text is `part.source.device.shots.circuit.counts`. The part names a kind of circuit, whose own
codec packs the counts; here they are only bytes, in URL-safe base 64. `~` joins measurements.
After a leading `unused~` they stay in the link, but the world is made without them.
"""

import base64
import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import unpack
from skerry.errors import RecipeError

SOURCES = {"hardware": "hardware", "simulated": "simulated device"}
SET_ASIDE = "unused~"
DAMAGED = "the measured data is damaged; copy the whole link again"

TEXT = re.compile(
    r"([a-z]+)\.(hardware|simulated)\.([\w-]{1,40})\.([1-9]\d{0,8})\.([0-9a-f]{12})\.([\w-]+)",
    re.ASCII,
)


@dataclass(frozen=True)
class Measurement:
    part: str
    source: str  # "hardware" or "simulated device"
    device: str
    shots: int
    circuit: str  # the `digest` of the circuit that ran
    packed: bytes

    def __str__(self) -> str:
        counts = base64.urlsafe_b64encode(self.packed).decode().rstrip("=")
        source = self.source.split()[0]
        return f"{self.part}.{source}.{self.device}.{self.shots}.{self.circuit}.{counts}"


def digest(circuit: QuantumCircuit) -> str:
    """Twelve digits that change whenever the circuit does."""
    program = unpack(circuit)
    hashed = hashlib.sha256(np.asarray(program.amplitudes, "<c16").tobytes())
    for name, qubits, angle in program.gates:
        hashed.update(f"{name}{qubits}".encode())
        if angle is not None:
            hashed.update((np.asarray(angle, "<f8") + 0.0).tobytes())  # + 0.0 turns -0.0 into 0.0
    return hashed.hexdigest()[:12]


def read(text: str) -> dict[str, Measurement]:
    """The measurements in a link's text, by part."""
    pieces = text.removeprefix(SET_ASIDE).split("~") if text else []
    found = {each.part: each for each in map(_read_one, pieces)}
    if len(found) < len(pieces):
        raise RecipeError("it may hold only one measurement of each circuit")
    return found


def is_set_aside(text: str) -> bool:
    return text.startswith(SET_ASIDE)


def set_aside(text: str, aside: bool) -> str:
    """The same counts, marked as unused or not."""
    counts = text.removeprefix(SET_ASIDE)
    return SET_ASIDE + counts if aside and counts else counts


def without(text: str, parts: Collection[str]) -> str:
    pieces = set_aside(text, False).split("~")
    kept = "~".join(piece for piece in pieces if piece.partition(".")[0] not in parts)
    return set_aside(kept, is_set_aside(text))


def adding(text: str, new: Measurement) -> str:
    """With `new` in place of any earlier measurement of its part, and none set aside."""
    others = without(set_aside(text, False), [new.part]).split("~")
    return "~".join(sorted(filter(None, [*others, str(new)])))


def checked(text: str) -> str:
    text = "".join(text.split())
    read(text)
    return text


def _read_one(text: str) -> Measurement:
    if not (match := TEXT.fullmatch(text)):
        raise RecipeError(DAMAGED)
    part, source, device, shots, circuit, counts = match.groups()
    try:
        packed = base64.urlsafe_b64decode(counts + "==")
    except ValueError:
        raise RecipeError(DAMAGED) from None
    return Measurement(part, SOURCES[source], device, int(shots), circuit, packed)
