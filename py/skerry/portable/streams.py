"""Seeded random numbers that are the same on every machine and in every version."""

import hashlib
import math
import struct
import unicodedata
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from skerry.portable.arithmetic import Floats

Shape: TypeAlias = int | tuple[int, ...]


class Stream:
    """The draws of one stage. Each stage has its own, so a new one shifts no old draw.

    Only PCG64's raw output is used, as numpy may change its other methods.
    """

    def __init__(self, seed: str, stage: str) -> None:
        self._bits = np.random.PCG64(int.from_bytes(_digest(seed, stage)))

    def uniform(self, shape: Shape = ()) -> Floats:
        """Floats from 0 up to 1."""
        count = shape if isinstance(shape, int) else math.prod(shape)
        draws: Floats = (self._bits.random_raw(count) >> np.uint64(11)) / float(1 << 53)
        return draws.reshape(shape)

    def between(self, low: float, high: float, shape: Shape = ()) -> Floats:
        return low + (high - low) * self.uniform(shape)

    def integers(self, n: int, shape: Shape = ()) -> NDArray[np.intp]:
        """Whole numbers from 0 to n - 1."""
        return (self.uniform(shape) * n).astype(np.intp)

    def permutation(self, n: int) -> NDArray[np.intp]:
        return np.argsort(self.uniform(n), kind="stable")


def draws(seed: str, stage: str) -> list[float]:
    """Eight floats from 0 up to 1, in a small part of the time that a stream takes to start."""
    return [word / (1 << 32) for word in struct.unpack("<8I", _digest(seed, stage))]


def _digest(seed: str, stage: str) -> bytes:
    key = f"{stage}\0{unicodedata.normalize('NFC', seed)}".encode(errors="surrogatepass")
    return hashlib.sha256(key).digest()
