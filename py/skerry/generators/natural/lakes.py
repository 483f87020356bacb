"""Lakes: hollows that fill until they spill."""

from typing import NamedTuple

import numpy as np

from skerry.generators.natural.presets import COAST
from skerry.generators.shared.octaves import Octaves
from skerry.portable.drainage import Drainage
from skerry.portable.fields import (
    Field,
    bordered,
    coordinates,
    double,
    look_up,
    ramp,
    resize,
    soften,
)
from skerry.portable.streams import Stream
from skerry.portable.strips import strips

SMALLEST = 0.0005  # of the map's area; lesser hollows silt up
FINEST_SHORE = 1025


class Lakes(NamedTuple):
    level: Field  # of the nearest lake, for a few cells around it; 0 elsewhere
    depth: Field  # positive in a lake, negative outside


def sites(heights: Field, count: int, stream: Stream) -> list[list[float]]:
    """Places for lakes in low valleys, each as x, y and a radius."""
    spots = stream.between(-0.8, 0.8, (400, 3)).astype(np.float32)
    ground, around = (look_up(grid, *spots.T[:2]) for grid in (heights, soften(heights, 6)))
    suitable = (ground > COAST + 0.035) & (ground < COAST + 0.2) & (around > ground + 0.008)
    return [[x, y, 0.15 + 0.08 * size] for x, y, size in spots[suitable][:count].tolist()]


def scoop(heights: Field, places: list[list[float]], octaves: Octaves) -> Field:
    """Deepen the land around each place, as a glacier does, so that its valleys flood."""
    x, y = coordinates(len(heights))
    uneven = 1 + 0.3 * octaves.fractal("lake beds", 65, 129, len(heights), 0.6)
    for east, south, radius in places:
        away = np.sqrt((x - east) * (x - east) + (y - south) * (y - south)) * uneven
        heights = heights - ramp(away, radius, 0) * np.clip(0.9 * (heights - COAST), 0, 0.07)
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
    gap = np.minimum(np.abs(level - heights) * 0.5, 0.003) + 0.0015
    depth = np.where(wet, gap, -gap)
    filled = drainage.scatter(np.where(flooded, spill, ground), heights)
    return filled, Lakes(level, 0.5 * (soften(depth) + depth))


def pour(heights: Field, water: Field, lakes: Lakes, octaves: Octaves) -> None:
    """Level the lakes in the finished heights and mark them in `water`, both in place."""
    if not lakes.level.any():
        return
    size, side = len(heights), len(lakes.level)
    shores = lakes.depth
    while len(shores) < min(size, FINEST_SHORE):
        shores = double(shores)
        shores += octaves.octave("lake shore", len(shores)) * (0.35 / len(shores))
    nearest = np.rint(np.arange(size) * (side - 1) / (size - 1)).astype(np.intp)
    edge = min(0.003 * side / size, 0.004)  # the change in depth across one finished cell
    for rows in strips(size):
        if not lakes.level[nearest[rows]].any():
            continue
        level = lakes.level[nearest[rows]][:, nearest]
        depth = np.where(level > 0, resize(shores, size, rows), -1)
        water[rows] = cover = np.clip(depth / edge, 0, 1)
        bank = heights[rows] + ramp(depth, -0.0025, 0) * (level - heights[rows])
        heights[rows] = np.where(cover > 0, level, bank)
