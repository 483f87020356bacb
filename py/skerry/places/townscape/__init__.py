"""What is built in and round the towns of edition 2: streets, buildings, piers and fields.

Each town is laid out by itself, on its own `site`, when a window first shows it. So every tile
agrees on it, and a country pays only for the towns that are looked at. None of it changes a height.
"""

from functools import partial

from skerry.ground.record import Plot
from skerry.pieces import Pieces, between, part
from skerry.places.clipping import Bounds
from skerry.places.gazetteer import places_in_pieces
from skerry.places.land import Land, land_of
from skerry.places.place import Place
from skerry.places.townscape.builder import Builder
from skerry.recipe import Recipe

WIDEST_VIEW_M = 16_000  # of a country, in which its houses can be seen


def shows_buildings(land: Land, box: Bounds) -> bool:
    is_too_far = land.scale.is_true and box.east - box.west > WIDEST_VIEW_M
    return bool(land.rules.populations) and not is_too_far


def townscape(plot: Plot, recipe: Recipe, sea_level: float, box: Bounds) -> Pieces[list[Place]]:
    """The whole of every town and pier that may reach into a box."""
    land = land_of(plot, sea_level)
    if not shows_buildings(land, box):
        return []
    places = yield from between(0, 0.5, places_in_pieces(plot, recipe, sea_level))
    inputs = (places, recipe.width, recipe.relief)
    builder = plot.cache.get("townscape", inputs, partial(Builder, plot, land, places, recipe))
    found, sites = [], builder.sites_near(box)
    for number, site in enumerate(sites):
        found += yield from between(0.5, 1, part(number, len(sites), builder.built(site)))
    return found
