"""Noise at every scale, cut from shuffles of the user's tartan."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from skerry.quantum.portable import Floats
from skerry.terrain.natural.fields import Field, double, soften, spread
from skerry.terrain.natural.patchwork import BOLT, patchwork
from skerry.terrain.streams import Stream

THREADS = 4 * BOLT  # samples across the cloth once it is smoothed
SKETCH_SIDE = 65


class TartanNoise:
    """Octaves of unit variance. Each is the same cloth, turned and shifted by its own draw."""

    def __init__(self, tartan: Floats, seed: str) -> None:
        self.seed = seed
        self.fractals: dict[tuple[str, int], Field] = {}
        cloth = patchwork(tartan, seed)
        margin = 4
        smooth = soften(double(double(np.pad(cloth, margin, "wrap"))))
        inner = slice(4 * margin, 4 * margin + THREADS)
        self.cloth = (smooth[inner, inner] / spread(smooth[inner, inner][::4, ::4])).ravel()

    def octave(self, name: str, side: int) -> Field:
        """Noise whose bumps are about two cells across, on a grid of `side`."""
        locate = _remembered_samples if side <= SKETCH_SIDE else samples
        values: Field = self.cloth[locate(self.seed, name, side)]
        return values

    def fractal(self, name: str, coarsest: int, finest: int, side: int, gain: float) -> Field:
        """The octaves from one grid to another, each `gain` times the last, on a grid of `side`."""
        if (name, side) in self.fractals:
            return self.fractals[name, side]
        field, weight = self.octave(name, coarsest), 1.0
        while len(field) < side:
            field = double(field)
            weight *= gain
            if len(field) <= finest:
                field += weight * self.octave(name, len(field))
        field.flags.writeable = False
        self.fractals[name, side] = field
        return field


def samples(seed: str, name: str, side: int) -> NDArray[np.int32]:
    """Where on the cloth each cell of an octave lies, whatever the tartan."""
    lean, left, top = Stream(seed, f"{name} {side}").uniform(3).tolist()
    # A rational point on the circle, kept away from the grid's own axes and diagonals.
    t = (0.1 if lean < 0.5 else 0.36) + 0.4 * lean
    cos, sin = (1 - t * t) / (1 + t * t), 2 * t / (1 + t * t)
    steps = np.arange(side) * 1.9

    # Positions are whole 256ths of a thread, which makes the look-up a shift and a mask.
    def thread(across: float, down: float, start: float) -> NDArray[np.int32]:
        row = np.floor(steps * across * 256).astype(np.int32)
        column = np.floor((steps * down + start * THREADS) * 256).astype(np.int32)
        index: NDArray[np.int32] = ((row + column[:, None]) >> 8) & (THREADS - 1)
        return index

    return thread(sin, cos, top) * THREADS + thread(cos, -sin, left)


# Kept for a drag of the tartan's angle. Larger grids would hold too much memory.
_remembered_samples = lru_cache(maxsize=64)(samples)


def tartan_noise(tartan: NDArray[np.floating], seed: str) -> TartanNoise:
    """The noise of the last call if it is the same, as it is while most sliders are dragged."""
    return _remembered(tartan.astype(np.float64).tobytes(), len(tartan), seed)


@lru_cache(maxsize=1)
def _remembered(tartan: bytes, cells: int, seed: str) -> TartanNoise:
    return TartanNoise(np.frombuffer(tartan).reshape(cells, cells), seed)
