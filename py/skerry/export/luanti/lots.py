"""Where each building stands among the blocks: square to the grid, and large enough to enter.

A player is two blocks tall whatever a block stands for, so where blocks are large only some fit.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from skerry.export.cells import in_cells
from skerry.export.luanti.columns import Columns
from skerry.export.luanti.landmarks import Cell
from skerry.places.features import Feature

LEAST_SIDE = 5  # blocks, walls included
BACKS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # rows and columns, in the order of the game's facedir
LANDMARK_SIDES = {"lighthouse": (5, 5), "tower": (7, 7), "ruin": (11, 7)}
NUDGES = sorted(product(range(-5, 6), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)
NEAR_NUDGES = 13  # those of two blocks or less, which are tried before a building is made smaller


class Lot(NamedTuple):
    door: Cell
    back: int  # which of `BACKS` leads in from the door
    width: int
    depth: int

    def cell(self, right: int, back: int) -> Cell:
        down, across = BACKS[self.back]
        return self.door[0] + back * down + right * across, self.door[
            1
        ] + back * across - right * down

    @property
    def sides(self) -> tuple[int, int]:
        """How far to the right of the door its two side walls are."""
        return -(self.width // 2), (self.width - 1) // 2

    def corners(self, margin: int = 0) -> tuple[Cell, Cell]:
        """Its first row and column, and those just past it."""
        left, right = self.sides
        ends = self.cell(left - margin, -margin), self.cell(right + margin, self.depth - 1 + margin)
        (top, bottom), (west, east) = map(sorted, zip(*ends, strict=True))
        return (top, west), (bottom + 1, east + 1)

    def cells(self, margin: int = 0) -> tuple[slice, slice]:
        (top, west), (bottom, east) = self.corners(margin)
        return slice(top, bottom), slice(west, east)


class Lots:
    """It hands out ground that is dry and off the roads, with a path all round each building."""

    def __init__(self, columns: Columns) -> None:
        self._columns, self._is_taken = columns, ~columns.is_free(np.s_[:])

    def keep_clear(self, cell: Cell, reach: int) -> None:
        self._is_taken[tuple(slice(max(at - reach, 0), at + reach + 1) for at in cell)] = True

    def lot_for(self, feature: Feature) -> Lot | None:
        """The nearest to its true place and size."""
        middle, back, width, depth = self._wanted(feature)
        if not 0 <= min(middle) <= max(middle) < self._columns.side:
            return None
        sizes = dict.fromkeys(
            (max(width - less, LEAST_SIDE), max(depth - less, LEAST_SIDE)) for less in range(4)
        )
        trials = [
            *product(sizes, NUDGES[:NEAR_NUDGES]),
            *product([min(sizes)], NUDGES[NEAR_NUDGES:]),
        ]
        for (width, depth), (down, across) in trials:
            centred = Lot((middle[0] + down, middle[1] + across), back, width, depth)
            lot = centred._replace(door=centred.cell(0, -(depth // 2)))
            if self._fits(lot):
                self._is_taken[lot.cells(1)] = True
                return lot
        return None

    def _wanted(self, feature: Feature) -> tuple[Cell, int, int, int]:
        kind, points = feature["properties"]["kind"], feature["geometry"]["coordinates"]
        points = [points] if kind in LANDMARK_SIDES else points[0][:4]
        ring = in_cells(self._columns.window, points, self._columns.side)[:, ::-1]
        row, column = np.rint(ring.mean(axis=0)).astype(int).tolist()
        if kind in LANDMARK_SIDES:
            return (row, column), 0, *LANDMARK_SIDES[kind]
        front, side = ring[1] - ring[0], ring[3] - ring[0]
        back = int((np.array(BACKS) * side).sum(axis=1).argmax())
        return (row, column), back, round(np.hypot(*front)), round(np.hypot(*side))

    def _fits(self, lot: Lot) -> bool:
        first, past = lot.corners(1)
        if min(first) < 0 or max(past) > self._columns.side or self._is_taken[lot.cells()].any():
            return False
        return bool(self._columns.is_dry(lot.cells(1)).all())
