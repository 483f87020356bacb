"""The ground on which nothing grows, as boxes in metres from the map's centre."""

from functools import partial

import numpy as np

from skerry.ground.record import Plot
from skerry.places.features import Feature, feature_of
from skerry.places.gazetteer import places_of
from skerry.places.place import Place
from skerry.places.plots import plots_in
from skerry.places.townscape import boxes
from skerry.portable.arithmetic import Floats
from skerry.window import Window

LINES = ("road", "river", "street", "pier")
FLOORS = ("building", "square", "field")


def roads_and_rivers(window: Window, margin: float) -> Floats:
    """Uncut, since one that passes just outside a tile clears some of it."""
    return _reaching(boxes.widened(all_roads_and_rivers(window), margin), window)


def all_roads_and_rivers(window: Window) -> Floats:
    """On each island that the window shows part of."""
    recipe, found = window.recipe, [boxes.NONE]
    for plot, _ in plots_in(window):
        places = places_of(plot, recipe, window.sea_level)
        inputs = (places, recipe.width, recipe.relief)
        found.append(
            plot.cache.get("roads and rivers", inputs, partial(_lines, places, plot, window))
        )
    return np.concatenate(found)


def built_over(structures: list[Feature], window: Window, margin: float) -> Floats:
    """Streets, floors, and all fields but pasture."""
    taken = [each for each in structures if each["properties"].get("crop") != "pasture"]
    return _reaching(boxes.widened(footprints(taken), margin), window)


def footprints(features: list[Feature]) -> Floats:
    return np.concatenate([boxes.NONE, *map(_boxes_of, features)])


def _lines(places: list[Place], plot: Plot, window: Window) -> Floats:
    return footprints([feature_of(each, plot, window) for each in places if each.kind in LINES])


def _boxes_of(feature: Feature) -> Floats:
    details, points = feature["properties"], np.array(feature["geometry"]["coordinates"])
    if details["kind"] in FLOORS:
        return boxes.box_of(points[:, :4])
    if details["kind"] in LINES:
        widths = np.array(details["widths"][1:]) if "widths" in details else details["width"]
        return boxes.boxes_along(points[:-1], points[1:], widths)
    return boxes.NONE


def _reaching(some: Floats, window: Window) -> Floats:
    away = np.abs(some[:, :2] - window.centre).max(axis=1)
    return some[away < window.width / 2 + some[:, 4] + some[:, 5]]
