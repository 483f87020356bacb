"""A Tiled map: a ground tile for each cell, a layer that softens their edges, and features."""

import numpy as np
from numpy.typing import NDArray

from skerry.export import samples
from skerry.export.cells import cells_under, of_kind
from skerry.export.result import Export
from skerry.export.tiled import tileset
from skerry.export.tiled.objects import objects
from skerry.export.tiled.tileset import COLUMNS, TERRAINS, TILE, VARIANTS
from skerry.files import json_text, png
from skerry.files.names import companion
from skerry.places.features import features
from skerry.places.realms.reports import realm_notes
from skerry.places.strip import BIOMES
from skerry.portable.fingerprint import fingerprint
from skerry.portable.streams import Stream
from skerry.render.looks import look_of
from skerry.window import Window

MAX_SIDE = 1025

Grid = NDArray[np.integer]

_ROWS = {terrain: row for row, terrain in enumerate(TERRAINS)}
_DEPTHS = {"sea": 0.04, "deep": 0.14}
_OBJECT_LOOK = {"color": "#8c3c1e", "draworder": "index"}
_FIRST_TILE = 1  # 0 stands for no tile
_RIVER_SHARE = 80  # of 255: a river is often narrower than its cell, and must not break up


def pack(window: Window, name: str) -> Export:
    size = window.side
    side = min(size, MAX_SIDE)
    stamp = {"link": window.recipe.to_link(), "fingerprint": fingerprint(window.heights)}
    terrain, found = _terrain(window, side), features(window)["features"]
    if window.ground.water_kind.has_true_widths:
        for river in of_kind(found, "river"):
            cells = cells_under(window, river, side)
            terrain[cells] = np.minimum(terrain[cells], _ROWS["water"])
    variant = Stream(window.recipe.seed, "tiles").integers(VARIANTS, terrain.shape)
    layers = {"ground": _FIRST_TILE + terrain * COLUMNS + variant, "edges": _edges(terrain)}
    places = objects(found, window, side)
    image = companion(name, "tiles.png")
    document = {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": side,
        "height": side,
        "tilewidth": TILE,
        "tileheight": TILE,
        "nextlayerid": len(layers) + 2,
        "nextobjectid": len(places) + 1,
        "properties": [{"name": key, "type": "string", "value": stamp[key]} for key in stamp],
        "tilesets": [_tileset(image)],
        "layers": [
            *(_tile_layer(number, *layer) for number, layer in enumerate(layers.items(), 1)),
            _layer("objectgroup", len(layers) + 1, "features", objects=places, **_OBJECT_LOOK),
        ],
    }
    files = {
        name: json_text.encode(document),
        image: png.encoder_for(window)(tileset.draw()),
    }
    notes = [f"Resized from {size}×{size} to {side}×{side} tiles, the most in one map."]
    return Export(files, (notes if side != size else []) + realm_notes(found))


def _terrain(window: Window, side: int) -> Grid:
    """Each cell's row in the tileset. A tartan has no biomes, so its heights pick the row."""
    heights = samples.resize(window.heights, np.empty((side, side)), np.asarray)
    if not look_of(window).is_land:
        return np.asarray(np.rint(heights * (len(TERRAINS) - 1)), int)
    shares = samples.weights(window, side)
    terrain: Grid = np.array([_ROWS[biome] for biome in BIOMES])[shares.argmax(axis=0)]
    terrain[shares[BIOMES.index("water")] > _RIVER_SHARE] = _ROWS["water"]
    for name, depth in _DEPTHS.items():
        terrain[heights < window.sea_level - depth] = _ROWS[name]
    return terrain


def _edges(terrain: Grid) -> Grid:
    """For each cell, the edge of its topmost neighbour, on the sides where that one lies."""
    around = np.pad(terrain, 1, mode="edge")
    neighbours = {
        tileset.NORTH: around[:-2, 1:-1],
        tileset.EAST: around[1:-1, 2:],
        tileset.SOUTH: around[2:, 1:-1],
        tileset.WEST: around[1:-1, :-2],
    }
    top = np.max(list(neighbours.values()), axis=0)
    np.minimum(top, _ROWS["sand"], out=top, where=terrain < _ROWS["sand"])  # every shore is a beach
    sides = sum(side * (neighbour >= top) for side, neighbour in neighbours.items())
    return np.where(top > terrain, _FIRST_TILE + top * COLUMNS + VARIANTS + sides - 1, 0)


def _tileset(image: str) -> dict[str, object]:
    return {
        "firstgid": _FIRST_TILE,
        "name": "skerry",
        "image": image,
        "imagewidth": COLUMNS * TILE,
        "imageheight": len(TERRAINS) * TILE,
        "tilewidth": TILE,
        "tileheight": TILE,
        "columns": COLUMNS,
        "tilecount": COLUMNS * len(TERRAINS),
        "margin": 0,
        "spacing": 0,
        "tiles": [
            {"id": row * COLUMNS + variant, "type": terrain}
            for terrain, row in _ROWS.items()
            for variant in range(VARIANTS)
        ],
    }


def _tile_layer(number: int, name: str, tiles: Grid) -> dict[str, object]:
    height, width = tiles.shape
    # Uncompressed, since some engines read nothing else.
    data = tiles.ravel().tolist()
    return _layer("tilelayer", number, name, width=width, height=height, data=data)


def _layer(kind: str, number: int, name: str, **content: object) -> dict[str, object]:
    place = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    return {"type": kind, "id": number, "name": name, **place, **content}
