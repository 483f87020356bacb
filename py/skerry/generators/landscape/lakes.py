"""Lakes: hollows that fill until they spill, and craters that never do."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Grid, highest_near
from skerry.generators.landscape.runoff import HECTARE, drainage_to
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, ramp

SMALLEST, SHALLOWEST = 0.5, 1.8  # hectares and metres; lesser hollows silt up
CRATER_DEPTH = 30
FAR_FROM_SHORE = -2.0
REACH = 3  # cells around a lake that know its level


class Lakes(NamedTuple):
    level: Field  # of the nearest lake, for a few cells around it; 0 elsewhere
    shore: Field  # positive in a lake, and negative outside


def hollows(ground: Field, drainage: Drainage) -> tuple[Field, Field, Field]:
    """For each cell: the level at which its hollow spills, the hollow's floor, and its cells."""
    along = drainage.gather(ground, -1)
    spill = drainage.highest_downstream(along)
    flooded = (spill > along) & (spill > 0)
    levels, hollow, counts = np.unique(spill[flooded], return_inverse=True, return_counts=True)
    np.minimum.at(levels, hollow, along[flooded])
    floor, cells = spill.copy(), np.zeros_like(along)
    floor[flooded], cells[flooded] = levels[hollow], counts[hollow]
    return (
        drainage.scatter(spill, ground),
        drainage.scatter(floor, ground),
        drainage.scatter(cells, np.zeros_like(ground)),
    )


def craters(ground: Field, fullness: float) -> Field:
    """The level of the lake in each deep hollow, over the cells that it covers; 0 elsewhere."""
    spill, floor, _ = hollows(ground, drainage_to(ground <= 0, ground))
    level = floor + (spill - floor) * fullness
    return level * ((spill - floor > CRATER_DEPTH) & (ground < level))


def settle(
    ground: Field, drainage: Drainage, crater_lakes: Field, grid: Grid, rain: float
) -> tuple[Field, Lakes]:
    """The ground with every hollow filled, by water or by silt, and the lakes among those."""
    spill, floor, cells = hollows(ground, drainage)
    area = cells * (grid.spacing * grid.spacing / HECTARE)
    wet = (area * min(2 * rain * rain, 1) >= SMALLEST) & (spill - floor > SHALLOWEST) & (spill > 1)
    level = np.maximum(spill * wet, crater_lakes)
    # Where two lakes would meet, the upper one's outwash has silted up the lower.
    level *= highest_near(level, 2 * REACH + 1) == level
    gap = np.minimum(np.abs(highest_near(level, REACH) - ground) * 0.5, 1.6) + 0.3
    near = highest_near(level) > 0
    shore = np.where(level > 0, gap, np.where(near, -gap, FAR_FROM_SHORE))
    filled = np.where(crater_lakes > 0, crater_lakes, np.where(cells > 0, spill, ground))
    return filled, Lakes(highest_near(level, REACH), shore)


def pour(ground: Field, level: Field, shore: Field) -> Field:
    """The ground near a lake, with a bed and a bank that meet exactly at the water line."""
    bed = level - np.maximum(0.6 * shore, ramp(shore, 0, 1.5) * (level - ground))
    bank = ground + ramp(shore, -1.3, 0) * (level - 0.4 * shore - ground)
    return np.where(shore > 0, np.maximum(bed, 0.1 * level), bank)
