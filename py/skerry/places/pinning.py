"""What a user's pins do to the seed's places on one island. They change no height."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from skerry.ground.record import Plot
from skerry.places.harbours import COMPASS, HARBOURS, harbours_of, landing_of
from skerry.places.land import STRIDE, Land
from skerry.places.landmarks import SIZES_M
from skerry.places.locating import point_of
from skerry.places.names import NamePool, harbour_name, spare_name
from skerry.places.outlines import distances_m, distances_to_line_m
from skerry.places.place import Place
from skerry.places.renaming import is_on_island
from skerry.places.towns import town_at
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field
from skerry.recipe import Recipe
from skerry.settings import pins
from skerry.settings.pins import RANKS, REMOVABLE, Pin

IN_THE_SEA = "it is in the sea"
SLOPE_COST = 4  # a town goes the whole reach of its pin for a slope that is less by one over this
WET_COST, SQUARE_CELLS = 6, 2.5  # likewise for the share of water within so many cells
STEPS_ASIDE_M = np.array([4, 8, 12, 16, 20])  # that a landmark may take, to stand off a road
VERGE_M = 1  # between a landmark and a road


class Seeded(NamedTuple):
    """What the seed gives an island: its towns, spawn and landmarks, and its berths' shelter."""

    places: list[Place]
    shelter: Field


class PlacedPin(NamedTuple):
    number: int  # among the recipe's
    pin: Pin
    point: Floats  # on its island


def pins_on(plot: Plot, recipe: Recipe) -> list[PlacedPin]:
    return [
        PlacedPin(number, pin, point_of(pin.address, plot))
        for number, pin in enumerate(pins.read(recipe.pins))
        if is_on_island(pin.address, plot)
    ]


