"""Islands laid on the sea floor, so that any square of the coarse grid can be read."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.base import Base, extended
from skerry.generators.landscape.controls import Controls
from skerry.generators.landscape.grids import MAP_CELLS
from skerry.generators.landscape.island import Fields
from skerry.generators.landscape.lakes import FAR_FROM_SHORE
from skerry.generators.landscape.noise import Noise
from skerry.generators.landscape.ocean import Frame
from skerry.generators.landscape.rivers import Rivers
from skerry.portable.fields import Field, ramp
from skerry.portable.lattice import Reader, Samples, Square

ABYSS = -134  # the sea floor's mean height, at the standard sea level


class Island(NamedTuple):
    frame: Frame
    fields: Fields
    rivers: Rivers | None = None
    base: Base | None = None  # the user's own heightmap, which has no sea floor around it


class Mosaic:
    """The fields of `square`, on the grid that has every `step`th coarse node."""

    def __init__(
        self, islands: list[Island], square: Square, step: int, noise: Noise, controls: Controls
    ) -> None:
        self.islands, self.square, self.cells = islands, square, MAP_CELLS // step
        floor = _sea_floor(Samples(square, self.cells), noise, controls)
        sea = dict.fromkeys(("rock", "ground", "qubit", "tartan"), floor)
        blanks = {**sea, "cover": floor - 3, "rain": 1, "lake_shore": FAR_FROM_SHORE}
        self.fields = Fields(*np.empty((len(Fields._fields), *floor.shape), np.float32))
        for name, field in self.fields._asdict().items():
            field[...] = blanks.get(name, 0)
        for island in islands:
            if island.base:
                self.fields = Fields._make(extended(field, square) for field in island.fields)
            else:
                self._lay(island.fields, island.frame.top // step, island.frame.left // step)

    def part(self, square: Square) -> Fields:
        where = square.within(self.square)
        return Fields(*(field[where] for field in self.fields))

    def _lay(self, fields: Fields, top: int, left: int) -> None:
        """Each node belongs to whatever rock is highest there."""
        offsets = (top - self.square.top, left - self.square.left)
        there = tuple(slice(max(-at, 0), max(self.square.side - at, 0)) for at in offsets)
        here = tuple(slice(max(at, 0), max(at + len(fields.rock), 0)) for at in offsets)
        is_higher = fields.rock[there] > self.fields.rock[here]
        for whole, part in zip(self.fields, fields, strict=True):
            np.copyto(whole[here], part[there], where=is_higher)


def _sea_floor(samples: Samples, noise: Noise, controls: Controls) -> Field:
    """A lone island stands in deep water. The ocean has banks between its islands too."""

    def swell(bumps: int) -> Field:
        reader = Reader(samples, bumps)
        return reader.smooth(noise.on(f"sea floor {bumps}", reader.square)).clip(-2, 2)

    floor = ABYSS + 5 * swell(12)
    if controls.has_neighbours:
        floor += 10 + 50 * ramp(swell(3) + 0.4 * swell(12) + 0.15 * swell(32), -1.2, 1.8)
    return (floor - controls.flood).clip(None, -2)
