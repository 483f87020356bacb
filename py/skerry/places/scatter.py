"""Trees and boulders. Each cell of an island's own grid may hold one, so tiles agree on them."""

from functools import partial

import numpy as np

from skerry.ground.record import Plot
from skerry.pieces import Pieces, between, finish, kept, part
from skerry.places.biomes import survey
from skerry.places.clipping import Bounds, holds
from skerry.places.country_scatter import in_country
from skerry.places.features import whole_structures
from skerry.places.gazetteer import places_of
from skerry.places.land import Land, land_of
from skerry.places.masks import Mask, grown
from skerry.places.outlines import along, lengths
from skerry.places.place import Place
from skerry.places.plots import in_metres, plots_in
from skerry.places.scatter_lattice import JITTER
from skerry.places.scatter_rules import (
    CLEARANCE,
    WILD,
    Scatter,
    Sowing,
    boulder_width_m,
    chance,
    tree_height_m,
)
from skerry.places.strip import BIOMES
from skerry.places.townscape.clearing import is_spared
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field
from skerry.portable.resample import bilinear
from skerry.portable.streams import Stream
from skerry.recipe import Recipe
from skerry.window import Window


def scatter(window: Window) -> Scatter:
    """Where they may stand does not depend on the size. Each z is on the window's own ground."""
    structures, life = whole_structures(window), life_size(window.ground.scale, window.recipe)
    (wild,) = finish(sown(window, [WILD]))
    return Scatter(*(things[finish(is_spared(things, structures, life))] for things in wild))


def sown(window: Window, sowings: list[Sowing]) -> Pieces[list[Scatter]]:
    """What each grows, before any of it makes way for what is built."""
    if window.ground.scale.is_true:
        return (yield from in_country(window, sowings))
    found = []
    for number, sowing in enumerate(sowings):
        found.append((yield from part(number, len(sowings), _on_islands(window, sowing))))
    return found


def _on_islands(window: Window, sowing: Sowing) -> Pieces[Scatter]:
    recipe, found = window.recipe, [Scatter(np.empty((0, 4)), np.empty((0, 4)))]
    for plot, box in plots_in(window):
        land, places = land_of(plot, window.sea_level), places_of(plot, recipe, window.sea_level)
        yield from between(0, 0, _cover_in_pieces(plot, land, recipe))
        make = partial(_whole_island, plot, land, places, recipe, sowing)
        whole = plot.cache.get(sowing.name, (land, places, recipe.relief), make)
        found.append(Scatter(*(_on_ground(rows, plot, box, window) for rows in whole)))
        yield 0
    return Scatter(*map(np.concatenate, zip(*found, strict=True)))


def cover_of(plot: Plot, land: Land, recipe: Recipe) -> dict[str, Field]:
    """Each biome's weight on the island's own grid."""
    return finish(_cover_in_pieces(plot, land, recipe))


def _cover_in_pieces(plot: Plot, land: Land, recipe: Recipe) -> Pieces[dict[str, Field]]:
    def surveyed() -> Pieces[dict[str, Field]]:
        weights = []
        for strip in survey(land.window(recipe)):
            weights.append(strip.weights)
            yield strip.rows.start / land.side
        return dict(zip(BIOMES, np.concatenate(weights, axis=1), strict=True))

    return kept(plot.cache, "cover", (land, recipe.relief), surveyed())


def _whole_island(
    plot: Plot, land: Land, places: list[Place], recipe: Recipe, sowing: Sowing
) -> Scatter:
    cover, is_free = cover_of(plot, land, recipe), _free_cells(land, places)
    tree_chance, boulder_chance = (
        chance(each, cover, land.slope)[is_free] for each in (sowing.trees, sowing.boulders)
    )
    # Drawn for every cell, so that a new road moves no tree that it does not fell.
    draws = Stream(land.seed, sowing.name).uniform((4, *is_free.shape))
    kind_draw, east, north, size_draw = draws[:, is_free]
    points = land.points(*np.nonzero(is_free))
    points[:, :2] += (np.column_stack([east, north]) - 0.5) * (JITTER * land.cell_m)
    tallest_m = land.ground.climate.trees.tallest_m
    return Scatter(
        np.column_stack([points, tree_height_m(size_draw, tallest_m)])[kind_draw < tree_chance],
        np.column_stack([points, boulder_width_m(size_draw)])[1 - kind_draw < boulder_chance],
    )


def _free_cells(land: Land, places: list[Place]) -> Mask:
    """Those clear of water, roads and towns."""
    is_taken = (land.elevation_m < CLEARANCE.lowest_m) | land.is_fresh
    is_centre, step_m = np.zeros_like(land.is_land), CLEARANCE.road_probe_m
    for place in places:
        line = place.parts[0]
        if place.kind == "road":
            probes = along(line, np.arange(0, lengths(line)[-1] + step_m, step_m))
            is_taken[land.cells(probes)] = True
        elif place.kind in ("town", "spawn"):
            is_centre[land.cells(line)] = True
    is_free: Mask = ~(grown(is_taken) | grown(is_centre, CLEARANCE.round_town_cells))
    return is_free


def _on_ground(things: Floats, plot: Plot, box: Bounds, window: Window) -> Floats:
    things = things[holds(box, things)]
    cells = (window.side - 1) / (box.east - box.west)
    rows, columns = (box.north - things[:, 1]) * cells, (things[:, 0] - box.west) * cells
    things = in_metres(things, plot, window.recipe)
    things[:, 2] = bilinear(window.heights, rows, columns) - window.sea_level
    things[:, 2] *= window.recipe.relief
    return things
