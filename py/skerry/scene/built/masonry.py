"""Flat faces, gathered into one mesh, so that a town takes one draw call.

A model is drawn in its own `Frame`, in metres at life size: x to the right as seen from the front,
y to the back, and z up.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import pairwise
from math import cos, sin, tau
from typing import NamedTuple

import numpy as np

from skerry.places.masks import Indices
from skerry.portable.arithmetic import Floats
from skerry.scene.built.facing import Faces
from skerry.scene.built.surfaces import Surface
from skerry.scene.grain import linear

Point = tuple[float, float, float]
Span = tuple[float, float]


class Paint(NamedTuple):
    surface: Surface
    colour: str  # hexadecimal sRGB


class Masonry:
    """Rows of plain numbers, which are quick to append and to turn into arrays."""

    def __init__(self, is_coarse: bool = False) -> None:
        self.is_coarse = is_coarse  # it will be seen from afar, so small parts are left out
        self.frames: list[tuple[float, ...]] = []  # an origin, and a unit step to the right
        self.owners: list[Span] = []  # for each frame, the middle of its structure
        self.paints: dict[Paint, int] = {}
        self.quads: list[tuple[float, ...]] = []  # four corners, a paint and a frame
        self.stamps: dict[tuple[Callable[..., None], tuple[Hashable, ...]], list[int]] = (
            defaultdict(list)
        )
        self.bars: list[tuple[float, ...]] = []  # a frame, and three spans
        self.decks: list[int] = []  # which quads are

    def structure(self, east: float, north: float) -> "Frame":
        """A frame for one whose middle is here. It is the window's own, at height 0."""
        self.frames.append((0, 0, 0, 1, 0))
        self.owners.append((east, north))
        return Frame(self, len(self.frames) - 1)

    def faces(self) -> tuple[Faces, Indices]:
        """Those that were drawn, in order, then the stamps'; and the frame of each."""
        found = [np.array(self.quads).reshape(-1, 14)]
        for (draw, details), frames in self.stamps.items():
            part = Masonry(self.is_coarse)
            part.paints = self.paints
            draw(part.structure(0, 0), *details)
            rows = np.array(part.quads)
            rows[:, :12] = part.placed(rows[:, :12].reshape(-1, 4, 3), rows[:, 13]).reshape(-1, 12)
            found.append(np.tile(rows, (len(frames), 1)))
            found[-1][:, 13] = np.repeat(frames, len(rows))
        rows = np.concatenate(found)
        paints, owners = rows[:, 12:].T.astype(np.intp)
        colours = np.array([linear(each.colour) for each in self.paints])
        surfaces = np.array([each.surface for each in self.paints], np.intp)
        corners = self.placed(rows[:, :12].reshape(-1, 4, 3), owners)
        return Faces(corners, colours[paints], surfaces[paints]), owners

    def placed(self, points: Floats, frames: Floats | Indices) -> Floats:
        """From [row, point, axis] in a frame for each row, to east, north and up."""
        x, y, z = np.moveaxis(points, -1, 0)
        east, north, up, along, aside = np.array(self.frames)[frames.astype(np.intp)].T[..., None]
        return np.dstack([east + x * along - y * aside, north + x * aside + y * along, up + z])


class Frame(NamedTuple):
    masonry: Masonry
    number: int

    def at(self, x: float = 0, y: float = 0, z: float = 0, turns: float = 0) -> "Frame":
        """A frame at a point of this one, turned anticlockwise."""
        east, north, up, along, aside = self.masonry.frames[self.number]
        c, s = cos(tau * turns), sin(tau * turns)
        origin = (east + x * along - y * aside, north + x * aside + y * along, up + z)
        self.masonry.frames.append((*origin, along * c - aside * s, aside * c + along * s))
        self.masonry.owners.append(self.masonry.owners[self.number])
        return Frame(self.masonry, len(self.masonry.frames) - 1)

    def stamp(self, draw: Callable[..., None], *details: Hashable) -> None:
        """As `draw(self, *details)`, but a part that recurs is drawn only once."""
        self.masonry.stamps[draw, details].append(self.number)

    def bar(self, x: Span, y: Span, z: Span) -> None:
        """A box that stops a walker. It is not drawn."""
        self.masonry.bars.append((self.number, *x, *y, *z))

    def deck(self, paint: Paint, a: Point, b: Point, c: Point, d: Point) -> None:
        """A face that a walker can stand on."""
        self.masonry.decks.append(len(self.masonry.quads))
        self.face(paint, a, b, c, d)

    def face(self, paint: Paint, a: Point, b: Point, c: Point, d: Point | None = None) -> None:
        """Three or four corners, anticlockwise as seen from outside."""
        masonry = self.masonry
        number = masonry.paints.setdefault(paint, len(masonry.paints))
        masonry.quads.append((*a, *b, *c, *(d or c), number, self.number))

    def panel(self, paint: Paint, x: Span, y: float, z: Span) -> None:
        """Upright, and facing the front."""
        self.face(paint, (x[0], y, z[0]), (x[1], y, z[0]), (x[1], y, z[1]), (x[0], y, z[1]))

    def solid(self, paint: Paint, lower: list[Point], upper: list[Point]) -> None:
        """The sides between two rings, which run anticlockwise as seen from above."""
        for at in range(len(lower)):
            self.face(paint, lower[at - 1], lower[at], upper[at], upper[at - 1])

    def block(self, paint: Paint, x: Span, y: Span, z: Span, is_hung: bool = False) -> None:
        """One that is hung has an underside too."""
        lower, upper = (rectangle(x, y, height) for height in z)
        self.solid(paint, lower, upper)
        self.face(paint, *upper)
        if is_hung:
            self.face(paint, *lower[::-1])

    def ledge(self, paint: Paint, x: Span, out: float, z: Span) -> None:
        """A block on a wall that faces the front, so it needs no back."""
        lower, upper = (rectangle(x, (-out, 0), height) for height in z)
        for at in range(3):
            self.face(paint, lower[at - 1], lower[at], upper[at], upper[at - 1])
        self.face(paint, *upper)
        self.face(paint, *lower[::-1])

    def post(self, paint: Paint, x: float, y: float, half: float, z: Span) -> None:
        self.block(paint, (x - half, x + half), (y - half, y + half), z)

    def lathe(self, paint: Paint, profile: list[Span], sides: int) -> None:
        """Radii and heights, from the bottom up, turned about the upright axis."""
        turns = [tau * (at + 0.5) / sides for at in range(sides)]
        rings = [[(r * sin(turn), -r * cos(turn), z) for turn in turns] for r, z in profile]
        for lower, upper in pairwise(rings):
            self.solid(paint, lower, upper)


def rectangle(x: Span, y: Span, z: float) -> list[Point]:
    return [(x[0], y[0], z), (x[1], y[0], z), (x[1], y[1], z), (x[0], y[1], z)]


def about(half: float) -> Span:
    return -half, half
