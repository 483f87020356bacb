"""What each brush does to the qubit's elevation, which runs from -1 in the deep to 1 on a summit.

No brush reaches further than three radii. Each gives only a smooth shape: the tartan frays it,
and erosion carves it, as they do the seed's own island.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from skerry.cache import Cache
from skerry.generators.landscape.grids import piecewise
from skerry.generators.landscape.layouts import inside
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import ramp
from skerry.portable.resample import resample
from skerry.settings import paint
from skerry.settings.paint import OPEN_SEA, PICTURE_SHORE, PICTURE_TOP, Stroke

REACH = 3  # radii
SHALLOWS, LOWLAND = -0.15, 0.22


class Painted(NamedTuple):
    elevation: Floats
    hold: Floats  # from 0 where the seed decides the land, to 1 where the painter does


def painted(elevation: Floats, text: str, cache: Cache, step: str) -> Painted:
    """The cache keeps all but the last stroke, which a moving brush changes, under `step`."""
    picture, strokes = cache.get("strokes", text, lambda: paint.read(text))
    side, hold = len(elevation), np.zeros_like(elevation)
    if picture:
        levels = resample(paint.levels_of(picture).astype(float), (side, side))
        elevation, hold = (
            piecewise(levels, ((0, -1), (PICTURE_SHORE, 0), (PICTURE_TOP, 1))),
            hold + 1,
        )
    elif strokes[:1] == (OPEN_SEA,):
        elevation, strokes = hold - 1, strokes[1:]
    canvas, dry = Painted(elevation, hold), strokes[:-1]
    inputs = (elevation.tobytes(), picture, dry)
    so_far = cache.get(step, inputs, lambda: _with_strokes(canvas, dry, canvas))
    return _with_strokes(so_far, strokes[-1:], canvas)


def _with_strokes(start: Painted, strokes: Sequence[Stroke], canvas: Painted) -> Painted:
    """`canvas` is what an eraser uncovers."""
    result, side = Painted(start.elevation.copy(), start.hold.copy()), len(start.hold)
    line = np.arange(side) / (side - 1)
    for stroke in strokes:
        points, reach = np.array(stroke.points), REACH * stroke.radius
        columns, rows = (
            slice(*np.searchsorted(line, [low - reach, high + reach]))
            for low, high in zip(points.min(axis=0), points.max(axis=0), strict=True)
        )
        away = distance(line[None, columns], line[rows, None], points) / stroke.radius
        here, under = (
            Painted(*(each[rows, columns] for each in pair)) for pair in (result, canvas)
        )
        _apply(stroke, away, here, under)
    return result


def distance(x: Floats, y: Floats, points: Floats) -> Floats:
    """From each place to a stroke's path."""
    # No leg may be of no length, so each point is nudged a hair beyond the last.
    path = np.concatenate([points, points[-1:]]) + np.arange(len(points) + 1)[:, None] * 1e-9
    parts = (path[first : first + 65] for first in range(0, len(points), 64))
    nearest: Floats = np.minimum.reduce(
        [-inside(x, y, part, np.zeros(len(part))) for part in parts]
    )
    return nearest


def _apply(stroke: Stroke, away: Floats, here: Painted, canvas: Painted) -> None:
    """`away` is in radii. `here` is changed in place."""
    elevation, hold = here
    if stroke.brush == "erase":
        for field, under in zip(here, canvas, strict=True):
            rubbed = ramp(away, 1.6, 1)
            field[...] = np.where(rubbed < 1, field + (under - field) * rubbed, under)
        return
    match stroke.brush:
        case "sea":
            np.minimum(
                elevation,
                ((away - 1.3) * np.where(away < 1.3, 1.1, 0.6)).clip(-0.85),
                out=elevation,
            )
        case "shallows":
            elevation += (SHALLOWS - elevation) * ramp(away, 1.7, 0.8)
        case "lowland":
            floor = ((1.2 - away) * 0.56).clip(None, LOWLAND)
            elevation.clip(floor, LOWLAND + 0.04 + (away - 0.9).clip(0) * 0.5, out=elevation)
        case "mountain":
            inward, peak = 1.85 - away, min(0.4 + 9 * stroke.radius, 1.12)
            np.maximum(elevation, inward * np.where(inward > 0, peak / 1.85, 0.9), out=elevation)
    np.minimum(elevation, 1, out=elevation)
    np.maximum(hold, ramp(away, 2.8, 1.4), out=hold)
