"""Roofs. Each stands on walls whose top is its frame's z = 0, with its ridge along x."""

from skerry.scene.built.masonry import Frame, Paint, about, rectangle
from skerry.scene.built.paints import TIMBER
from skerry.scene.built.surfaces import Surface

THICKNESS_M, THATCH_M = 0.18, 0.38
PARAPET_M = 0.3  # its thickness


def gable(
    frame: Frame, x: float, y: float, rise: float, eaves: float, roof: Paint, wall: Paint
) -> None:
    """`x` and `y` are half the walls' length and depth."""
    drop, verge, thick = eaves * rise / y, x + 0.7 * eaves, _thickness(roof)
    edge = roof if thick > THICKNESS_M else TIMBER
    for side in (frame, frame.at(turns=0.5)):
        side.face(wall, (x, -y, 0), (x, y, 0), (x, 0, rise))
        eave, ridge = (-y - eaves, -drop), (0.0, rise)
        under = [(-verge, *eave), (verge, *eave), (verge, *ridge), (-verge, *ridge)]
        over = [(a, b, c + thick) for a, b, c in under]
        side.solid(edge, under, over)
        side.face(roof, *over)
        side.face(TIMBER, *under[::-1])
    _ridge(frame.at(z=rise + thick), verge + 0.03, rise / y, roof)


def hip(frame: Frame, x: float, y: float, rise: float, eaves: float, roof: Paint) -> None:
    """It flares at the eaves, so that it does not hide the windows."""
    rim, top = about(x + eaves), about(max(x - 0.8 * y, 0.01))
    under, edge = (rectangle(rim, about(y + eaves), z) for z in (-0.3, -0.3 + _thickness(roof)))
    knee = rectangle(about(x - 0.1 * y), about(0.9 * y), 0.1 * rise + 0.45)
    frame.face(TIMBER, *under[::-1])
    frame.solid(roof, under, edge)
    frame.solid(roof, edge, knee)
    frame.solid(roof, knee, rectangle(top, (0, 0), rise + THICKNESS_M))
    _ridge(frame.at(z=rise + THICKNESS_M), top[1] + 0.1, rise / y, roof)


def flat(frame: Frame, x: float, y: float, rise: float, roof: Paint, wall: Paint) -> None:
    """A terrace within a parapet."""
    outer, inner = (about(x), about(y)), (about(x - PARAPET_M), about(y - PARAPET_M))
    frame.solid(wall, rectangle(*outer, 0), rectangle(*outer, rise))
    frame.solid(wall, rectangle(*outer, rise), rectangle(*inner, rise))
    frame.solid(wall, rectangle(*inner, rise), rectangle(*inner, 0.1))
    frame.face(roof, *rectangle(*inner, 0.1))


def dome(frame: Frame, radius: float, paint: Paint) -> None:
    shape = [(1, 0), (1, 0.35), (0.93, 0.7), (0.72, 1.05), (0.38, 1.3), (0.04, 1.42), (0, 1.8)]
    frame.lathe(paint, [(radius * r, radius * z) for r, z in shape], 12)


def _thickness(roof: Paint) -> float:
    return THATCH_M if roof.surface in (Surface.THATCH, Surface.LEAVES) else THICKNESS_M


def _ridge(frame: Frame, x: float, pitch: float, roof: Paint) -> None:
    half, cap = _thickness(roof), roof._replace(surface=Surface.BOARDS)
    lower, upper = (
        rectangle(about(x), about(half), -pitch * half),
        rectangle(about(x), about(0.4 * half), 0.06),
    )
    frame.solid(cap, lower, upper)
    frame.face(cap, *upper)
