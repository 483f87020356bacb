"""Noise without an edge, cut from one tile that wraps around."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.cache import Cache
from skerry.generators.landscape.grids import Grid
from skerry.generators.shared.noise_tile import TILE_SIDE
from skerry.generators.shared.octaves import FINE_SIDE, cached_octaves, smoothed
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, double
from skerry.portable.lattice import Square
from skerry.portable.streams import Stream, draws

PERIOD = FINE_SIDE * 256  # places on the tile are whole 256ths of a sample
STRIDE = 1.9 * 256  # from one cell to the next, which makes bumps about two cells across
NEIGHBOURS_SHARE = 0.2  # blended into each cell of white noise, so that bumps differ in size


class Spectrum(NamedTuple):
    """The octaves of a fractal, by the steps of their grids in coarse cells."""

    coarsest: int
    finest: int
    gain: float = 0.5  # each octave's strength beside the one before
    length: float = 1  # how far its bumps are drawn out


class Noise:
    """Fields of unit variance. Each name turns and shifts one wrapping tile by its own draw."""

    def __init__(self, tile: Field, seed: str) -> None:
        self.tile, self.seed = tile, seed

    def on(self, name: str, square: Square, size: float = 1, length: float = 1) -> Field:
        """Part of an endless field. `size` widens its bumps, and `length` draws them out."""
        turn, across, down = draws(self.seed, name)[:3]
        if length != 1:  # they point one way at every scale
            turn = draws(self.seed, name.split()[0])[0]
        # A rational point on the circle, kept away from the grid's own axes and diagonals.
        t = 0.1 + 0.4 * (turn % 0.5) + 0.46 * (turn >= 0.5)
        cos, sin = (1 - t * t) / (1 + t * t) / size, 2 * t / (1 + t * t) / size
        if turn * 16 % 1 < 0.5:
            cos, sin = -sin, cos
        steps = np.arange(square.side, dtype=np.int32)

        def place(east: float, south: float, start: float) -> NDArray[np.int32]:
            a, b = int(east * STRIDE), int(south * STRIDE)
            first = (a * square.left + b * square.top + int(start * PERIOD)) % PERIOD
            index: NDArray[np.int32] = steps * a + (steps * b + first)[:, None]
            return index

        row, column = place(sin, cos, down), place(cos / length, -sin / length, across)
        row &= PERIOD - 256
        column >>= 8
        column &= FINE_SIDE - 1
        row += column
        values: Field = self.tile[row]
        return values

    def patch(self, name: str, side: int, length: float = 1) -> Field:
        return self.on(name, Square(0, 0, side), length=length)

    def fractal(self, name: str, grid: Grid, spectrum: Spectrum) -> Field:
        coarsest, finest, gain, length = spectrum
        step = max(coarsest, grid.step)
        # Whole cells of the coarsest octave, which may reach past a small frame.
        octave, weight = Grid(-(-grid.cells // step) * step, step, grid.cell_m), 1.0
        field = self.patch(f"{name} {octave.step}", octave.side, length)
        while octave.step > grid.step:
            octave, weight, field = octave.finer, weight * gain, double(field)
            if octave.step >= finest:
                field += weight * self.patch(f"{name} {octave.step}", octave.side, length)
        return field[: grid.side, : grid.side]


class KeptNoise(Noise):
    """Makes each field once, for sketches: those are small, and few sliders change the noise."""

    def __init__(self, tile: Field, seed: str) -> None:
        super().__init__(tile, seed)
        self._kept: dict[object, Field] = {}

    def on(self, name: str, square: Square, size: float = 1, length: float = 1) -> Field:
        return self._once(super().on, name, square, size, length)

    def fractal(self, name: str, grid: Grid, spectrum: Spectrum) -> Field:
        return self._once(super().fractal, name, grid, spectrum)

    def _once(self, make: Callable[..., Field], *arguments: object) -> Field:
        if arguments not in self._kept:
            self._kept[arguments] = make(*arguments)
            self._kept[arguments].flags.writeable = False
        return self._kept[arguments]


def noise_of_cloth(cloth: Floats, seed: str, cache: Cache) -> Noise:
    """Shuffles of the cloth, so that any change to that changes all of the land."""
    octaves = cached_octaves(cloth, seed, cache)
    return cache.get("noise", octaves, lambda: Noise(octaves.tile, seed))


def noise_of_seed(cloth: Floats, seed: str, cache: Cache) -> Noise:
    """Classical noise, so that a change to the cloth moves only the hills that lie on it."""

    def make() -> Noise:
        tile = Stream(seed, "land noise").between(-1, 1, (TILE_SIDE, TILE_SIDE))
        for axis in range(2):
            tile = tile + NEIGHBOURS_SHARE * (np.roll(tile, 1, axis) + np.roll(tile, -1, axis))
        return Noise(smoothed(tile.astype(np.float32)), seed)

    return cache.get("noise", seed, make)
