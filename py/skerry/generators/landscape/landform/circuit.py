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
from skerry.generators.family import Outcome
from skerry.generators.landscape.kinds import IslandKind
from skerry.generators.landscape.landform.brushes import painted
from skerry.generators.landscape.layouts import Outline
from skerry.portable.arithmetic import Floats, cos_sin
from skerry.portable.fields import Field, ramp, soften
from skerry.portable.streams import Stream
from skerry.settings import DEFAULTS

LANDFORM_SIDE = 65
REACH = 0.8  # how far land may lie from the middle, in half-widths of the frame
SURVEY_STEP = 0.07
SURVEY = np.arange(-20, 21) * SURVEY_STEP  # where a layout is sampled, to fit it in its frame
NEVER_LAND = -9  # the survey's value in an inlet, which no shift of the shore may fill
SHELF_DROP = 0.8  # how fast the sea floor steepens away from the shore
OFF_CENTRE = 2.2  # above 1, most islands lie as far to one side as they have room for


class Design(NamedTuple):
    """All that decides an island's outline."""

    name: str  # of its kind
    kind: IslandKind
    seed: str

    def stream(self, purpose: str) -> Stream:
        return Stream(self.seed, f"{self.name} {purpose}")


class Placement(NamedTuple):
    """How a layout lies in its frame."""

    zoom: float
    east: float
    south: float
    shore_shift: float  # added to the outline's `inland`, when zooming alone gives too little land


class LayoutSurvey(NamedTuple):
    """A layout's points, in the order in which a falling sea would uncover them."""

    inland: Floats
    low: Floats  # the corners of the box round each point and those before it
    high: Floats


class Landform(NamedTuple):
    """What the circuit gave, on its own grid."""

    elevation: Field  # from -1 in the deep sea to 1 on a summit
    paint_weight: Field | None  # None with no paint


def read_landform(outcome: Outcome, paint: str, cache: Cache) -> Landform:
    chances = soften(outcome.chances) if outcome.shots else outcome.chances  # to tame the scatter
    weight = None
    if paint:
        blank = np.zeros((LANDFORM_SIDE,) * 2)
        weight = painted(blank, paint, cache, "paint weight").paint_weight.astype(np.float32)
    return Landform(elevation(chances).astype(np.float32), weight)


def landform(
    design: Design, land: float, paint: str, side: int, rows: slice, cache: Cache
) -> QuantumCircuit:
    """One circuit for these rows of a side × side frame."""
    surveyed = cache.get("survey", design, lambda: survey(design))
    rise, flatten = cache.get(
        "angles", (design, land, side), lambda: angles(design, land, side, surveyed)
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


def angles(design: Design, land: float, side: int, surveyed: LayoutSurvey) -> tuple[Floats, Floats]:
    """Each cell's rise and its flattening."""
    zoom, east, south, shore_shift = placement(design, land, surveyed)
    line = np.arange(side) * 2 / (side - 1) - 1
    x, y = line[None, :], line[:, None]
    inland, upland, inlets = outline(design, (x - east) / zoom, (y - south) / zoom)
    inland = np.minimum(inland + shore_shift, inlets) + design.kind.growth * (
        land - DEFAULTS["land"]
    )
    inland = np.clip(inland - SHELF_DROP * np.square(inland.clip(None, 0)), -1, 1)
    # The shelf off a plain is shallow, but the open sea is deep everywhere.
    return inland * (pi / 2), (1 - upland.clip(0, 1)) * ramp(inland, -1, 0.1) * (pi / 2)


def outline(design: Design, x: Floats, y: Floats) -> Outline:
    return design.kind.layout(x, y, design.stream("qubit"))


def survey(design: Design) -> LayoutSurvey:
    inland, _, inlets = outline(design, SURVEY[None, :], SURVEY[:, None])
    inland = np.where(np.greater(inlets, 0), inland, NEVER_LAND).ravel()
    order = np.argsort(-inland, kind="stable")
    points = SURVEY[np.stack([order % len(SURVEY), order // len(SURVEY)])]
    return LayoutSurvey(
        inland[order], np.minimum.accumulate(points, 1), np.maximum.accumulate(points, 1)
    )


def placement(design: Design, land: float, surveyed: LayoutSurvey) -> Placement:
    """Scale the layout to the share of land that was asked for, and keep it off the border."""
    preset, stream, (inland, low, high) = design.kind, design.stream("place"), surveyed
    zooms = 2 * REACH / ((high - low).max(axis=0) + SURVEY_STEP)
    shares = np.arange(1, len(inland) + 1) * (SURVEY_STEP * SURVEY_STEP / 4) * zooms * zooms

    wanted = preset.footprint * land
    drawn = int((inland > preset.edge).sum())
    most = max(drawn, int((inland > preset.edge - preset.most_shore_shift).sum()))
    last = drawn + int(np.argmax(np.minimum(shares[drawn : most + 1], wanted)))
    zoom = float(zooms[last] * np.sqrt(min(wanted / shares[last], 1)))
    room = REACH - zoom * (high - low)[:, last] / 2
    lean = np.clip(stream.between(-OFF_CENTRE, OFF_CENTRE, 2), -1, 1)
    east, south = (lean * room - zoom * (low + high)[:, last] / 2).tolist()
    shore_shift = 0 if last == drawn else preset.edge - float(inland[last])
    return Placement(zoom, east, south, shore_shift)


def elevation(chances: Floats) -> Floats:
    """The qubit's angle above the equator, from -1 to 1. This is an arcsine, to 1e-4."""
    z = 2 * chances - 1
    a = np.minimum(np.abs(z), 1)
    angle: Floats = 1 - np.sqrt(1 - a) * (1 + a * (-0.13514 + a * (0.0475 - 0.0121 * a)))
    return np.copysign(angle, z, out=angle)
