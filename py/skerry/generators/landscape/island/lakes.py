"""Lakes: hollows that fill until they spill, and craters that never do."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Grid, highest_near
from skerry.generators.landscape.island.runoff import cell_ha, drainage_to
from skerry.portable.drainage import Drainage
from skerry.portable.fields import Field, ramp

# A lake's `shore` has no unit. It is positive in the lake, negative outside, and changes about as
# fast as the ground does, so that the water line falls between the cells where it should.
FAR_FROM_SHORE = -2.0
SHORE_PER_M, LEAST_SHORE, MOST_SHORE = 0.5, 0.3, 1.6
BED_SHORE, BANK_SHORE = (0, 1.5), (-1.3, 0)  # over which the lake shapes the ground
BED_M, BANK_M = 0.6, 0.4  # their least fall and rise, for each unit of shore
REACH = 3  # cells around a lake that know its level
CRATER_DEPTH_M = 30


class LakeTuning(NamedTuple):
    """Lesser hollows silt up."""

    smallest_ha: float = 0.5
    shallowest_m: float = 1.8
    lowest_m: float = 1


LAKES = LakeTuning()


class Hollows(NamedTuple):
    """For each cell. Outside a hollow, both levels are the ground's."""

    spill_m: Field
    floor_m: Field
    cells: Field  # how many its hollow has


class FilledHollows(NamedTuple):
    ground_m: Field  # with every hollow level, with water or with silt
    level_m: Field  # of the nearest lake, for a few cells around it; 0 elsewhere
    shore: Field


def hollows(ground_m: Field, drainage: Drainage) -> Hollows:
    along_m = drainage.gather(ground_m, -1)
    spill_m = drainage.highest_downstream(along_m)
    flooded = (spill_m > along_m) & (spill_m > 0)
    floors_m, hollow, counts = np.unique(spill_m[flooded], return_inverse=True, return_counts=True)
    np.minimum.at(floors_m, hollow, along_m[flooded])
    floor_m, cells = spill_m.copy(), np.zeros_like(along_m)
    floor_m[flooded], cells[flooded] = floors_m[hollow], counts[hollow]
    return Hollows(
        drainage.scatter(spill_m, ground_m),
        drainage.scatter(floor_m, ground_m),
        drainage.scatter(cells, np.zeros_like(ground_m)),
    )


def crater_levels_m(ground_m: Field, rain: float) -> Field:
    """The level of the lake in each deep hollow, over the cells that it covers; 0 elsewhere."""
    spill_m, floor_m, _ = hollows(ground_m, drainage_to(ground_m <= 0, ground_m))
    level_m = floor_m + (spill_m - floor_m) * crater_fullness(rain)
    return level_m * ((spill_m - floor_m > CRATER_DEPTH_M) & (ground_m < level_m))


def crater_fullness(rain: float) -> float:
    """The share of its depth at which a closed lake loses as much water as it gains."""
    return min(0.1 + 0.25 * rain, 0.4)


def wet_share(rain: float) -> float:
    """The share of a hollow that a climate's rain keeps under water."""
    return min(2 * rain * rain, 1)


def filled(
    ground_m: Field,
    drainage: Drainage,
    crater_level_m: Field,
    grid: Grid,
    rain: float,
    tuning: LakeTuning = LAKES,
) -> FilledHollows:
    spill_m, floor_m, cells = hollows(ground_m, drainage)
    is_lake = cells * cell_ha(grid) * wet_share(rain) >= tuning.smallest_ha
    is_lake &= (spill_m - floor_m > tuning.shallowest_m) & (spill_m > tuning.lowest_m)
    level_m = np.maximum(spill_m * is_lake, crater_level_m)
    # Where two lakes would meet, the upper one's outwash has silted up the lower.
    level_m *= highest_near(level_m, 2 * REACH + 1) == level_m
    near_level_m = highest_near(level_m, REACH)
    gap = np.minimum(np.abs(near_level_m - ground_m) * SHORE_PER_M, MOST_SHORE) + LEAST_SHORE
    shore = np.where(level_m > 0, gap, np.where(highest_near(level_m) > 0, -gap, FAR_FROM_SHORE))
    top_m = np.where(crater_level_m > 0, crater_level_m, np.where(cells > 0, spill_m, ground_m))
    return FilledHollows(top_m, near_level_m, shore)


def bed_and_banks_m(ground_m: Field, level_m: Field, shore: Field) -> Field:
    """The ground near a lake, with a bed and a bank that meet exactly at the water line."""
    bed_m = level_m - np.maximum(BED_M * shore, ramp(shore, *BED_SHORE) * (level_m - ground_m))
    bank_m = ground_m + ramp(shore, *BANK_SHORE) * (level_m - BANK_M * shore - ground_m)
    return np.where(shore > 0, np.maximum(bed_m, 0.1 * level_m), bank_m)  # never below the sea
