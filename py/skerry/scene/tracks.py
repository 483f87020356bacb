"""Roads, streets and fields, drawn on the ground's colours."""

from typing import Any

import numpy as np

from skerry.places.townscape.parts import CROPS
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.render.views import Pixels
from skerry.window import Window

DUST = np.array([188, 168, 128], np.float32)
CROP_COVER, YARD_COVER = 0.85, 0.7
YARD_M = 14
STEP = 0.3  # texels between the points at which a road is drawn


def with_fields(colours: Pixels, window: Window, structures: list[dict[str, Any]]) -> Pixels:
    """Crops, and the cleared ground round each building. The features must be whole."""
    style, result = window.ground.climate.houses, colours.copy()
    crops = dict(zip(CROPS, style.crops.split(), strict=True))
    (east, north), texel = window.centre, window.width / (len(colours) - 1)
    yard = YARD_M * life_size(window.ground.scale, window.recipe) / texel
    for kind in ("building", "field"):
        for each in (each for each in structures if each["properties"]["kind"] == kind):
            x, y = np.array(each["geometry"]["coordinates"][0]).T
            ring = np.column_stack([north - y, x - east]) / texel + (len(colours) - 1) / 2
            if kind == "field":
                _tint(result, ring, crops[each["properties"]["crop"]], CROP_COVER, 0.5)
            else:
                _tint(result, ring, style.yards, YARD_COVER * min(yard, 1), max(yard, 0.5))
    return result


def _tint(colours: Pixels, ring: Floats, colour: str, cover: float, fade: float) -> None:
    """Within a convex ring of rows and columns, and for `fade` texels around."""
    low, high = (np.ceil(at).astype(int).clip(0) for at in (ring.min(0) - fade, ring.max(0) + fade))
    block = colours[low[0] : high[0], low[1] : high[1]]
    rows, columns = np.indices(block.shape[:2]) + low[:, None, None]
    beyond = np.zeros(block.shape[:2])
    for (row, column), (down, across) in zip(ring, np.diff(ring, axis=0), strict=False):
        inside = ((columns - column) * down - (rows - row) * across) / np.hypot(down, across)
        beyond += (0.5 - inside).clip(0) ** 2
    share = cover * (1 - np.sqrt(beyond) / (fade + 0.5)).clip(0)[..., None]
    block[:] = block + (np.array(list(bytes.fromhex(colour))) - block) * share


def with_roads(colours: Pixels, window: Window, features: list[dict[str, Any]]) -> Pixels:
    side, (east, north) = len(colours), window.centre
    texel = window.width / (side - 1)
    cover = np.zeros((side, side), np.float32)
    for road in (each for each in features if each["properties"]["kind"] in ("road", "street")):
        x, y = np.array(road["geometry"]["coordinates"]).T[:2]
        line = np.array([north - y, x - east]) / texel + (side - 1) / 2
        run = np.append(0, np.hypot(*np.diff(line)).cumsum())
        stops = np.append(np.arange(0, run[-1], STEP), run[-1])
        half = road["properties"]["width"] / texel / 2
        box = np.arange(-int(half) - 1, int(half) + 3)
        down, across = (np.interp(stops, run, axis)[:, None, None] for axis in line)
        rows = (down.astype(np.intp) + box[:, None]).clip(0, side - 1)
        columns = (across.astype(np.intp) + box).clip(0, side - 1)
        away = np.hypot(rows - down, columns - across)
        np.maximum.at(cover, (rows, columns), (half + 0.5 - away).clip(0, min(2 * half, 0.85)))
    worn, result = cover > 0, colours.copy()
    result[worn] = colours[worn] + (DUST - colours[worn]) * cover[worn, None]
    return result
