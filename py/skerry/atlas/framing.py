"""The part of a lone island's map that its sheet shows."""

from math import sqrt

import numpy as np

from skerry.places.clipping import Bounds
from skerry.places.land import Land

SQUARE_REACH = 0.59  # from the land's middle to the edge, in lengths of the land
FITTED_MARGINS = (0.07, 0.09, 0.11, 0.13)  # likewise, from the land to the edge
LONGEST_SHAPE = 1.5  # the long side of a fitted sheet, over the short
TITLE_ROOM = (0.27, 0.145)  # across and down, as shares of a square sheet of the same area


def framed(land: Land, is_fitted: bool, stays_on_map: bool) -> Bounds:
    """The island lies in the middle, and is as large as leaves room for names around it."""
    width_m, is_land = land.scale.width_m, land.is_land
    is_cut = is_land[[0, -1]].any() or is_land[:, [0, -1]].any()
    if not is_land.any() or (is_cut and not is_fitted):
        return Bounds(0, -width_m, width_m, 0)
    ends = (np.flatnonzero(is_land.any(axis))[[0, -1]] * land.cell_m for axis in (0, 1))
    (west, east), (top, bottom) = (each.tolist() for each in ends)
    length = max(east - west, bottom - top)

    def around(across: float, down: float) -> Bounds:
        """With these half widths."""
        across, down = (min(max(half, width_m / 4), width_m / 2) for half in (across, down))
        x, y = (west + east) / 2, (top + bottom) / 2
        if stays_on_map:
            x, y = min(max(x, across), width_m - across), min(max(y, down), width_m - down)
        return Bounds(x - across, -y - down, x + across, down - y)

    if not is_fitted:
        return around(SQUARE_REACH * length, SQUARE_REACH * length)
    for margin in FITTED_MARGINS:
        across, down = ((span / 2 + margin * length) for span in (east - west, bottom - top))
        box = around(max(across, down / LONGEST_SHAPE), max(down, across / LONGEST_SHAPE))
        if _has_room_for_title(land, box):
            break
    return box


def _has_room_for_title(land: Land, box: Bounds) -> bool:
    west, south, east, north = (round(abs(edge) / land.cell_m) for edge in box)
    shown = land.is_land[north:south, west:east]
    across, down = (round(share * sqrt(shown.size)) for share in TITLE_ROOM)
    corners = (shown[::flip, ::mirror] for flip in (1, -1) for mirror in (1, -1))
    return any(not corner[:down, :across].any() for corner in corners)
