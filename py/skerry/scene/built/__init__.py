"""Models of what is built in a window, stood on its own mesh of the ground.

A model belongs to the one tile that holds its middle, and is whole there.
"""

from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from skerry.pieces import Pieces
from skerry.places.clipping import Bounds, clipped_line
from skerry.places.features import Feature
from skerry.places.outlines import along, distances_to_line_m, lengths
from skerry.places.runes import quantum_runes
from skerry.places.townscape.parts import STOREY_M
from skerry.places.units import life_size
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream, draws
from skerry.scene.built import houses, landmarks, works
from skerry.scene.built.masonry import Frame, Masonry, paint
from skerry.scene.ground import GroundMesh
from skerry.scene.mesh import Material, Mesh
from skerry.scene.props import on_ground
from skerry.window import Window

PAVING, COBBLES = paint("paving", "b9a680"), paint("paving", "a8a090")
PAVING_LIFT_M = 0.12  # so that the creases of the ground stay under it
HEDGE_STEP_M, HEDGE_OUT_M = 7, 0.9
WELL_ROOM_M = 2  # between a well's middle and a road


def built(
    window: Window, ground: GroundMesh, structures: list[Feature], features: list[Feature]
) -> Pieces[list[Mesh]]:
    """One mesh for each material. `structures` are whole, and `features` are cut at the edge."""
    if not structures:
        return []
    ways = [each for each in features if each["properties"]["kind"] in ("road", "street")]
    yard = Yard(window, ground, ways)
    jobs = [*((yard.add, each) for each in structures), *((yard.pave, each) for each in ways)]
    for done, (job, feature) in enumerate(jobs):
        job(feature)
        yield done / len(jobs)
    return yard.masonry.meshes()


