"""Flat faces, gathered into one mesh for each material, so that a town takes few draw calls.

A model is drawn in its own `Frame`, in metres at life size: x to the right as seen from the front,
y to the back, and z up.
"""

from collections import defaultdict
from itertools import pairwise
from math import cos, sin, tau
from typing import NamedTuple

import numpy as np

from skerry.scene.mesh import Material, Mesh

Point = tuple[float, float, float]
Span = tuple[float, float]
Quad = tuple[Point, Point, Point, Point]

SMALLEST = 1e-9  # a triangle's area in the scene, below which it is left out


def paint(name: str, colour: str) -> Material:
    """The page keeps materials by name, so the name has the colour in it."""
    return Material(f"{name} {colour}", colour)


class Masonry:
    def __init__(self) -> None:
        self.frames: list[tuple[float, ...]] = []
        self.quads: dict[Material, list[Quad]] = defaultdict(list)
        self.owners: dict[Material, list[int]] = defaultdict(list)  # the frame of each quad

    def frame(self, origin: Point, right: Span = (1, 0), scale: float = 1) -> "Frame":
        """`origin` is east, north and up in the scene's metres, and `right` a unit step."""
        self.frames.append((*origin, right[0] * scale, right[1] * scale, scale))
        return Frame(self, len(self.frames) - 1)

    def meshes(self) -> list[Mesh]:
        frames = np.array(self.frames)
        return [
            _faceted(np.array(quads), frames[self.owners[material]], material)
            for material, quads in self.quads.items()
        ]


class Frame(NamedTuple):
    masonry: Masonry
    number: int

    def at(self, x: float = 0, y: float = 0, z: float = 0, turns: float = 0) -> "Frame":
        """A frame at a point of this one, turned anticlockwise."""
        east, north, up, along, aside, scale = self.masonry.frames[self.number]
        origin = (east + x * along - y * aside, north + x * aside + y * along, up + z * scale)
        c, s = cos(tau * turns) / scale, sin(tau * turns) / scale
        return self.masonry.frame(origin, (along * c - aside * s, aside * c + along * s), scale)

    def face(
        self, material: Material, a: Point, b: Point, c: Point, d: Point | None = None
    ) -> None:
        """Three or four corners, anticlockwise as seen from outside."""
        self.masonry.quads[material].append((a, b, c, d or c))
        self.masonry.owners[material].append(self.number)

    def panel(self, material: Material, x: Span, y: float, z: Span) -> None:
        """Upright, and facing the front."""
        self.face(material, (x[0], y, z[0]), (x[1], y, z[0]), (x[1], y, z[1]), (x[0], y, z[1]))

    def solid(self, material: Material, lower: list[Point], upper: list[Point]) -> None:
        """The sides between two rings, which run anticlockwise as seen from above."""
        for at in range(len(lower)):
            self.face(material, lower[at - 1], lower[at], upper[at], upper[at - 1])

    def block(self, material: Material, x: Span, y: Span, z: Span, is_hung: bool = False) -> None:
        """One that is hung has an underside too."""
        lower, upper = (rectangle(x, y, height) for height in z)
        self.solid(material, lower, upper)
        self.face(material, *upper)
        if is_hung:
            self.face(material, *lower[::-1])

    def post(self, material: Material, x: float, y: float, half: float, z: Span) -> None:
        self.block(material, (x - half, x + half), (y - half, y + half), z)

    def lathe(self, material: Material, profile: list[Span], sides: int) -> None:
        """Radii and heights, from the bottom up, turned about the upright axis."""
        turns = [tau * (at + 0.5) / sides for at in range(sides)]
        rings = [[(r * sin(turn), -r * cos(turn), z) for turn in turns] for r, z in profile]
        for lower, upper in pairwise(rings):
            self.solid(material, lower, upper)


def rectangle(x: Span, y: Span, z: float) -> list[Point]:
    return [(x[0], y[0], z), (x[1], y[0], z), (x[1], y[1], z), (x[0], y[1], z)]


def about(half: float) -> Span:
    return -half, half


def _faceted(quads: np.ndarray, frames: np.ndarray, material: Material) -> Mesh:
    (x, y, z), (east, north, up, along, aside, scale) = (
        np.moveaxis(quads, -1, 0),
        frames.T[..., None],
    )
    axes = [east + x * along - y * aside, up + z * scale, -(north + x * aside + y * along)]
    corners = np.stack(axes, axis=-1)
    normals = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
    sizes = np.linalg.norm(normals, axis=1)
    is_seen = sizes > SMALLEST
    corners, normals = corners[is_seen], normals[is_seen] / sizes[is_seen, None]
    triangles = (4 * np.arange(len(corners))[:, None] + [0, 1, 2, 0, 2, 3]).reshape(-1, 3)
    positions = corners.reshape(-1, 3)
    a, b, c = np.moveaxis(positions[triangles], 1, 0)
    has_area = np.linalg.norm(np.cross(b - a, c - a), axis=1) > SMALLEST
    return Mesh(
        positions.astype(np.float32),
        normals.repeat(4, axis=0).astype(np.float32),
        triangles[has_area].astype(np.uint32),
        material,
    )
