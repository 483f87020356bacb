"""The circuit that every cell of a map runs, with angles that depend on where the cell is."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.cache import Cache
from skerry.circuits.circuit import QuantumCircuit
from skerry.generators.family import IslandCircuit, Outcome
from skerry.generators.one_qubit import walks
from skerry.portable.arithmetic import Floats
from skerry.portable.resample import interpolate
from skerry.portable.strips import ALL_ROWS
from skerry.settings import Settings, gate_text


class GateTerrain(NamedTuple):
    extent: int  # x and y run from -extent to extent
    gates: str


class CellVariables:
    """The variables of every cell in some rows, each worked out when it is first used.

    With a player's `path`, that takes the place of the seed's walk.
    """

    def __init__(
        self, extent: int, size: int, seed: str, path: str | None = None, rows: slice = ALL_ROWS
    ) -> None:
        self.extent, self.size, self.seed, self.path = extent, size, seed, path
        # Whole numbers, scaled last, so that a cell exactly on a ring never rounds off it.
        self._across = np.arange(-size, size, 2.0)[None, :]
        self._down = self._across.T[rows]
        self.x, self.y = self._scaled(self._across), self._scaled(self._down)

    @cached_property
    def d(self) -> Floats:
        """The distance from the centre, rounded down."""
        return np.floor(self._scaled(np.sqrt(self._across**2 + self._down**2)))

    @cached_property
    def w(self) -> Floats:
        """The distance to the nearest of the four walkers, after each has taken d steps."""
        step = self.d.astype(np.intp)
        nearest = np.full(step.shape, np.inf)
        for xs, ys in walks.corner_walkers(self.seed, int(step.max())).swapaxes(1, 2):
            square = np.square(self.x - xs[step]) + np.square(self.y - ys[step])
            np.minimum(nearest, square, out=nearest)
        np.sqrt(nearest, out=nearest)
        return nearest

    @property
    def xs(self) -> Floats:
        """The x of the walk where it crosses this cell's ring."""
        return self._walk[:, 0].take(self._ring, mode="clip")

    @property
    def ys(self) -> Floats:
        """The y of the walk where it crosses this cell's ring."""
        return self._walk[:, 1].take(self._ring, mode="clip")

    @property
    def reached(self) -> NDArray[np.bool_]:
        """Whether the walk has come as far as this cell's ring."""
        return self._ring < len(self._walk)

    @cached_property
    def _ring(self) -> NDArray[np.intp]:
        return self._scaled(abs(self._across) + abs(self._down)).astype(np.intp)

    @cached_property
    def _walk(self) -> Floats:
        if self.path is None:
            return walks.outward_walk(self.seed, 2 * self.extent)
        return walks.player_walk(self.path)

    def _scaled(self, offsets: Floats) -> Floats:
        return offsets * self.extent / self.size


def island_circuit(
    landform: GateTerrain, settings: Settings, path: str | None = None
) -> IslandCircuit:
    return IslandCircuit(terrain_circuit, (landform, settings.seed, path), settings.size)


def island_heights(outcome: Outcome, size: int) -> Floats:
    """P(1)² for each cell. A device's coarse grid is stretched over the map first."""
    chances = outcome.chances
    if len(chances) != size:
        places = np.arange(size) * len(chances) / size
        chances = interpolate(chances, places, places)
    return chances * chances


def terrain_circuit(
    landform: GateTerrain, seed: str, path: str | None, side: int, rows: slice, _: Cache
) -> QuantumCircuit:
    cells = CellVariables(landform.extent, side, seed, path, rows)
    written = [gate_text.WrittenGate("x"), *gate_text.parse(landform.gates, gate_text.VARIABLES)]
    used = {name for _, angle in written if angle for name in angle.names}
    return gate_text.circuit(written, {name: getattr(cells, name) for name in used})
