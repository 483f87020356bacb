"""A sculpted island's works, as its tiles and its places ask for them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Mask
from skerry.generators.landscape.sculpting import finishing, pads
from skerry.generators.landscape.sculpting.works import Works
from skerry.ground.record import PaintedLake
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field
from skerry.portable.lattice import Samples

OUTLINE_RADII, OUTLINE_CELLS = 0.1, 0.5  # the step of a lake's outline is the lesser of these
LARGEST_OUTLINE_SIDE = 600


class Sculpture(NamedTuple):
    works: Works
    waterfalls: Floats  # rows of x, y, the level of the lip, and the height, in metres

    def draw(
        self, fields: Sequence[Field], samples: Samples, add_rivers: Callable[[], None]
    ) -> None:
        """On the fields of a block's `Surface`, with the rivers in their turn."""
        x, y, spacing_m = self._axes_m(samples)
        ground_m, water_level_m, sediment_m, water, flow = fields
        sheet = finishing.Sheet(ground_m, water_level_m, sediment_m, water, flow, x, y, spacing_m)
        levelled = finishing.draw_works(sheet, self.works)
        add_rivers()
        finishing.keep_level(sheet, levelled)

    def lakes(self) -> list[PaintedLake]:
        """Each on a grid of its own, so that the smallest has an outline."""
        return [self._lake(at) for at, pad in enumerate(self.works.pads) if pad.is_lake]

    def lake_mask(self, samples: Samples) -> Mask:
        x, y, _ = self._axes_m(samples)
        is_lake = np.zeros((len(y), len(x)), bool)
        for pad in self.works.pads:
            is_lake.put(pads.footprint(pad, 0, x, y, self.works.site).cells, pad.is_lake)
        return is_lake

    def _axes_m(self, samples: Samples) -> tuple[Floats, Floats, float]:
        """Where the columns and the rows lie, and how far apart."""
        (top, left, side), per_map = samples
        spacing_m = self.works.site.conditions.scale.width_m / per_map
        x, y = ((np.arange(side) + float(first)) * spacing_m for first in (left, top))
        return x, y, spacing_m

    def _lake(self, number: int) -> PaintedLake:
        (lake, *later), site = self.works.pads[number:], self.works.site
        points = np.concatenate(lake.marks)
        reach_m = 2 * points[:, 2].max()
        corner = points[:, :2].min(axis=0) - reach_m
        width_m = float((points[:, :2] + reach_m - corner).max())
        step_m = min(OUTLINE_RADII * lake.radius_m, OUTLINE_CELLS * site.grid.cell_m)
        step_m = max(step_m, width_m / LARGEST_OUTLINE_SIDE)
        x, y = corner[:, None] + np.arange(int(width_m / step_m) + 2) * step_m
        inside_m = np.full((len(y), len(x)), -2 * step_m)
        cells, outside_m = pads.footprint(lake, 2 * step_m, x, y, site)
        inside_m.put(cells, -outside_m)
        for pad in later:
            cells, outside_m = pads.footprint(pad, 2 * step_m, x, y, site)
            inside_m.put(cells, np.minimum(inside_m.take(cells), outside_m))
        return PaintedLake(inside_m, float(x[0]), float(y[0]), step_m, lake.level_m)
