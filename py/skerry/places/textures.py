"""Patterns that wrap, fixed to the ground, so that every tile and every size agrees on them."""

from typing import NamedTuple

import numpy as np

from skerry.cache import Cache
from skerry.places.filters import Field
from skerry.portable.lattice import Samples
from skerry.portable.streams import Stream

SIDE = 256
TREE_CELLS = 5003  # texels across a map: a crown is about eight of them


class Texture(NamedTuple):
    table: Field
    cells: int  # texels across one map

    def rise(self, axis: int) -> "Texture":
        return self._replace(table=np.roll(self.table, -1, axis) - np.roll(self.table, 1, axis))

    def at(self, samples: Samples, rows: slice) -> Field:
        field = self.table
        down, across = samples.axes(self.cells)
        for axis, some in ((down, rows), (across, slice(None))):
            nodes = axis.nodes[some] + axis.first % SIDE
            blend = field.take(nodes, 0, mode="wrap")
            if self.cells < 2 * samples.per_map:  # or else the texels are too small to see
                blend += (field.take(nodes + 1, 0, mode="wrap") - blend) * axis.fractions[
                    some, None
                ]
            field = blend.T.copy()
        return field


class Textures(NamedTuple):
    """The first three have a variance of 1."""

    broad: Texture  # woods and clearings
    medium: Texture  # thickets
    fine: Texture  # tussocks and stones
    crowns: Texture  # from 0 between trees to 1 at their tops


def textures(cache: Cache) -> Textures:
    def make() -> Textures:
        mottled = _mottled()
        sizes = (Texture(mottled, 241), Texture(mottled.T, 1511), Texture(mottled[::-1], 14009))
        return Textures(*sizes, Texture(_crowns(), TREE_CELLS))

    return cache.get("textures", (), make)


def _mottled() -> Field:
    field = Stream("", "mottling").between(-1, 1, (SIDE, SIDE)).astype(np.float32)
    total = np.zeros_like(field)
    for reach in (1, 2, 4):
        for axis in (0, 1):
            field = np.roll(field, reach, axis) + np.roll(field, -reach, axis) + 2 * field
        total += field * (reach**0.4 / field.std())
    total /= total.std()
    return total


def _crowns() -> Field:
    x, y, size = Stream("", "crowns").uniform((3, 1500, 1, 1))
    box = np.arange(-5, 6)
    columns, rows = (x * SIDE).astype(np.intp) + box, (y * SIDE).astype(np.intp) + box[:, None]
    away = ((columns - x * SIDE) ** 2 + (rows - y * SIDE) ** 2) / (2.4 + 2.2 * size) ** 2
    table = np.zeros(SIDE * SIDE, np.float32)
    domes = (np.sqrt((1 - away).clip(0)) * (0.6 + 0.4 * size)).astype(np.float32)
    np.maximum.at(table, (rows % SIDE * SIDE + columns % SIDE).ravel(), domes.ravel())
    return table.reshape(SIDE, SIDE)
