"""The places in a window, as GeoJSON.

Coordinates are true metres from the centre of tile 0/0/0: x east, y north, z above the sea.
"""

from math import ceil, log10
from typing import Any

from skerry.circuit_kinds.realms import why_no_realms
from skerry.ground.record import Plot
from skerry.pieces import finish
from skerry.places.clipping import clipped
from skerry.places.gazetteer import places_of
from skerry.places.land import land_of
from skerry.places.landmarks import SIZES_M
from skerry.places.outlines import polygons
from skerry.places.place import Place
from skerry.places.plots import in_metres, plots_in
from skerry.places.rules import rules_for
from skerry.places.townscape import shows_buildings, townscape
from skerry.portable.arithmetic import Floats
from skerry.window import Window

Feature = dict[str, Any]

SIGNIFICANT_DIGITS = 6  # of a map's width, to which coordinates are rounded


def features(window: Window, has_realms: bool = True) -> dict[str, Any]:
    """A FeatureCollection. A place that crosses the window's edge is cut there."""
    recipe, sea_level = window.recipe, window.sea_level
    found = []
    for plot, box in plots_in(window):
        places = places_of(plot, recipe, sea_level)
        if has_realms and not why_no_realms(recipe):
            from skerry.places.realms.politics import with_realms  # here, as few worlds need it

            places = with_realms(places, plot, recipe, sea_level)
        places = [*places, *finish(townscape(plot, recipe, sea_level, box))]
        found += [
            feature_of(piece, plot, window) for each in places for piece in clipped(each, box)
        ]
    return {"type": "FeatureCollection", "features": found}


def whole_structures(window: Window) -> list[Feature]:
    """Buildings, piers, bridges, fields and landmarks in or near a window, uncut."""
    recipe, sea_level = window.recipe, window.sea_level
    found = []
    for plot, box in plots_in(window):
        if shows_buildings(land_of(plot, sea_level), box):
            places = places_of(plot, recipe, sea_level)
            places = [each for each in places if each.kind in SIZES_M or each.details.get("bridge")]
            places += finish(townscape(plot, recipe, sea_level, box))
            found += [feature_of(each, plot, window) for each in places]
    return found


def feature_of(place: Place, plot: Plot, window: Window) -> Feature:
    recipe = window.recipe
    digits = max(
        ceil(
            SIGNIFICANT_DIGITS
            - log10(min(recipe.width, recipe.relief * plot.scale.width_m / plot.scale.relief_m))
        ),
        0,
    )
    parts = [in_metres(part, plot, recipe).round(digits) + 0.0 for part in place.parts]
    properties: dict[str, Any] = {"kind": place.kind}
    if place.name:
        properties["name"] = place.name
    if place.new_name and place.seed_name:
        properties["original_name"] = place.seed_name
    properties |= place.details
    if place.kind in ("building", "street", "pier"):
        sizes = {key: value for key, value in place.details.items() if isinstance(value, float)}
        properties |= {key: round(value, max(digits, 2)) for key, value in sizes.items()}
    if place.kind == "lake":
        properties["level"] = round(
            place.details["level"] * recipe.relief / plot.scale.relief_m, digits
        )
    elif place.kind == "waterfall":
        properties["height"] = round(
            place.details["height"] * recipe.relief / plot.scale.relief_m, digits
        )
    elif place.kind == "road":
        widest_m = plot.scale.width_m * rules_for(window.ground).most_road_stretch
        properties["width"] = round(
            place.details["width"] * min(recipe.width, widest_m) / plot.scale.width_m, digits
        )
    elif place.kind == "river":
        widths = parts[0][:, 3].tolist()
        properties |= {"width": max(widths), "widths": widths}
    elif place.kind == "peak":
        properties["height"] = float(parts[0][0, 2])

    return {"type": "Feature", "properties": properties, "geometry": _geometry(place, parts)}


def _geometry(place: Place, parts: list[Floats]) -> dict[str, Any]:
    shape, rows = place.shape, [part[:, :3].tolist() for part in parts]
    if shape == "MultiPolygon":
        remaining = iter(rows)
        pieces = [[next(remaining) for _ in rings] for rings in polygons(place.parts)]
        if pieces[1:]:
            return {"type": shape, "coordinates": pieces}
        shape = "Polygon"
    coordinates = {"Polygon": rows, "LineString": rows[0], "Point": rows[0][0]}[shape]
    return {"type": shape, "coordinates": coordinates}
