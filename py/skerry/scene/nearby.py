"""The places that may reach into a window, whole, and in the scene's own metres."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from skerry.pieces import Pieces, part
from skerry.places.gazetteer import places_in_pieces
from skerry.places.place import Place
from skerry.places.plots import in_metres, plots_in
from skerry.places.rules import rules_for
from skerry.places.townscape import townscape
from skerry.portable.arithmetic import Floats
from skerry.window import Window

KINDS = ("river", "lake", "road", "street", "square", "field", "building")
MARGIN_M, MARGIN_CELLS = 150, 4  # more than any of them spreads beyond its points


class Shape(NamedTuple):
    """A line or a ring. Rows are x and z, then for a line its y, and for a river its width."""

    points: Floats
    details: dict[str, Any]  # as its place has them, but a road's width is in true metres


def nearby(window: Window, side: int) -> Pieces[dict[str, list[Shape]]]:
    """By kind."""
    recipe, sea_level, plots = window.recipe, window.sea_level, plots_in(window)
    found: dict[str, list[Shape]] = {kind: [] for kind in KINDS}
    east, north = window.centre
    origin = np.array([east, north, -sea_level * recipe.relief, 0])
    for number, (plot, box) in enumerate(plots):
        places = yield from part(
            2 * number, 2 * len(plots), places_in_pieces(plot, recipe, sea_level)
        )
        towns = yield from part(
            2 * number + 1, 2 * len(plots), townscape(plot, recipe, sea_level, box)
        )
        margin_m = MARGIN_M + MARGIN_CELLS * (box.east - box.west) / (side - 1)
        stretch = min(recipe.width / plot.scale.width_m, rules_for(window.ground).most_road_stretch)
        for step, some in ("bounds of places", places), ("bounds of towns", towns):
            west, south, far_east, far_north = plot.cache.get(step, some, partial(_bounds, some)).T
            gaps_m = [
                west - box.east,
                box.west - far_east,
                south - box.north,
                box.south - far_north,
            ]
            for at in np.flatnonzero(np.max(gaps_m, axis=0) < margin_m).tolist():
                if (place := some[at]).kind in found:
                    points = in_metres(place.parts[0], plot, recipe)
                    points -= origin[: points.shape[1]]
                    points[:, 1] *= -1
                    details = place.details
                    if place.kind == "road":
                        details = details | {"width": details["width"] * stretch}
                    found[place.kind].append(Shape(points, details))
    return found


def _bounds(places: list[Place]) -> Floats:
    """Rows of west, south, east and north."""
    lines = [place.parts[0][:, :2] for place in places]
    return np.array([[line.min(axis=0), line.max(axis=0)] for line in lines]).reshape(-1, 4)
