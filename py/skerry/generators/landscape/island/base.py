"""A user's own heightmap in place of the qubit's landform. It is weathered, but keeps its shape."""

from dataclasses import replace

import numpy as np

from skerry.generators.landscape.conditions import Conditions
from skerry.generators.landscape.grids import Grid
from skerry.generators.landscape.island.relief import Relief, with_rain
from skerry.ground.scale import Scale
from skerry.portable.arithmetic import Floats
from skerry.portable.encoding import total_height
from skerry.portable.fields import Field, resize_by_strips, soften
from skerry.portable.lattice import Reader, Samples, Square
from skerry.portable.resample import resample

DEEPEST_CUT_M = 30  # at the most erosion


class BaseHeightmap:
    """The heightmap in metres, as a coarse grid and the detail that this leaves out."""

    is_void = None  # its voids are filled and forgotten

    def __init__(self, heights: Floats, sea_level: float, scale: Scale) -> None:
        total_height(heights)  # refuses negative and non-finite heights
        longest = max(heights.shape)
        margins = [divmod(longest - side, 2) for side in heights.shape]
        square = np.pad(
            heights / max(heights.max(), 1), [(half, half + odd) for half, odd in margins]
        )
        metres = ((square - sea_level) * scale.relief_m).astype(np.float32)
        coarse = metres
        while len(coarse) > 1.5 * scale.cells:
            coarse = resample(soften(coarse), ((len(coarse) + 1) // 2,) * 2)
        self.coarse_m = resize_by_strips(coarse, scale.cells + 1)
        self.detail_m: Field | None = None
        if longest > scale.cells + 1:
            self.detail_m = metres - resize_by_strips(self.coarse_m, longest)

    def detail_m_at(self, samples: Samples) -> Field | float:
        if self.detail_m is None:
            return 0
        reader = Reader(samples, len(self.detail_m) - 1)
        return reader.cubic(extended(self.detail_m, reader.square))

    def reliefs(self, step: int, conditions: Conditions) -> list[Relief]:
        """On each grid from a sketch's to the one with this step."""
        scale = conditions.scale
        grids = [Grid(scale.cells, each, scale.cell_m) for each in (4, 2, 1) if each >= step]
        lands = [self.coarse_m[:: grid.step, :: grid.step].copy() for grid in grids]
        return [
            with_rain(grid, land, land, conditions) for grid, land in zip(grids, lands, strict=True)
        ]


def gentler(conditions: Conditions) -> Conditions:
    """Conditions that leave a heightmap its own slopes, shore and lowlands."""
    kind = replace(
        conditions.kind,
        threshold_slope=2,
        drowning=0,
        ice=0,
        lowlands=0,
        crags=0.3,
        cliffs=0.3,
        rocks=0,
    )
    return replace(conditions, kind=kind, deepest_cut_m=DEEPEST_CUT_M * conditions.erosion)


def extended(field: Field, square: Square) -> Field:
    """Part of a grid whose edges run on for ever."""
    rows, columns = (np.arange(first, first + square.side) for first in square[:2])
    return field.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