class Yard:
    """Its points are east, north and up from the window's centre at height 0, at life size."""

    def __init__(self, window: Window, ground: GroundMesh, ways: list[Feature]) -> None:
        self._window, self._ground, self._ways = window, ground, ways
        self._life, self._style = (
            life_size(window.ground.scale, window.recipe),
            window.ground.climate.houses,
        )
        self._stone = paint("stone", self._style.stone)
        self._sea_m = window.sea_level * window.recipe.relief / self._life
        self._step_m = max(window.width / len(ground.points) / self._life / 3, 2)
        self.masonry = Masonry()
        self._frame = self.masonry.frame((0, 0, 0), scale=self._life)

    def add(self, feature: Feature) -> None:
        details, points = feature["properties"], self._points(feature)
        kind, middle = details["kind"], (points.min(axis=0) + points.max(axis=0)) / 2
        if kind == "field":
            self._hedges(points)
        elif kind == "street" or not self._holds(middle):
            return
        elif kind == "building":
            self._building(points, details)
        elif kind == "square":
            self._square(points)
        elif kind == "pier":
            self._pier(
                points, details["width"] / self._life, feature["geometry"]["coordinates"][0][2]
            )
        elif kind == "road":
            self._bridge(points, details["width"] / self._life)
        else:
            self._landmark(kind, middle, str(feature["geometry"]["coordinates"]))

    def pave(self, way: Feature) -> None:
        if not way["properties"].get("bridge"):
            line = self._evenly(self._points(way), self._step_m)
            steps = np.gradient(line, axis=0)
            right = steps[:, ::-1] * (1, -1) / np.hypot(*steps.T).clip(1e-9)[:, None]
            right *= way["properties"]["width"] / self._life / 2
            self._drape(PAVING, line - right, line + right, PAVING_LIFT_M)

    def _points(self, feature: Feature) -> Floats:
        rows = np.array(feature["geometry"]["coordinates"])
        points: Floats = rows.reshape(-1, rows.shape[-1])[:, :2] - self._window.centre
        return points / self._life

    def _holds(self, point: Floats) -> bool:
        half = self._window.width / self._life / 2
        return bool(-half <= point[0] < half and -half < point[1] <= half)

    def _grounded(self, points: Floats) -> Floats:
        places = points * self._life + self._window.centre
        return np.column_stack(
            [points, on_ground(places, self._window, self._ground)[:, 1] / self._life]
        )

    def _evenly(self, line: Floats, step_m: float) -> Floats:
        length_m = lengths(line)[-1]
        return along(line, np.linspace(0, length_m, int(length_m / step_m) + 2))

    def _frame_at(self, point: Floats, up_m: float, right: Floats) -> Frame:
        turns = float(np.arctan2(right[1], right[0]) / (2 * np.pi))
        return self._frame.at(float(point[0]), float(point[1]), up_m, turns)

    def _drape(self, material: Material, left: Floats, right: Floats, lift_m: float) -> None:
        sides = self._grounded(np.concatenate([left, right])) + np.array([0, 0, lift_m])
        rungs = zip(sides[: len(left)].tolist(), sides[len(left) :].tolist(), strict=True)
        for (a, b), (d, c) in pairwise(rungs):
            self._frame.face(material, a, b, c, d)

    def _building(self, ring: Floats, details: dict[str, Any]) -> None:
        """A coarse mesh may stray above the floor, or below the footing."""
        front, side, life = ring[1] - ring[0], ring[3] - ring[0], self._life
        *corners_m, door_m = self._grounded(np.vstack([ring[:4], ring[:2].mean(axis=0)]))[
            :, 2
        ].tolist()
        floor_m = max(self._sea_m + details["floor"] / life, *corners_m)
        walls_m = details["storeys"] * STOREY_M[details["use"]]
        building = houses.Building(
            details["use"],
            float(np.hypot(*front)) / 2,
            float(np.hypot(*side)) / 2,
            details["storeys"],
            walls_m,
            details["height"] / life - walls_m,
            max(details["footing"] / life, floor_m - min(corners_m) + 0.3),
            floor_m - door_m,
            draws(self._window.recipe.seed, f"{details['floor']} {details['footing']}"),
        )
        houses.build(self._frame_at(ring[:4].mean(axis=0), floor_m, front), building, self._style)

    def _square(self, ring: Floats) -> None:
        near, far = (self._evenly(ring[ends], self._step_m) for ends in ([0, 1], [3, 2]))
        far = near + (far[0] - near[0])
        for one, other in pairwise(np.linspace(far, near, len(near))):
            self._drape(COBBLES, one, other, 1.6 * PAVING_LIFT_M)
        spots = ring[:4].mean(axis=0) + 0.45 * (ring[:4] - ring[:4].mean(axis=0))
        gaps_m = [
            distances_to_line_m(self._points(way), spots)
            - way["properties"]["width"] / self._life / 2
            for way in self._ways
        ]
        room_m = np.min([np.full(4, np.inf), *gaps_m], axis=0)
        if room_m.max() > WELL_ROOM_M:
            (spot,) = self._grounded(spots[[room_m.argmax()]])
            houses.well(self._frame_at(spot, spot[2], ring[1] - ring[0]), self._style)

    def _hedges(self, ring: Floats) -> None:
        """Of two fields that share a line, the one whose edge runs eastward has the hedge."""
        half = self._window.width / self._life / 2
        for start, end in (edge for edge in pairwise(ring) if edge[1][0] > edge[0][0]):
            out = (end - start)[::-1] * (1, -1) * HEDGE_OUT_M / np.hypot(*(end - start))
            for part in clipped_line(
                np.array([start, end]) + out, Bounds(-half, -half, half, half)
            ):
                line = self._evenly(part, HEDGE_STEP_M)
                tips = line[[0, -1]] + 0.1 * (line[[0, -1]] - line[[1, -2]])
                line = self._grounded(np.vstack([tips[0], line, tips[1]]))
                works.hedge(self._frame, line, paint("hedge", self._style.hedge))

    def _pier(self, line: Floats, width_m: float, deck: float) -> None:
        frame, hull = (
            self._frame_at(line[0], self._sea_m, line[1] - line[0]),
            self._style.doors.split()[0],
        )
        works.pier(frame, lengths(line)[-1], width_m, deck / self._life, paint("door", hull))

    def _bridge(self, line: Floats, width_m: float) -> None:
        length_m = lengths(line)[-1]
        count = works.arches(length_m) * works.ARCH_STATIONS + 1
        first_m, last_m = self._grounded(line[[0, -1]])[:, 2].tolist()
        line = np.column_stack(
            [along(line, np.linspace(0, length_m, count)), np.linspace(first_m, last_m, count)]
        )
        works.bridge(self._frame, line, width_m, self._stone, PAVING)

    def _landmark(self, kind: str, point: Floats, key: str) -> None:
        def ground_m(x: float, y: float) -> float:
            here, there = self._grounded(np.array([point, np.add(point, (x, y))]))[:, 2].tolist()
            return float(there - here)

        stream, up_m = Stream(self._window.recipe.seed, key), self._grounded(point[None])[0, 2]
        frame = self._frame.at(float(point[0]), float(point[1]), float(up_m))
        if kind == "stones":
            landmarks.stones(frame, self._runes, ground_m, stream)
        elif kind == "ruin":
            landmarks.ruin(frame.at(turns=float(stream.uniform())), self._stone, stream)
        else:
            {"lighthouse": landmarks.lighthouse, "tower": landmarks.tower}[kind](frame, self._stone)

    @cached_property
    def _runes(self) -> list[Floats]:
        return list(quantum_runes().values())
