"""What a device returns for a chain of qubits. The same numbers go into the link.

They are, in order: the six bytes of the circuit's digest; the numbers of qubits, of bases and of
whole shots; for each basis and each pair of neighbours, the shots in which those disagreed; and
the first few shots along z, as bytes.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from skerry.circuit_kinds.counts import unpack_counts
from skerry.generators.family import Outcome
from skerry.settings.measurement import Measurement

DIGEST_BYTES = 6
HEADER = DIGEST_BYTES + 3
KEPT_BITS, KEPT_SHOTS = 12_800, 256  # at most; the bits take up to 2,200 characters of a link
MOST_COUNTS = 4096


def chain_counts(bits: NDArray[np.bool_], digest: str) -> list[int]:
    """`bits` are [basis, shot, qubit], with z as the first basis."""
    bases, _, qubits = bits.shape
    tally = (bits[..., 1:] != bits[..., :-1]).sum(axis=1)
    kept = bits[0, : min(KEPT_BITS // qubits, KEPT_SHOTS)]
    header = [*bytes.fromhex(digest), qubits, bases, len(kept)]
    return [*header, *tally.ravel().tolist(), *np.packbits(kept).tolist()]


def digest_in(counts: Sequence[int]) -> str:
    """So the shots can go into a link with no need to make their world again."""
    return bytes(count % 256 for count in counts[:DIGEST_BYTES]).hex()


def unpack_chain(measured: Measurement) -> Outcome:
    counts = unpack_counts(measured.packed, MOST_COUNTS)
    qubits, bases, kept = counts[DIGEST_BYTES:HEADER].tolist()
    tally, shots = np.split(counts[HEADER:], [bases * (qubits - 1)])
    is_whole = qubits and kept and bases in (1, 3) and len(shots) == (qubits * kept + 7) // 8
    if not is_whole or tally.max(initial=0) > measured.shots:
        raise ValueError("these are not the shots of a chain")
    bits = np.unpackbits(shots.astype(np.uint8), count=qubits * kept).reshape(kept, qubits)
    chances = tally.reshape(bases, qubits - 1) / measured.shots
    return Outcome(chances, measured.shots, measured.source, bits == 1)
