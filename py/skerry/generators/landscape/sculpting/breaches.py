"""A cliff or level ground across a valley would drown it, so the river cuts a way out."""

from collections.abc import Sequence

import numpy as np

from skerry.generators.landscape.grids import Mask, highest_near
from skerry.generators.landscape.island.lakes import hollows
from skerry.generators.landscape.island.runoff import drainage_to
from skerry.generators.landscape.sculpting.banks import BANKS, Targets, with_banks
from skerry.generators.landscape.sculpting.courses import drainage_around_levels
from skerry.generators.landscape.sculpting.pads import Footprint, Pad
from skerry.generators.landscape.sculpting.site import Site
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, Indices

LARGEST_POND_CELLS = 120  # of the finest coarse grid
CLIFF_POND_M = 6  # the least depth, so that some of the face is left
GORGE = BANKS._replace(cut_slope=1.1, valley_ease=0, least_fade=0.5)


def through_cliffs(ground_m: Field, was_m: Field, lake_m: Field, site: Site) -> Field:
    """`was_m` is the ground before the cliffs rose, and `lake_m` the levels of its lakes."""
    surface_m = np.where(lake_m > 0, np.maximum(ground_m, lake_m), ground_m)
    drainage = drainage_to(was_m <= 0, surface_m)
    ceiling_m = _ceiling_m(surface_m, drainage, ground_m > was_m, CLIFF_POND_M, site)
    ceiling_m = np.maximum(ceiling_m, was_m)
    gorge, targets = np.flatnonzero(ceiling_m < ground_m), Targets(site.grid.side)
    targets.ask(gorge, ceiling_m.take(gorge))
    return with_banks(ground_m, targets, site, GORGE)


def around_levels(
    surface_m: Field,
    was_m: Field,
    lake_m: Field,
    pads: Sequence[Pad],
    under: Sequence[Footprint],
    site: Site,
) -> tuple[Indices, Field]:
    """The cells of each way out, and their heights. `was_m` is the surface without pads."""
    is_level, by_lake = np.zeros((2, *surface_m.shape), np.float32)
    for pad, (cells, outside_m) in zip(pads, under, strict=True):
        (by_lake if pad.is_lake else is_level).put(cells[pad.is_lake | (outside_m < 0)], 1)
    if not is_level.any():
        return np.empty(0, np.intp), np.empty(0, np.float32)
    outlets = (surface_m <= 0) | (site.conditions.kind.has_craters & (lake_m > 0))
    drainage = drainage_around_levels(outlets, surface_m, pads, under, site)
    ceiling_m = _ceiling_m(surface_m, drainage, highest_near(surface_m - was_m, 2) > 0, 0, site)
    way = np.flatnonzero((ceiling_m < surface_m) & (is_level + by_lake == 0))
    return way, ceiling_m.take(way)


def _ceiling_m(
    surface_m: Field, drainage: Drainage, is_dam: Mask, least_pond_m: float, site: Site
) -> Field:
    """The heights to which the way out of each large hollow by a dam must be cut."""
    spill_m, floor_m, cells = hollows(surface_m, drainage)
    most, pond_m = LARGEST_POND_CELLS // site.grid.step**2, np.full_like(surface_m, np.inf)
    for level_m in np.unique(spill_m[is_dam & (cells > most)]):
        flooded = np.flatnonzero((spill_m == level_m) & (cells > most))
        flooded = flooded[np.argsort(surface_m.take(flooded), kind="stable")[:most]]
        pond_m.put(
            flooded, max(surface_m.take(flooded[-1]), floor_m.take(flooded[0]) + least_pond_m)
        )
    way_m = drainage.scatter(drainage.lowest_upstream(drainage.gather(pond_m, np.inf)), pond_m)
    # Two cells wide, as a lake does not spill between the corners of cells.
    ceiling_m: Field = np.minimum(way_m, np.roll(way_m, 1, axis=1))
    return ceiling_m
