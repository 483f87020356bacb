"""What became of a user's renames in one window."""

from fractions import Fraction

from skerry.pieces import Pieces
from skerry.places.gazetteer import places_in_pieces, places_of
from skerry.places.locating import place_at
from skerry.places.place import Place
from skerry.places.plots import plots_in
from skerry.places.regions import regions_of
from skerry.places.renaming import is_on_island, matched_places
from skerry.settings import renames
from skerry.settings.addresses import KINDS, REGIONS, STEPS, Address, address_in
from skerry.window import Window

HOW_TO_WRITE = f"Write a position as town 0.62,0.31; the kinds are {', '.join(KINDS)}."


def unused_renames(window: Window) -> Pieces[dict[str, str]]:
    """A note for each rename that names no place, by the rename's key."""
    recipe, found = window.recipe, dict[str, Place]()
    judged = {key: new for key, new in renames.read(recipe.names).items() if can_judge(key, window)}
    addresses = [address_in(key) for key in judged]
    for plot, _ in plots_in(window):
        if any(not each or is_on_island(each, plot) for each in addresses):
            places = yield from places_in_pieces(plot, recipe, window.sea_level)
            found |= matched_places(places, plot, recipe)
            if judged.keys() - found.keys():
                found |= matched_places(regions_of(plot, recipe, window.sea_level), plot, recipe)
    return {
        key: f"“{new}” is not on the map: {_reason(key, key in found)}"
        for key, new in judged.items()
        if key not in found or found[key].name != new
    }


def renames_at(address: Address, window: Window) -> list[str]:
    """The keys of the renames that find the same place as an address does."""
    recipe, keys = window.recipe, []
    for plot, _ in plots_in(window):
        if is_on_island(address, plot):
            find = regions_of if address.kind in REGIONS else places_of
            places = find(plot, recipe, window.sea_level)
            if match := place_at(address, places, plot):
                found = matched_places(places, plot, recipe)
                keys += [key for key, place in found.items() if place is match.place]
    return keys


def can_judge(key: str, window: Window) -> bool:
    """A lone island is known whole from any of its tiles, but the ocean only where it is seen."""
    if not window.ground.is_endless:
        return bool(window.plots)
    if not (address := address_in(key)):
        return False
    (top, left, side), per_map = window.samples
    return all(
        0 <= Fraction(steps * per_map, STEPS) - start < side - 1
        for steps, start in ((address.east, left), (address.south, top))
    )


def _reason(key: str, is_taken: bool) -> str:
    if is_taken:
        return "another rename has the same place."
    if address := address_in(key):
        return f"there is no {address.kind} near {key.split()[1]}."
    hint = f" {HOW_TO_WRITE}" if any(map(str.isdigit, key)) else ""
    return f"no place is called “{key}”.{hint}"
