"""Noise at every scale, cut from shuffles of the user's tartan."""

import numpy as np
from numpy.typing import NDArray

from skerry.cache import Cache
from skerry.generators.shared.noise_tile import TILE_SIDE, noise_tile, tile_layout
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, double, soften, spread
from skerry.portable.streams import Stream

FINE_SIDE = 4 * TILE_SIDE  # samples across the tile once it is smoothed
LARGEST_KEPT = 65  # a sketch's side; larger grids would hold too much memory


class OctaveLayout:
    """All that the seed decides. It stays as it is while the tartan's angle is dragged."""

    def __init__(self, seed: str, cells: int) -> None:
        self.seed = seed
        self.grit, self.layers = tile_layout(seed, cells)
        self._kept: dict[tuple[str, int], NDArray[np.int32]] = {}

    def samples(self, name: str, side: int) -> NDArray[np.int32]:
        if side > LARGEST_KEPT:
            return samples(self.seed, name, side)
        if (name, side) not in self._kept:
            self._kept[name, side] = samples(self.seed, name, side)
        return self._kept[name, side]


class Octaves:
    """Octaves of unit variance. Each is the same tile, turned and shifted by its own draw."""

    def __init__(self, tartan: Floats, layout: OctaveLayout) -> None:
        self.seed, self._layout = layout.seed, layout
        self.fractals: dict[tuple[str, int], Field] = {}
        self.tile = smoothed(noise_tile(tartan, layout.grit, layout.layers))

    def octave(self, name: str, side: int) -> Field:
        """Noise whose bumps are about two cells across, on a grid of `side`."""
        values: Field = self.tile[self._layout.samples(name, side)]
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


def smoothed(tile: Field) -> Field:
    """A wrapping tile at four times as many samples and unit variance, row after row."""
    margin = 4
    smooth = soften(double(double(np.pad(tile, margin, "wrap"))))
    inner = slice(4 * margin, 4 * margin + FINE_SIDE)
    return (smooth[inner, inner] / spread(smooth[inner, inner][::4, ::4])).ravel()


def cached_octaves(tartan: Floats, seed: str, cache: Cache) -> Octaves:
    cells = len(tartan)
    layout = cache.get("octave layout", (seed, cells), lambda: OctaveLayout(seed, cells))
    return cache.get("octaves", (layout, tartan.tobytes()), lambda: Octaves(tartan, layout))


def samples(seed: str, name: str, side: int) -> NDArray[np.int32]:
    """Where on the tile each cell of an octave lies, whatever the tartan."""
    lean, left, top = Stream(seed, f"{name} {side}").uniform(3).tolist()
    # A rational point on the circle, kept away from the grid's own axes and diagonals.
    t = (0.1 if lean < 0.5 else 0.36) + 0.4 * lean
    cos, sin = (1 - t * t) / (1 + t * t), 2 * t / (1 + t * t)
    steps = np.arange(side) * 1.9

    # Positions are whole 256ths of a sample, which makes the look-up a shift and a mask.
    def place(across: float, down: float, start: float) -> NDArray[np.int32]:
        row = np.floor(steps * across * 256).astype(np.int32)
        column = np.floor((steps * down + start * FINE_SIDE) * 256).astype(np.int32)
        index: NDArray[np.int32] = ((row + column[:, None]) >> 8) & (FINE_SIDE - 1)
        return index

    return place(sin, cos, top) * FINE_SIDE + place(cos, -sin, left)
