"""Where water goes: each cell drains into one neighbour, which makes a tree rooted in the sea.

Sums along the tree use pointer doubling: after k rounds every cell has looked 2^k cells
downstream, so a river of any length takes about eight passes over the arrays.
"""

import heapq
import math
from collections import defaultdict

import numpy as np

from skerry.portable.fields import Field, Indices
from skerry.portable.streams import Stream

NEIGHBOURS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))
# Random in place of 1/√2, or valleys would all follow the grid's eight directions. The range is
# the one that leaves slopes facing every way equally often.
DIAGONAL_WEIGHTS = (1 / (1.8 - Stream("", "diagonals").uniform(1 << 16))).astype(np.float32)


class Drainage:
    """The tree over the cells above `base`. Its arrays have one more entry, last, for the sea.

    Without a `reach`, hollows overflow at their lowest pass and all water gets to the sea. With
    one, water is followed for 2^reach cells and vanishes in hollows: enough for gullies.
    """

    def __init__(self, heights: Field, base: float, reach: int | None = None) -> None:
        self.side = len(heights)
        above = np.zeros(heights.shape, bool)
        above[1:-1, 1:-1] = heights[1:-1, 1:-1] > base
        self.cells = np.flatnonzero(above)
        self.sea = len(self.cells)
        self.slots = np.full(heights.size, self.sea, np.intp)
        self.slots[self.cells] = np.arange(self.sea)
        self.targets = steepest_neighbours(
            heights, self.cells, DIAGONAL_WEIGHTS[self.cells & 0xFFFF]
        )
        if reach is None:
            self._overflow(heights.ravel())
        self.hollow = np.append(self.targets == self.cells, True)
        self.receivers = np.append(self.slots[self.targets], self.sea)
        self.receivers[self.hollow] = self.sea
        self.hops = [self.receivers]
        while len(self.hops) != reach and self.hops[-1].min() < self.sea:
            self.hops.append(self.hops[-1][self.hops[-1]])

    def gather(self, field: Field, sea: float) -> Field:
        """A grid's values in the order of the tree."""
        return np.append(field.ravel()[self.cells], np.float32(sea))

    def scatter(self, values: Field, field: Field) -> Field:
        """A copy of the grid with the tree's values put in."""
        result = field.copy()
        result.ravel()[self.cells] = values[:-1]
        return result

    def catchment(self) -> Field:
        """How many cells drain through each cell, itself included."""
        return self.total_upstream(np.ones(self.sea + 1))

    def total_upstream(self, values: Field) -> Field:
        total = values.astype(np.float64)
        for hop in self.hops:
            total += np.bincount(hop, total, self.sea + 1)
        total[-1] = 0
        return total.astype(np.float32)

    def total_downstream(self, values: Field) -> Field:
        """The sea's value must be 0."""
        for hop in self.hops[:-1]:
            values = values + values[hop]
        return values

    def lengths(self) -> Field:
        """How far each cell lies from its receiver, in cells."""
        apart = np.abs(self.targets - self.cells)
        is_straight = (apart == 1) | (apart == self.side)
        return np.append(np.where(is_straight, 1, math.sqrt(2)), 0).astype(np.float32)

    def highest_downstream(self, values: Field) -> Field:
        for hop in self.hops:
            values = np.maximum(values, values[hop])
        return values

    def lowest_upstream(self, values: Field) -> Field:
        values = values.copy()
        for hop in self.hops:
            np.minimum.at(values, hop, values.copy())
        return values

    def settle(self, heights: Field, pull: Field) -> Field:
        """Solve h = heights + pull·(h of the receiver - h) for all cells at once."""
        own = heights / (1 + pull)
        inherited = pull / (1 + pull)
        for hop in self.hops[:-1]:
            own += inherited * own[hop]
            inherited *= inherited[hop]
            inherited[inherited < 1e-6] = 0  # denormal numbers are very slow
        settled: Field = own + inherited * heights[self.hops[-1]]
        return settled

    def _overflow(self, heights: Field) -> None:
        """Flood inland from the sea, lowest pass first, and lead each hollow out over its pass."""
        basins = np.append(self.slots[self.targets], self.sea)
        while not np.array_equal(further := basins[basins], basins):
            basins = further
        passes = self._passes(heights, basins[self.slots])
        drained = {self.sea}
        frontier = sorted(passes[self.sea])
        while frontier:
            _, cell, outlet, basin = heapq.heappop(frontier)
            if basin in drained:
                continue
            drained.add(basin)
            # Turn the path from the pass to the bottom of the hollow around.
            while cell != outlet:
                slot = self.slots.item(cell)
                cell, outlet, self.targets[slot] = self.targets.item(slot), cell, outlet
            for crossing in passes[basin]:
                if crossing[3] not in drained:
                    heapq.heappush(frontier, crossing)

    def _passes(
        self, heights: Field, basins: Indices
    ) -> dict[int, list[tuple[float, int, int, int]]]:
        """For each basin, its lowest pass to each neighbour: (height, there, here, neighbour)."""
        east = np.flatnonzero(basins[:-1] != basins[1:])
        south = np.flatnonzero(basins[: -self.side] != basins[self.side :])
        near, far = np.concatenate([east, south]), np.concatenate([east + 1, south + self.side])
        height = np.maximum(heights[near], heights[far])
        one, other = basins[near].astype(np.int64), basins[far].astype(np.int64)
        pair = np.minimum(one, other) * (self.sea + 1) + np.maximum(one, other)
        order = np.lexsort((height, pair))
        lowest = order[np.diff(pair[order], prepend=-1) != 0]
        passes = defaultdict(list)
        columns = (column[lowest].tolist() for column in (height, near, far, one, other))
        for level, here, there, basin, neighbour in zip(*columns, strict=True):
            passes[basin].append((level, there, here, neighbour))
            passes[neighbour].append((level, here, there, basin))
        return passes


def steepest_neighbours(heights: Field, cells: Indices, diagonal: Field) -> Indices:
    """The neighbour that each cell drains into, or the cell itself if none is lower.

    `diagonal` is each cell's weight for its drops to the four corners.
    """
    side, flat = len(heights), heights.ravel()
    offsets = np.array([south * side + east for south, east in NEIGHBOURS])
    here, north_west = flat[cells], cells - (side + 1)
    best = np.zeros(len(cells), np.int32)
    for direction, offset in enumerate(offsets.tolist()):
        drop = here - flat[side + 1 + offset :][north_west]
        if direction >= 4:
            drop *= diagonal
        # Positive floats sort as their bits do, so the direction can ride in the last three.
        ranked = drop.view(np.int32)
        ranked &= ~7
        ranked |= direction
        np.maximum(best, ranked, out=best)
    targets: Indices = cells + offsets[best & 7] * (best > 7)
    return targets
