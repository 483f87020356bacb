"""The ground round a structure, which may reach beyond the tile that owns it."""

import numpy as np

from skerry.places.land import land_of
from skerry.places.plots import in_metres, plots_in
from skerry.places.townscape.site import Site, Sizes
from skerry.portable.arithmetic import Floats
from skerry.window import Window

CELL_M = 2


def site_at(window: Window, middle: Floats, reach_m: float) -> Site:
    """Round a point in true metres from the map's centre. Each is surveyed once, for all tiles."""
    recipe, choices = window.recipe, []
    for plot, _ in plots_in(window):
        land = land_of(plot, window.sea_level)
        point = (middle - in_metres(np.zeros((1, 2)), plot, recipe)) * (
            plot.scale.width_m / recipe.width
        )
        choices.append((float(land.elevation_at(point)[0]), plot, land, point))
    _, plot, land, point = max(choices, key=lambda each: each[0])
    sites = plot.cache.get("sites of works", (land, recipe.width, recipe.relief), dict[str, Site])
    if (key := str(middle.round(1))) not in sites:
        sites[key] = Site(plot, land, Sizes.of(plot, recipe), point, reach_m, CELL_M)
    return sites[key]
