"""The small things of a town. A frame's z = 0 is the ground, or for a lantern its bracket."""

from skerry.climates.climate import HouseStyle
from skerry.scene.built import roofs
from skerry.scene.built.masonry import Frame, Paint, about
from skerry.scene.built.openings import canopy
from skerry.scene.built.paints import CLAY, DARK, PLANKS, TIMBER, paints_of, plain
from skerry.scene.built.surfaces import Surface

FOOT_M = -1.0  # so that each meets a slope all round
GLOW, WARES = plain("ffe6a8"), ("c8502e", "8ab040", "e0b040")


def well(frame: Frame, style: HouseStyle) -> None:
    paints = paints_of(style, "hall", [0] * 3)
    frame.lathe(paints.stone, [(1.0, FOOT_M), (1.0, 0.85), (0.72, 0.85), (0.72, 0.4)], 10)
    frame.lathe(DARK, [(0.72, 0.4), (0, 0.4)], 10)
    frame.bar(about(0.95), about(0.95), (FOOT_M, 2.3))
    for x in about(0.86):
        frame.post(TIMBER, x, 0, 0.07, (0.8, 2.3))
    frame.block(TIMBER, about(1.05), about(0.06), (1.7, 1.82), is_hung=True)
    frame.post(TIMBER, 0, 0, 0.012, (1.3, 1.7))
    frame.lathe(TIMBER, [(0, 1.05), (0.11, 1.05), (0.15, 1.32), (0, 1.25)], 6)  # the bucket
    roofs.gable(frame.at(z=2.3), 0.95, 0.7, 0.1 + 0.6 * style.pitch, 0.25, paints.roof, TIMBER)


def stall(frame: Frame, colour: str) -> None:
    """A market trader's counter, under a striped cloth."""
    frame.block(PLANKS, about(1.0), (-0.6, 0.2), (FOOT_M, 0.85))
    frame.bar(about(1.1), about(0.7), (FOOT_M, 2.2))
    for x in about(1.06):
        frame.post(TIMBER, x, -0.64, 0.04, (FOOT_M, 2.14))
        frame.post(TIMBER, x, 0.64, 0.04, (FOOT_M, 2.42))
    canopy(frame.at(y=0.75, z=1.98), colour, 1.6)
    for x, ware in zip((-0.65, 0.0, 0.65), WARES, strict=True):
        basket = frame.at(x, -0.22, 0.85)
        basket.lathe(Paint(Surface.THATCH, "b8965c"), [(0.2, 0), (0.29, 0.16)], 7)
        basket.lathe(Paint(Surface.LEAVES, ware), [(0.29, 0.16), (0.18, 0.27), (0, 0.3)], 7)
    barrel(frame.at(0.5, 0.55))


def barrel(frame: Frame) -> None:
    frame.lathe(PLANKS, [(0.2, FOOT_M), (0.25, 0), (0.32, 0.42), (0.25, 0.85), (0, 0.8)], 8)
    for hoop in ([(0.29, 0.16), (0.3, 0.21)], [(0.3, 0.63), (0.29, 0.68)]):
        frame.lathe(DARK, hoop, 8)


def jar(frame: Frame) -> None:
    frame.lathe(
        CLAY, [(0.15, FOOT_M), (0.17, 0), (0.32, 0.5), (0.13, 0.8), (0.18, 0.9), (0, 0.8)], 8
    )


def lantern(wall: Frame) -> None:
    wall.ledge(DARK, about(0.015), 0.26, (0, 0.03))
    lamp = wall.at(y=-0.22)
    lamp.lathe(GLOW, [(0, -0.34), (0.08, -0.34), (0.11, -0.12)], 4)
    lamp.lathe(DARK, [(0, -0.12), (0.15, -0.12), (0, 0)], 4)
