"""Streets bud from the roads, turn to follow the contours, and join where they meet."""

from heapq import heappop, heappush
from math import sqrt
from typing import NamedTuple

import numpy as np

from skerry.pieces import Pieces
from skerry.places.masks import Indices, stretches
from skerry.places.outlines import along, lengths
from skerry.places.townscape import boxes
from skerry.places.townscape.room import Room
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import draws

STEP_M, WIDTH_M = 6.0, 3.2
LEAD_STEPS, LEAST_STEPS, MOST_STEPS = 2, 5, 26  # it leaves its parent straight, for the first
BUD_STEPS = 3  # between the points at which a street may try to start
APART_M = 21  # from another, which leaves room for a house between
SPLAY = 0.6  # the least that it draws away from the others, for each metre that it has run
STEERING_SLOPE, MOST_STEERING = 0.12, 0.75  # the contour's pull grows with the slope, to this
MEAN_GRADE = 0.35  # as a share of the steepest
CLIMB_DELAY_M = 150  # for each unit of grade, a bud waits as if it were so much further out
CIRCLING, CURL = 0.1, 0.09  # the pulls that bend a street on level ground


class Way(NamedTuple):
    """A road or a street, with a point about every step."""

    points: Floats
    width_m: float
    is_dead_end: bool = False

    @property
    def boxes(self) -> Floats:
        return boxes.boxes_along(self.points[:-1], self.points[1:], self.width_m)

    def within(self, radius_m: float) -> "list[Way]":
        """Its parts that lie so near to the centre."""
        spans = stretches(boxes.norms(self.points) < radius_m)
        return [self._replace(points=self.points[a:b]) for a, b in spans if b - a > 1]


class Bud(NamedTuple):
    away_m: float  # from the centre; the nearest grows first
    x: float
    y: float
    east: float  # its heading
    north: float


def evenly(line: Floats, step_m: float) -> Floats:
    length_m = lengths(line)[-1]
    count = max(round(length_m / step_m), 1)
    return along(line[:, :2], np.arange(count + 1) * (length_m / count))


def headings(points: Floats) -> Floats:
    steps: Floats = np.gradient(points, axis=0)
    steps /= boxes.norms(steps).clip(1e-9)[:, None]
    return steps


