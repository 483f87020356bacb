"""Islands laid on the sea floor, so that any square of the coarse grid can be read."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.island.base import BaseHeightmap, extended
from skerry.generators.landscape.island.fields import CoarseFields
from skerry.generators.landscape.island.lakes import FAR_FROM_SHORE
from skerry.generators.landscape.noise import Noise
from skerry.generators.landscape.ocean import IslandFrame
from skerry.generators.landscape.rivers.network import RiverNetwork
from skerry.portable.fields import Field, ramp
from skerry.portable.lattice import Reader, Samples, Square

if TYPE_CHECKING:
    from skerry.generators.landscape.island.survey import Survey
    from skerry.generators.landscape.sculpting.sculpture import Sculpture

ABYSS_M = -134  # the sea floor's mean height, at the standard sea level
UNDULATION_M = 5
OCEAN_RISE_M, OCEAN_BANKS_M = 10, 50  # the ocean's floor is higher, and has banks
SHALLOWEST_M = -2


class CoarseIsland(NamedTuple):
    frame: IslandFrame
    fields: CoarseFields
    rivers: RiverNetwork | None = None
    sculpture: "Sculpture | None" = None
    base: "BaseHeightmap | Survey | None" = None  # the user's own, with no sea floor around it


class Mosaic:
    """The fields of `square`, on the grid that has every `step`th coarse node."""

    def __init__(
        self,
        islands: list[CoarseIsland],
        square: Square,
        step: int,
        noise: Noise,
        conditions: Conditions,
    ) -> None:
        self.islands, self.square, self.cells = islands, square, conditions.scale.cells // step
        self.scale = conditions.scale
        floor_m = _sea_floor(Samples(square, self.cells), noise, conditions)
        sea = dict.fromkeys(("rock_m", "ground_m", "qubit_m", "tartan_m"), floor_m)
        blanks = {**sea, "cover_m": floor_m - 3, "rain": 1, "lake_shore": FAR_FROM_SHORE}
        self.fields = CoarseFields(
            *np.empty((len(CoarseFields._fields), *floor_m.shape), np.float32)
        )
        for name, field in self.fields._asdict().items():
            field[...] = blanks.get(name, 0)
        for island in islands:
            if island.base:
                self.fields = CoarseFields._make(extended(field, square) for field in island.fields)
            else:
                self._lay(island.fields, island.frame.top // step, island.frame.left // step)

    def part(self, square: Square) -> CoarseFields:
        where = square.within(self.square)
        return CoarseFields(*(field[where] for field in self.fields))

    def _lay(self, fields: CoarseFields, top: int, left: int) -> None:
        """Each node belongs to whatever rock is highest there."""
        offsets = (top - self.square.top, left - self.square.left)
        there = tuple(slice(max(-at, 0), max(self.square.side - at, 0)) for at in offsets)
        here = tuple(slice(max(at, 0), max(at + len(fields.rock_m), 0)) for at in offsets)
        is_higher = fields.rock_m[there] > self.fields.rock_m[here]
        for whole, part in zip(self.fields, fields, strict=True):
            np.copyto(whole[here], part[there], where=is_higher)


def _sea_floor(samples: Samples, noise: Noise, conditions: Conditions) -> Field:
    """A lone island stands in deep water. The ocean has banks between its islands too."""

    def undulation(bumps: int) -> Field:
        reader = Reader(samples, bumps)
        return reader.smooth(noise.on(f"sea floor {bumps}", reader.square)).clip(-2, 2)

    floor_m = ABYSS_M + UNDULATION_M * undulation(12)
    if conditions.has_neighbours:
        banks = ramp(undulation(3) + 0.4 * undulation(12) + 0.15 * undulation(32), -1.2, 1.8)
        floor_m += OCEAN_RISE_M + OCEAN_BANKS_M * banks
    floor_m *= conditions.scale.higher
    return (floor_m - conditions.sea_rise_m).clip(None, SHALLOWEST_M)
