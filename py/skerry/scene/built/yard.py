"""Stands each structure on a window's own mesh of the ground.

A model belongs to the one tile that holds its middle, and is whole there.
"""

from functools import cached_property
from typing import Any

import numpy as np

from skerry.places.features import Feature
from skerry.places.outlines import along, lengths
from skerry.places.runes import quantum_runes
from skerry.places.townscape import boxes
from skerry.places.townscape.parts import STOREY_M
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream, draws
from skerry.scene import bare
from skerry.scene.built import furniture, houses, landmarks, works
from skerry.scene.built.levels import site_at
from skerry.scene.built.masonry import Frame, Masonry, Paint
from skerry.scene.built.surfaces import Surface
from skerry.scene.ground import GroundMesh
from skerry.scene.hedges import hedge_lines
from skerry.scene.props import on_ground
from skerry.window import Window

FURNITURE_ROOM_M = 1.8  # between the middle of a well or a stall, and a road
# Where those may stand, in turn, as shares of a square's half sides.
MARKET = np.array(
    [(x * a, y * b) for x, y in ((0.4, 0.4), (0.7, 0.7), (0.3, 0.72)) for a, b in boxes.CORNERS]
)
STALL_COLOUR = "b8862e"
SURVEY_M = 12  # round a structure, which covers its ramps
LANE_M = 1.4  # down the middle of a way, which nothing may bar
DECK_LIFT_M = 0.12  # of a bridge's ends, over its banks


