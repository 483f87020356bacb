"""The one record that every family of worlds returns, and the islands that it is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.cache import Cache
from skerry.climates import CLIMATES
from skerry.climates.climate import Climate
from skerry.ground.scale import ISLAND_SCALE, Scale
from skerry.ground.surroundings import Surroundings
from skerry.ground.water import ON_GROUND, Mask, Pools, WaterKind
from skerry.pieces import Pieces
from skerry.portable.arithmetic import Floats
from skerry.portable.lattice import Samples


class Cover(Enum):
    """What decides the look of the ground. `places/biomes.py` and `render/looks.py` follow it."""

    CLIMATE = auto()  # biomes, by rain, sediment and height in metres
    ALTITUDE = auto()  # biomes, in belts up the hillside
    CLOTH = auto()  # threads


@dataclass(frozen=True, eq=False)
class Ground:
    """The defaults suit a world that has only heights. `World` explains the first four."""

    heights: Floats
    water: Floats | None = None
    stages: dict[str, Floats] = field(default_factory=dict)
    layers: Mapping[str, Floats] = field(default_factory=dict)
    water_kind: WaterKind = ON_GROUND
    cover: Cover = Cover.ALTITUDE
    climate: Climate = field(default=CLIMATES["temperate"], repr=False)
    scale: Scale = ISLAND_SCALE
    edition: int = 1  # of the rules for its places
    is_settled: bool = False  # it has towns and roads
    is_endless: bool = False  # it has tiles beyond the map
    surroundings: Surroundings | None = None  # with none, the whole map is at hand
    plots: "tuple[Plot, ...] | None" = None  # with none, its places follow from its heights

    @property
    def fresh(self) -> Floats:
        """Each cell's cover of river or lake."""
        return self._nothing if self.water is None else self.water

    @property
    def depth(self) -> Floats:
        """Of fresh water over the heights."""
        return self.layers.get("depth", self._nothing)

    def is_wet(self, rows: slice) -> Mask:
        """Whether the cells of some rows are fresh water."""
        return self.water_kind.is_wet(self.fresh, self.layers, rows)

    def pools(self) -> Pools:
        return self.water_kind.pools(self.heights, self.fresh, self.layers)

    def regridded(self, heights: Floats, change: Callable[[Floats], Floats]) -> "Ground":
        """With these heights, and each of its other grids changed as they were."""
        layers = {name: change(layer) for name, layer in self.layers.items()}
        water = None if self.water is None else change(self.water)
        return replace(self, heights=heights, water=water, layers=layers)

    @property
    def _nothing(self) -> Floats:
        return np.broadcast_to(np.float32(0), self.heights.shape)


class Reaches(NamedTuple):
    """Short stretches of river. Lengths are map widths, from the north-west corner of a plot."""

    curves: Floats  # [x, y, height, half width][reach][point], running downstream
    down: NDArray[np.intp]  # the reach that each flows into; the last one's is itself
    is_wet: Mask
    is_painted: Mask


class PaintedLake(NamedTuple):
    """A lake on a square grid of its own. Lengths are metres, at the scale of its plot."""

    inside_m: Floats  # from its shore; negative outside
    west_m: float  # of the grid, from the plot's north-west corner
    north_m: float
    cell_m: float
    level_m: float


class PaintedWater(NamedTuple):
    is_lake: Mask  # on the plot's grid
    lakes: list[PaintedLake]
    waterfalls: Floats  # rows of metres east and south, the level of the lip, and the height


class PlotGround(NamedTuple):
    """The ground of a plot, with what its heights alone do not tell."""

    ground: Ground
    lake_shore: Floats  # positive in a lake, and negative outside
    reaches: Reaches | None
    painted: PaintedWater | None = None


@dataclass(frozen=True, eq=False)
class Plot:
    """One island on a grid of its own, so that its places depend on neither size nor tile."""

    seed: str
    samples: Samples
    make_ground: Callable[[], Pieces[PlotGround]]  # it must pickle
    scale: Scale = ISLAND_SCALE
    has_neighbours: bool = False  # whose grids may overlap its own
    is_void: Mask | None = None  # where a user's file has no heights, on a grid of any size
    ground_at: Callable[[Samples], Ground] | None = None  # any part of it, on a finer grid
    cache: Cache = field(default_factory=Cache)  # for what is worked out from it
