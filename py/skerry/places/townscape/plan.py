"""The plan of one town: its square and hall, then its streets, its houses and its fields."""

from math import pi, sqrt
from typing import NamedTuple

import numpy as np

from skerry.pieces import Pieces
from skerry.places.townscape import boxes
from skerry.places.townscape.fields import fields_round
from skerry.places.townscape.houses import CLEARANCE_M, Houses, houses_along
from skerry.places.townscape.room import Room
from skerry.places.townscape.streets import StreetGrower, Way, headings, trimmed
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream


class Rank(NamedTuple):
    square_m: tuple[float, float] | None  # its length and its depth
    hall_m: tuple[float, float] | None
    arms: int  # ways that leave the centre; streets make up for too few roads
    ground_each_m2: float  # for a house, with its yard and its share of the street
    looseness: float  # from 0, if its middle is terraced, to 1, if every house has a yard
    two_storeys: float  # houses have them out to this share of the town's radius
    field_belt_m: float = 130  # beyond that radius


RANKS = {
    "capital": Rank((32, 24), (19, 10), 4, 480, 0, 0.75),
    "town": Rank((21, 16), (14, 8), 3, 620, 0.1, 0.55),
    "village": Rank(None, None, 2, 1100, 0.42, 0.45),
    "quay": Rank(None, None, 2, 750, 0.3, 0, 0),  # a harbour's own few houses
}
PEOPLE_EACH = 7  # in a house
STREET_EACH_M = 11
FIELD_EACH_M2, MOST_FIELDS_M2 = 1300, 220_000
STEEPEST_FIELDS, FEWEST_FIELDS = (0.24, 0.55), 4  # the second is for a town that has too few
STEEPEST_STREET, MOST_FALL_M = 0.22, 2.6
CORNER_SHARE = 0.03  # of a square's side
# Where the houses do not fit, it tries again so much further out, and on so much steeper ground.
EFFORTS = (1, 1.5, 2.4, 4)
MOST_SPREAD, ENOUGH = 2, 0.7
ROAD_REACH = 1.4  # of the radius, along which houses line a road


class Plan(NamedTuple):
    square: Floats  # boxes, of which there is one at most
    hall: Floats  # likewise
    streets: list[Way]
    houses: Houses
    fields: Floats


def radius_m(rank: Rank, count: int) -> float:
    return sqrt(count * rank.ground_each_m2 / pi)


def reach_m(rank: Rank, count: int) -> float:
    """Nothing of a town lies further from its centre."""
    radius = radius_m(rank, count)
    return max(radius * MOST_SPREAD * ROAD_REACH, radius + rank.field_belt_m)


def plan_of(
    room: Room, roads: list[Way], paved: Floats, rank: Rank, count: int, key: str
) -> Pieces[Plan]:
    """`roads` are for houses to face. Only streets may cross what is `paved`."""
    fixed, plans = room.taken, []
    for effort in EFFORTS:
        room.taken = fixed
        plan = yield from _built(room, roads, paved, rank, count, key, effort)
        plans.append((plan, room.taken))
        if len(plan.houses.boxes) >= ENOUGH * count:
            break
    plan, room.taken = max(plans, key=lambda each: len(each[0].houses.boxes))
    if not rank.field_belt_m:
        return plan
    area_m2, belt_m = (
        min(count * FIELD_EACH_M2, MOST_FIELDS_M2),
        radius_m(rank, count) + rank.field_belt_m,
    )
    for steepest in STEEPEST_FIELDS:
        yield 1
        fields = fields_round(room, area_m2, belt_m, steepest, Stream(key, "fields"))
        if len(fields) >= FEWEST_FIELDS:
            break
    yield 1
    return plan._replace(fields=fields)


