"""The Bloch sphere as SVG, with the state and the path that it took."""

import math
from itertools import pairwise
from math import tau

import numpy as np

from skerry.app.gate_list import ListedGate
from skerry.app.qubit import bloch_path
from skerry.app.qubit.bloch_path import X, Y, Z
from skerry.portable.arithmetic import Floats

RADIUS = 130
ELEVATION = math.radians(17)
DEFAULT_AZIMUTH = 28  # degrees from the x axis: as in textbooks, x comes forward and y goes right

POLES = {"|0⟩": Z, "|1⟩": -Z, "x": X, "y": Y}
EQUATOR = bloch_path.arc(X, Z, tau)
GRATICULE = [
    bloch_path.arc(Z, X, tau),
    bloch_path.arc(Z, Y, tau),
    *(bloch_path.arc((X + side * Z) / math.sqrt(2), Z, tau) for side in (1, -1)),
]
GLASS = f"""
    <radialGradient id="glass" cx="36%" cy="28%" r="80%">
      <stop offset="0" class="shine"/><stop offset="0.55" class="body"/>
      <stop offset="1" class="rim"/>
    </radialGradient>
    <circle class="glass" r="{RADIUS}" fill="url(#glass)"/>"""


def sphere(gates: list[ListedGate], state: Floats, chosen: int | None, azimuth: float) -> str:
    """`state` is the Bloch vector. The `chosen` gate's arc stands out, and shows its axis."""
    view = _view(math.radians(azimuth))
    parts = [GLASS, *(_curve(circle @ view, "graticule") for circle in GRATICULE)]
    parts.append(_curve(EQUATOR @ view, "equator"))
    parts += [_line(-axis @ view, axis @ view, "axis") for axis in (X, Y, Z)]
    if chosen is not None:
        end = 1.1 * bloch_path.axis_of(gates[chosen]) @ view
        parts.append(_line(-end, end, "rotation-axis"))
    for index, arc in enumerate(bloch_path.arcs(gates)):
        parts.append(_curve(arc @ view, "path chosen" if index == chosen else "path"))
        parts.append(_dot(arc[0] @ view, 3.2, "stop"))
    parts.append(_arrow(state, view))
    parts += [_label(pole @ view, name) for name, pole in POLES.items()]
    return f"""
        <svg class="sphere" viewBox="-170 -165 340 330" role="img"
             aria-label="Bloch sphere. The state is at {coordinates(state)}">{"".join(parts)}</svg>
        <p class="coordinates">{coordinates(state)}</p>"""


def coordinates(state: Floats) -> str:
    named = (f"{axis} = {value:z.3f}" for axis, value in zip("xyz", state, strict=True))
    return ", ".join(named).replace("-", "−")


def _view(azimuth: float) -> Floats:
    """The matrix that takes a point to (rightwards, downwards, towards the eye) on the page."""
    level = X * math.cos(azimuth) + Y * math.sin(azimuth)
    towards = level * math.cos(ELEVATION) + Z * math.sin(ELEVATION)
    right = np.cross(Z, level)
    return RADIUS * np.stack([right, np.cross(right, towards), towards], axis=1)


def _curve(points: Floats, kind: str) -> str:
    """A line on the surface, cut where it passes round the back so that CSS can fade that part."""
    in_front = points[:-1, 2] + points[1:, 2] >= 0
    cuts = [0, *(np.flatnonzero(in_front[1:] != in_front[:-1]) + 1), len(in_front)]
    pieces = []
    for start, stop in pairwise(cuts):
        places = " ".join(f"{x:.1f},{y:.1f}" for x, y, _ in points[start : stop + 1].tolist())
        side = "near" if in_front[start] else "far"
        pieces.append(f'<polyline class="{kind} {side}" points="{places}"/>')
    return "".join(pieces)


def _arrow(state: Floats, view: Floats) -> str:
    """The state, with a dotted line down to the equator's plane that shows its depth."""
    centre, tip, foot = np.zeros(3), state @ view, (state * (X + Y)) @ view
    plumb = _line(centre, foot, "plumb") + _line(foot, tip, "plumb")
    arrow = _line(centre, tip, "arrow") + _dot(centre, 3, "hub")
    return plumb + arrow + _dot(tip, 14, "halo") + _dot(tip, 7.5 + 1.5 * tip[2] / RADIUS, "state")


def _line(start: Floats, end: Floats, kind: str) -> str:
    return f'<path class="{kind}" d="M{start[0]:.1f} {start[1]:.1f}L{end[0]:.1f} {end[1]:.1f}"/>'


def _dot(place: Floats, radius: float, kind: str) -> str:
    return f'<circle class="{kind}" cx="{place[0]:.1f}" cy="{place[1]:.1f}" r="{radius:.1f}"/>'


def _label(pole: Floats, name: str) -> str:
    x, y = pole[:2] * (1 + 28 / math.hypot(*pole[:2]))
    return _dot(pole, 2, "pole") + f'<text x="{x:.1f}" y="{y:.1f}">{name}</text>'
