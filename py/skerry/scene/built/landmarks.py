"""Lighthouses, towers, ruins and standing stones. A frame's z = 0 is the ground at the centre."""

from collections.abc import Callable
from math import cos, sin, tau

from skerry.places.landmarks import SIZES_M
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.scene.built.masonry import Frame, Paint, about, rectangle
from skerry.scene.built.paints import DARK, TIMBER, WINDOW, plain
from skerry.scene.built.surfaces import Surface

WHITE, RED, IRON = plain("f1ece0"), plain("9a3528"), plain("3d4046")
LAMP, MEGALITH = plain("ffe9a0"), Paint(Surface.LEAVES, "858782")
# By how deep a rune's cell is cut: the deeper, the brighter.
GLOWS = [plain(colour) for colour in ("667f82", "4fb4c2", "8af4ff")]
FOOT_M = -5  # so that it meets a slope all round
STONE_HALF_M, STONE_HALF_DEPTH_M, RUNE_HALF_M = 0.75, 0.32, 0.56


def lighthouse(frame: Frame, stone: Paint) -> None:
    radius, height = SIZES_M["lighthouse"]
    gallery = height - 5
    _bar_round(frame, radius - 0.2, 0.6)
    _bar_round(frame, 3, height)
    frame.lathe(stone, [(radius, FOOT_M), (radius - 0.3, 0.6), (0, 0.6)], 12)
    for band in range(5):
        shares = band / 5, (band + 1) / 5
        frame.lathe([WHITE, RED][band % 2], [(3 - 1.1 * s, gallery * s) for s in shares], 12)
        if band:
            frame.panel(
                WINDOW, about(0.28), 0.22 * band - 2.9, (3.2 * band + 0.8, 3.2 * band + 1.9)
            )
    frame.block(TIMBER, about(0.55), (-2.95, -2), (0.6, 2.7))
    top = frame.at(z=gallery)
    top.lathe(IRON, [(1.9, -0.6), (2.7, 0), (2.7, 0.2), (1.4, 0.2), (1.4, 1.1)], 12)
    top.lathe(IRON, [(2.55, 1.1), (2.65, 1.1), (2.65, 1.2), (2.55, 1.2), (2.55, 1.1)], 12)
    top.lathe(LAMP, [(1.35, 1.1), (1.35, 3)], 12)
    top.lathe(RED, [(1.3, 3), (1.8, 3), (0.2, 4.3), (0, 5)], 12)
    for post in range(12):
        around = top.at(turns=(post + 0.5) / 12)
        around.post(IRON, 0, -2.6, 0.04, (0.2, 1.1))
        around.post(IRON, 0, -1.35, 0.05, (1.1, 3))


def tower(frame: Frame, stone: Paint) -> None:
    radius, height = SIZES_M["tower"]
    walk = height - 1
    _bar_round(frame, radius - 0.4, height)
    shaft = [(radius, FOOT_M), (3.9, 1.5), (3.5, 2.5), (3.3, walk - 2), (4, walk - 1.2), (4, walk)]
    frame.lathe(stone, [*shaft, (3.5, walk), (3.5, walk - 0.8), (0, walk - 0.8)], 12)
    frame.block(TIMBER, about(0.65), (-4.02, -3), (-1, 2.3))
    for side in range(12):
        around = frame.at(turns=side / 12)
        around.block(stone, about(0.58), (-3.86, -3.38), (walk, height))
        if side % 2 == 0:
            sill = 4.5 + 2.6 * (side // 2 % 3)
            around.panel(DARK, about(0.16), -3.38, (sill, sill + 1.4))


def ruin(frame: Frame, stone: Paint, stream: Stream) -> None:
    """A roofless hall, with one gable still up. Its walls are columns of ragged height."""
    height, x, y = SIZES_M["ruin"][1], 6.0, 3.5
    for quarter, (half, out) in enumerate([(x, y), (y, x)] * 2):
        wall, count = frame.at(turns=quarter / 4).at(y=-out), round(2 * half / 0.7)
        for at, draw in enumerate(stream.uniform(count).tolist()):
            share, span = (
                (2 * at + 1) / count - 1,
                (half * (2 * at / count - 1), half * (2 * (at + 1) / count - 1)),
            )
            top = [2.8 + 2.2 * share, height - 3.4 * abs(share), 3 - 2 * share, 1][quarter] - draw
            opening = (2.2, 5.0) if quarter == 1 and abs(share) < 0.2 else None
            if quarter in (0, 2) and at % 5 == 2:
                opening = (1.1, 2.7)
            if quarter in (0, 2) and at in (7, 8):
                opening = (FOOT_M + 1, 2.3)
            low, high = opening or (top, top)
            wall.block(stone, span, (0, 0.8), (FOOT_M, min(low, top)))
            wall.bar(span, (0, 0.8), (FOOT_M, min(low, top)))
            if top > high + 0.3:
                wall.block(stone, span, (0, 0.8), (high, top), is_hung=True)
    for east, north, turn, size in stream.uniform((12, 4)).tolist():
        fallen = frame.at(13 * east - 6.5, 9 * north - 4.5, turns=turn)
        fallen.block(stone, about(0.3 + 0.4 * size), about(0.3), (FOOT_M, 0.2 + 0.4 * size))


def stones(
    frame: Frame, runes: list[Floats], ground_m: Callable[[float, float], float], stream: Stream
) -> None:
    """A ring, with a rune on both faces of each stone. `ground_m` takes the frame's x and y."""
    radius, height = SIZES_M["stones"][0] - 1, SIZES_M["stones"][1]
    for number, (rune, draws) in enumerate(
        zip(runes, stream.uniform((len(runes), 4)).tolist(), strict=True)
    ):
        turns = -number / len(runes)
        x, y = -radius * sin(tau * turns), radius * cos(tau * turns)
        stone, top = frame.at(x, y, ground_m(x, y), turns), height - 1.1 * draws[0]
        plan = about(STONE_HALF_M), about(STONE_HALF_DEPTH_M)
        cap = rectangle((-0.3 - 0.3 * draws[1], 0.3 + 0.3 * draws[2]), about(0.2), top)
        cap = [(a, b, c + a * (draws[3] - 0.5)) for a, b, c in cap]
        stone.solid(MEGALITH, rectangle(*plan, -2), rectangle(*plan, 2.1))
        stone.solid(MEGALITH, rectangle(*plan, 2.1), cap)
        stone.face(MEGALITH, *cap)
        stone.bar(*plan, (-2, top))
        for side in (stone, stone.at(turns=0.5)):
            _carve(side, rune)


def _carve(side: Frame, rune: Floats) -> None:
    cell = 2 * RUNE_HALF_M / len(rune)
    for row, depths in enumerate(rune.tolist()):
        for column, depth in enumerate(depths):
            if level := round(depth * len(GLOWS)):
                left, top = column * cell - RUNE_HALF_M, 2 - row * cell
                y = -STONE_HALF_DEPTH_M - 0.02
                side.panel(GLOWS[level - 1], (left, left + cell), y, (top - cell, top))


def _bar_round(frame: Frame, radius: float, top: float) -> None:
    """Three boxes, which together are a hexagon."""
    for third in range(3):
        frame.at(turns=third / 6).bar(about(radius), about(0.577 * radius), (FOOT_M, top))
