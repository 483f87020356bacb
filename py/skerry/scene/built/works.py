"""Bridges, piers and hedges, which follow a line."""

from itertools import pairwise

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.scene.built.houses import TIMBER
from skerry.scene.built.masonry import Frame, Point, Span, about, paint
from skerry.scene.mesh import Material

PLANKS, HULL = paint("timber", "a08a68"), paint("wall", "f1ece0")
ARCH_M, ARCH_STATIONS = 11, 8  # the widest span of a bridge, and the points along each
HUMP, MOST_HUMP_M = 0.07, 2.2
POSTS_M = 3.2  # apart, along a pier
HEDGE = [(0.55, -0.4), (0.42, 0.9), (0.0, 1.2), (-0.42, 0.9), (-0.55, -0.4)]


def swept(frame: Frame, material: Material, line: Floats, sections: list[list[Span]]) -> None:
    """A section at each point: offsets to the right and up, from the right side over the top."""
    steps = np.gradient(line[:, :2], axis=0)
    rights = steps[:, ::-1] * (1, -1) / np.hypot(*steps.T).clip(1e-9)[:, None]
    rings: list[list[Point]] = [
        [(x + east * aside, y + north * aside, z + up) for aside, up in section]
        for (x, y, z), (east, north), section in zip(
            line.tolist(), rights.tolist(), sections, strict=True
        )
    ]
    for near, far in pairwise(rings):
        for at in range(len(near) - 1):
            frame.face(material, near[at], far[at], far[at + 1], near[at + 1])


def arches(length_m: float) -> int:
    return int(length_m / ARCH_M / 1.6) + 1


def bridge(frame: Frame, line: Floats, width_m: float, stone: Material, paving: Material) -> None:
    """`line` runs straight from bank to bank, with `ARCH_STATIONS` steps to each arch."""
    shares, half = np.linspace(0, 1, len(line)), width_m / 2
    length_m = float(np.hypot(*(line[-1] - line[0])[:2]))
    line = line + np.outer(4 * shares * (1 - shares), (0, 0, min(HUMP * length_m, MOST_HUMP_M)))
    depths = [6, 2.4, 1.0, 0.55, 0.4, 0.55, 1.0, 2.4]
    sections = []
    for at in range(len(line)):
        under, wall = -depths[at % ARCH_STATIONS], 0.8 if 0 < at < len(line) - 1 else -0.3
        right = [(half + 0.4, under), (half + 0.4, wall), (half, wall), (half, -0.2)]
        sections.append([*right, *((-a, b) for a, b in right[::-1]), right[0]])
    swept(frame, stone, line, sections)
    swept(frame, paving, line, [[(half, 0.14), (-half, 0.14)]] * len(line))


def pier(frame: Frame, length_m: float, width_m: float, deck_m: float, hull: Material) -> None:
    """It runs along x, from the shore. z = 0 is the sea."""
    half = width_m / 2
    frame.block(PLANKS, (0, length_m), about(half), (deck_m - 0.2, deck_m), is_hung=True)
    for x in np.linspace(0.3, length_m - 0.3, int(length_m / POSTS_M) + 2).tolist():
        for y in about(half):
            frame.post(TIMBER, x, y, 0.14, (-6, deck_m + 0.55))
    _boat(frame.at(length_m - 3, half + 1.4), HULL)
    if length_m > 24:
        _boat(frame.at(length_m - 7, -half - 1.4, turns=0.5), hull)


def _boat(frame: Frame, hull: Material) -> None:
    plan = [(-2.4, -0.7), (0.0, -1.0), (1.7, -0.7), (3.0, 0.0), (1.7, 0.7), (0.0, 1.0), (-2.4, 0.7)]
    rim = [(x, y, 0.6 + 0.03 * x * x) for x, y in plan]
    floor = [(0.85 * x, 0.75 * y, 0.15) for x, y in plan]
    frame.solid(hull, [(0.8 * x, 0.6 * y, -0.3) for x, y in plan], rim)
    frame.solid(PLANKS, rim, floor)
    frame.solid(PLANKS, floor, [(0, 0, 0.15)] * len(plan))
    frame.post(TIMBER, 0.7, 0, 0.06, (0.15, 5))
    frame.block(HULL, (-2, 0.7), about(0.09), (1.3, 1.5), is_hung=True)  # the furled sail


def hedge(frame: Frame, line: Floats, material: Material) -> None:
    """It tapers to nothing at both ends."""
    sizes = 0.85 + 0.3 * (line[:, 0] * 7.31 % 1)
    sizes[[0, -1]] = 0
    swept(
        frame, material, line, [[(a * size, b * size) for a, b in HEDGE] for size in sizes.tolist()]
    )
