"""What each brush does to the qubit's elevation, which runs from -1 in the deep to 1 on a summit.

No brush reaches further than three radii. Each gives only a smooth shape: the tartan frays it,
and erosion carves it, as they do the seed's own island.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from skerry.cache import Cache
from skerry.generators.landscape.grids import piecewise
from skerry.generators.shared.walks import inside
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import ramp
from skerry.portable.resample import resample
from skerry.settings import paint
from skerry.settings.paint import OPEN_SEA, PICTURE_SHORE, PICTURE_TOP, Stroke

REACH_RADII = 3
WEIGHT_RADII = (2.8, 1.4)  # between these, the painter takes over from the seed
ERASER_RADII = (1.6, 1)
LEGS_AT_A_TIME = 64


class Painted(NamedTuple):
    elevation: Floats
    paint_weight: Floats  # from 0 where the seed decides the land, to 1 where the painter does


class Cone(NamedTuple):
    """A brush's profile: straight sides that cross sea level at `shore_radii`."""

    shore_radii: float
    inner_slope: float  # in elevation for each radius
    outer_slope: float


SEA, SEA_FLOOR = Cone(1.3, 1.1, 0.6), -0.85
SHALLOWS, SHALLOWS_RADII = -0.15, (1.7, 0.8)
LOWLAND, LOWLAND_TOP = Cone(1.2, 0.56, 0.5), 0.22
LOWLAND_LEEWAY, LOWLAND_CORE_RADII = 0.04, 0.9
MOUNTAIN_FOOT_RADII, MOUNTAIN_OUTER_SLOPE = 1.85, 0.9
LOWEST_PEAK, PEAK_PER_RADIUS, HIGHEST_PEAK = 0.4, 9, 1.12


def _sea(elevation: Floats, radii: Floats, stroke: Stroke) -> None:
    slope = np.where(radii < SEA.shore_radii, SEA.inner_slope, SEA.outer_slope)
    np.minimum(elevation, ((radii - SEA.shore_radii) * slope).clip(SEA_FLOOR), out=elevation)


def _shallows(elevation: Floats, radii: Floats, stroke: Stroke) -> None:
    elevation += (SHALLOWS - elevation) * ramp(radii, *SHALLOWS_RADII)


def _lowland(elevation: Floats, radii: Floats, stroke: Stroke) -> None:
    """It raises the sea and lowers the hills."""
    floor = ((LOWLAND.shore_radii - radii) * LOWLAND.inner_slope).clip(None, LOWLAND_TOP)
    flanks = (radii - LOWLAND_CORE_RADII).clip(0) * LOWLAND.outer_slope
    elevation.clip(floor, LOWLAND_TOP + LOWLAND_LEEWAY + flanks, out=elevation)


def _mountain(elevation: Floats, radii: Floats, stroke: Stroke) -> None:
    """A wider brush raises a higher one."""
    peak = min(LOWEST_PEAK + PEAK_PER_RADIUS * stroke.radius, HIGHEST_PEAK)
    inward = MOUNTAIN_FOOT_RADII - radii
    slope = np.where(inward > 0, peak / MOUNTAIN_FOOT_RADII, MOUNTAIN_OUTER_SLOPE)
    np.maximum(elevation, inward * slope, out=elevation)


# Each changes the elevation in place, given every cell's distance from the stroke in radii.
BRUSHES = {"sea": _sea, "shallows": _shallows, "lowland": _lowland, "mountain": _mountain}


def painted(elevation: Floats, text: str, cache: Cache, step: str) -> Painted:
    """The cache keeps all but the last stroke, which a moving brush changes, under `step`."""
    picture, strokes = cache.get("strokes", text, lambda: paint.read(text))
    side, weight = len(elevation), np.zeros_like(elevation)
    if picture:
        levels = resample(paint.levels_of(picture).astype(float), (side, side))
        elevation = piecewise(levels, ((0, -1), (PICTURE_SHORE, 0), (PICTURE_TOP, 1)))
        weight = weight + 1
    elif strokes[:1] == (OPEN_SEA,):
        elevation, strokes = weight - 1, strokes[1:]
    canvas, earlier = Painted(elevation, weight), strokes[:-1]
    inputs = (elevation.tobytes(), picture, earlier)
    so_far = cache.get(step, inputs, lambda: _with_strokes(canvas, earlier, canvas))
    return _with_strokes(so_far, strokes[-1:], canvas)


def distance(x: Floats, y: Floats, points: Floats) -> Floats:
    """From each place to a stroke's path."""
    # No leg may be of no length, so each point is nudged a hair beyond the last.
    path = np.concatenate([points, points[-1:]]) + np.arange(len(points) + 1)[:, None] * 1e-9
    parts = (path[at : at + LEGS_AT_A_TIME + 1] for at in range(0, len(points), LEGS_AT_A_TIME))
    nearest: Floats = np.minimum.reduce(
        [-inside(x, y, part, np.zeros(len(part))) for part in parts]
    )
    return nearest


def _with_strokes(start: Painted, strokes: Sequence[Stroke], canvas: Painted) -> Painted:
    """`canvas` is what an eraser uncovers."""
    result, side = Painted(*(field.copy() for field in start)), len(start.elevation)
    line = np.arange(side) / (side - 1)
    for stroke in strokes:
        points, reach = np.array(stroke.points), REACH_RADII * stroke.radius
        columns, rows = (
            slice(*np.searchsorted(line, [low - reach, high + reach]))
            for low, high in zip(points.min(axis=0), points.max(axis=0), strict=True)
        )
        radii = distance(line[None, columns], line[rows, None], points) / stroke.radius
        here, under = (
            Painted(*(each[rows, columns] for each in pair)) for pair in (result, canvas)
        )
        if stroke.brush == "erase":
            _erase(here, under, ramp(radii, *ERASER_RADII))
        else:
            BRUSHES[stroke.brush](here.elevation, radii, stroke)
            np.minimum(here.elevation, 1, out=here.elevation)
            np.maximum(here.paint_weight, ramp(radii, *WEIGHT_RADII), out=here.paint_weight)
    return result


def _erase(here: Painted, canvas: Painted, share: Floats) -> None:
    for field, under in zip(here, canvas, strict=True):
        field[...] = np.where(share < 1, field + (under - field) * share, under)
