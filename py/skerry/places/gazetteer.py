"""All the places of one island, with their names. Every step here is classical."""

from collections.abc import Callable
from functools import partial

from skerry.generators.family import Plot
from skerry.places import waters
from skerry.places.land import HECTARE, RELIEF, WIDTH, Land, Place, land_of
from skerry.places.names import Names
from skerry.places.outlines import area, lengths
from skerry.places.peaks import peaks
from skerry.places.roads import roads
from skerry.places.towns import settle
from skerry.recipe import Recipe

# Lesser ones have no name, but for the largest island.
NAMED_ISLAND, NAMED_LAKE, NAMED_RIVER, NAMED_PEAK = 2.5 * HECTARE, 0.6 * HECTARE, 450, 15


def places_of(plot: Plot, recipe: Recipe, sea_level: float) -> list[Place]:
    land, cache = land_of(plot, sea_level), plot.cache
    tongue = (recipe.seed, recipe.climate if land.is_landscape else "temperate")
    names = cache.get("names", tongue, partial(Names, *tongue, plot.samples))
    natural = cache.get("natural", (land, names), partial(_natural, land, names))
    if not land.is_landscape:
        return natural
    # A stretched map keeps its towns. A steepened one must find them gentler ground.
    steepness = max(round(recipe.relief * WIDTH / (recipe.width * RELIEF), 6), 1)
    inputs = (land, names, recipe.settlement, steepness)
    return natural + cache.get("built", inputs, partial(_built, natural, *inputs))


def _natural(land: Land, names: Names) -> list[Place]:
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


def _built(
    natural: list[Place], land: Land, names: Names, settlement: float, steepness: float
) -> list[Place]:
    town_names, harbour_names = names.of("town"), names.of("harbour")
    towns, harbours, spawn = settle(land, settlement, steepness, len(town_names))
    rivers = [each for each in natural if each.kind == "river"]
    return [
        *roads(land, towns, rivers, steepness),
        *map(Place.named, towns, town_names),
        *(harbour.named(harbour_names[number]) for number, harbour in harbours.items()),
        *spawn,
    ]
