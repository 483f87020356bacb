"""A heightmap laid on the square map in metres, with what must be left alone."""

from dataclasses import replace

import numpy as np

from skerry.generators.landscape.grids import Mask, highest_near, lowest_near
from skerry.generators.landscape.island.base import extended
from skerry.ground.elevations import DATUM, WIDTHS_M, Base, Elevations
from skerry.ground.scale import ISLAND_SCALE, Scale
from skerry.portable.arithmetic import Floats
from skerry.portable.encoding import total_height
from skerry.portable.fields import Field, cubic, resize_by_strips, soften
from skerry.portable.lattice import Reader, Samples
from skerry.portable.resample import resample, sample_positions
from skerry.portable.strips import strips

MOST_CELLS = 4097
FINE_GRID_FROM_M = 10_000  # a wider file is settled on twice as many cells
SHELF_HALVINGS = 3  # a made-up sea bed feels the land on so many ever coarser grids
SHELF_M, INSHORE_M = 60, 1
SHALLOWEST_M, LOWEST_M = 0.3, 0.3  # of sea and land, so that a 16-bit export can tell them apart
LEAST_INLAND = 0.4
LEVEL_WITHIN_M = 0.002
PAD_CELLS = 2  # level ground is a pad if it reaches so many coarse cells from some point
SAMPLED_ROWS = 64


def scale_for(base: Base, presets: Scale, width_m: float) -> Scale:
    """A file in metres is true to scale, however small. `width_m` is for one that has none."""
    if not isinstance(base, Elevations):
        return presets
    width_m = base.measures.get("width", max(width_m, WIDTHS_M[0]))
    cells = ISLAND_SCALE.cells * (2 if width_m > FINE_GRID_FROM_M else 1)
    return Scale(width_m, base.measures["relief"], cells, is_true=True)


class Survey:
    """Heights are metres above the sea. They run on under the padding, which is cut away last."""

    def __init__(self, base: Base, sea_level: float, scale: Scale) -> None:
        file = base if isinstance(base, Elevations) else _in_metres(base, scale)
        rise_m, side = (sea_level - DATUM) * scale.relief_m, scale.cells + 1
        self.is_measured = file is base
        if self.is_measured:  # the sea cannot fall further than the file knows the ground
            rise_m = max(rise_m, min(file.span_m[0], 0))
        metres, outside, void = _squared(replace(file, metres=file.metres - rise_m), side)
        is_sea, coarse_m = metres <= 0, _coarse(metres, side)

        spread_m = highest_near(coarse_m, PAD_CELLS) - lowest_near(coarse_m, PAD_CELLS)
        pads = ((spread_m < LEVEL_WITHIN_M) & (coarse_m > 0)).astype(np.float32)
        self.pads = soften(highest_near(pads, PAD_CELLS + 3))  # 1 on level ground, and 0 off it
        self._smooth_steps(metres, coarse_m, _step_m(file.metres))
        if self.is_measured and file.span_m[0] > -1 and is_sea.any():
            metres += is_sea * resize_by_strips(_sea_bed_m(coarse_m), len(metres))
        metres = np.where(is_sea, np.minimum(metres, -SHALLOWEST_M), metres.clip(LOWEST_M))

        self._metres, self.coarse_m = metres, _coarse(metres, side)
        self._outside = outside.astype(np.float16) if outside.any() else None
        self.is_outside, self.is_void = (_coarse_mask(each, side) for each in (outside, void))
        self.floor_m = min(float(metres.min()), -SHELF_M)  # of the sea that stands for padding

    def detail_m_at(self, samples: Samples) -> Field:
        """The file's own heights, to which a tile adds its weathering."""
        reader = Reader(samples, len(self._metres) - 1)
        near = extended(self._metres, reader.square)
        # A cubic overshoots at a cliff, and would lift specks of the sea bed over the shore.
        straight = reader.linear(near)
        room_m = np.abs(straight) / 2
        metres: Field = straight + (reader.cubic(near) - straight).clip(-room_m, room_m)
        return metres

    def pads_at(self, samples: Samples) -> Field:
        reader = Reader(samples, len(self.pads) - 1)
        return reader.linear(extended(self.pads, reader.square))

    def is_outside_at(self, samples: Samples) -> Mask:
        if self._outside is None:
            return np.zeros((samples.square.side,) * 2, bool)
        reader = Reader(samples, len(self._outside) - 1)
        return reader.linear(extended(self._outside, reader.square).astype(np.float32)) > 0.5

    def _smooth_steps(self, metres: Field, coarse_m: Field, step_m: float) -> None:
        """A file of whole numbers has terraces. No cell moves by more than its rounding."""
        change_m = resize_by_strips(soften(coarse_m, 4), len(metres))
        change_m -= metres
        change_m.clip(-step_m / 2, step_m / 2, out=change_m)
        change_m *= 1 - resize_by_strips(self.pads, len(metres)).clip(0, 1)
        metres += change_m


