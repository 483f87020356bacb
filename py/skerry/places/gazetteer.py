"""All the places of one island, under their final names."""

from functools import partial
from typing import NamedTuple

from skerry.ground.record import Plot
from skerry.pieces import Pieces, finish
from skerry.places import waters
from skerry.places.land import Land, land_of
from skerry.places.names import NamePool
from skerry.places.outlines import area, lengths
from skerry.places.peaks import peaks
from skerry.places.place import Place
from skerry.places.renaming import renamed
from skerry.places.roads import roads
from skerry.places.towns import settle
from skerry.places.units import HECTARE, RELIEF, WIDTH
from skerry.recipe import Recipe


class NamingRules(NamedTuple):
    """A lesser place has no name, but for the largest island."""

    island_ha: float = 2.5
    lake_ha: float = 0.6
    river_length_m: float = 450
    peak_elevation_m: float = 15


NAMED = NamingRules()


def places_of(plot: Plot, recipe: Recipe, sea_level: float) -> list[Place]:
    return finish(places_in_pieces(plot, recipe, sea_level))


def places_in_pieces(plot: Plot, recipe: Recipe, sea_level: float) -> Pieces[list[Place]]:
    """The places, under the seed's names and then the user's. Each step is kept in the plot."""
    places = yield from _under_seed_names(plot, recipe, sea_level)
    rename = partial(renamed, places, plot, recipe)
    return plot.cache.get("renamed", (places, recipe.names), rename)


def _under_seed_names(plot: Plot, recipe: Recipe, sea_level: float) -> Pieces[list[Place]]:
    land, cache = land_of(plot, sea_level), plot.cache
    yield 0.2
    pool_inputs = (recipe.seed, land.ground.climate.tongue)
    name_pool = cache.get("names", pool_inputs, partial(NamePool, *pool_inputs, plot.samples))
    natural = cache.get("natural", (land, name_pool), partial(_natural, land, name_pool))
    if not land.ground.is_settled:
        return natural
    yield 0.4
    slope_factor = steepening(recipe)
    inputs = (land, name_pool, recipe.settlement, slope_factor)
    towns, harbours_and_spawn = cache.get("settled", inputs, partial(_settled, *inputs))
    yield 0.7
    rivers = [each for each in natural if each.kind == "river"]
    network = cache.get("roads", inputs, partial(roads, land, towns, rivers, slope_factor))
    return [*natural, *network, *towns, *harbours_and_spawn]


def steepening(recipe: Recipe) -> float:
    """The factor on every slope that towns and roads must allow for.

    A flattened map keeps its towns, so it is never under 1. A steepened one needs gentler ground.
    """
    return max(round(recipe.relief * WIDTH / (recipe.width * RELIEF), 6), 1)


def is_notable(place: Place) -> bool:
    """Whether a coast, lake, river or peak is large enough to be named."""
    line = place.parts[0]
    if place.kind == "peak":
        return bool(line[0, 2] > NAMED.peak_elevation_m)
    if place.kind == "river":
        return bool(lengths(line)[-1] > NAMED.river_length_m)
    return area(line) > (NAMED.lake_ha if place.kind == "lake" else NAMED.island_ha) * HECTARE


def _natural(land: Land, name_pool: NamePool) -> list[Place]:
    """Each kind takes its names in order, from the largest place down."""
    coasts = waters.coasts(land)
    places = [*coasts, *waters.lakes(land), *waters.rivers(land), *peaks(land)]
    unused = {kind: iter(name_pool.of(kind)) for kind in ("coast", "lake", "river", "peak")}
    return [
        each.named(next(unused[each.kind], "")) if each in coasts[:1] or is_notable(each) else each
        for each in places
    ]


def _settled(
    land: Land, name_pool: NamePool, settlement: float, slope_factor: float
) -> tuple[list[Place], list[Place]]:
    """The towns, and the harbours and spawn point."""
    town_names, harbour_names = name_pool.of("town"), name_pool.of("harbour")
    towns, harbours, spawn = settle(land, settlement, slope_factor, len(town_names))
    named = [harbour.named(harbour_names[at], town_names[at]) for at, harbour in harbours.items()]
    return list(map(Place.named, towns, town_names)), [*named, *spawn]