class Yard:
    """Its points are east, north and up from the window's centre at height 0, at life size."""

    def __init__(
        self, window: Window, ground: GroundMesh, structures: list[Feature], masonry: Masonry
    ) -> None:
        self._window, self._ground, self._structures = window, ground, structures
        self._masonry, self._style = masonry, window.ground.climate.houses
        self._life = life_size(window.ground.scale, window.recipe)
        self._stone = Paint(Surface.STONE, self._style.stone)
        self._sea_m = window.sea_level * window.recipe.relief / self._life

    def add(self, feature: Feature) -> None:
        details = feature["properties"]
        if (kind := details["kind"]) == "street":
            return
        points = self._points(feature)
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        if kind == "field":
            self._hedges(points)
        elif not (frame := self._frame_for(middle)):
            return
        elif kind == "building":
            self._building(frame, points, details)
        elif kind == "square":
            self._market(frame, points)
        elif kind == "pier":
            deck_m = feature["geometry"]["coordinates"][0][2] / self._life
            self._pier(frame, points, details["width"] / self._life, deck_m)
        elif kind == "road":
            self._bridge(frame, points, details["width"] / self._life)
        else:
            self._landmark(frame, kind, middle, str(feature["geometry"]["coordinates"]))

    def _points(self, feature: Feature) -> Floats:
        rows = np.array(feature["geometry"]["coordinates"])
        points: Floats = rows.reshape(-1, rows.shape[-1])[:, :2] - self._window.centre
        return points / self._life

    def _frame_for(self, middle: Floats) -> Frame | None:
        """For a structure, if this window owns it."""
        (east, north), half = middle.tolist(), self._window.width / self._life / 2
        is_held = -half <= east < half and -half < north <= half
        return self._masonry.structure(east, north) if is_held else None

    def _on_map(self, points: Floats) -> Floats:
        return points * self._life + self._window.centre

    def _ground_m(self, points: Floats) -> Floats:
        """Beyond the window's edge it stays level."""
        _, heights, _ = on_ground(self._on_map(points), self._window, self._ground).T
        return np.asarray(heights / self._life, float)

    def _levels(self, middle: Floats, reach_m: float) -> works.Levels:
        """The ground round a point: the window's own, and beyond its edge a fine survey."""

        def ground_m(points: Floats) -> Floats:
            is_beyond = np.abs(points).max(axis=1) * self._life > self._window.width / 2
            if not is_beyond.any():
                return self._ground_m(points)
            site = site_at(self._window, self._on_map(middle), reach_m + SURVEY_M)
            return np.where(
                is_beyond, self._sea_m + site.elevation_m(points - middle), self._ground_m(points)
            )

        return ground_m

    def _building(self, frame: Frame, ring: Floats, details: dict[str, Any]) -> None:
        """A coarse mesh may stray above the floor, or below the footing."""
        front, side, life = ring[1] - ring[0], ring[3] - ring[0], self._life
        *corners_m, door_m = self._ground_m(np.vstack([ring[:4], ring[:2].mean(axis=0)])).tolist()
        surveyed_m = self._sea_m + details["floor"] / life
        floor_m = max(surveyed_m, *corners_m)
        bottom_m = min(surveyed_m - details["footing"] / life, min(corners_m) - 0.3)
        walls_m = details["storeys"] * STOREY_M[details["use"]]
        building = houses.Building(
            details["use"],
            float(np.hypot(*front)) / 2,
            float(np.hypot(*side)) / 2,
            details["storeys"],
            walls_m,
            details["height"] / life - walls_m,
            floor_m - bottom_m,
            floor_m - door_m,
            draws(self._window.recipe.seed, f"{details['floor']} {details['footing']}"),
        )
        houses.build(_turned(frame, ring[:4].mean(axis=0), floor_m, front), building, self._style)

    def _market(self, frame: Frame, square: Floats) -> None:
        """A well, and then stalls, wherever there is room between the ways that cross a square."""
        others = [each for each in self._structures if each["properties"]["kind"] != "square"]
        plan, taken = boxes.box_of(square[None, :4]), bare.taken(others, self._window)
        side = 2 * FURNITURE_ROOM_M * self._life
        colours = ["", *self._style.doors.split(), STALL_COLOUR]
        for spot, (_, back) in zip(boxes.points_of(plan, MARKET)[0], MARKET, strict=True):
            room = boxes.boxes_at(self._on_map(spot), plan[:, 2:4], side, side)
            if colours and not boxes.hit(room, taken)[0]:
                taken, up_m = np.vstack([taken, room]), self._levels(spot, 0)(spot[None])[0]
                stand = _turned(frame, spot, up_m, plan[0, 2:4] * np.sign(back))
                if colour := colours.pop(0):
                    furniture.stall(stand, colour)
                else:
                    furniture.well(stand, self._style)

    def _hedges(self, ring: Floats) -> None:
        paint = Paint(Surface[self._style.hedge_surface.upper()], self._style.hedge)
        for line in hedge_lines(ring):
            frames = [self._frame_for(middle) for middle in (line[1:] + line[:-1]) / 2]
            if any(frames):
                works.hedge(frames, np.column_stack([line, self._ground_m(line)]), paint)

    def _pier(self, frame: Frame, line: Floats, width_m: float, deck_m: float) -> None:
        length_m, levels = lengths(line)[-1], self._levels(line[0], 0)
        seaward = (line[1] - line[0]) / length_m

        def ground_m(points: Floats) -> Floats:
            steps = points[:, :1] * seaward + points[:, 1:] * boxes.left_of(seaward)
            return levels(line[0] + steps) - self._sea_m

        hull = Paint(Surface.BOARDS, self._style.doors.split()[0])
        works.pier(
            _turned(frame, line[0], self._sea_m, seaward), length_m, width_m, deck_m, hull, ground_m
        )

    def _bridge(self, frame: Frame, line: Floats, width_m: float) -> None:
        length_m = lengths(line)[-1]
        count = works.arches(length_m) * works.ARCH_STATIONS + 1
        line = along(line, np.linspace(0, length_m, count))
        ground_m = self._levels(line[count // 2], length_m / 2)
        first_m, last_m = ground_m(line[[0, -1]]).clip(self._sea_m) + DECK_LIFT_M
        line = np.column_stack([line, np.linspace(first_m, last_m, count)])
        works.bridge(frame, line, width_m, self._stone, ground_m, self._lanes)

    def _landmark(self, frame: Frame, kind: str, point: Floats, key: str) -> None:
        levels, stream = self._levels(point, 0), Stream(self._window.recipe.seed, key)
        up_m = float(self._ground_m(point[None])[0])

        def ground_m(x: float, y: float) -> float:
            return float(levels(np.add([point], (x, y)))[0]) - up_m

        frame = _turned(frame, point, up_m, boxes.EAST)
        if kind == "stones":
            landmarks.stones(frame, self._runes, ground_m, stream)
        elif kind == "ruin":
            landmarks.ruin(frame.at(turns=float(stream.uniform())), self._stone, stream)
        else:
            {"lighthouse": landmarks.lighthouse, "tower": landmarks.tower}[kind](frame, self._stone)

    @cached_property
    def _lanes(self) -> Floats:
        """The middle of every road, street and pier, as boxes."""
        streets = [
            each for each in self._structures if each["properties"]["kind"] in ("street", "pier")
        ]
        ways = np.vstack([bare.lines(self._window, "road"), bare.footprints(streets)])
        ways[:, :2] -= self._window.centre
        ways /= np.array([self._life, self._life, 1, 1, self._life, self._life])
        return boxes.widened(ways, LANE_M / 2 - ways[:, 5])

    @cached_property
    def _runes(self) -> list[Floats]:
        return list(quantum_runes().values())


def _turned(frame: Frame, point: Floats, up_m: float, right: Floats) -> Frame:
    turns = float(np.arctan2(right[1], right[0]) / (2 * np.pi))
    return frame.at(float(point[0]), float(point[1]), float(up_m), turns)
