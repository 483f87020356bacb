"""Trees and boulders. Each cell of an island's own grid may hold one, so tiles agree on them."""

from functools import partial
from typing import NamedTuple

import numpy as np

from skerry.generators.family import Plot
from skerry.places.biomes import weights_by_name
from skerry.places.clipping import holds
from skerry.places.filters import Field, smoothstep
from skerry.places.gazetteer import places_of
from skerry.places.land import Box, Land, Place, between, in_metres, land_of, plots_in
from skerry.places.masks import Mask, grown
from skerry.places.outlines import along, lengths
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.recipe import Recipe
from skerry.window import Window

# The chance for a cell that is all of one biome.
TREES = {"forest": 0.5, "grass": 0.006, "heath": 0.002}
BOULDERS = {"rock": 0.05, "heath": 0.012, "snow": 0.004, "sand": 0.002, "grass": 0.001}
TALLEST = {"temperate": 16, "tropical": 20, "arid": 9, "arctic": 8}  # metres
LOWEST = 0.3  # metres above the sea
CLEARING = 4  # cells round a town


class Scatter(NamedTuple):
    """Rows of x, y, z and size, in the features' metres: a tree's height, a boulder's width."""

    trees: Floats
    boulders: Floats


def scatter(window: Window) -> Scatter:
    """Where they stand does not depend on the size. Each z is on this window's own ground."""
    recipe, found = window.recipe, [Scatter(np.empty((0, 4)), np.empty((0, 4)))]
    for plot, box in plots_in(window):
        land, places = land_of(plot, window.sea_level), places_of(plot, recipe, window.sea_level)
        inputs = (land, places, recipe.relief)
        whole = plot.cache.get("scatter", inputs, partial(_strewn, plot, land, places, recipe))
        found.append(Scatter(*(_on_ground(rows, plot, box, window) for rows in whole)))
    return Scatter(*map(np.concatenate, zip(*found, strict=True)))


def cover_of(plot: Plot, land: Land, recipe: Recipe) -> dict[str, Field]:
    """Each biome's weight on the island's own grid."""
    inputs = (land, recipe.relief)
    return plot.cache.get("cover", inputs, lambda: weights_by_name(land.window(recipe)))


def _strewn(plot: Plot, land: Land, places: list[Place], recipe: Recipe) -> Scatter:
    cover, is_free = cover_of(plot, land, recipe), _free(land, places)
    tree, boulder = (
        sum(cover[name] * chance for name, chance in chances.items())
        for chances in (TREES, BOULDERS)
    )
    tree = (tree * smoothstep(land.slope, 1.0, 0.6))[is_free]
    boulder = (boulder * smoothstep(land.slope, 1.4, 0.8))[is_free]  # they roll off a cliff
    # Drawn for every cell, so that a new road moves no tree that it does not fell.
    luck, east, north, girth = Stream(land.seed, "scatter").uniform((4, *is_free.shape))[:, is_free]
    points = land.points(*np.nonzero(is_free))
    points[:, :2] += (np.column_stack([east, north]) - 0.5) * (0.9 * land.spacing)
    tallest = TALLEST[recipe.climate if land.is_landscape else "temperate"]
    return Scatter(
        np.column_stack([points, tallest * (0.55 + 0.45 * girth)])[luck < tree],
        np.column_stack([points, 0.8 + 3.2 * girth * girth * girth])[1 - luck < boulder],
    )


def _free(land: Land, places: list[Place]) -> Mask:
    taken, centres = (land.ground < LOWEST) | land.is_fresh, np.zeros_like(land.is_land)
    for place in places:
        line = place.parts[0]
        if place.kind == "road":
            taken[land.cells(along(line, np.arange(0, lengths(line)[-1] + 2, 2.0)))] = True
        elif place.kind in ("town", "spawn"):
            centres[land.cells(line)] = True
    is_free: Mask = ~(grown(taken) | grown(centres, CLEARING))
    return is_free


def _on_ground(things: Floats, plot: Plot, box: Box, window: Window) -> Floats:
    things = things[holds(box, things)]
    cells = (window.side - 1) / (box.east - box.west)
    rows, columns = (box.north - things[:, 1]) * cells, (things[:, 0] - box.west) * cells
    things = in_metres(things, plot, window.recipe)
    things[:, 2] = between(window.heights, rows, columns) - window.sea_level
    things[:, 2] *= window.recipe.relief
    return things
