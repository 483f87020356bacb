"""All the places of one island, under their final names."""

from functools import partial

from skerry.ground.record import Plot
from skerry.ground.scale import Scale
from skerry.pieces import Pieces, finish
from skerry.places import waters
from skerry.places.districts import district_at
from skerry.places.land import Land, land_of
from skerry.places.locating import steadiest_point
from skerry.places.names import NamePool, drawn_by_district
from skerry.places.outlines import area, lengths
from skerry.places.peaks import peaks
from skerry.places.place import Place
from skerry.places.renaming import renamed
from skerry.places.roads import roads
from skerry.places.rules import NamingRules
from skerry.places.towns import settle
from skerry.places.units import HECTARE
from skerry.recipe import Recipe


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
    has_all_names = land.rules.naming.by_position and not plot.has_neighbours
    pool_inputs = (recipe.seed, land.ground.climate.tongue, None if has_all_names else plot.samples)
    name_pool = cache.get("names", pool_inputs, partial(NamePool, *pool_inputs))
    natural = cache.get("natural", (land, name_pool), partial(_natural, land, name_pool))
    if not land.ground.is_settled:
        return natural
    yield 0.4
    slope_factor = steepening(recipe, plot.scale)
    inputs = (land, name_pool, recipe.settlement, slope_factor)
    towns, harbours_and_spawn = cache.get("settled", inputs, partial(_settled, *inputs))
    yield 0.7
    rivers = [each for each in natural if each.kind == "river"]
    network = cache.get("roads", inputs, partial(roads, land, towns, rivers, slope_factor))
    return [*natural, *network, *towns, *harbours_and_spawn]


def steepening(recipe: Recipe, scale: Scale) -> float:
    """The factor on every slope that towns and roads must allow for.

    A flattened map keeps its towns, so it is never under 1. A steepened one needs gentler ground.
    """
    return max(round(recipe.relief * scale.width_m / (recipe.width * scale.relief_m), 6), 1)


def is_notable(place: Place, rules: NamingRules) -> bool:
    """Whether a coast, lake, river or peak is large enough to be named."""
    line = place.parts[0]
    if place.kind == "peak":
        return bool(line[0, 2] > rules.peak_elevation_m)
    if place.kind == "river":
        return bool(lengths(line)[-1] > rules.river_length_m)
    return area(line) > (rules.lake_ha if place.kind == "lake" else rules.island_ha) * HECTARE


def _natural(land: Land, name_pool: NamePool) -> list[Place]:
    coasts = waters.coasts(land)
    places = [*coasts, *waters.lakes(land), *waters.rivers(land), *peaks(land)]
    named = {}
    for kind in ("coast", "lake", "river", "peak"):
        notable = [
            each
            for each in places
            if each.kind == kind and (each in coasts[:1] or is_notable(each, land.rules.naming))
        ]
        names = name_pool.of(kind)
        for place, at in zip(notable, _name_numbers(land, notable, len(names)), strict=True):
            named[place] = place if at is None else place.named(names[at])
    return [named.get(each, each) for each in places]


def _settled(
    land: Land, name_pool: NamePool, settlement: float, slope_factor: float
) -> tuple[list[Place], list[Place]]:
    """The towns, and the harbours and spawn point."""
    town_names, harbour_names = name_pool.of("town"), name_pool.of("harbour")
    towns, harbours, spawn = settle(land, settlement, slope_factor, len(town_names))
    numbers = [at or 0 for at in _name_numbers(land, towns, len(town_names))]
    ports = [
        harbour.named(harbour_names[numbers[town]], town_names[numbers[town]])
        for town, harbour in harbours.items()
    ]
    towns = [town.named(town_names[at]) for town, at in zip(towns, numbers, strict=True)]
    return towns, [*ports, *spawn]


def _name_numbers(land: Land, places: list[Place], count: int) -> list[int | None]:
    """Which of the `count` names of its kind each place has. They come from the largest down."""
    if not land.rules.naming.by_position:
        return [at if at < count else None for at in range(len(places))]
    districts = [district_at(land, steadiest_point(each)) for each in places]
    if places and places[0].kind == "coast":
        districts[0] = -1  # the main island keeps its name whatever its shape
    return drawn_by_district(land.seed, districts, count)
