"""Roads, drawn on the ground's colours."""

from typing import Any

import numpy as np

from skerry.render.views import Pixels
from skerry.window import Window

DUST = np.array([188, 168, 128], np.float32)
STEP = 0.3  # texels between the points at which a road is drawn


def with_roads(colours: Pixels, window: Window, features: list[dict[str, Any]]) -> Pixels:
    side, (east, north) = len(colours), window.centre
    texel = window.width / (side - 1)
    cover = np.zeros((side, side), np.float32)
    for road in (each for each in features if each["properties"]["kind"] == "road"):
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
