"""Counts in a link: little-endian 32-bit numbers, stored as four planes of bytes, and deflated."""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from skerry.circuits.circuit import QuantumCircuit


def pack_counts(counts: Sequence[int], _: QuantumCircuit | None = None) -> bytes:
    planes = np.asarray(counts).astype("<u4").ravel().view(np.uint8).reshape(-1, 4).T
    return zlib.compress(planes.tobytes(), 9)


def unpack_counts(packed: bytes, most: int) -> NDArray[np.int64]:
    """Raises ValueError if they are damaged, or more than `most` in number."""
    inflater = zlib.decompressobj()
    try:
        planes = inflater.decompress(packed, 4 * most + 1)
    except zlib.error as error:
        raise ValueError(error) from None
    if not inflater.eof:
        raise ValueError("the counts do not end")
    counts = np.frombuffer(planes, np.uint8).reshape(4, -1).T.copy().view("<u4")
    return counts.ravel().astype(np.int64)
