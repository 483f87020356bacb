"""What an atlas shows, in its own units: x to the right and y down, from the map's corner."""

from collections import defaultdict
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from skerry.ground.record import Plot
from skerry.ground.scale import ISLAND_SCALE
from skerry.pieces import Pieces, part
from skerry.places import waters
from skerry.places.clipping import Bounds, clipped
from skerry.places.gazetteer import places_in_pieces
from skerry.places.land import Land, land_of
from skerry.places.locating import address_of
from skerry.places.masks import Indices, Mask
from skerry.places.outlines import along, lengths, rounded
from skerry.places.place import Place
from skerry.places.plots import plots_in
from skerry.places.scatter import cover_of
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field
from skerry.portable.resample import bilinear
from skerry.window import Window

SIDE = 1000
CELL = 2.5  # of the sheet's own grids
CELLS = round(SIDE / CELL)
EDGE = 5  # which names and symbols keep clear
BLEED = 0.04  # land this far beyond the edge still sends its ripples in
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
    def is_inside(self) -> bool:
        return min(self) > EDGE and max(self) < SIDE - EDGE

    @property
    def cells(self) -> tuple[slice, slice]:
        """All that it touches."""
        left, top, right, bottom = (max(int(edge / CELL), 0) for edge in self)
        return slice(top, bottom + 1), slice(left, right + 1)


def cells_at(x: ArrayLike, y: ArrayLike) -> tuple[Indices, Indices]:
    rows, columns = (np.array([y, x]) / CELL).astype(np.intp).clip(0, CELLS - 1)
    return rows, columns


class Sheet:
    """Its grids come from the islands' own, so the atlas is the same at every size.

    It shows open sea until `fill` has run.
    """

    def __init__(self, window: Window) -> None:
        self.recipe, plots = window.recipe, plots_in(window)
        self.metres, self.ground_scale = window.width, window.ground.scale
        if len(plots) == 1 and not window.has_neighbours:
            box = _framed(land_of(plots[0][0], window.sea_level))
            plots, self.metres = (
                [(plots[0][0], box)],
                window.width * (box.east - box.west) / self.ground_scale.width_m,
            )
        self.style = window.ground.climate.atlas
        self.scale = (
            SIDE * window.recipe.width / (self.metres * ISLAND_SCALE.width_m)
        )  # for an island's metre
        self._per_m = self.scale / self.ground_scale.wider  # and for one of its own ground
        self.boldness = min(
            max(sqrt(self.scale * ISLAND_SCALE.width_m / SIDE / 1.2), 1), 1.8
        )  # of the scenery
        self.places: dict[str, list[Place]] = defaultdict(list)
        self.ground: Field = np.full((CELLS, CELLS), -100, np.float32)  # in an island's metres
        self.cover = {name: np.zeros_like(self.ground) for name in COVERS}
        self.is_lake: Mask = np.zeros((CELLS, CELLS), bool)
        self.is_dry: Mask = np.zeros((CELLS, CELLS), bool)
        self.addresses: dict[Place, str] = {}  # empty if unnamed; a place's pieces share one
        self._plots, self._sea_level = plots, window.sea_level

    def fill(self) -> Pieces[None]:
        for index, (plot, box) in enumerate(self._plots):
            finding = places_in_pieces(plot, self.recipe, self._sea_level)
            places = yield from part(index, len(self._plots), finding)
            yield (done := (index + 1) / len(self._plots))
            land = land_of(plot, self._sea_level)
            self._add_grids(land, cover_of(plot, land, self.recipe), box)
            beds = [replace(each, kind="bed") for each in waters.rivers(land, is_wet=False)]
            self._add_places([*places, *beds], plot, land, box)
            self.is_dry = (self.ground > 0) & ~self.is_lake
            yield done

    def tag(self, place: Place) -> dict[str, str]:
        """The attributes by which the page knows the group that holds a place's name."""
        return {
            "data_place": place.seed_name,
            "data_kind": place.kind,
            "data_address": self.addresses[place],
        }

    def lines(self, *kinds: str) -> list[Floats]:
        return [part for kind in kinds for place in self.places[kind] for part in place.parts]

    def traced(self, *kinds: str) -> Mask:
        """The cells that the lines of these kinds run through."""
        mask = np.zeros((CELLS, CELLS), bool)
        for line in self.lines(*kinds):
            points = along(line[:, :2], np.arange(0, lengths(line)[-1] + 1, CELL / 2))
            points = points[((points >= 0) & (points < SIDE)).all(axis=1)]
            mask[cells_at(*points.T)] = True
        return mask

    def _add_grids(self, land: Land, cover: dict[str, Field], box: Bounds) -> None:
        steps = (np.arange(CELLS) + 0.5) * (CELL / self._per_m)
        rows, columns = ((first + steps) / land.cell_m for first in (-box.north, box.west))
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
            address = str(address_of(place, plot)) if pieces and place.name else ""
            for piece in pieces:
                parts = [(p - corner[: p.shape[1]]) * scale[: p.shape[1]] for p in piece.parts]
                if place.shape != "Point" and land.cell_m * self._per_m > 3:
                    parts = [_smoothed(part) for part in parts]
                self.places[place.kind].append(drawn := replace(piece, parts=parts))
                self.addresses[drawn] = address


def _framed(land: Land) -> Bounds:
    """A lone island is drawn in the middle, and as large as leaves room for names around it."""
    width_m = land.scale.width_m
    if not land.is_land.any() or land.is_land[[0, -1]].any() or land.is_land[:, [0, -1]].any():
        return Bounds(0, -width_m, width_m, 0)
    ends = (np.flatnonzero(land.is_land.any(axis))[[0, -1]] * land.cell_m for axis in (0, 1))
    (west, east), (top, bottom) = (each.tolist() for each in ends)
    half = min(max(0.59 * max(east - west, bottom - top), width_m / 4), width_m / 2)
    x, y = (west + east) / 2, (top + bottom) / 2
    return Bounds(x - half, -y - half, x + half, half - y)


def _smoothed(line: Floats) -> Floats:
    """Close up, the island's grid would show. Long edges lie along the tile's, and must stay."""
    known = lengths(line)
    line = along(line, np.union1d(known, np.arange(0, known[-1], SIDE * BLEED)))
    return rounded(rounded(line))
