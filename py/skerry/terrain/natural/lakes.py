"""Lakes: hollows that fill until they spill."""

from typing import NamedTuple

import numpy as np

from skerry.terrain.natural.drainage import Drainage
from skerry.terrain.natural.fields import Field, bordered, ramp, resize, soften, strips
from skerry.terrain.natural.presets import COAST
from skerry.terrain.streams import Stream

SMALLEST = 0.0004  # of the map's area; lesser hollows silt up


class Lakes(NamedTuple):
    level: Field  # of the nearest lake, for a few cells around it; 0 elsewhere
    depth: Field  # positive in a lake, negative outside


def scoop(heights: Field, count: int, stream: Stream) -> Field:
    """Deepen a few valley floors, as glaciers do."""
    side = len(heights)
    line = np.arange(side, dtype=np.float32) / (side - 1)
    valley = ramp(soften(heights, 6) - heights, -0.004, 0.004)
    inland = ramp(soften(heights, 6), COAST + 0.015, COAST + 0.04)
    spots = stream.between(0.1, 0.9, (200, 3)).tolist()
    for x, y, size in spots:
        if count and COAST + 0.04 < heights[int(y * side), int(x * side)] < COAST + 0.2:
            count -= 1
            east, south = line[None, :] - x, line[:, None] - y
            bowl = ramp(np.sqrt(east * east + south * south), 0.025 + 0.05 * size, 0)
            heights = heights - 0.75 * bowl * inland * (0.4 + 0.6 * valley) * (heights - COAST)
    return heights


def fill(heights: Field, drainage: Drainage, sea_level: float) -> tuple[Field, Lakes]:
    """Raise every hollow above the sea to its spill level, and keep the large ones as lakes."""
    ground = drainage.gather(heights, 0)
    spill = drainage.highest_downstream(ground)
    flooded = (spill > ground) & (spill > sea_level)
    _, hollow, cells = np.unique(spill[flooded], return_inverse=True, return_counts=True)
    large = flooded.copy()
    large[flooded] = cells[hollow] >= SMALLEST * heights.size

    level = drainage.scatter(spill * large, np.zeros_like(heights))
    wet = level > 0
    for _ in range(3):
        wide = bordered(level)
        tall = np.maximum(np.maximum(wide[:, :-2], wide[:, 2:]), wide[:, 1:-1])
        around = np.maximum(np.maximum(tall[:-2], tall[2:]), tall[1:-1])
        level = np.where(level > 0, level, around)
    gap = np.minimum(np.abs(level - heights), 0.004) + 0.0005
    filled = drainage.scatter(np.where(flooded, spill, ground), heights)
    return filled, Lakes(level, soften(np.where(wet, gap, -gap)))


def pour(heights: Field, water: Field, lakes: Lakes) -> None:
    """Level the lakes in the finished heights and mark them in `water`, both in place."""
    size, side = len(heights), len(lakes.level)
    nearest = np.rint(np.arange(size) * (side - 1) / (size - 1)).astype(np.intp)
    shore = 0.005 * side / size  # the change in depth across one finished cell
    for rows in strips(size):
        if not lakes.level[nearest[rows]].any():
            continue
        level = lakes.level[nearest[rows]][:, nearest]
        depth = resize(lakes.depth, size, rows)
        water[rows] = cover = np.clip(depth / min(shore, 0.004), 0, 1) * (level > 0)
        bank = ramp(depth, -0.003, 0) * (level > 0)
        eased = heights[rows] + bank * (level - heights[rows])
        heights[rows] = np.where(cover > 0, level, eased)
