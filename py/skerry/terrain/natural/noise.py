"""Noise at every scale, cut from shuffles of the user's tartan."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from skerry.terrain.grid import shuffle
from skerry.terrain.natural.fields import Field, double, soften
from skerry.terrain.streams import Stream

SHUFFLES = 8
PATCH = 8  # tartan cells across one patch
BOLT = 64  # tartan cells across the cloth, which wraps around
THREADS = 4 * BOLT  # samples across the cloth once it is smoothed
GRIT = 0.3  # classical white noise beside the tartan, so that a flat one still makes land


class TartanNoise:
    """Octaves of unit variance. Each is the same cloth, turned and shifted by its own draw."""

    def __init__(self, tartan: NDArray[np.floating], seed: str) -> None:
        self.seed = seed
        self.fractals: dict[tuple[str, int], Field] = {}
        cloth = patchwork(tartan, Stream(seed, "patchwork"))
        margin = 4
        smooth = soften(double(double(np.pad(cloth, margin, "wrap"))))
        inner = slice(4 * margin, 4 * margin + THREADS)
        self.cloth = (smooth[inner, inner] / spread(smooth[inner, inner][::4, ::4])).ravel()

    def octave(self, name: str, side: int) -> Field:
        """Noise whose bumps are about two cells across, on a grid of `side`."""
        lean, left, top = Stream(self.seed, f"{name} {side}").uniform(3).tolist()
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

        values: Field = self.cloth[thread(sin, cos, top) * THREADS + thread(cos, -sin, left)]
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


def tartan_noise(tartan: NDArray[np.floating], seed: str) -> TartanNoise:
    """The noise of the last call if it is the same, as it is while most sliders are dragged."""
    return _remembered(tartan.astype(np.float64).tobytes(), len(tartan), seed)


@lru_cache(maxsize=1)
def _remembered(tartan: bytes, cells: int, seed: str) -> TartanNoise:
    return TartanNoise(np.frombuffer(tartan).reshape(cells, cells), seed)


def patchwork(tartan: NDArray[np.floating], stream: Stream) -> Field:
    """Overlap patches of shuffled tartan so that no seam shows and the variance stays even."""
    cells = len(tartan)
    centred = tartan - math.fsum(tartan.ravel().tolist()) / tartan.size
    qubits = 2 * (cells - 1).bit_length()
    shuffles = np.stack([shuffle(centred, stream.permutation(qubits)) for _ in range(SHUFFLES)])
    shuffles /= spread(centred) + 0.01
    # A tartan of a few bright cells would be all spikes.
    shuffles /= np.sqrt(1 + shuffles * shuffles / 6)

    cloth = GRIT * stream.between(-1.7, 1.7, (BOLT, BOLT))
    patches = BOLT // PATCH
    for south, east in ((0, 0), (0, PATCH // 2), (PATCH // 2, 0), (PATCH // 2, PATCH // 2)):
        y, x = (np.arange(BOLT)[:, None] + south) % BOLT, (np.arange(BOLT) + east) % BOLT
        draws = stream.uniform((4, patches, patches))
        choices = np.array([SHUFFLES, cells, cells, 2])[:, None, None]
        which, down, across, flip = (draws * choices).astype(np.intp)[:, y // PATCH, x // PATCH]
        patch = shuffles[which, (y + down) % cells, (x + across) % cells]
        cloth += patch * (2 * flip - 1) * feather(y) * feather(x)
    return cloth.astype(np.float32)


def feather(position: NDArray[np.integer]) -> NDArray[np.float64]:
    """A window over each patch. Its square and that of the overlapping one sum to 1."""
    window: NDArray[np.float64] = np.sqrt(1 - np.abs((position % PATCH + 0.5) * (2 / PATCH) - 1))
    return window


def spread(values: NDArray[np.floating]) -> float:
    """The root mean square."""
    return math.sqrt(math.fsum((values * values).ravel().tolist()) / values.size)
