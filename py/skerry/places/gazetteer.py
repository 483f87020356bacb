"""All the places of one island, with their names. Every step here is classical."""

from collections.abc import Callable
from functools import partial

from skerry.generators.family import Plot
from skerry.pieces import Pieces, finish
from skerry.places import waters
from skerry.places.land import HECTARE, RELIEF, WIDTH, Land, Place, land_of
from skerry.places.names import NamePool
from skerry.places.outlines import area, lengths
from skerry.places.peaks import peaks
from skerry.places.renaming import renamed
from skerry.places.roads import roads
from skerry.places.towns import settle
from skerry.recipe import Recipe

# Lesser ones have no name, but for the largest island.
NAMED_ISLAND, NAMED_LAKE, NAMED_RIVER, NAMED_PEAK = 2.5 * HECTARE, 0.6 * HECTARE, 450, 15


def places_of(plot: Plot, recipe: Recipe, sea_level: float) -> list[Place]:
    return finish(places_in_pieces(plot, recipe, sea_level))


def places_in_pieces(plot: Plot, recipe: Recipe, sea_level: float) -> Pieces[list[Place]]:
    places = yield from _under_seed_names(plot, recipe, sea_level)
    rename = partial(renamed, places, plot.samples, recipe)
    return plot.cache.get("renamed", (places, recipe.names), rename)


def _under_seed_names(plot: Plot, recipe: Recipe, sea_level: float) -> Pieces[list[Place]]:
    land, cache = land_of(plot, sea_level), plot.cache
    yield 0.2
    tongue = (recipe.seed, recipe.climate if land.is_landscape else "temperate")
    names = cache.get("names", tongue, partial(NamePool, *tongue, plot.samples))
    natural = cache.get("natural", (land, names), partial(_natural, land, names))
    if not land.is_landscape:
        return natural
    yield 0.4
    # A stretched map keeps its towns. A steepened one must find them gentler ground.
    steepness = max(round(recipe.relief * WIDTH / (recipe.width * RELIEF), 6), 1)
    inputs = (land, names, recipe.settlement, steepness)
    towns, landings = cache.get("settled", inputs, partial(_settled, *inputs))
    yield 0.7
    rivers = [each for each in natural if each.kind == "river"]
    ways = cache.get("roads", inputs, partial(roads, land, towns, rivers, steepness))
    return [*natural, *ways, *towns, *landings]


def _natural(land: Land, names: NamePool) -> list[Place]:
    def named(places: list[Place], is_notable: Callable[[Place], bool]) -> list[Place]:
        unused = iter(names.of(places[0].kind) if places else ())
        return [each.named(next(unused, "")) if is_notable(each) else each for each in places]

    coasts = waters.coasts(land)
    return [
        *named(coasts, lambda each: each is coasts[0] or area(each.parts[0]) > NAMED_ISLAND),
        *named(waters.lakes(land), lambda each: area(each.parts[0]) > NAMED_LAKE),
        *named(waters.rivers(land), lambda each: lengths(each.parts[0])[-1] > NAMED_RIVER),
        *named(peaks(land), lambda each: each.parts[0][0, 2] > NAMED_PEAK),
    ]


def _settled(
    land: Land, names: NamePool, settlement: float, steepness: float
) -> tuple[list[Place], list[Place]]:
    """The towns, and the harbours and spawn point."""
    town_names, harbour_names = names.of("town"), names.of("harbour")
    towns, harbours, spawn = settle(land, settlement, steepness, len(town_names))
    named = [harbour.named(harbour_names[at], town_names[at]) for at, harbour in harbours.items()]
    return list(map(Place.named, towns, town_names)), [*named, *spawn]
