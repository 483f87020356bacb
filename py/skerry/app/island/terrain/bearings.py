"""What a walker finds the way by: names, the small map, and the place where a walk begins."""

from math import atan2
from typing import NamedTuple

import numpy as np

from skerry.app.island.terrain.frame import Frame, Pose
from skerry.pieces import Pieces, part
from skerry.places.clipping import holds
from skerry.places.gazetteer import places_in_pieces
from skerry.places.plots import plots_in
from skerry.window import Window

SEARCHED_SIDE = 129  # for the summit
FROM_SUMMIT = 0.2  # of the tile's width, at the most, on a world that has no spawn point


class Marker(NamedTuple):
    kind: str
    name: str
    x: float  # from 0 to 1 across its window
    y: float


def markers(window: Window) -> Pieces[list[Marker]]:
    """Its lakes, and its places that are points."""
    found, plots = [], plots_in(window)
    for number, (plot, box) in enumerate(plots):
        work = places_in_pieces(plot, window.recipe, window.sea_level)
        for place in (yield from part(number, len(plots), work)):
            if place.shape == "Point" or place.kind == "lake":
                middle, side = place.parts[0].mean(axis=0, keepdims=True), box.east - box.west
                if holds(box, middle)[0]:
                    x, y = float(middle[0, 0] - box.west), float(box.north - middle[0, 1])
                    found.append(Marker(place.kind, place.name, x / side, y / side))
    return found


def spawn_of(window: Window) -> Pieces[Pose]:
    """At the spawn point, or else on dry ground south of the summit, and facing the summit."""
    heights = window.thinned(SEARCHED_SIDE).heights
    last = len(heights) - 1
    top, column = (int(at) for at in np.unravel_index(heights.argmax(), heights.shape))
    row, step = top, -1 if top > (1 - FROM_SUMMIT) * last else 1
    while abs(row - top) < FROM_SUMMIT * last:
        if heights[min(max(row + 2 * step, 0), last), column] <= window.sea_level:
            break
        row += step
    spawns = [each[2:] for each in (yield from markers(window)) if each.kind == "spawn"]
    x, y = spawns[0] if spawns else (column / last, row / last)
    span_m, facing = Frame.of(window).span_m, atan2(column / last - x, y - top / last)
    return Pose(x=(x - 0.5) * span_m, z=(y - 0.5) * span_m, facing=facing, tilt=0, height=0)
