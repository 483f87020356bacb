"""Roofs. Each stands on walls whose top is its frame's z = 0, with its ridge along x."""

from skerry.scene.built.masonry import Frame, about, rectangle
from skerry.scene.mesh import Material

THICKNESS_M = 0.22
PARAPET_M = 0.3  # its thickness


def gable(
    frame: Frame, x: float, y: float, rise: float, eaves: float, roof: Material, wall: Material
) -> None:
    """`x` and `y` are half the walls' length and depth."""
    drop, verge, thick = eaves * rise / y, x + 0.7 * eaves, THICKNESS_M
    for side in (frame, frame.at(turns=0.5)):
        side.face(wall, (x, -y, 0), (x, y, 0), (x, 0, rise))
        eave, ridge = (-y - eaves, -drop), (0.0, rise)
        under = [(-verge, *eave), (verge, *eave), (verge, *ridge), (-verge, *ridge)]
        over = [(a, b, c + thick) for a, b, c in under]
        side.solid(roof, under, over)
        side.face(roof, *over)
        side.face(roof, *under[::-1])


def hip(frame: Frame, x: float, y: float, rise: float, eaves: float, roof: Material) -> None:
    """It flares at the eaves, so that it does not hide the windows."""
    rim, top = about(x + eaves), about(max(x - 0.8 * y, 0.01))
    under, edge = (rectangle(rim, about(y + eaves), z) for z in (-0.3, -0.3 + THICKNESS_M))
    knee = rectangle(about(x - 0.1 * y), about(0.9 * y), 0.1 * rise + 0.35)
    frame.face(roof, *under[::-1])
    frame.solid(roof, under, edge)
    frame.solid(roof, edge, knee)
    frame.solid(roof, knee, rectangle(top, (0, 0), rise + THICKNESS_M))


def flat(frame: Frame, x: float, y: float, rise: float, roof: Material, wall: Material) -> None:
    """A terrace within a parapet."""
    outer, inner = (about(x), about(y)), (about(x - PARAPET_M), about(y - PARAPET_M))
    frame.solid(wall, rectangle(*outer, 0), rectangle(*outer, rise))
    frame.solid(wall, rectangle(*outer, rise), rectangle(*inner, rise))
    frame.solid(wall, rectangle(*inner, rise), rectangle(*inner, 0.1))
    frame.face(roof, *rectangle(*inner, 0.1))


def dome(frame: Frame, radius: float, material: Material) -> None:
    shape = [(1, 0), (1, 0.35), (0.93, 0.7), (0.72, 1.05), (0.38, 1.3), (0.04, 1.42), (0, 1.8)]
    frame.lathe(material, [(radius * r, radius * z) for r, z in shape], 12)
