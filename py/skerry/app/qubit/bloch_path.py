"""The path that a state takes over the Bloch sphere: every one-qubit gate is a turn."""

import math
from math import pi, tau

import numpy as np

from skerry.app.gate_list import ListedGate
from skerry.portable.arithmetic import Floats

X, Y, Z = np.eye(3)
AXES = {"x": X, "y": Y, "z": Z, "h": (X + Z) / math.sqrt(2), "s": Z, "t": Z}
FIXED_ANGLES = {"x": pi, "y": pi, "z": pi, "h": pi, "s": pi / 2, "t": pi / 4}
STEP = pi / 36


def axis_of(gate: ListedGate) -> Floats:
    return AXES[gate.name[-1]]


def arcs(gates: list[ListedGate]) -> list[Floats]:
    """For each gate, the points [step, xyz] that the state passes through."""
    result, start = [], Z
    for gate in gates:
        angle = FIXED_ANGLES[gate.name] if gate.angle is None else gate.angle
        if abs(angle) > tau:  # further laps would only draw over the first
            angle = math.copysign(tau, angle) + math.fmod(angle, tau)
        result.append(arc(start, axis_of(gate), angle))
        start = result[-1][-1]
    return result


def arc(start: Floats, axis: Floats, angle: float) -> Floats:
    """The path of a point that turns about an axis, by Rodrigues' formula."""
    angles = np.linspace(0, angle, 2 + int(abs(angle) / STEP))[:, None]
    centre = axis * (axis @ start)
    points: Floats = (
        centre + (start - centre) * np.cos(angles) + np.cross(axis, start) * np.sin(angles)
    )
    return points
