"""Notes for a world at true scale, on what a format cannot hold and which tile would fit."""

import numpy as np

from skerry.settings.tiles import FINEST, Tile, deepest_zoom
from skerry.window import Window

SURVEY_SIDE = 129


def too_wide(window: Window, widest_m: float, trouble: str) -> list[str]:
    """Nothing if the window is narrow enough, or is an island, whose `width` only stretches it."""
    if not window.ground.scale.is_true or window.width <= widest_m:
        return []
    width_m, size = window.recipe.width, window.side
    zoom = int(width_m / widest_m - 1e-9).bit_length()
    if zoom > deepest_zoom(size):
        widest_map_km = widest_m * 2 ** deepest_zoom(size) / 1000
        return [
            f"{trouble} No tile fits, as a map has at most {FINEST + 1:,} samples across. "
            f"Choose a width of up to {int(widest_map_km)} km, and zoom {deepest_zoom(size)}."
        ]
    return [
        f"{trouble} A tile of zoom {zoom} fits, such as {_land_tile(window, zoom)}, "
        f"which is {width_m / 2**zoom:.0f} m across."
    ]


def _land_tile(window: Window, zoom: int) -> Tile:
    """The one over the land that lies nearest to the window's middle."""
    small = window.thinned(SURVEY_SIDE)
    shares = np.linspace(0, 1, small.side)
    cost = np.hypot(shares - 0.5, shares[:, None] - 0.5) + (small.heights <= window.sea_level)
    row, column = divmod(int(cost.argmin()), small.side)
    x, y = (
        int((first + min(share, 0.999) * (window.side - 1)) / (window.map_side - 1) * 2**zoom)
        for first, share in ((window.left, shares[column]), (window.top, shares[row]))
    )
    return Tile(zoom, x, y)