class Pinning:
    """The towns, harbours, spawn, landmarks and waypoints that are left when the pins are in.

    `faults` says why each pin that does not hold cannot, by its number.
    """

    def __init__(
        self,
        land: Land,
        name_pool: NamePool,
        seeded: Seeded,
        placed: list[PlacedPin],
        slope_factor: float,
    ) -> None:
        self._land, self._name_pool, self._slope_factor = land, name_pool, slope_factor
        self._rules, self._shelter = land.rules.pins, seeded.shelter
        self._town_names, self._harbour_names = name_pool.of("town"), name_pool.of("harbour")
        self._points = {each.number: each.point for each in placed}
        self._places = list(seeded.places)
        self._taken = {each.name for each in seeded.places} | {each.pin.name for each in placed}
        self.faults: dict[int, str] = {}

        # Harbours follow from the towns, so those are settled first.
        removals = [self._aimed(each) for each in placed if each.pin.kind == "remove"]
        self._remove([each for each in removals if each.pin.target != "harbour"])
        for each in placed:
            if each.pin.kind in RANKS:
                self._add_town(each)
        self._places += self._harbours()
        self._remove([each for each in removals if each.pin.target == "harbour"])
        for each in placed:
            if each.pin.kind == "harbour":
                self._add_harbour(each)
            elif each.pin.kind not in (*RANKS, "remove"):
                self._add_stop(each)

    def of_kind(self, *kinds: str) -> list[Place]:
        return [each for each in self._places if each.kind in kinds]

    def beside_roads(self, place: Place, roads: list[Place]) -> Place:
        """A landmark on a road, or on a town's centre, takes the least step aside that it can."""
        if place.kind not in SIZES_M:
            return place
        land, point = self._land, place.parts[0]
        clear_m = SIZES_M[place.kind][0] + land.rules.road_width_m / 2 + VERGE_M
        steps = (STEPS_ASIDE_M[:, None, None] * COMPASS).reshape(-1, 2)
        spots = np.concatenate([point[:, :2], point[:, :2] + steps])
        room_m = np.full(len(spots), clear_m)
        for line in [each.parts[0] for each in (*roads, *self.of_kind("town"))]:
            beyond_m = np.maximum(line.min(axis=0) - point, point - line.max(axis=0))[0, :2].max()
            if beyond_m < STEPS_ASIDE_M[-1] * 2:
                room_m = np.minimum(room_m, distances_to_line_m(line, spots))
        elevation_m, cells = land.elevation_at(spots), land.cells(spots)
        is_fit = (elevation_m > 0) & ~land.is_fresh[cells] & land.is_land[cells]
        if place.pin is not None:
            is_fit &= distances_m(spots, self._points[place.pin]) <= self._rules.reach_m
        best = np.where(is_fit, room_m, -1).argmax()
        return replace(place, parts=[np.append(spots[best], elevation_m[best])[None]])

    def unreached(self, roads: list[Place]) -> dict[int, str]:
        """The pinned places that should have a road and have none."""
        land, faults = self._land, {}
        ends = np.concatenate([np.empty((0, 3)), *(road.parts[0][[0, -1]] for road in roads)])
        for place in self._places:
            point = place.parts[0] if place.landing is None else place.landing
            if place.pin is None or (distances_m(ends, point) < land.cell_m).any():
                continue
            towns = [each for each in self.of_kind("town") if each is not place]
            if land.landmass_at(point) in {land.landmass_at(town.parts[0]) for town in towns}:
                faults[place.pin] = "no road can reach it"
            elif place.kind == "waypoint":
                faults[place.pin] = "its island has no town for a road to come from"
        return faults

    def _nearest(self, places: list[Place], point: Floats, reach_m: float) -> Place | None:
        away_m = {each: float(distances_m(each.parts[0], point)[0]) for each in places}
        near = [each for each in places if away_m[each] <= reach_m]
        return min(near, key=away_m.__getitem__, default=None)

    def _seeds(self, *kinds: str) -> list[Place]:
        return [each for each in self.of_kind(*kinds) if each.pin is None]

    def _aimed(self, removal: PlacedPin) -> PlacedPin:
        """One that names no kind takes that of the seed's nearest place."""
        if removal.pin.target:
            return removal
        places = [*self._seeds(*REMOVABLE), *self._harbours()]
        nearest = self._nearest(places, removal.point, self._rules.removal_m)
        return removal._replace(
            pin=removal.pin._replace(target=nearest.kind if nearest else "harbour")
        )

    def _remove(self, removals: list[PlacedPin]) -> None:
        for number, pin, point in removals:
            if place := self._nearest(self._seeds(pin.target), point, self._rules.removal_m):
                self._places.remove(place)
            else:
                self.faults[number] = "the seed has no such place there"

    def _add_town(self, placed: PlacedPin) -> None:
        land, rules, (number, pin, point) = self._land, self._rules, placed
        nodes = self._dry_nodes(point)
        slopes = land.slope[land.cells(nodes)] * self._slope_factor
        if not (slopes < rules.steepest).any():
            self.faults[number] = "the ground is too steep" if len(nodes) else self._why_wet(point)
            return
        costs = SLOPE_COST * slopes + distances_m(nodes, point) / rules.reach_m
        costs += [WET_COST * self._wet_share(node) for node in nodes]
        site = nodes[np.where(slopes < rules.steepest, costs, np.inf).argmin()][None]
        pinned = [each for each in self.of_kind("town") if each.pin is not None]
        if rival := self._nearest(pinned, site, rules.least_gap_m):
            self.faults[number] = f"it is too near to {rival.name}"
            return
        name = pin.name
        while old := self._nearest(self._seeds("town"), site, rules.displacing_m):
            self._places.remove(old)
            name = name or old.name
        town = town_at(land, site, pin.kind).named(name or self._spare(pin, self._town_names))
        if pin.kind == "capital":
            self._places = list(map(self._demoted, self._places))
        # The capital comes first, as the seed's does.
        is_first = pin.kind == "capital" and all(e.details["rank"] != "capital" for e in pinned)
        self._places.insert(0 if is_first else len(self._places), replace(town, pin=number))

    def _demoted(self, place: Place) -> Place:
        if place.pin is not None or place.details.get("rank") != "capital":
            return place
        return town_at(self._land, place.parts[0], "town").named(place.seed_name)

    def _harbours(self) -> list[Place]:
        found = harbours_of(self._land, self._shelter, self.of_kind("town"))
        return [self._named_after(harbour, town) for town, harbour in found.items()]

    def _named_after(self, harbour: Place, town: Place) -> Place:
        towns, harbours = self._town_names, self._harbour_names
        if town.name in towns:
            return harbour.named(harbours[towns.index(town.name)], town.name)
        at = sum(town.name.encode()) % len(towns)
        return harbour.named(harbour_name(harbours[at], towns[at], town.name), town.name)

    def _add_harbour(self, placed: PlacedPin) -> None:
        """It takes the place of a near town's own."""
        land, (number, pin, point) = self._land, placed
        cells = land.points_near(point, self._rules.reach_m)
        afloat = cells[cells[:, 2] < 0]
        if not len(afloat):
            self.faults[number] = "it is too far from the sea"
            return
        berth = afloat[(afloat[:, 2] < -HARBOURS.least_depth_m).argmax()][None] * (1, 1, 0)
        for spot in (berth, *(afloat * (1, 1, 0))[:, None]):
            if (landing := landing_of(land, spot)) is not None:
                break
        else:
            self.faults[number] = "it is too far from the shore"
            return
        harbour = Place("harbour", [spot], pin=number, landing=landing)
        near_m = HARBOURS.from_pinned_town_nodes * STRIDE * land.cell_m
        if town := self._nearest(self.of_kind("town"), spot, near_m):
            own = [each for each in self.of_kind("harbour") if each.named_after == town.name]
            self._places = [e for e in self._places if e not in own or e.pin is not None]
            if all(each.pin is None for each in own):
                harbour = self._named_after(harbour, town)
        if pin.name or not harbour.name:
            used = {self._named_after(harbour, each).name for each in self.of_kind("town")}
            spare = [name for name in self._harbour_names if name not in used]
            harbour = harbour.named(pin.name or self._spare(pin, spare))
        self._places.append(harbour)

    def _add_stop(self, placed: PlacedPin) -> None:
        """A waypoint, a spawn or a landmark. Only a marker may stand in water."""
        land, (number, pin, point) = self._land, placed
        nodes, cells = self._dry_nodes(point), land.points_near(point, self._rules.reach_m)
        cells = cells[(cells[:, 2] > 0) & ~land.is_fresh[land.cells(cells)]]
        if pin.kind == "marker":
            cells = np.append(point, land.elevation_at(point[None]).clip(0))[None]
        elif pin.kind == "road" or (land.scale.is_true and len(nodes)):
            cells = nodes  # a country's cells are too far apart to stand one off from the road
        if not len(cells):
            self.faults[number] = self._why_wet(point)
        elif pin.kind == "road":
            self._places.append(Place("waypoint", [cells[:1]], pin=number))
        else:
            landings = self._dry_nodes(cells[0])
            landings = landings[land.landmass[land.cells(landings)] == land.landmass_at(cells[:1])]
            place = Place(pin.kind, [cells[:1]], pin=number)
            self._add_point(replace(place, landing=landings[:1] if len(landings) else None), pin)

    def _add_point(self, place: Place, pin: Pin) -> None:
        """A spawn takes the place of the seed's, and a landmark that of any beside it."""
        rivals = self._seeds("spawn") if pin.kind == "spawn" else []
        name = pin.name
        if pin.kind in SIZES_M:
            near = self._nearest(self._seeds(*SIZES_M), place.parts[0], self._rules.reach_m)
            rivals += [near] if near else []
            name = name or self._spare(pin, self._name_pool.of_landmarks(pin.kind))
        self._places = [*(each for each in self._places if each not in rivals), place.named(name)]

    def _spare(self, pin: Pin, names: list[str]) -> str:
        self._taken.add(name := spare_name(self._land.seed, str(pin.address), names, self._taken))
        return name

    def _dry_nodes(self, point: Floats) -> Floats:
        """Those in a pin's reach that a road can come to, the nearest first."""
        land = self._land
        nodes = land.points_near(point, self._rules.reach_m, STRIDE)
        cells = land.cells(nodes)
        is_inside = (np.minimum(*cells) > 0) & (np.maximum(*cells) < land.side - 1)
        return nodes[land.is_passable[cells] & ~land.is_fresh[cells] & is_inside]

    def _wet_share(self, node: Floats) -> float:
        """Of the ground where a town's square would lie."""
        land = self._land
        around = land.points_near(node, SQUARE_CELLS * land.cell_m)
        is_low = around[:, 2] < land.rules.sites.lowest_m
        return float((is_low | land.is_fresh[land.cells(around)]).mean())

    def _why_wet(self, point: Floats) -> str:
        land, cell = self._land, self._land.cells(point[None])
        if not land.is_land[cell][0]:
            return IN_THE_SEA
        if land.is_fresh[cell][0]:
            return "it is in a lake" if land.is_lake[cell][0] else "it is in a river"
        return "there is too little dry land"
