"""From owned cells to smooth outlines. Neighbours share their borders point for point."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from skerry.pieces import Pieces
from skerry.places.land import Land
from skerry.places.masks import Indices, Mask, grown, regions
from skerry.places.outlines import area, outlines
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, soften

BORDER_BLURS = 3
SEAT_WEIGHT = 3  # of a town's own cell, against 1 for any other, so that it stays in its parish
LEAST_HOLD = 1e-3


class Patchwork(NamedTuple):
    owners: Indices  # of each cell, or -1 in the sea
    # An outline cuts the step between two cells in the ratio of their holds.
    holds: Field
    boxes: Indices  # [owner, top, left, bottom or right], which hold it with a margin
    cell_m: float

    def outline(self, members: Iterable[int]) -> list[Floats]:
        """The rings of the land that these owners cover: each outer one, and then its holes."""
        members = list(members)
        square = _square(self.boxes[members], len(self.owners))
        is_inside = np.isin(self.owners[square], members)
        field = np.where(is_inside, self.holds[square], -self.holds[square])
        corner = np.array([square[1].start, -square[0].start])
        found = outlines(field, regions(is_inside)).values()
        pieces = sorted(found, key=lambda rings: -len(rings[0]))
        rings = (ring for piece in pieces if area(piece[0]) > 0 for ring in piece)
        return [(ring + corner) * self.cell_m for ring in rings]


def smoothed(land: Land, owners: Indices, towns: tuple[Indices, Indices]) -> Pieces[Patchwork]:
    """Each cell goes to the owner of most land around it, and holds by its lead over the next."""
    boxes = _boxes(owners, len(towns[0]))
    best, second = np.zeros((2, *owners.shape), np.float32)
    winners, weights = owners.copy(), np.ones_like(best)
    weights[towns] = SEAT_WEIGHT
    for owner in range(len(boxes)):
        top, left, bottom, right = boxes[owner].tolist()
        box = np.s_[top:bottom, left:right]
        share = (owners[box] == owner) * weights[box]
        for _ in range(BORDER_BLURS):
            share = soften(share) * land.is_land[box]  # so that it crosses no strait
        winners[box][share > best[box]] = owner
        second[box] = np.maximum(second[box], np.minimum(share, best[box]))
        best[box] = np.maximum(best[box], share)
        yield 0.7 + 0.3 * owner / len(boxes)
    winners[towns] = np.arange(len(boxes))
    # By the sea the holds are heights, so that an outline there is the coast itself.
    is_by_sea: Mask = grown(~land.is_land)
    holds = np.where(is_by_sea, np.abs(land.elevation_m), (best - second).clip(LEAST_HOLD))
    return Patchwork(winners, holds, boxes, land.cell_m)


def _boxes(owners: Indices, count: int) -> Indices:
    cells, margin = np.nonzero(owners >= 0), BORDER_BLURS + 2
    low, high = np.full((2, count), len(owners)), np.zeros((2, count), int)
    for axis, at in enumerate(cells):
        np.minimum.at(low[axis], owners[cells], at)
        np.maximum.at(high[axis], owners[cells], at)
    boxes: Indices = np.concatenate([low - margin, high + margin]).T.clip(0, len(owners))
    return boxes


def _square(boxes: Indices, side: int) -> tuple[slice, slice]:
    """One within the grid that holds them all."""
    low, high = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    length = int((high - low).max())
    top, left = np.minimum(low, side - length).tolist()
    return slice(top, top + length), slice(left, left + length)
