"""Windows and doors. A frame's origin is on the wall, at the middle of the opening's foot."""

from itertools import pairwise

from skerry.scene.built.masonry import Frame, Paint, Point, Span, about
from skerry.scene.built.paints import BEAM, DARK, TIMBER, WINDOW, plain
from skerry.scene.built.surfaces import Surface

HALF_M = 0.42  # of a window's width
SURROUND_M, PROUD_M = 0.11, 0.1  # a surround's width, and how far it stands out
FLAT_M = 0.06  # out from a wall that is seen from afar, so that the two do not flicker
BLOOM, GREEN, BRASS = (
    Paint(Surface.LEAVES, "c8485a"),
    Paint(Surface.LEAVES, "4f7c38"),
    plain("c8a850"),
)


def window(
    wall: Frame, height: float, trim: Paint, shutters: Paint | None, has_flowers: bool
) -> None:
    _opening(wall, WINDOW, HALF_M, height, trim)
    if shutters:
        for left in (-HALF_M - SURROUND_M - 0.4, HALF_M + SURROUND_M):
            wall.panel(shutters, (left, left + 0.4), -FLAT_M, (-0.03, height + 0.03))
    if wall.masonry.is_coarse:
        return
    if has_flowers:
        wall.ledge(TIMBER, about(0.52), 0.26, (-0.24, -0.06))
        wall.ledge(GREEN, about(0.48), 0.23, (-0.06, 0.04))
        for x in (-0.32, 0.0, 0.32):
            wall.at(x, -0.18, turns=x).lathe(BLOOM, [(0.15, 0.02), (0, 0.17)], 4)
    else:
        wall.ledge(trim, about(HALF_M + 0.16), 0.17, (-0.08, 0))


def door(wall: Frame, half: float, height: float, leaf: Paint, trim: Paint) -> None:
    _opening(wall, leaf, half, height, trim)
    if wall.masonry.is_coarse:
        return
    for z in (0.2 * height, 0.8 * height):  # the straps of its hinges
        wall.panel(DARK, (-half, half if half > 0.6 else 0.1), -0.035, (z, z + 0.05))
    if half > 0.6:
        wall.panel(DARK, about(0.012), -0.03, (0, height))
    wall.ledge(BRASS, (0.32, 0.38) if half <= 0.6 else (0.08, 0.14), 0.08, (0.98, 1.04))


def louvres(wall: Frame, trim: Paint) -> None:
    _opening(wall, DARK, 0.55, 1.7, trim)
    for slat in range(5):
        z = 0.1 + 0.32 * slat
        wall.face(
            BEAM, (-0.55, -0.1, z), (0.55, -0.1, z), (0.55, -0.03, z + 0.2), (-0.55, -0.03, z + 0.2)
        )


def canopy(wall: Frame, colour: str, out_m: float = 1.0) -> None:
    """Striped cloth, which slopes down from the wall."""
    for stripe in range(7):
        left, right = (0.32 * (at - 3.5) for at in (stripe, stripe + 1))
        paint = plain("f0e6d2" if stripe % 2 else colour)
        cloth = [(left, -out_m, 0.15), (right, -out_m, 0.15), (right, 0.0, 0.5), (left, 0.0, 0.5)]
        wall.face(paint, *cloth)
        wall.face(paint, *cloth[::-1])
        wall.panel(paint, (left, right), -out_m, (0.0, 0.15))


def _opening(wall: Frame, filling: Paint, half: float, height: float, trim: Paint) -> None:
    """It lies at the back of a surround that stands out from the wall."""
    outer = about(half + SURROUND_M), (0, height + SURROUND_M)
    if wall.masonry.is_coarse:
        wall.panel(trim, outer[0], -FLAT_M, outer[1])
        wall.panel(filling, about(half), -2 * FLAT_M, (0, height))
        return
    wall.panel(filling, about(half), -0.025, (0, height))
    inner = about(half), (0, height)
    rings = [_arch(*outer, 0), _arch(*outer, -PROUD_M), _arch(*inner, -PROUD_M), _arch(*inner, 0)]
    for ring, after in pairwise(rings):
        for at in range(3):
            wall.face(trim, ring[at], ring[at + 1], after[at + 1], after[at])


def _arch(x: Span, z: Span, y: float) -> list[Point]:
    """Up the right side, and down the left."""
    return [(x[1], y, z[0]), (x[1], y, z[1]), (x[0], y, z[1]), (x[0], y, z[0])]
