"""Patterns that wrap, fixed to the ground, so that every tile and every size agrees on them."""

from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from skerry.cache import Cache
from skerry.ground.scale import Scale
from skerry.portable.fields import Field
from skerry.portable.lattice import Samples
from skerry.portable.streams import Stream

SIDE = 256  # of a table
# Texels across an island's map. They share no factor, so that the patterns do not repeat together.
BROAD_TEXELS, MEDIUM_TEXELS, FINE_TEXELS, CROWN_TEXELS = 241, 1511, 14009, 5003
OCTAVE_GAIN = 0.4  # the power of its scale by which each octave of mottling is weighted


class CrownRules(NamedTuple):
    """A tree's crown is a dome. Each range is the least, and the most that chance adds."""

    per_table: int = 1500
    radius_texels: tuple[float, float] = (2.4, 2.2)
    height: tuple[float, float] = (0.6, 0.4)


CROWNS = CrownRules()


class GroundTexture(NamedTuple):
    table: Field
    texels: int  # across one map

    def rise(self, axis: int) -> "GroundTexture":
        return self._replace(table=np.roll(self.table, -1, axis) - np.roll(self.table, 1, axis))

    def at(self, samples: Samples, rows: slice) -> Field:
        field = self.table
        down, across = samples.axes(self.texels)
        for axis, some in ((down, rows), (across, slice(None))):
            nodes = axis.nodes[some] + axis.first % SIDE
            blend = field.take(nodes, 0, mode="wrap")
            if self.texels < 2 * samples.per_map:  # or else the texels are too small to see
                blend += (field.take(nodes + 1, 0, mode="wrap") - blend) * axis.fractions[
                    some, None
                ]
            field = blend.T.copy()
        return field


class GroundTextures(NamedTuple):
    """The first three have a variance of 1."""

    broad: GroundTexture  # woods and clearings
    medium: GroundTexture  # thickets
    fine: GroundTexture  # tussocks and stones
    crowns: GroundTexture  # from 0 between trees to 1 at their tops


def textures(cache: Cache, scale: Scale) -> GroundTextures:
    def make() -> GroundTextures:
        mottled = _mottled()
        return GroundTextures(
            broad=GroundTexture(mottled, BROAD_TEXELS),
            medium=GroundTexture(mottled.T, MEDIUM_TEXELS),
            fine=GroundTexture(mottled[::-1], FINE_TEXELS),
            crowns=GroundTexture(_crowns(), CROWN_TEXELS),
        )

    # Stones and trees keep their size on a wider map. Woods grow, but by less.
    wider = scale.wider
    growths = (sqrt(sqrt(wider)), sqrt(wider), wider, wider)
    return GroundTextures._make(
        texture._replace(texels=round(texture.texels * growth))
        for texture, growth in zip(cache.get("textures", (), make), growths, strict=True)
    )


def _mottled() -> Field:
    field = Stream("", "mottling").between(-1, 1, (SIDE, SIDE)).astype(np.float32)
    total = np.zeros_like(field)
    for reach in (1, 2, 4):
        for axis in (0, 1):
            field = np.roll(field, reach, axis) + np.roll(field, -reach, axis) + 2 * field
        total += field * (reach**OCTAVE_GAIN / field.std())
    total /= total.std()
    return total


def _crowns() -> Field:
    x, y, size = Stream("", "crowns").uniform((3, CROWNS.per_table, 1, 1))
    radius, height = (least + more * size for least, more in (CROWNS.radius_texels, CROWNS.height))
    reach = ceil(sum(CROWNS.radius_texels))
    box = np.arange(-reach, reach + 1)
    columns, rows = (x * SIDE).astype(np.intp) + box, (y * SIDE).astype(np.intp) + box[:, None]
    away = ((columns - x * SIDE) ** 2 + (rows - y * SIDE) ** 2) / radius**2
    table = np.zeros(SIDE * SIDE, np.float32)
    domes = (np.sqrt((1 - away).clip(0)) * height).astype(np.float32)
    np.maximum.at(table, (rows % SIDE * SIDE + columns % SIDE).ravel(), domes.ravel())
    return table.reshape(SIDE, SIDE)
