"""A cliff that rises across a valley would drown it, so the river cuts a gorge through."""

import numpy as np

from skerry.generators.landscape.island.lakes import hollows
from skerry.generators.landscape.island.runoff import drainage_to
from skerry.generators.landscape.sculpting.banks import BANKS, Targets, with_banks
from skerry.generators.landscape.sculpting.site import Site
from skerry.portable.fields import Field

LARGEST_POND_CELLS = 120  # of the finest coarse grid
LEAST_POND_M = 6  # deep, so that some of the face is left
GORGE = BANKS._replace(cut_slope=1.1, valley_ease=0, least_fade=0.5)


def breached(ground_m: Field, was_m: Field, lake_m: Field, site: Site) -> Field:
    """`was_m` is the ground before the cliffs rose, and `lake_m` the levels of its lakes."""
    surface_m = np.where(lake_m > 0, np.maximum(ground_m, lake_m), ground_m)
    drainage = drainage_to(was_m <= 0, surface_m)
    spill_m, floor_m, cells = hollows(surface_m, drainage)
    most, pond_m = LARGEST_POND_CELLS // site.grid.step**2, np.full_like(ground_m, np.inf)
    for level_m in np.unique(spill_m[cells > most]):
        is_flooded = (spill_m == level_m) & (cells > most)
        pond_m[is_flooded] = np.maximum(
            np.sort(surface_m[is_flooded])[:most].max(), floor_m[is_flooded] + LEAST_POND_M
        )
    ceiling_m = drainage.scatter(drainage.lowest_upstream(drainage.gather(pond_m, np.inf)), pond_m)
    ceiling_m = np.maximum(ceiling_m, was_m)
    gorge, targets = np.flatnonzero(ceiling_m < ground_m), Targets(site.grid.side)
    targets.ask(gorge, ceiling_m.take(gorge))
    return with_banks(ground_m, targets, site, GORGE)
