"""All the places of one island, under their final names."""

from functools import partial
from typing import NamedTuple

from skerry.ground.record import Plot
from skerry.ground.scale import Scale
from skerry.pieces import Pieces, between, finish, kept
from skerry.places import waters
from skerry.places.districts import district_at
from skerry.places.ferries import ferries
from skerry.places.land import Land, land_in_pieces
from skerry.places.landmarks import landmarks
from skerry.places.locating import steadiest_point
from skerry.places.names import NamePool, drawn_by_district
from skerry.places.outlines import area, lengths
from skerry.places.peaks import peaks
from skerry.places.pinning import Pinning, Seeded, pins_on
from skerry.places.place import Place
from skerry.places.renaming import renamed
from skerry.places.roads import roads
from skerry.places.rules import NamingRules
from skerry.places.towns import settle
from skerry.places.units import HECTARE
from skerry.recipe import Recipe
from skerry.settings.addresses import LANDMARKS


def places_of(plot: Plot, recipe: Recipe, sea_level: float) -> list[Place]:
    return finish(places_in_pieces(plot, recipe, sea_level))


def places_in_pieces(plot: Plot, recipe: Recipe, sea_level: float) -> Pieces[list[Place]]:
    """The places, under the seed's names and then the user's. Each step is kept in the plot."""
    places, _ = yield from survey_of(plot, recipe, sea_level)
    rename = partial(renamed, places, plot, recipe)
    return plot.cache.get("renamed", (places, recipe.names), rename)


class Survey(NamedTuple):
    places: list[Place]
    pin_faults: dict[int, str]  # why a pin of this island does not hold, by its number


def survey_of(plot: Plot, recipe: Recipe, sea_level: float) -> Pieces[Survey]:
    """The seed's places are settled and named first, so that no pin changes another's name."""
    land, cache = (yield from between(0, 0.2, land_in_pieces(plot, sea_level))), plot.cache
    yield 0.2
    has_all_names = land.rules.naming.by_position and not plot.has_neighbours
    pool_inputs = (recipe.seed, land.ground.climate.tongue, None if has_all_names else plot.samples)
    name_pool = cache.get("names", pool_inputs, partial(NamePool, *pool_inputs))
    finding = between(0.2, 0.4, _natural(land, name_pool))
    natural = yield from kept(cache, "natural", (land, name_pool), finding)
    if not land.ground.is_settled:
        return Survey(natural, {})
    yield 0.4
    slope_factor = steepening(recipe, plot.scale)
    inputs = (land, name_pool, recipe.settlement, slope_factor)
    seeded = yield from kept(cache, "settled", inputs, between(0.4, 0.6, _settled(*inputs)))
    yield 0.6
    pin = partial(Pinning, land, name_pool, seeded, pins_on(plot, recipe), slope_factor)
    pinned = cache.get("pinned", (inputs, recipe.pins), pin)
    yield 0.7
    joining = between(0.7, 1, _joined(land, natural, pinned, slope_factor))
    return (yield from kept(cache, "joined", pinned, joining))


def steepening(recipe: Recipe, scale: Scale) -> float:
    """The factor on every slope that towns and roads must allow for.

    A flattened map keeps its towns, so it is never under 1. A steepened one needs gentler ground.
    """
    return max(round(recipe.relief * scale.width_m / (recipe.width * scale.relief_m), 6), 1)


def is_notable(place: Place, rules: NamingRules) -> bool:
    """Whether a coast, lake, river or peak is large enough to be named."""
    line = place.parts[0]
    if "painted" in place.details:
        return True
    if place.kind == "peak":
        return bool(line[0, 2] > rules.peak_elevation_m)
    if place.kind == "river":
        return bool(lengths(line)[-1] > rules.river_length_m)
    return area(line) > (rules.lake_ha if place.kind == "lake" else rules.island_ha) * HECTARE


def _natural(land: Land, name_pool: NamePool) -> Pieces[list[Place]]:
    yield 0
    coasts = waters.coasts(land)
    places, finders = [*coasts], (waters.lakes, waters.rivers, peaks, waters.waterfalls)
    for done, find in enumerate(finders):
        yield done / len(finders)
        places += find(land)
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
) -> Pieces[Seeded]:
    names = name_pool.of("town")
    towns, spawn, shelter = settle(land, settlement, slope_factor, len(names))
    numbers = _name_numbers(land, towns, len(names))
    towns = [town.named(names[at or 0]) for town, at in zip(towns, numbers, strict=True)]
    yield 0.5
    return Seeded([*towns, *spawn, *landmarks(land, towns, name_pool)], shelter)


def _joined(
    land: Land, natural: list[Place], pinned: Pinning, slope_factor: float
) -> Pieces[Survey]:
    """With roads and ferries."""
    towns, harbours = pinned.of_kind("town"), pinned.of_kind("harbour")
    others = pinned.of_kind("spawn", *LANDMARKS)
    stops = [*harbours, *others, *pinned.of_kind("waypoint")]
    rivers = [each for each in natural if each.kind == "river"]
    network = yield from between(0, 0.9, roads(land, towns, stops, rivers, slope_factor))
    for at, place in enumerate(others):
        others[at] = pinned.beside_roads(place, network)
        yield 0.9
    crossings = yield from between(0.9, 1, ferries(land, harbours))
    places = [*natural, *network, *crossings, *towns, *harbours, *others]
    return Survey(places, pinned.faults | pinned.unreached(network))


def _name_numbers(land: Land, places: list[Place], count: int) -> list[int | None]:
    """Which of the `count` names of its kind each place has. They come from the largest down."""
    if not land.rules.naming.by_position:
        return [at if at < count else None for at in range(len(places))]
    districts = [district_at(land, steadiest_point(each)) for each in places]
    if places and places[0].kind == "coast":
        districts[0] = -1  # the main island keeps its name whatever its shape
    return drawn_by_district(land.seed, districts, count)