def _in_metres(heights: Field, scale: Scale) -> Elevations:
    total_height(heights)  # refuses negative and non-finite heights
    metres = (heights / max(heights.max(), 1) - DATUM) * scale.relief_m
    nowhere = np.zeros(heights.shape, bool)
    return Elevations(metres.astype(np.float32), nowhere, nowhere)


def _squared(file: Elevations, least_side: int) -> tuple[Field, Mask, Mask]:
    """Its metres, its outside and its voids, on square cells in the middle of a square."""
    shape, (east_m, south_m) = file.metres.shape, file.cell_m or (1, 1)
    lengths_m = ((shape[0] - 1) * south_m, (shape[1] - 1) * east_m)
    cell_m = max(min(east_m, south_m), max(lengths_m) / (MOST_CELLS - 1))
    while 0 < max(lengths_m) / cell_m < least_side - 1.5:
        cell_m /= 2
    sides = [round(length_m / cell_m) + 1 for length_m in lengths_m]
    metres, masks = file.metres, [file.is_outside, file.is_void]
    if tuple(sides) != shape:
        rows, columns = map(sample_positions, shape, sides)
        metres = np.concatenate([_between(file, rows[some], columns) for some in strips(len(rows))])
        nearest = np.ix_(*(np.rint(each).astype(np.intp) for each in (rows, columns)))
        masks = [mask[nearest] for mask in masks]
    halves = [divmod(max(*sides, 2) - side, 2) for side in sides]
    margins = [(half, half + odd) for half, odd in halves]
    outside, void = (np.pad(mask, margins, constant_values=True) for mask in masks)
    return np.pad(metres, margins, "edge"), outside, void


def _between(file: Elevations, rows: Floats, columns: Floats) -> Field:
    """The file between its cells. The shore runs about midway from a dry cell to a wet one.

    Heights alone would put it hard by the wet cell wherever the sea is shallow or level.
    """
    first = max(int(rows[0]) - 3, 0)
    near_m, rows = file.metres[first : int(rows[-1]) + 5], rows - first
    is_dry = near_m > 0
    inland = soften(np.where(is_dry, np.float32(1), np.float32(-1)))
    inland = np.where(is_dry, inland.clip(LEAST_INLAND), inland.clip(None, -LEAST_INLAND))
    share = (_curved(inland, rows, columns) * (1 / LEAST_INLAND)).clip(-1, 1)
    land_m = _curved(near_m.clip(0), rows, columns).clip(LOWEST_M, max(file.span_m[1], LOWEST_M))
    sea_m = _curved(near_m.clip(None, 0), rows, columns).clip(min(file.span_m[0], 0), 0)
    metres: Field = np.where(share > 0, land_m * share, sea_m * -share)
    return metres


def _curved(field: Field, rows: Floats, columns: Floats) -> Field:
    """A cubic, held near the cells around each point so that level ground has no lip."""
    down_share, across_share = rows / max(len(field) - 1, 1), columns / max(field.shape[1] - 1, 1)
    corners = [
        field.take(np.floor(rows).astype(np.intp) + down, 0, mode="clip").take(
            np.floor(columns).astype(np.intp) + across, 1, mode="clip"
        )
        for down in (0, 1)
        for across in (0, 1)
    ]
    low, high = np.minimum.reduce(corners), np.maximum.reduce(corners)
    curved: Field = cubic(field, down_share, across_share, 2).clip(2 * low - high, 2 * high - low)
    return curved


def _coarse(field: Field, side: int) -> Field:
    while len(field) > 1.5 * side:
        field = resample(soften(field), ((len(field) + 1) // 2,) * 2)
    return resize_by_strips(field, side)


def _coarse_mask(mask: Mask, side: int) -> Mask:
    """With a cell to spare all round."""
    nearest = np.rint(sample_positions(len(mask), side)).astype(np.intp)
    return highest_near(mask[np.ix_(nearest, nearest)].astype(np.float32)) > 0


def _step_m(metres: Field) -> float:
    """The least difference between any two of its heights, if it has more than a mask's few."""
    levels = np.unique(metres[:: 1 + len(metres) // SAMPLED_ROWS])
    return float(np.diff(levels).min()) if len(levels) > SAMPLED_ROWS // 2 else 0


def _sea_bed_m(ground_m: Field) -> Field:
    """For a file whose sea is level: a shelf that deepens away from the land."""
    land = soften((ground_m > 0).astype(np.float32), 2)
    nearness = land.copy()
    for _ in range(SHELF_HALVINGS):
        land = soften(land, 2)[::2, ::2]
        nearness += resize_by_strips(land, len(ground_m))
    offshore = (1 - 2 * nearness / (SHELF_HALVINGS + 1)).clip(0, 1)
    bed_m: Field = -INSHORE_M - (SHELF_M - INSHORE_M) * offshore * offshore
    return bed_m
