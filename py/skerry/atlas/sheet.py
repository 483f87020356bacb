"""What an atlas shows, in its own units: x to the right and y down, from the map's corner."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from skerry.atlas.design import design_for
from skerry.atlas.framing import framed
from skerry.ground.record import Plot
from skerry.ground.scale import ISLAND_SCALE
from skerry.pieces import Pieces, between, part
from skerry.places import waters
from skerry.places.clipping import Bounds, clipped
from skerry.places.gazetteer import places_in_pieces
from skerry.places.land import Land, land_of
from skerry.places.locating import address_of
from skerry.places.masks import Indices, Mask
from skerry.places.outlines import along, lengths, rounded
from skerry.places.place import Place
from skerry.places.plots import plots_in
from skerry.places.realms.politics import Politics, politics_in_pieces
from skerry.places.regions import regions_of
from skerry.places.scatter import cover_of
from skerry.places.townscape import townscape
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field
from skerry.portable.resample import bilinear
from skerry.settings.addresses import KINDS, LANDMARKS
from skerry.settings.atlas_choices import AtlasChoices
from skerry.settings.distances import Distance
from skerry.window import Window

CELL = 2.5  # of the sheet's own grids
EDGE = 5  # which names and symbols keep clear
BLEED = 0.04  # land this far beyond the edge still sends its ripples in
LONGEST_EDGE = 40  # of a line that is smoothed
FIT_STEP = 5  # a fitted sheet's sides are multiples of it, and so of a cell
WIDEST_TOWN_PLAN_M = 3300  # of a sheet, on which a house is still a few units long
STRAIGHT = ("building", "square", "field", "pier", "street")  # which owe nothing to the grid
SECRETS = (*LANDMARKS, "waterfall")  # which the players' copy leaves out
COVERS = ("sand", "forest", "heath", "rock", "snow")


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def cells(self) -> tuple[slice, slice]:
        """All that it touches."""
        left, top, right, bottom = (max(int(edge / CELL), 0) for edge in self)
        return slice(top, bottom + 1), slice(left, right + 1)


class Sheet:
    """Its grids come from the islands' own, so the atlas is the same at every size.

    It shows open sea until `fill` has run.
    """

    def __init__(self, window: Window) -> None:
        self.recipe, plots = window.recipe, plots_in(window)
        self.metres, self.ground_scale = window.width, window.ground.scale  # true metres across
        self.choices = AtlasChoices.read(self.recipe.atlas)
        self.is_imperial = bool(size := self.recipe.hex_size) and Distance.read(size).is_imperial
        self.design = design_for(window.ground, window.width)
        self.is_part, self.is_endless = window.is_part, window.ground.is_endless
        self.width = self.height = self.design.side
        # True metres east and south of the map's corner. Floats would misplace a far tile.
        cell_m = Fraction(self.recipe.width) / Fraction(window.map_side - 1)
        self.corner_m = Fraction(window.left) * cell_m, Fraction(window.top) * cell_m
        if len(plots) == 1 and not window.has_neighbours:
            plots = [(plots[0][0], self._frame(land_of(plots[0][0], window.sea_level)))]
        self.shape = round(self.height / CELL), round(self.width / CELL)
        self.style = window.ground.climate.atlas
        # The units for an island's metre, and for one of its own ground.
        self.scale = self.width * self.recipe.width / (self.metres * ISLAND_SCALE.width_m)
        self._per_m = self.scale / self.ground_scale.wider
        zoom = self.scale * ISLAND_SCALE.width_m / self.design.side
        self.boldness = min(max(sqrt(zoom / 1.2), 1), 1.8)  # of the scenery
        self.places: dict[str, list[Place]] = defaultdict(list)
        self.ground: Field = np.full(self.shape, -100, np.float32)  # in an island's metres
        self.cover = {name: np.zeros_like(self.ground) for name in COVERS}
        self.is_lake: Mask = np.zeros(self.shape, bool)
        self.is_dry: Mask = np.zeros(self.shape, bool)
        self.addresses: dict[Place, str] = {}  # empty if unnamed; a place's pieces share one
        self.wholes: dict[Place, Place] = {}  # the island's place that each is a piece of
        self.islands: dict[Plot, list[Place]] = {}  # all their places, in their own metres
        self._traced: dict[str, Mask] = {}
        self._plots, self._sea_level = plots, window.sea_level

    def fill(self) -> Pieces[None]:
        for index, (plot, box) in enumerate(self._plots):
            yield from part(index, len(self._plots), self._add_island(plot, box))
        ruling = {town.details.get("realm") for town in self.places["town"]}
        self.places["realm"] = [  # and not those that lie just beyond the edge
            each
            for each in self.places["realm"]
            if each.name in ruling or self.filled([each]).any()
        ]

    def tag(self, place: Place) -> dict[str, str]:
        """The attributes by which the page knows the group that holds a place's name."""
        return {
            "data_place": place.seed_name,
            "data_kind": place.kind,
            "data_address": self.addresses[place],
        }

    def points(self) -> list[Place]:
        """The places that are marked at a point."""
        everything = (place for places in self.places.values() for place in places)
        return [
            place
            for place in everything
            if place.shape == "Point" and (place.name or place.kind in SECRETS)
        ]

    def is_seat(self, place: Place) -> bool:
        """Whether it is the capital of its realm."""
        return place.kind == "town" and any(
            (realm.name, realm.details["capital"]) == (place.details["realm"], place.name)
            for realm in self.places["realm"]
        )

    def lines(self, *kinds: str) -> list[Floats]:
        return [part for kind in kinds for place in self.places[kind] for part in place.parts]

    def traced(self, *kinds: str) -> Mask:
        """The cells that the lines of these kinds run through."""
        for kind in set(kinds) - self._traced.keys():
            mask = self._traced[kind] = np.zeros(self.shape, bool)
            steps = [
                along(line[:, :2], np.arange(0, lengths(line)[-1] + 1, CELL / 2))
                for line in self.lines(kind)
            ]
            points = np.concatenate([np.empty((0, 2)), *steps])
            mask[self.cells_at(*points[self.shows(points)].T)] = True
        return np.asarray(np.any([self._traced[kind] for kind in kinds], axis=0))

    def filled(self, polygons: Iterable[Place]) -> Mask:
        """The cells whose centres lie in some polygons that do not overlap."""
        crossings = np.zeros((self.shape[0], self.shape[1] + 1), np.intp)
        for ring in (ring for polygon in polygons for ring in polygon.parts):
            x, y = ring[:, :2].T / CELL - 0.5
            rows = np.ceil(y).astype(np.intp).clip(0, self.shape[0])
            counts = np.abs(np.diff(rows))  # of the rows that each edge crosses
            edge = np.repeat(np.arange(len(counts)), counts)
            row = np.minimum(rows[:-1], rows[1:])[edge]
            row += np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge]
            at = x[edge] + np.diff(x)[edge] * (row - y[edge]) / np.diff(y)[edge]
            np.add.at(crossings, (row, np.ceil(at).astype(np.intp).clip(0, self.shape[1])), 1)
        is_inside: Mask = crossings.cumsum(axis=1)[:, :-1] % 2 == 1
        return is_inside

    def cells_at(self, x: ArrayLike, y: ArrayLike) -> tuple[Indices, Indices]:
        rows, columns = (
            np.minimum(np.maximum(np.divide(at, CELL), 0), count - 1).astype(np.intp)
            for at, count in zip((y, x), self.shape, strict=True)
        )
        return rows, columns

    def shows(self, points: Floats) -> Mask:
        xy = points[..., :2]
        return np.asarray(((xy >= 0) & (xy < (self.width, self.height))).all(axis=-1))

    def has_room_for(self, room: Rect) -> bool:
        return min(*room, self.width - room.right, self.height - room.bottom) > EDGE

    def true_height_m(self, height_m: float) -> float:
        """From a height at the ground's own scale."""
        return height_m * self.recipe.relief / self.ground_scale.relief_m

    def true_point(self, x: ArrayLike, y: ArrayLike) -> tuple[float, float]:
        """As in the features: true metres east and north of the map's centre."""
        (west, north), middle = map(float, self.corner_m), self.recipe.width / 2
        east, south = (np.array([x, y]) * (self.metres / self.width)).tolist()
        return west + east - middle, middle - north - south

    def _frame(self, land: Land) -> Bounds:
        """Shape the sheet to a lone island. A fitted sheet has the area of a square one."""
        stays_on_map = self.design.stays_on_map or bool(self.recipe.hex_size or self.recipe.atlas)
        box = framed(land, self.choices.is_fitted, stays_on_map)
        across, down = box.east - box.west, box.north - box.south
        if self.choices.is_fitted:
            self.width = round(self.width * sqrt(across / down) / FIT_STEP) * FIT_STEP
            self.height = int(self.width * down / across / FIT_STEP + 1e-9) * FIT_STEP
            box = box._replace(south=box.north - across * self.height / self.width)
        self.metres = self.metres * across / self.ground_scale.width_m
        stretch = Fraction(self.recipe.width) / Fraction(self.ground_scale.width_m)
        self.corner_m = Fraction(box.west) * stretch, Fraction(-box.north) * stretch
        return box

    def _add_island(self, plot: Plot, box: Bounds) -> Pieces[None]:
        world = plot, self.recipe, self._sea_level
        places = yield from between(0, 0.5, places_in_pieces(*world))
        if politics := (yield from between(0.5, 0.7, politics_in_pieces(places, *world))):
            places = [politics.towns.get(place, place) for place in places]
            places += [*politics.realms, *_borders(politics)]
        if self.choices.is_for_players:
            places = [place for place in places if place.kind not in SECRETS]
        land = land_of(plot, self._sea_level)
        yield 0.7
        self._add_grids(land, cover_of(plot, land, self.recipe), box)
        self.is_dry = (self.ground > 0) & ~self.is_lake
        yield 0.8
        self.islands[plot] = places = [*places, *regions_of(*world)]
        beds = [replace(each, kind="bed") for each in waters.rivers(land, is_wet=False)]
        yield 0.85
        if self.is_part and box.east - box.west <= WIDEST_TOWN_PLAN_M:
            places = [*places, *(yield from between(0.85, 0.95, townscape(*world, box)))]
        self._add_places([*places, *beds], plot, land, box)

    def _add_grids(self, land: Land, cover: dict[str, Field], box: Bounds) -> None:
        rows, columns = (
            (first + (np.arange(count) + 0.5) * (CELL / self._per_m)) / land.cell_m
            for first, count in zip((-box.north, box.west), self.shape, strict=True)
        )
        down, across = (np.flatnonzero((at >= 0) & (at <= land.side - 1)) for at in (rows, columns))
        here, at = np.ix_(down, across), (rows[down, None], columns[across])
        ground = bilinear(land.elevation_m, *at) / land.scale.higher
        is_higher = ground > self.ground[here]
        grids = [(self.cover[name], bilinear(cover[name], *at)) for name in COVERS]
        is_lake = bilinear(land.lake_shore, *at) > 0
        for mine, its in [*grids, (self.ground, ground), (self.is_lake, is_lake)]:
            mine[here] = np.where(is_higher, its, mine[here])

    def _add_places(self, places: list[Place], plot: Plot, land: Land, box: Bounds) -> None:
        bleed = BLEED * (box.east - box.west)
        wider = Bounds(box.west - bleed, box.south - bleed, box.east + bleed, box.north + bleed)
        corner, scale = np.array([box.west, box.north, 0, 0]), self._per_m * np.array([1, -1, 1, 1])
        scale[2] = 1
        for place in places:
            pieces = clipped(place, box if place.shape == "Point" else wider)
            is_renamable = place.name and place.kind in KINDS
            address = str(address_of(place, plot)) if pieces and is_renamable else ""
            for piece in pieces:
                parts = [(p - corner[: p.shape[1]]) * scale[: p.shape[1]] for p in piece.parts]
                if (
                    place.shape != "Point"
                    and place.kind not in STRAIGHT
                    and land.cell_m * self._per_m > 3
                ):
                    parts = [_smoothed(part) for part in parts]
                self.places[place.kind].append(drawn := replace(piece, parts=parts))
                self.addresses[drawn], self.wholes[drawn] = address, place


def _borders(politics: Politics) -> Iterator[Place]:
    for line, *qubits in politics.survey.borders:
        if len(realms := {politics.parishes[at].details["realm"] for at in qubits}) > 1:
            yield Place("border", [line], {"realms": realms})


def _smoothed(line: Floats) -> Floats:
    """Close up, the island's grid would show. Long edges lie along the tile's, and must stay."""
    known = lengths(line)
    line = along(line, np.union1d(known, np.arange(0, known[-1], LONGEST_EDGE)))
    return rounded(rounded(line))
