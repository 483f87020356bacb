"""What a device measured, as text for a link.

The text is `part.source.device.shots.circuit.counts`. The counts are little-endian 32-bit
numbers, stored as four planes of bytes, deflated, in URL-safe base 64. `~` joins two measurements.
After a leading `unused~` they stay in the link, but the world is made without them.
"""

import base64
import hashlib
import re
import zlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import unpack
from skerry.errors import RecipeError
from skerry.settings.motifs import SIDES

PARTS = ("island", "tartan")
SOURCES = {"hardware": "hardware", "simulated": "simulated device"}
SET_ASIDE = "unused~"
ISLAND_SIDE = 51  # a device runs an island on this grid, whatever the world's size

TEXT = re.compile(
    r"(island|tartan)\.(hardware|simulated)\.([\w-]{1,40})\.([1-9]\d{0,8})\.([0-9a-f]{12})\.([\w-]+)",
    re.ASCII,
)


@dataclass(frozen=True, eq=False)
class Measurement:
    """Counts for each of a tartan's basis states, or of ones for each of an island's cells."""

    part: str
    source: str  # "hardware" or "simulated device"
    device: str
    shots: int
    circuit: str  # the `digest` of the circuit that ran
    counts: NDArray[np.integer[Any]]

    def __str__(self) -> str:
        planes = self.counts.astype("<u4").ravel().view(np.uint8).reshape(-1, 4).T
        counts = base64.urlsafe_b64encode(zlib.compress(planes.tobytes(), 9)).decode().rstrip("=")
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
    found = {each.part: each for each in map(_read_one, pieces[: len(PARTS)])}
    if len(found) < len(pieces):
        raise RecipeError("it may hold one island and one tartan")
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


def checked(text: str) -> str:
    text = "".join(text.split())
    read(text)
    return text


def _read_one(text: str) -> Measurement:
    damaged = RecipeError("the measured data is damaged; copy the whole link again")
    if not (match := TEXT.fullmatch(text)):
        raise damaged
    part, source, device, shots, circuit, packed = match.groups()
    try:
        inflater = zlib.decompressobj()
        planes = inflater.decompress(
            base64.urlsafe_b64decode(packed + "=="), 4 * ISLAND_SIDE**2 + 1
        )
        counts = np.frombuffer(planes, np.uint8).reshape(4, -1).T.copy().view("<u4").ravel()
    except (ValueError, zlib.error):
        raise damaged from None
    if part == "island":
        whole = counts.size == ISLAND_SIDE**2 and counts.max() <= int(shots)
    else:
        whole = counts.size in [side**2 for side in SIDES] and sum(counts.tolist()) == int(shots)
    if not (whole and inflater.eof):
        raise damaged
    shape = (ISLAND_SIDE, ISLAND_SIDE) if part == "island" else counts.shape
    counts = counts.astype(np.int64).reshape(shape)
    return Measurement(part, SOURCES[source], device, int(shots), circuit, counts)
