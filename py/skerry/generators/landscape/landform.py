"""The one-qubit circuit that gives a landscape its overall shape.

Each cell's qubit starts on the equator, which is sea level. `ry` turns it towards |1> inland and
towards |0> out at sea, and `rx` turns it back towards the equator where the land is low. So
P(1) = (1 + sin(rise)·cos(flatten)) / 2, and land lies where the qubit is likelier to read 1.
"""

from math import pi
from typing import NamedTuple

import numpy as np

from skerry.cache import Cache
from skerry.circuits.circuit import QuantumCircuit
from skerry.generators.landscape.brushes import painted
from skerry.generators.landscape.layouts import Plan
from skerry.generators.landscape.presets import KINDS
from skerry.portable.arithmetic import Floats, cos_sin
from skerry.portable.fields import ramp
from skerry.portable.streams import Stream
from skerry.settings import DEFAULTS

LANDFORM_SIDE = 65
REACH = 0.8  # how far land may lie from the middle, in half-widths of the frame
SURVEY = np.arange(-20, 21) * 0.07  # where a layout is sampled, to fit it in its frame


class Fit(NamedTuple):
    """How a layout lies in its frame."""

    zoom: float
    east: float
    south: float
    swell: float  # added to the plan's `inland`, when zooming alone gives too little land


class Survey(NamedTuple):
    """A layout's points, in the order in which a falling sea would uncover them."""

    inland: Floats
    low: Floats  # the corners of the box round each point and those before it
    high: Floats


def landform(
    kind: str, seed: str, land: float, paint: str, side: int, rows: slice, cache: Cache
) -> QuantumCircuit:
    """One circuit for these rows of a side × side frame."""
    surveyed = cache.get("survey", (kind, seed), lambda: survey(kind, seed))
    rise, flatten = cache.get(
        "angles", (kind, seed, land, side), lambda: angles(kind, seed, land, side, surveyed)
    )
    circuit = QuantumCircuit(1)
    circuit.h(0)
    circuit.ry(rise[rows], 0)
    circuit.rx(flatten[rows], 0)
    if paint:
        before = elevation(0.5 + 0.5 * cos_sin(rise)[1] * cos_sin(flatten)[0])
        after = painted(before, paint, cache, "painted elevation").elevation
        # Where a stroke lies, it undoes the flattening and turns the qubit to its own height.
        circuit.rx(np.where(after == before, 0, -flatten)[rows], 0)
        circuit.ry(np.where(after == before, 0, after * (pi / 2) - rise)[rows], 0)
    return circuit


def angles(kind: str, seed: str, land: float, side: int, surveyed: Survey) -> tuple[Floats, Floats]:
    """Each cell's rise and its flattening."""
    zoom, east, south, swell = fit(kind, seed, land, surveyed)
    line = np.arange(side) * 2 / (side - 1) - 1
    x, y = line[None, :], line[:, None]
    inland, upland, inlets = plan(kind, seed, (x - east) / zoom, (y - south) / zoom)
    inland = np.minimum(inland + swell, inlets) + KINDS[kind].growth * (land - DEFAULTS["land"])
    inland = np.clip(inland - 0.8 * np.square(inland.clip(None, 0)), -1, 1)
    # The shelf off a plain is shallow, but the open sea is deep everywhere.
    return inland * (pi / 2), (1 - upland.clip(0, 1)) * ramp(inland, -1, 0.1) * (pi / 2)


def plan(kind: str, seed: str, x: Floats, y: Floats) -> Plan:
    return KINDS[kind].layout(x, y, Stream(seed, f"{kind} qubit"))


def survey(kind: str, seed: str) -> Survey:
    inland, _, inlets = plan(kind, seed, SURVEY[None, :], SURVEY[:, None])
    inland = np.where(np.greater(inlets, 0), inland, -9).ravel()
    order = np.argsort(-inland, kind="stable")
    points = SURVEY[np.stack([order % len(SURVEY), order // len(SURVEY)])]
    return Survey(inland[order], np.minimum.accumulate(points, 1), np.maximum.accumulate(points, 1))


def fit(kind: str, seed: str, land: float, surveyed: Survey) -> Fit:
    """Scale the layout to the share of land that was asked for, and keep it off the border."""
    preset, stream, (inland, low, high) = KINDS[kind], Stream(seed, f"{kind} place"), surveyed
    zooms = 2 * REACH / ((high - low).max(axis=0) + 0.07)
    shares = np.arange(1, len(inland) + 1) * (0.07 * 0.07 / 4) * zooms * zooms

    wanted = preset.footprint * land
    drawn = int((inland > preset.edge).sum())
    most = max(drawn, int((inland > preset.edge - preset.most_swell).sum()))
    last = drawn + int(np.argmax(np.minimum(shares[drawn : most + 1], wanted)))
    zoom = float(zooms[last] * np.sqrt(min(wanted / shares[last], 1)))
    room = REACH - zoom * (high - low)[:, last] / 2
    lean = np.clip(stream.between(-2.2, 2.2, 2), -1, 1)
    east, south = (lean * room - zoom * (low + high)[:, last] / 2).tolist()
    swell = 0 if last == drawn else preset.edge - float(inland[last])
    return Fit(zoom, east, south, swell)


def elevation(chances: Floats) -> Floats:
    """The qubit's angle above the equator, from -1 to 1. This is an arcsine, to 1e-4."""
    z = 2 * chances - 1
    a = np.minimum(np.abs(z), 1)
    angle: Floats = 1 - np.sqrt(1 - a) * (1 + a * (-0.13514 + a * (0.0475 - 0.0121 * a)))
    return np.copysign(angle, z, out=angle)
