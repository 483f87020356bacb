"""The places that may reach into a window, whole, and in the scene's own metres."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from skerry.ground.record import Plot
from skerry.pieces import Pieces, between, part
from skerry.places.clipping import Bounds
from skerry.places.gazetteer import places_in_pieces
from skerry.places.masks import stretches
from skerry.places.place import Place
from skerry.places.plots import in_metres, plots_in
from skerry.places.rules import rules_for
from skerry.places.townscape import townscape
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.window import Window

KINDS = ("river", "road", "high street", "street", "square", "field", "building")
MARGIN_M, MARGIN_CELLS = 150, 4  # more than any of them spreads beyond its points
TOWN_REACH_M, LEAST_NEIGHBOURS = 32, 4  # a road is a high street where so many houses are so near


class Shape(NamedTuple):
    """A line or a ring. Rows are x and z, then for a line its y, and for a river its width."""

    points: Floats
    details: dict[str, Any]  # as its place has them, but a road's width is in true metres


def nearby(window: Window, side: int) -> Pieces[dict[str, list[Shape]]]:
    """By kind, for a mesh of this side."""
    recipe, sea_level, plots = window.recipe, window.sea_level, plots_in(window)
    found: dict[str, list[Shape]] = {kind: [] for kind in KINDS}
    for number, (plot, box) in enumerate(plots):
        places = yield from part(
            number, len(plots), between(0, 0.5, places_in_pieces(plot, recipe, sea_level))
        )
        towns = yield from part(
            number, len(plots), between(0.5, 1, townscape(plot, recipe, sea_level, box))
        )
        margin_m = MARGIN_M + MARGIN_CELLS * (box.east - box.west) / (side - 1)
        near = _within(plot, "bounds of places", places, box, margin_m)
        reach_m = TOWN_REACH_M * life_size(plot.scale, recipe) * plot.scale.width_m / recipe.width
        near += [*_high_streets(near, towns, reach_m)]
        for place in near + _within(plot, "bounds of towns", towns, box, margin_m):
            if place.kind in found:
                found[place.kind].append(_shape(place, plot, window))
    return found


def _within(
    plot: Plot, step: str, places: list[Place], box: Bounds, margin_m: float
) -> list[Place]:
    west, south, east, north = plot.cache.get(step, places, partial(_bounds, places)).T
    gaps_m = np.max([west - box.east, box.west - east, south - box.north, box.south - north], 0)
    return [places[at] for at in np.flatnonzero(gaps_m < margin_m).tolist()]


def _bounds(places: list[Place]) -> Floats:
    """Rows of west, south, east and north."""
    lines = [place.parts[0][:, :2] for place in places]
    return np.array([[line.min(axis=0), line.max(axis=0)] for line in lines]).reshape(-1, 4)


def _high_streets(places: list[Place], towns: list[Place], reach_m: float) -> Iterator[Place]:
    """The stretches of road that run between houses. Towns are whole, so tiles agree on them."""
    corners = [each.parts[0][:4, :2] for each in towns if each.kind == "building"]
    houses = np.reshape(corners, (-1, 4, 2)).mean(axis=1)
    for road in (each for each in places if each.kind == "road" and corners):
        line = road.parts[0][:, :2]
        is_near = (houses > line.min(axis=0) - reach_m) & (houses < line.max(axis=0) + reach_m)
        x, y = (line[:, axis, None] - houses[is_near.all(axis=1), axis] for axis in (0, 1))
        for start, stop in stretches((x * x + y * y < reach_m**2).sum(axis=1) >= LEAST_NEIGHBOURS):
            yield Place("high street", [line[start:stop]], road.details)


def _shape(place: Place, plot: Plot, window: Window) -> Shape:
    recipe, details = window.recipe, place.details
    points = in_metres(place.parts[0], plot, recipe)
    points -= [*window.centre, -window.sea_level * recipe.relief, 0][: points.shape[1]]
    points[:, 1] *= -1
    if place.kind in ("road", "high street"):
        stretch = min(recipe.width / plot.scale.width_m, rules_for(window.ground).most_road_stretch)
        details = details | {"width": details["width"] * stretch}
    return Shape(points, details)
