"""Cut rivers into the ground at any resolution, with a bed under the water and banks beside it.

Each cell takes the least or the greatest of the cuts and fills of the segments near it. So neither
their order nor the edge of the block can change a bit. All lengths and heights here are metres.
"""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Mask
from skerry.generators.landscape.rivers.network import RiverNetwork
from skerry.ground.scale import ISLAND_SCALE, Scale
from skerry.portable.fields import Field, Indices, ramp

WOBBLE = 0.3  # the most by which a bank strays, as a share of the half width
GORGE_WOBBLE = 0.8
BED_FLOOR_M = 0.02  # no bed dips below the sea, or it would be sea
LEAST_WET_CELLS = 0.72  # so that a stream narrower than the cells still wets an unbroken line
LIP_M, LIP_SLOPE = 0.4, 0.45  # how a bank rises from the water
LEVEE_LEVELS_M = (0.1, 0.7)  # none runs out to sea
BATCH = 1 << 16  # cells drawn at a time


class BankTuning(NamedTuple):
    width_m: float = 11  # from the water to ground that is left alone
    slope: float = 0.22  # beyond the lip, where it is cut
    levee_fall: float = 0.02  # a levee falls by this times the square of the distance
    narrowest_cells: float = 1 / 26  # a narrower stream is left out of a coarse map

    def at(self, scale: Scale) -> "BankTuning":
        """A river is traced to within a coarse cell, so its banks must reach about as far."""
        ratio = scale.cell_m / ISLAND_SCALE.cell_m
        return self._replace(width_m=self.width_m * ratio, levee_fall=self.levee_fall / ratio)


BANKS = BankTuning()
COUNTRY_BANKS = BankTuning(slope=0.4, levee_fall=0.004, narrowest_cells=1 / 170)


class CarvedCells(NamedTuple):
    """One entry for each cell that a river has touched."""

    cells: Indices
    ground: Field
    surface: Field  # of the water
    water: Field  # the share of the cell that is water
    is_bed: Mask


class NearCells(NamedTuple):
    """Segments and the cells near them, one entry for each pair."""

    segments: Indices
    cells: Indices
    away: Field
    along: Field  # the nearest point of the segment, from 0 to 1
    past: Field  # metres beyond its end, or if negative, behind its start
    fall: Field  # the segment's slope


