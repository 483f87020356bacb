"""Which place each of a user's renames belongs to."""

from dataclasses import replace

from skerry.ground.record import Plot
from skerry.places.clipping import Bounds, holds
from skerry.places.locating import place_at, point_of
from skerry.places.names import before_replacement, core_inset, harbour_name
from skerry.places.place import Place
from skerry.recipe import Recipe
from skerry.settings import renames
from skerry.settings.addresses import Address, address_in


def renamed(places: list[Place], plot: Plot, recipe: Recipe) -> list[Place]:
    """One island's places under the user's names. A harbour with none follows its town."""
    new_names, typed = renames.read(recipe.names), dict[Place, str]()
    for key, place in matched_places(places, plot, recipe).items():
        typed.setdefault(place, new_names[key])
    towns = {place.seed_name: name for place, name in typed.items() if place.kind == "town"}
    for place in places:
        if place.named_after in towns:
            town = place.named_after
            typed.setdefault(place, harbour_name(place.seed_name, town, towns[town]))
    return [replace(place, new_name=typed[place]) if place in typed else place for place in places]


def matched_places(places: list[Place], plot: Plot, recipe: Recipe) -> dict[str, Place]:
    """The place that each rename finds on one island, by the rename's key.

    Of two that find the same place, the first counts: an address before a name, and the nearer
    address before the further.
    """
    keys, matches = renames.read(recipe.names), {}
    for key in keys:
        address = address_in(key)
        is_here = address and is_on_island(address, plot)
        if address and is_here and (match := place_at(address, places, plot)):
            matches[key] = match
    found = {
        key: matches[key].place for key in sorted(matches, key=lambda k: matches[k].distance_m)
    }
    for place in places:
        for name in (place.seed_name, before_replacement(place.seed_name)):
            if name in keys:
                found[name] = place
    return found


def is_on_island(address: Address, plot: Plot) -> bool:
    """In the ocean a point belongs to one island at most, so every tile renames the same place."""
    if not plot.has_neighbours:
        return True
    samples = plot.samples
    cell_m, inset = plot.scale.width_m / samples.per_map, core_inset(samples)
    near, far = inset * cell_m, (samples.square.side - 1 - inset) * cell_m
    return bool(holds(Bounds(near, -far, far, -near), point_of(address, plot)[None])[0])
