"""The tileset's picture: a row for each terrain, with its ground tiles and then its edges."""

import numpy as np
from numpy.typing import NDArray

from skerry.render import BIOME_COLOURS

Places = list[tuple[float, float]]

TILE = 16
VARIANTS = 5
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
COLUMNS = VARIANTS + 15  # an edge for each sum of one or more sides

# From the bottom up: where two terrains meet, the later one laps over the earlier.
TERRAINS = {
    "deep": (36, 92, 136),
    "sea": (48, 116, 156),
    **{
        biome: BIOME_COLOURS[biome]
        for biome in ("water", "sand", "grass", "heath", "forest", "rock", "snow")
    },
}

_WAVE = ".oo... o..ooo"
_TREE = "...o... ..oO#.. ..oo#.. .oOox#. .ooox#. oOoxx## .xx###. ...#..."
_CRAG = "....O.... ...Oo#... ..Ooo##.. ..Oox##.. .Oooxx##. Oooxxx###"
# Rows of a small drawing: O and o lighten the ground, x and # darken it.
_SPRITES = {
    "deep": _WAVE,
    "sea": _WAVE,
    "water": _WAVE,
    "sand": "x... ...x .o..",
    "grass": "..x.. x.x.x .x.x.",
    "heath": ".oo. ooox .xx.",
    "forest": _TREE,
    "rock": _CRAG,
    "snow": "..xx.. xx..xx",
}
_SHADES = {".": 1.0, "o": 1.14, "O": 1.32, "x": 0.87, "#": 0.7}
# Where each variant draws its sprites, as shares of the room that a sprite leaves: (down, across).
_SPARSE: list[Places] = [[], [], [(0.2, 0.2)], [(0.8, 0.7)], [(0.4, 0.8)]]
_DENSE: list[Places] = [
    [(0, 0), (1, 1)],
    [(0, 1), (1, 0)],
    [(0.5, 0.5)],
    [(0.1, 0.3), (0.9, 0.9)],
    [(0.2, 0.9), (0.8, 0.1)],
]
_FOAM = (214, 238, 232)


def draw() -> NDArray[np.uint8]:
    """The whole sheet, as RGBA."""
    rows = []
    for terrain in TERRAINS:
        layouts = _DENSE if terrain in ("forest", "rock") else _SPARSE
        tiles = [_ground(terrain, places) for places in layouts]
        tiles += [_edge(terrain, sides) for sides in range(1, 16)]
        rows.append(np.hstack(tiles))
    return np.vstack(rows).clip(0, 255).round().astype(np.uint8)


def _ground(terrain: str, places: Places) -> NDArray[np.float64]:
    sprite = np.array([[_SHADES[mark] for mark in row] for row in _SPRITES[terrain].split()])
    shade = np.ones((TILE, TILE))
    for place in places:
        top, left = np.rint(np.multiply(place, TILE - np.array(sprite.shape))).astype(int)
        window = shade[top : top + sprite.shape[0], left : left + sprite.shape[1]]
        np.copyto(window, sprite, where=sprite != 1)
    return np.dstack([shade[..., None] * TERRAINS[terrain], np.full_like(shade, 255)])


def _edge(terrain: str, sides: int) -> NDArray[np.float64]:
    """The terrain spilling into a tile from the given sides, and across the corners between."""
    y, x = np.indices((TILE, TILE))
    ripple = np.array([1, 1, 2, 2, 3, 3, 3, 2, 2, 2, 3, 3, 2, 2, 1, 1])
    beyond = {
        NORTH: y - ripple[x],
        EAST: TILE - 1 - x - ripple[y],
        SOUTH: TILE - 1 - y - ripple[x],
        WEST: x - ripple[y],
    }
    gaps = [gap for side, gap in beyond.items() if sides & side]
    # A lone corner is cut right across, which turns a staircase of tiles into a diagonal.
    corner = 10 if len(gaps) == 2 else 3
    for one, other in (NORTH, EAST), (EAST, SOUTH), (SOUTH, WEST), (WEST, NORTH):
        if sides & one and sides & other:
            gaps.append(beyond[one] + beyond[other] - corner)
    gap = np.min(gaps, axis=0)

    tile = np.zeros((TILE, TILE, 4))
    tile[gap < 0] = (*TERRAINS[terrain], 255)
    if terrain == "sand":
        tile[gap == 0] = (*_FOAM, 200)
    elif terrain not in ("deep", "sea", "water"):
        tile[gap == 0] = (20, 30, 30, 50)  # a shadow
    return tile