def _built(
    room: Room, roads: list[Way], paved: Floats, rank: Rank, count: int, key: str, effort: float
) -> Pieces[Plan]:
    radius = radius_m(rank, count) * min(effort, MOST_SPREAD)
    roads = [part for road in roads for part in road.within(ROAD_REACH * radius)]
    grower, axis = StreetGrower(room, roads, key, STEEPEST_STREET * effort), _axis(room, roads)
    grower.from_centre(rank.arms, radius)
    square, fall_m = _square(room, axis, rank), MOST_FALL_M * effort
    arms = np.concatenate([paved, *(way.boxes for way in grower.streets)])
    hall = _hall(room, square, arms, rank, 1.5 * fall_m)
    room.take(boxes.widened(hall, 1.5))
    yield from grower.branch_out(count * STREET_EACH_M * effort, radius)

    unpaved = np.concatenate([room.taken, paved, square])
    room.taken = np.concatenate([unpaved, *(way.boxes for way in grower.streets)])
    ways = [*grower.streets, *roads, *_edges(square)]
    houses = houses_along(room, ways, count, radius, rank.looseness, fall_m, Stream(key, "houses"))
    streets = trimmed(grower.streets, houses.doors, houses.ways)
    gardens = boxes.widened(houses.boxes, 2.5)
    room.taken = np.concatenate([unpaved, gardens, *(way.boxes for way in streets)])
    return Plan(square, hall, streets, houses, np.empty((0, 4, 2)))


def _axis(room: Room, roads: list[Way]) -> Floats:
    """The line of the road through the centre, or else of the contour."""
    for road in roads:
        if (away_m := boxes.norms(road.points)).min() < 1:
            heading: Floats = headings(road.points)[np.abs(away_m - 12).argmin()]
            return heading
    return room.site.contour(0, 0)


def _square(room: Room, axis: Floats, rank: Rank) -> Floats:
    """Over the centre, and as large as the water leaves room for."""
    if not rank.square_m:
        return boxes.NONE
    shifts = np.array([(0, 0), (0, 0.6), (0, -0.6), (0.6, 0), (-0.6, 0), *0.8 * boxes.CORNERS])
    for share in (1, 0.75, 0.5, 0.3):
        length_m, depth_m = (share * side for side in rank.square_m)
        centres = boxes.points_of(boxes.boxes_at(np.zeros(2), axis, length_m, depth_m), shifts)
        trials = boxes.boxes_at(centres[0], axis, length_m, depth_m)
        if (is_fit := room.fits(trials, 0)).any():
            return trials[is_fit][:1]
    return boxes.NONE


def _edges(square: Floats) -> list[Way]:
    """They stop short of the corners, where a door would only graze the square."""
    sides = (ring[[at - 1, at]] for ring in boxes.points_of(square) for at in range(4))
    return [Way(ends + CORNER_SHARE * (ends[::-1] - ends), 0) for ends in sides]


def _hall(room: Room, square: Floats, paved: Floats, rank: Rank, most_fall_m: float) -> Floats:
    """It faces the square from near the middle of a side, for choice the highest."""
    if not rank.hall_m:
        return boxes.NONE
    (length_m, depth_m), trials, costs = rank.hall_m, [], []
    around = square if len(square) else boxes.boxes_at(np.zeros(2), boxes.EAST, 6, 6)
    aside_m, back_m = np.meshgrid(np.arange(-20.0, 21, 2), [2.0, 5, 9, 14, 20, 28, 38])
    for start, end in (edge.points for edge in _edges(around)):
        along = (start - end) / boxes.norms((start - end)[None])
        centres = (start + end) / 2 + aside_m.reshape(-1, 1) * along
        centres += (back_m.reshape(-1, 1) + depth_m / 2) * boxes.left_of(along)
        trials.append(boxes.boxes_at(centres, along, length_m, depth_m))
        costs.append((np.abs(aside_m) + 3 * back_m).ravel() - room.site.elevation_m(centres))
    halls = np.concatenate(trials)[np.argsort(np.concatenate(costs), kind="stable")]
    halls = halls[~boxes.hit(boxes.widened(halls, CLEARANCE_M), np.concatenate([paved, square]))]
    for fall_m in (most_fall_m, np.inf):
        if (is_fit := room.fits(halls, CLEARANCE_M, fall_m)).any():
            return halls[is_fit][:1]
    return boxes.NONE