class StreetGrower:
    def __init__(self, room: Room, roads: list[Way], key: str, steepest: float) -> None:
        """`room` must not have the roads among what is taken, as streets start from them."""
        self.streets: list[Way] = []
        self._room, self._key, self._steepest = room, key, steepest
        self._network = np.concatenate([np.zeros((1, 2)), *(road.points for road in roads)])
        self._road_arms = int((boxes.norms(self._network) < 1).sum()) - 1
        self._buds: list[Bud] = []
        for road in roads:
            self._add_buds(road.points)

    def from_centre(self, arms: int, radius_m: float) -> None:
        """Until so many ways leave the centre. For choice they run along the contour."""
        contour = self._room.site.contour(0, 0)
        for heading in (contour, -contour, boxes.left_of(-contour), boxes.left_of(contour)):
            if self._road_arms + len(self.streets) < arms:
                self._grow(Bud(0, 0, 0, *heading.tolist()), radius_m)

    def branch_out(self, length_m: float, radius_m: float) -> Pieces[None]:
        """Until the roads and streets within the radius are this long in all."""
        while self._buds and self._buds[0].away_m < radius_m:
            if (share := (boxes.norms(self._network) < radius_m).sum() * STEP_M / length_m) >= 1:
                return
            yield float(share)
            self._grow(heappop(self._buds), radius_m)

    def _add_buds(self, points: Floats) -> None:
        sides, away_m = boxes.left_of(headings(points)), boxes.norms(points)
        for at in range(BUD_STEPS, len(points) - 1, BUD_STEPS):
            luck = draws(self._key, "bud {:.0f} {:.0f}".format(*points[at]))
            east, north = self._room.site.gradient(*points[at].tolist())
            grade = abs(float(east * sides[at, 0] + north * sides[at, 1]))
            for sign, draw in zip((1, -1), luck, strict=False):
                if away_m[at] > APART_M:
                    rank_m = float(away_m[at]) * (0.7 + 0.5 * draw) + CLIMB_DELAY_M * grade
                    heappush(
                        self._buds, Bud(rank_m, *points[at].tolist(), *(sign * sides[at]).tolist())
                    )

    def _grow(self, bud: Bud, radius_m: float) -> None:
        points = self._course(bud, radius_m)
        offsets = self._network - points[:, None]
        squares = offsets[..., 0] * offsets[..., 0] + offsets[..., 1] * offsets[..., 1]
        gaps_m = np.minimum(np.arange(len(points)) * (SPLAY * STEP_M), APART_M)
        is_crowded = squares.min(axis=1) < gaps_m * gaps_m
        count = int(np.append(is_crowded, True).argmax())
        if (
            count < LEAST_STEPS - 1
            or (clear := self._clear_points(points[:count])) < LEAST_STEPS - 1
        ):
            return
        way = Way(points[:clear], WIDTH_M, is_dead_end=True)
        if clear == count < len(points):
            way = self._joined(way, self._network[squares[count].argmin()])
        if len(way.points) > LEAST_STEPS and self._is_easy(way.points):
            self.streets.append(way)
            self._network = np.concatenate([self._network, way.points])
            self._add_buds(way.points)

    def _course(self, bud: Bud, radius_m: float) -> Floats:
        """Where it would run if nothing were in its way."""
        _, x, y, east, north = bud
        luck = draws(self._key, f"street {x:.0f} {y:.0f} {east:.1f}")
        points, curl = [(x, y)], CURL * (2 * luck[0] - 1)
        for step in range(MOST_STEPS):
            if step >= LEAD_STEPS:
                rise_east, rise_north = self._room.site.gradient(x, y)
                slope = sqrt(rise_east * rise_east + rise_north * rise_north) + 1e-9
                # Each pull turns it the nearer way, by the sine of its angle from a line.
                uphill = (rise_east * east + rise_north * north) / slope
                hill_on_left = 1 if rise_north * east - rise_east * north > 0 else -1
                turn = curl - hill_on_left * uphill * min(slope / STEERING_SLOPE, 1) * MOST_STEERING
                if bud.away_m:
                    outward = (x * east + y * north) / (sqrt(x * x + y * y) + 1e-9)
                    turn += CIRCLING * outward * (1 if x * north - y * east > 0 else -1)
                east, north = east - turn * north, north + turn * east
                length = sqrt(east * east + north * north)
                east, north = east / length, north / length
            x, y = x + STEP_M * east, y + STEP_M * north
            points.append((x, y))
            if step >= LEAST_STEPS and x * x + y * y > radius_m * radius_m:
                break
        return np.array(points)

    def _clear_points(self, points: Floats) -> int:
        """How many, from the first, can be paved."""
        room, parts = self._room, Way(points, WIDTH_M).boxes
        is_open = room.holds(boxes.points_of(parts)).all(axis=1) & ~boxes.hit(parts, room.taken)
        is_open &= np.abs(np.diff(room.site.elevation_m(points))) < self._steepest * STEP_M
        return 1 + int(np.append(is_open, False).argmin())

    def _is_easy(self, points: Floats) -> bool:
        """It may start up a slope, but must then keep level for long enough."""
        climbs_m = np.abs(np.diff(self._room.site.elevation_m(points)))
        return bool(np.cumsum(climbs_m)[-1] < MEAN_GRADE * self._steepest * STEP_M * len(climbs_m))

    def _joined(self, way: Way, target: Floats) -> Way:
        """It runs on to a street that lies ahead. Beside one, it just ends."""
        before, last = way.points[-2:]
        step = target - last
        if (step * (last - before)).sum() < 0.4 * STEP_M * boxes.norms(step[None])[0]:
            return way
        link = evenly(np.array([last, target]), STEP_M)
        if self._clear_points(link) < len(link):
            return way
        return Way(np.concatenate([way.points, link[1:]]), WIDTH_M)


def trimmed(streets: list[Way], doors: Floats, door_streets: Indices) -> list[Way]:
    """A dead end goes no further than its last house, or the last street that leaves it."""
    kept: list[Way] = []
    for number, way in reversed(list(enumerate(streets))):
        own = doors[door_streets == number]
        offsets = way.points[:, None] - np.concatenate([own, *(e.points[[0, -1]] for e in kept)])
        is_needed = ((offsets * offsets).sum(axis=2) < STEP_M * STEP_M / 2).any(axis=1)
        if len(own) or is_needed[1:].any():
            last = int(np.flatnonzero(is_needed)[-1]) if way.is_dead_end else len(way.points)
            kept.append(way._replace(points=way.points[: last + 2]))
    return kept[::-1]
