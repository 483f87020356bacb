"""Bridges, piers and hedges, which follow a line."""

from collections.abc import Callable
from itertools import pairwise
from math import atan2, hypot, tau

import numpy as np

from skerry.places.townscape import boxes
from skerry.portable.arithmetic import Floats
from skerry.scene.built.masonry import Frame, Paint, Point, Span, about, rectangle
from skerry.scene.built.paints import PLANKS, TIMBER, plain
from skerry.scene.built.surfaces import Surface

HULL, SAIL = Paint(Surface.BOARDS, "f1ece0"), plain("e8dfc8")
ARCH_M, ARCH_STATIONS = 11, 8  # the widest span of a bridge, and the points along each
ARCH_DEPTHS_M = [6, 2.4, 1.0, 0.55, 0.4, 0.55, 1.0, 2.4]
HUMP, MOST_HUMP_M = 0.05, 2.0
PARAPET_M = (0.4, 0.85)  # its thickness and height
RAMP_M, FLARE_M, DIVE_M = (
    4.0,
    0.9,
    0.35,
)  # a ramp's length, its spread to each side, and its depth underground
POSTS_M = 3.2  # apart, along a pier
HEDGE = [(0.5, -0.8), (0.58, 0.7), (0.3, 1.25), (-0.3, 1.25), (-0.58, 0.7), (-0.5, -0.8)]
DRY_WALL = [(0.45, -0.8), (0.25, 0.95), (-0.25, 0.95), (-0.45, -0.8)]

Levels = Callable[[Floats], Floats]  # the ground's height at points of a frame


def rings_along(line: Floats, sections: list[list[Span]]) -> list[list[Point]]:
    """A section at each point: offsets to the right and up, from the right side over the top."""
    steps = np.gradient(line[:, :2], axis=0)
    rights = steps[:, ::-1] * (1, -1) / np.hypot(*steps.T).clip(1e-9)[:, None]
    return [
        [(x + east * aside, y + north * aside, z + up) for aside, up in section]
        for (x, y, z), (east, north), section in zip(
            line.tolist(), rights.tolist(), sections, strict=True
        )
    ]


def skin(frame: Frame, paint: Paint, near: list[Point], far: list[Point]) -> None:
    for at in range(len(near) - 1):
        frame.face(paint, near[at], far[at], far[at + 1], near[at + 1])


def arches(length_m: float) -> int:
    return int(length_m / ARCH_M / 1.6) + 1


def bridge(
    frame: Frame, line: Floats, width_m: float, stone: Paint, ground: Levels, lanes: Floats
) -> None:
    """`line` runs evenly from bank to bank, with `ARCH_STATIONS` steps to each arch.

    A parapet has a gap wherever it would bar one of the `lanes`, which are boxes.
    """
    shares, half = np.linspace(0, 1, len(line)), width_m / 2
    (thick, tall), length_m = PARAPET_M, float(np.hypot(*(line[-1] - line[0])[:2]))
    line = line + np.outer(4 * shares * (1 - shares), (0, 0, min(HUMP * length_m, MOST_HUMP_M)))
    feet = rings_along(line, [[(half + thick / 2, 0), (-half - thick / 2, 0)]] * len(line))
    heights = []
    for side in np.array(feet).swapaxes(0, 1):
        is_gap = boxes.hit(boxes.boxes_along(side[:-1], side[1:], thick), lanes)
        heights.append(np.where(np.convolve(is_gap, (1, 1)), 0, tall).tolist())
        for at in np.flatnonzero(~is_gap).tolist():
            _bar_between(frame, side[at], side[at + 1], thick / 2, (-0.5, tall))
    sections = []
    for at, tops in enumerate(zip(*heights, strict=True)):
        under = -ARCH_DEPTHS_M[at % ARCH_STATIONS]
        right, left = (
            [(half + thick, under), (half + thick, top), (half, top), (half, -0.2)] for top in tops
        )
        sections.append([*right, *((-a, b) for a, b in left[::-1]), right[0]])
    rings = rings_along(line, sections)
    for near, far in pairwise(rings):
        skin(frame, stone, near, far)
    for a, b, c, d in (rings[0][:4], rings[0][4:8], rings[-1][3::-1], rings[-1][7:3:-1]):
        frame.face(stone, a, b, c, d)
    rungs = rings_along(line, [[(half + 0.1, 0), (-half - 0.1, 0)]] * len(line))
    for (a, d), (b, c) in pairwise(rungs):
        frame.deck(stone, d, a, b, c)
    _ramp(frame, stone, rungs[0][1], rungs[0][0], ground)
    _ramp(frame, stone, rungs[-1][0], rungs[-1][1], ground)


