"""From an address to the place of that kind at that point, and back."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from skerry.ground.record import Plot
from skerry.places.clipping import encloses
from skerry.places.outlines import along, distances_to_line_m, lengths
from skerry.places.place import Place
from skerry.portable.arithmetic import Floats
from skerry.settings.addresses import STEPS, Address

# Metres from an address within which its place must lie. A point's reach is under the least gap
# between towns, so that a name never passes to a neighbour that has stayed where it was.
REACH_M = {"Point": 250, "LineString": 100, "Polygon": 100}
WIDEST_REACH = 15  # times those, on a wider map
RIVER_SHARE = 0.7  # how far down a river its address is: sources wander, and mouths are shared
SCAN_LINES = 15  # across a polygon, on which its innermost point is sought


class Match(NamedTuple):
    distance_m: float  # from the address
    place: Place


def place_at(address: Address, places: Iterable[Place], plot: Plot) -> Match | None:
    """The nearest place of the address's kind, on one island."""
    point, wider = point_of(address, plot), min(plot.scale.wider, WIDEST_REACH)
    matches = (Match(distance(each, point), each) for each in places if each.kind == address.kind)
    within_reach = (
        match for match in matches if match.distance_m <= REACH_M[match.place.shape] * wider
    )
    return min(within_reach, key=lambda match: match.distance_m, default=None)


def address_of(place: Place, plot: Plot) -> Address:
    """The address that is likeliest to find the place again after the land has changed a little."""
    (top, left, _), per_map = plot.samples
    x, y = steadiest_point(place)[:2].tolist()
    # The whole steps are kept apart from the floats, which could not hold a far island's.
    (east, east_rest), (south, south_rest) = (divmod(at * STEPS, per_map) for at in (left, top))
    east += round(east_rest / per_map + x * STEPS / plot.scale.width_m)
    south += round(south_rest / per_map - y * STEPS / plot.scale.width_m)
    return Address(place.kind, east, south)


def point_of(address: Address, plot: Plot) -> Floats:
    """An address as x and y on one island."""
    (top, left, _), per_map = plot.samples
    limit = 1000 * STEPS * per_map  # far off the island, and still small enough for a float
    east, south = (
        min(max(steps * per_map - corner * STEPS, -limit), limit)
        * plot.scale.width_m
        / (STEPS * per_map)
        for steps, corner in ((address.east, left), (address.south, top))
    )
    return np.array([east, -south])


def distance(place: Place, point: Floats) -> float:
    """Metres from a point to a place, which is 0 inside a polygon."""
    if place.shape == "Polygon" and sum(encloses(ring, point) for ring in place.parts) % 2:
        return 0
    return min(float(distances_to_line_m(part, point[None])[0]) for part in place.parts)


def steadiest_point(place: Place) -> Floats:
    line = place.parts[0]
    if place.shape == "Polygon":
        return _innermost(place.parts)
    if place.shape == "LineString":
        line = along(line, lengths(line)[-1:] * RIVER_SHARE)
    point: Floats = line[0]
    return point


def _innermost(rings: list[Floats]) -> Floats:
    """Of the middles of a polygon's spans from west to east, the furthest from its edge."""
    starts = np.concatenate([ring[:-1, :2] for ring in rings])
    ends = np.concatenate([ring[1:, :2] for ring in rings])
    middles = []
    for y in np.linspace(starts[:, 1].min(), starts[:, 1].max(), SCAN_LINES + 2)[1:-1]:
        crosses = (starts[:, 1] > y) != (ends[:, 1] > y)
        (x0, y0), (x1, y1) = starts[crosses].T, ends[crosses].T
        shores = np.sort(x0 + (x1 - x0) * (y - y0) / (y1 - y0))
        middles += [(x, y) for x in (shores[::2] + shores[1::2]) / 2]
    offsets = np.array(middles)[:, None] - starts
    return np.array(middles[(offsets * offsets).sum(axis=2).min(axis=1).argmax()])
