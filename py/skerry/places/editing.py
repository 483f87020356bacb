"""Adding, moving, renaming and removing places, as changes to the `pins` and `names` settings.

Points are in map widths from the north-west corner. Each edit gives both settings, to be changed
together.
"""

from typing import NamedTuple

from skerry.pieces import Pieces
from skerry.places.gazetteer import places_in_pieces
from skerry.places.locating import address_of
from skerry.places.pin_checks import pin_notes
from skerry.places.plots import plots_in
from skerry.places.renaming import matched_places
from skerry.recipe import Recipe
from skerry.settings import pins, renames
from skerry.settings.addresses import STEPS, Address
from skerry.settings.pins import RANKS, REMOVABLE, Pin, pin_at
from skerry.window import Window

Changes = dict[str, str]


class Handle(NamedTuple):
    """Something that can be dragged: a place, a waypoint, or a pin that does not hold."""

    kind: str  # one of the pins' kinds
    x: float
    y: float
    name: str
    pin: int | None = None  # its number, unless it is the seed's own
    note: str = ""  # why its pin does not hold
    rename_keys: tuple[str, ...] = ()  # of the renames that find it


def handles(window: Window) -> Pieces[list[Handle]]:
    """Those of every island that the window shows part of, within the map that takes pins."""
    recipe, found = window.recipe, []
    notes = yield from pin_notes(window)
    for plot, _ in plots_in(window):
        places = yield from places_in_pieces(plot, recipe, window.sea_level)
        matches = matched_places(places, plot, recipe)
        for place in (each for each in places if each.kind in REMOVABLE):
            _, east, south = address_of(place, plot)
            if 0 <= east <= STEPS and 0 <= south <= STEPS:
                kind, point = place.details.get("rank", place.kind), (east / STEPS, south / STEPS)
                keys = tuple(key for key, match in matches.items() if match is place)
                note = "" if place.pin is None else notes.get(place.pin, "")
                found.append(Handle(kind, *point, place.name, place.pin, note, keys))
    shown = {each.pin for each in found}
    return found + [
        Handle(pin.kind, pin.east / STEPS, pin.south / STEPS, pin.name, at, notes.get(at, ""))
        for at, pin in enumerate(pins.read(recipe.pins))
        if at not in shown and pin.kind != "remove"
    ]


def added(recipe: Recipe, kind: str, x: float, y: float, name: str = "") -> Changes:
    """A new spawn takes the place of the last."""
    kept = [pin for pin in pins.read(recipe.pins) if not pin.kind == kind == "spawn"]
    return _changes([*kept, pin_at(kind, x, y, name)], recipe.names)


def moved(recipe: Recipe, handle: Handle, x: float, y: float) -> Changes:
    """It keeps its name. One of the seed's is removed, and pinned anew."""
    listed, pin = pins.read(recipe.pins), pin_at(handle.kind, x, y, handle.name)
    if handle.pin is not None:
        listed[handle.pin] = pin
    else:
        listed += [pin] if handle.kind == "spawn" else [_removal(handle), pin]
    return _changes(listed, renames.without(recipe.names, handle.rename_keys))


def renamed(recipe: Recipe, handle: Handle, name: str) -> Changes:
    """An empty name gives it the seed's again."""
    listed, names = pins.read(recipe.pins), renames.without(recipe.names, handle.rename_keys)
    if handle.pin is not None:
        listed[handle.pin] = listed[handle.pin]._replace(name=renames.checked_name(name))
    elif handle.kind == "spawn":
        listed.append(pin_at("spawn", handle.x, handle.y, name))
    else:
        removal = _removal(handle)
        key = str(Address(removal.target, removal.east, removal.south))
        names = renames.with_name(names, key, name)
    return _changes(listed, names)


def removed(recipe: Recipe, handle: Handle) -> Changes:
    listed = pins.read(recipe.pins)
    if handle.pin is None:
        listed.append(_removal(handle))
    else:
        del listed[handle.pin]
    return _changes(listed, renames.without(recipe.names, handle.rename_keys))


def _removal(handle: Handle) -> Pin:
    target = "town" if handle.kind in RANKS else handle.kind
    return pin_at("remove", handle.x, handle.y)._replace(target=target)


def _changes(listed: list[Pin], names: str) -> Changes:
    return {"pins": pins.written(listed), "names": names}