class Channels:
    """The rivers' cuts and fills in one block. `draw` them all, then take `carved`."""

    def __init__(self, ground: Field, fine_noise: Field, spacing: float, banks: BankTuning) -> None:
        self.banks = banks
        self.ground, self.fine_noise, self.spacing = (
            ground,
            np.ascontiguousarray(fine_noise),
            spacing,
        )
        self.is_touched = np.zeros(ground.size, bool)
        self.cut, self.fill, self.depth, self.water = np.zeros((4, ground.size), np.float32)
        self.surface = np.full(ground.size, np.inf, np.float32)

    def draw(self, rivers: RiverNetwork, x: Field, y: Field) -> None:
        """`x` and `y` are the block's columns and rows, in the rivers' own frame."""
        spacing, ratio = self.spacing, self.banks.width_m / BANKS.width_m
        pieces = 1 if spacing > 10 * ratio else 2 if spacing > 3 * ratio else 3
        starts, ends, nodes = rivers.segments(pieces)
        low, high = np.minimum(starts, ends), np.maximum(starts, ends)
        reach = np.maximum(high[3] * (1 + WOBBLE) + self.banks.width_m, spacing)
        first = [np.searchsorted(line, low[at] - reach - 0.01) for at, line in enumerate((x, y))]
        stop = [np.searchsorted(line, high[at] + reach + 0.01) for at, line in enumerate((x, y))]
        extent = np.subtract(stop, first)
        chosen = np.flatnonzero(
            (extent.min(axis=0) > 0) & (high[3] > self.banks.narrowest_cells * spacing)
        )
        box = np.arange(extent[:, chosen].max(initial=1))
        batch = max(BATCH // len(box) ** 2, 1)
        for start in range(0, len(chosen), batch):
            some = chosen[start : start + batch]
            columns, rows = (at[some, None].clip(0, len(x) - len(box)) + box for at in first)
            stretches = starts[:, some], ends[:, some]
            pairs = _near_cells(*stretches, reach[some], (x, columns), (y, rows))
            self._add_cuts(
                pairs, *stretches, rivers.is_wet[nodes[some]], rivers.plunge[nodes[some]]
            )

    def carved(self) -> CarvedCells:
        cells = np.flatnonzero(self.is_touched)
        ground, surface = self.ground.take(cells) + self.fill[cells], self.surface[cells]
        is_bed = (ground > 0) & (surface < np.inf)
        bank = np.maximum(ground - self.cut[cells], np.minimum(ground, BED_FLOOR_M))
        ground = np.where(is_bed, np.maximum(surface - self.depth[cells], BED_FLOOR_M), bank)
        return CarvedCells(cells, ground, surface, self.water[cells] * is_bed, is_bed)

    def _add_cuts(
        self, pairs: NearCells, starts: Field, ends: Field, is_wet: Mask, plunge: Field
    ) -> None:
        segments, cells, away, along, past, fall = pairs
        self.is_touched[cells] = True
        level, half = (
            starts[at].take(segments) + along * (ends - starts)[at].take(segments) for at in (2, 3)
        )
        half *= 1 + WOBBLE * self.fine_noise.take(cells)
        # Past its ends a segment gives way to the next, or a steep stream would fall in steps.
        plunge = plunge.take(segments)
        past = past * plunge
        highest, lowest = level - 0.4 * np.minimum(past, 0), level - np.maximum(past, 0)
        ground, out = self.ground.take(cells), np.maximum(away - half, 0)
        if (plunge > 1).any():  # a gorge has close, ragged walls
            out *= 1 + (plunge - 1).clip(0, 1) * GORGE_WOBBLE * (1 + self.fine_noise.take(cells))
        # The bank must also hold the water of the cell upstream.
        lip = np.minimum(LIP_SLOPE * out, LIP_M) + fall * np.minimum(out, self.spacing)
        weight = ramp(out, self.banks.width_m, 0)
        np.maximum.at(self.cut, cells, (ground - highest - lip - self.banks.slope * out) * weight)
        weight *= ramp(level, *LEVEE_LEVELS_M)
        np.maximum.at(
            self.fill, cells, (lowest + lip - self.banks.levee_fall * out * out - ground) * weight
        )

        least = LEAST_WET_CELLS * self.spacing
        wet = np.flatnonzero(away < np.maximum(half, least))
        cells, away, half = cells[wet], away[wet], half[wet]
        across = away / np.maximum(half, least)
        share = (np.minimum(half - away + least, 2 * half) / self.spacing).clip(0.01, 1)
        np.minimum.at(self.surface, cells, highest[wet])
        np.maximum.at(self.depth, cells, channel_depth(half, across))
        np.maximum.at(self.water, cells, share * is_wet[segments[wet]])


def channel_depth(half_width: Field, across: Field) -> Field:
    """A parabolic bed, deeper in a wider river. `across` is 0 in the middle and 1 at the bank."""
    return (0.2 + 0.2 * half_width) * (1 - across * across) + 0.01


def _near_cells(
    starts: Field,
    ends: Field,
    reach: Field,
    across: tuple[Field, Indices],
    down: tuple[Field, Indices],
) -> NearCells:
    """`across` and `down` are the block's places, and the box of them that each segment has."""
    (x, columns), (y, rows), (dx, dy, rise, _) = across, down, ends - starts
    length = np.sqrt(dx * dx + dy * dy) + 1e-4
    # A segment of no length points east.
    cos, sin = ((dx + 1e-4 * (length < 2e-4)) / length)[:, None], (dy / length)[:, None]
    east, south = x[columns] - starts[0, :, None], y[rows] - starts[1, :, None]
    ahead = (east * cos)[:, None, :] + (south * sin)[:, :, None]
    aside = (east * sin)[:, None, :] - (south * cos)[:, :, None]
    past = ahead - ahead.clip(0, length[:, None, None])
    away = np.sqrt(aside * aside + past * past)

    near = np.flatnonzero(away < reach[:, None, None])
    segments, past = near // away[0].size, past.take(near)
    cells = (rows[:, :, None] * len(x) + columns[:, None, :]).take(near)
    along = (ahead.take(near) - past) / length[segments]
    return NearCells(
        segments, cells, away.take(near), along, past, (-rise / length).clip(0, 1)[segments]
    )