def _ramp(frame: Frame, paint: Paint, right: Point, left: Point, ground: Levels) -> None:
    """From the end of a deck, whose corners are named as one leaves it, to under the ground."""
    across = np.subtract(right, left)[:2]
    across /= np.hypot(*across)
    out, flare = across[::-1] * (-RAMP_M, RAMP_M), FLARE_M * across
    feet = np.array([right, right, left, left])[:, :2] + [flare, flare + out, out - flare, -flare]
    heights = np.minimum(ground(feet) - DIVE_M, right[2] + np.array([0, 1, 1, 0]))
    heights[1:3] = heights[1:3].clip(None, ground(feet[1:3].mean(axis=0)[None]) - DIVE_M)
    a, b, c, d = ((x, y, z) for (x, y), z in zip(feet.tolist(), heights.tolist(), strict=True))
    frame.deck(paint, right, b, c, left)
    frame.deck(paint, right, a, b, b)
    frame.deck(paint, d, left, c, c)


def _bar_between(frame: Frame, start: Floats, end: Floats, half: float, z: Span) -> None:
    (x, y, first), (east, north, rise) = start.tolist(), (end - start).tolist()
    heights = z[0] + min(rise, 0), z[1] + max(rise, 0)
    frame.at(x, y, first, atan2(north, east) / tau).bar(
        (0, hypot(east, north)), about(half), heights
    )


def pier(
    frame: Frame, length_m: float, width_m: float, deck_m: float, hull: Paint, ground: Levels
) -> None:
    """It runs along x, from the shore. z = 0 is the sea."""
    half = width_m / 2
    frame.block(
        TIMBER, (0, length_m), about(half - 0.03), (deck_m - 0.28, deck_m - 0.04), is_hung=True
    )
    a, b, c, d = rectangle((0, length_m), about(half), deck_m)
    frame.deck(PLANKS, a, b, c, d)
    _ramp(frame, PLANKS, d, a, ground)
    for x in np.linspace(0.3, length_m - 0.3, int(length_m / POSTS_M) + 2).tolist():
        for y in about(half):
            frame.at(x, y).lathe(TIMBER, [(0.16, -6), (0.14, deck_m + 0.55), (0, deck_m + 0.6)], 6)
    _boat(frame.at(length_m - 3, half + 1.4), HULL)
    if length_m > 24:
        _boat(frame.at(length_m - 7, -half - 1.4, turns=0.5), hull)


def _boat(frame: Frame, hull: Paint) -> None:
    plan = [(-2.4, -0.7), (0.0, -1.0), (1.7, -0.7), (3.0, 0.0), (1.7, 0.7), (0.0, 1.0), (-2.4, 0.7)]
    rim = [(x, y, 0.6 + 0.03 * x * x) for x, y in plan]
    floor = [(0.85 * x, 0.75 * y, 0.15) for x, y in plan]
    frame.solid(plain(hull.colour), [(0.8 * x, 0.6 * y, -0.3) for x, y in plan], rim)
    frame.solid(PLANKS, rim, floor)
    frame.solid(PLANKS, floor, [(0, 0, 0.15)] * len(plan))
    for x in (-1.5, 0.55):  # thwarts
        frame.block(TIMBER, (x, x + 0.3), about(0.76), (0.42, 0.48))
    frame.post(TIMBER, 0.7, 0, 0.05, (0.15, 5))
    sail = [(-2.0, 0.25, 1.3), (0.65, 0.0, 1.2), (0.65, 0.0, 4.8)]
    frame.face(SAIL, *sail)
    frame.face(SAIL, *sail[::-1])


def hedge(frames: list[Frame | None], line: Floats, paint: Paint) -> None:
    """Each stretch is drawn in its own frame, if it has one. Of stone, it is a dry wall."""
    section = DRY_WALL if paint.surface is Surface.STONE else HEDGE
    sizes = (1 + 0.14 * np.sin(2.4 * np.arange(len(line)) + len(line))).tolist()
    rings = rings_along(line, [[(a * size, b * size) for a, b in section] for size in sizes])
    for at, frame in enumerate(frames):
        if frame is None:
            continue
        skin(frame, paint, rings[at], rings[at + 1])
        _bar_between(frame, line[at], line[at + 1], 0.45, (-0.8, 1.2))
        for end in [rings[0]] * (at == 0) + [rings[-1][::-1]] * (at == len(frames) - 1):
            for up in range(len(end) // 2 - 1):
                frame.face(paint, end[-1 - up], end[up], end[up + 1], end[-2 - up])
