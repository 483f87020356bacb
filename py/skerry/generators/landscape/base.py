"""A user's own heightmap in place of the qubit's landform. It is weathered, but keeps its shape."""

from dataclasses import replace

import numpy as np

from skerry.generators.landscape.controls import Controls
from skerry.generators.landscape.grids import MAP_CELLS, RELIEF, Grid
from skerry.generators.landscape.relief import Relief, with_rain
from skerry.portable.arithmetic import Floats
from skerry.portable.encoding import total_height
from skerry.portable.fields import Field, resize_by_strips, soften
from skerry.portable.lattice import Reader, Samples, Square
from skerry.portable.resample import resample


class Base:
    """The heightmap in metres, as a coarse grid and the detail that this leaves out."""

    def __init__(self, heights: Floats, sea_level: float) -> None:
        total_height(heights)  # refuses negative and non-finite heights
        longest = max(heights.shape)
        margins = [divmod(longest - side, 2) for side in heights.shape]
        square = np.pad(
            heights / max(heights.max(), 1), [(half, half + odd) for half, odd in margins]
        )
        metres = ((square - sea_level) * RELIEF).astype(np.float32)
        coarse = metres
        while len(coarse) > 1.5 * MAP_CELLS:
            coarse = resample(soften(coarse), ((len(coarse) + 1) // 2,) * 2)
        self.coarse = resize_by_strips(coarse, MAP_CELLS + 1)
        self.detail: Field | None = None
        if longest > MAP_CELLS + 1:
            self.detail = metres - resize_by_strips(self.coarse, longest)

    def detail_at(self, samples: Samples) -> Field | float:
        if self.detail is None:
            return 0
        reader = Reader(samples, len(self.detail) - 1)
        return reader.cubic(extended(self.detail, reader.square))

    def reliefs(self, step: int, controls: Controls) -> list[Relief]:
        """On each grid from a sketch's to the one with this step."""
        grids = [Grid(MAP_CELLS, each) for each in (4, 2, 1) if each >= step]
        lands = [self.coarse[:: grid.step, :: grid.step].copy() for grid in grids]
        return [
            with_rain(grid, land, land, controls) for grid, land in zip(grids, lands, strict=True)
        ]


def gentler(controls: Controls) -> Controls:
    kind = replace(
        controls.kind, steepest=2, drowning=0, ice=0, lowlands=0, crags=0.3, cliffs=0.3, rocks=0
    )
    return replace(controls, kind=kind, deepest_cut=30 * controls.erosion)


def extended(field: Field, square: Square) -> Field:
    """Part of a grid whose edges run on for ever."""
    rows, columns = (np.arange(first, first + square.side) for first in square[:2])
    return field.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
