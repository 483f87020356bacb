"""From an island's places to what is built at each: what a plan must avoid, and what it gives."""

from dataclasses import replace

import numpy as np

from skerry.ground.record import Plot
from skerry.pieces import Pieces
from skerry.places.clipping import Bounds
from skerry.places.land import Land
from skerry.places.landmarks import SIZES_M
from skerry.places.outlines import distances_m
from skerry.places.place import Place
from skerry.places.townscape import boxes
from skerry.places.townscape.parts import places_of_plan
from skerry.places.townscape.piers import LENGTH_M, pier_of
from skerry.places.townscape.plan import PEOPLE_EACH, RANKS, Rank, plan_of, reach_m
from skerry.places.townscape.room import Room
from skerry.places.townscape.site import Site, Sizes
from skerry.places.townscape.streets import STEP_M, Way, evenly
from skerry.portable.arithmetic import Floats
from skerry.recipe import Recipe

QUAY_HOUSES = 5
SPAWN_ROOM_M = 5
RIVER_WIDTHS, RIVER_BANK_M = 1.3, 1.5  # as a bank strays from its river's line


class Builder:
    """It keeps what it has built."""

    def __init__(self, plot: Plot, land: Land, places: list[Place], recipe: Recipe) -> None:
        self._plot, self._land, self._sizes = plot, land, Sizes.of(plot, recipe)
        self._places = places
        self._piers: dict[Place, list[Place]] = {}
        self._plans: dict[Place, list[Place]] = {}

    def sites_near(self, box: Bounds) -> list[Place]:
        """The towns and harbours of which some part may lie in a box."""
        return [each for each in self._of_kind("town", "harbour") if self._reaches(each, box)]

    def built(self, place: Place) -> Pieces[list[Place]]:
        if place not in self._plans:
            centre = place.parts[0] if place.kind == "town" else self._quay(place)
            self._plans[place] = (
                [] if centre is None else (yield from self._laid_out(place, centre))
            )
        return [*self._pier(place), *self._plans[place]]

    def _of_kind(self, *kinds: str) -> list[Place]:
        return [each for each in self._places if each.kind in kinds]

    def _quay(self, harbour: Place) -> Floats | None:
        """The root of its pier, if that is so far from all else that it needs houses of its own."""
        if not (parts := self._pier(harbour)):
            return None
        root, reach = parts[0].parts[0][:1], reach_m(*self._size(harbour))
        away_m = {
            each: distances_m(each.parts[0], root)[0] * self._sizes.across
            for each in self._of_kind("town", "harbour")
        }
        needs_m = {
            each: reach_m(*self._size(each)) + reach + away_m[harbour] * (each.kind == "harbour")
            for each in away_m
        }
        is_apart = all(away_m[each] > needs_m[each] for each in away_m if each is not harbour)
        return root if is_apart else None

    def _size(self, place: Place) -> tuple[Rank, int]:
        """Its rank, and how many houses it wants."""
        if place.kind == "harbour":
            return RANKS["quay"], QUAY_HOUSES
        return RANKS[place.details["rank"]], place.details["population"] // PEOPLE_EACH

    def _reaches(self, place: Place, box: Bounds) -> bool:
        points = (
            place.parts[0] if place.landing is None else np.vstack([*place.parts, place.landing])
        )
        reach = (reach_m(*self._size(place)) + LENGTH_M[1]) / self._sizes.across
        reach += 3 * self._land.cell_m * (place.kind == "harbour")  # as the fine shore may differ
        low, high = points.min(axis=0)[:2] - reach, points.max(axis=0)[:2] + reach
        return bool((low < box[2:]).all() and (high > box[:2]).all())

    def _pier(self, place: Place) -> list[Place]:
        if place not in self._piers:
            parts = pier_of(self._plot, self._land, self._sizes, place)
            self._piers[place] = [_of(place, each) for each in parts]
        return self._piers[place]

    def _laid_out(self, place: Place, centre: Floats) -> Pieces[list[Place]]:
        rank, count = self._size(place)
        reach = reach_m(rank, count)
        site = Site(self._plot, self._land, self._sizes, centre, reach)
        yield 0
        (x, y), half = centre[0, :2].tolist(), reach / self._sizes.across
        box = Bounds(x - half, y - half, x + half, y + half)
        harbours = [each for each in self._of_kind("harbour") if self._reaches(each, box)]
        lines = [*self._of_kind("road"), *(part for each in harbours for part in self._pier(each))]
        roads, paved = self._roads(site, lines, reach)
        paved = np.concatenate([paved, self._spawns(site)])
        others = [
            site.local(town.parts[0])
            for town in self._of_kind("town")
            if town is not place and place.kind == "town" and self._reaches(town, box)
        ]
        room = Room(site, np.concatenate([np.empty((0, 2)), *others]), self._obstacles(site, reach))
        key = f"{self._land.seed} {round(x)} {round(y)}"
        plan = yield from plan_of(room, roads, paved, rank, count, key)
        return [_of(place, each) for each in places_of_plan(plan, site, rank, key)]

    def _roads(self, site: Site, lines: list[Place], reach: float) -> tuple[list[Way], Floats]:
        """The ways that houses may face, and the boxes of all that is paved."""
        ways, paved = [], [boxes.NONE]
        for each in lines:
            line = site.local(each.parts[0])
            if (line.min(axis=0) > reach).any() or (line.max(axis=0) < -reach).any():
                continue
            width_m = each.details["width"] / (1 if each.kind == "road" else self._sizes.life)
            paved.append(_near(Way(line, width_m).boxes, reach))
            if each.kind != "pier" and not each.details.get("bridge"):
                ways += Way(evenly(line, STEP_M), width_m).within(reach)
        return ways, np.concatenate(paved)

    def _obstacles(self, site: Site, reach: float) -> Floats:
        """Landmarks, and the rivers, some of which are too narrow for the grid to show."""
        found = [
            boxes.boxes_at(site.local(each.parts[0]), boxes.EAST, *[2 * SIZES_M[each.kind][0]] * 2)
            for each in self._of_kind(*SIZES_M)
        ]
        if reaches := self._land.reaches:
            x, y, _, half_width = reaches.curves.astype(float) * self._land.scale.width_m
            points = site.local(np.dstack([x, -y]))
            widths_m = 2 * (
                half_width.max(axis=1) * self._sizes.across * RIVER_WIDTHS + RIVER_BANK_M
            )
            found += [
                boxes.boxes_along(points[:, at], points[:, at + 1], widths_m)
                for at in range(points.shape[1] - 1)
            ]
        return _near(np.concatenate([boxes.NONE, *found]), reach)

    def _spawns(self, site: Site) -> Floats:
        points = np.concatenate([np.empty((0, 3)), *(e.parts[0] for e in self._of_kind("spawn"))])
        return boxes.boxes_at(site.local(points), boxes.EAST, SPAWN_ROOM_M, SPAWN_ROOM_M)


def _near(some: Floats, reach: float) -> Floats:
    near: Floats = some[np.abs(some[:, :2]).max(axis=1) < reach + some[:, 4] + some[:, 5]]
    return near


def _of(owner: Place, part: Place) -> Place:
    return replace(part, details=part.details | {owner.kind: owner.name})
