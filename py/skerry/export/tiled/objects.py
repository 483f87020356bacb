"""A window's features as the objects of a Tiled map."""

from collections.abc import Iterator
from typing import Any

from skerry.export.cells import in_cells
from skerry.export.tiled.tileset import TILE
from skerry.places.features import Feature
from skerry.window import Window

_SHAPES = {"Polygon": "polygon", "MultiPolygon": "polygon", "LineString": "polyline"}
_HIDDEN = ("coast", "lake", "river", "parish")  # they would only cover the tiles and the realms
_TYPES = {bool: "bool", int: "float", float: "float", str: "string"}


def objects(features: list[Feature], window: Window, side: int) -> list[dict[str, Any]]:
    """Each has its feature's kind as its class. Each ring of a polygon is an object of its own."""
    found = (each for feature in features for each in _of(feature, window, side))
    return [{"id": number, **each} for number, each in enumerate(found, 1)]


def _of(feature: Feature, window: Window, side: int) -> Iterator[dict[str, Any]]:
    details, geometry = dict(feature["properties"]), feature["geometry"]
    kind, name = details.pop("kind"), details.pop("name", "")
    shape, coordinates = geometry["type"], geometry["coordinates"]
    if shape.endswith("Polygon"):
        polygons = [coordinates] if shape == "Polygon" else coordinates
        # Tiled closes a ring by itself.
        parts = [(number, ring[:-1]) for rings in polygons for number, ring in enumerate(rings)]
    else:
        parts = [(0, [coordinates] if shape == "Point" else coordinates)]
    for number, part in parts:
        pixels = (in_cells(window, part, side) + 0.5) * TILE
        x, y = pixels[0].round(2).tolist()
        points = [{"x": x, "y": y} for x, y in (pixels - pixels[0]).round(2).tolist()]
        yield {
            "name": name,
            "type": kind,
            "x": x,
            "y": y,
            "width": 0,
            "height": 0,
            "rotation": 0,
            "visible": kind not in _HIDDEN,
            **({_SHAPES[shape]: points} if shape in _SHAPES else {"point": True}),
            "properties": _properties(details | {"hole": True} if number else details),
        }


def _properties(details: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"name": name, "type": _TYPES[type(value)], "value": value}
        for name, value in details.items()
        if type(value) in _TYPES
    ]
