"""The ground on which nothing grows, as boxes in metres from the map's centre."""

from functools import partial
from itertools import product

import numpy as np

from skerry.ground.record import Plot
from skerry.places.features import Feature, feature_of
from skerry.places.gazetteer import places_of
from skerry.places.landmarks import SIZES_M
from skerry.places.place import Place
from skerry.places.plots import in_metres, plots_in
from skerry.places.townscape import boxes
from skerry.places.townscape.builder import SPAWN_ROOM_M
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.window import Window

LINES = ("road", "river", "street", "pier")
FLOORS = ("building", "square", "field")


def taken(structures: list[Feature], window: Window) -> Floats:
    """All that a plant or a stall must keep clear of, in and round a window."""
    life = life_size(window.ground.scale, window.recipe)
    found = [lines(window, "road", "river"), footprints(structures), _spawns(window)]
    for each in structures:
        if size_m := SIZES_M.get(each["properties"]["kind"]):
            point, side = np.array(each["geometry"]["coordinates"]), 2 * size_m[0] * life
            found.append(boxes.boxes_at(point, boxes.EAST, side, side))
    return np.concatenate(found)


def reaching(some: Floats, window: Window, margin: float) -> Floats:
    """Widened by a margin, and without those that are well outside the window."""
    away = np.abs(some[:, :2] - window.centre).max(axis=1)
    near = some[away < window.width / 2 + some[:, 4] + some[:, 5] + 2 * margin]
    return boxes.widened(near, margin)


def lines(window: Window, *kinds: str) -> Floats:
    """Roads or rivers. They are uncut, since one that passes just outside a tile clears some."""
    recipe, found = window.recipe, [boxes.NONE]
    for (plot, _), kind in product(plots_in(window), kinds):
        places = places_of(plot, recipe, window.sea_level)
        make = partial(_lines, [each for each in places if each.kind == kind], plot, window)
        found.append(plot.cache.get(f"{kind} boxes", (places, recipe.width, recipe.relief), make))
    return np.concatenate(found)


def footprints(features: list[Feature]) -> Floats:
    """Of those that are floors or lines."""
    rings, found = [np.empty((0, 4, 2))], []
    for feature in features:
        details, points = feature["properties"], np.array(feature["geometry"]["coordinates"])
        if details["kind"] in FLOORS:
            rings.append(points[:, :4])
        elif details["kind"] in LINES:
            widths = np.array(details["widths"][1:]) if "widths" in details else details["width"]
            found.append(boxes.boxes_along(points[:-1], points[1:], widths))
    return np.concatenate([boxes.box_of(np.concatenate(rings)), *found])


def _spawns(window: Window) -> Floats:
    """The room round each point at which a walker may start."""
    recipe = window.recipe
    points: list[Floats] = [np.empty((0, 3))]
    for plot, _ in plots_in(window):
        places = places_of(plot, recipe, window.sea_level)
        points += [
            in_metres(each.parts[0], plot, recipe) for each in places if each.kind == "spawn"
        ]
    side = SPAWN_ROOM_M * life_size(window.ground.scale, recipe)
    return boxes.boxes_at(np.concatenate(points), boxes.EAST, side, side)


def _lines(places: list[Place], plot: Plot, window: Window) -> Floats:
    return footprints([feature_of(each, plot, window) for each in places])
