"""A picture as a drawing: its land, its ink, and what was left out to find them."""

from typing import NamedTuple

import numpy as np

from skerry.photo.drawing.coasts import Coast, coast_in
from skerry.photo.drawing.marks import BLACK_LEVEL, Marks, marks_in
from skerry.photo.drawing.shapes import (
    Mask,
    blurred,
    grown,
    highest,
    regions,
    rim_of,
    shrunk,
    touching,
)
from skerry.photo.pixels import Pixels, Plane
from skerry.photo.voids import fill_voids

CLEAR = 4  # a drawing's marks are this many times as strong as what lies between them
UNEVEN = 0.06  # light that varies by more is worth a mention
PLAIN = 0.002  # and by less, is the one colour of a paint program
COLOURED_IN = 0.25  # a region that differs this much from the paper is ink too
GREY = 0.03  # the most that the channels of a grey picture differ
ROLLING = 0.005  # of white; most of a sheet is nearer than this to the shade around it
RELIEF = 0.06  # of white; land whose shades spread this far has hills


class ReadDrawing(NamedTuple):
    """The arrays have the picture's shape, with 256 cells along the longer side."""

    land: Mask  # empty if the lines enclose nothing
    ink: Plane  # the strength of its lines and colouring, and 0 on the paper
    left_out: list[str]  # such as "the ruling"
    is_on_paper: bool  # and not on one exact colour, or amid the detail of a photograph


def read_drawing(pixels: Pixels) -> ReadDrawing | None:
    """None for a picture of shades, such as a heightmap, and for a blank one."""
    marks = marks_in(pixels)
    coast = coast_in(marks)
    if not coast.drawn.any():
        coast = coast._replace(drawn=coast.sheet & (marks.strength > marks.faintest))
    paper = coast.sheet & ~coast.land & ~grown(coast.drawn, 2)
    if not (coast.drawn.any() and paper.any()):
        return None
    is_grey = np.percentile(np.ptp(marks.colour, axis=2), 99) < GREY
    is_rough = _is_rough(marks, coast)
    if (is_grey or not coast.land.any()) and (is_rough or _has_hills(marks, coast, paper)):
        return None
    light = marks.ground[paper].mean(axis=1)
    left_out = {
        "what lies around the paper": not marks.sheet.all(),
        "the frame": coast.is_framed,
        "the ruling": marks.is_ruled,
        "the uneven light": np.ptp(np.percentile(light, [2, 98])) > UNEVEN,
    }
    found = [name for name, is_there in left_out.items() if is_there]
    is_plain = not found and np.ptp(np.percentile(light, [10, 90])) < PLAIN
    return ReadDrawing(coast.land, _ink(marks, coast, paper), found, not (is_plain or is_rough))


def _is_rough(marks: Marks, coast: Coast) -> bool:
    """Whether the marks fail to stand out from what lies around them."""
    edge = rim_of(coast.land) if coast.land.any() else coast.drawn
    around = coast.sheet & ~grown(coast.land, 3)
    if not around.any():
        return True
    roughness = np.percentile(marks.strength[around], 70)
    return bool(np.median(highest(marks.strength, 2)[edge]) < CLEAR * roughness)


def _has_hills(marks: Marks, coast: Coast, paper: Mask) -> bool:
    """Whether shades roll, or slope up from a dark border, where a drawing's would be level."""
    shade = np.exp(marks.ground.mean(axis=2)) - BLACK_LEVEL
    is_pen = (marks.lines > marks.edges)[coast.drawn].mean() > 0.8
    if not is_pen and np.median(np.abs(shade - blurred(shade, 6))[paper]) > ROLLING:
        return True
    border = np.median(shade[rim_of(coast.sheet)])
    land = shade[shrunk(coast.land, 2)]
    is_raised = land.size > 0 and np.median(land) > border + RELIEF / 2  # chalk's inside is not
    for part in [shade[paper], land] if is_raised else [shade[paper]]:
        low, high = np.percentile(part, [5, 98])
        if high > 1.5 * border + RELIEF and high - low > RELIEF:
            return True
    return False


def _ink(marks: Marks, coast: Coast, paper: Mask) -> Plane:
    ink = marks.lines * coast.drawn
    if not coast.land.any():
        return ink
    # A line that comes in from the edge and meets no land is the paper's: a margin, or its edge.
    strokes = grown(coast.drawn, 2)
    ink = ink * (touching(strokes, coast.land) | ~touching(strokes, rim_of(coast.sheet)))
    # Under the land, the light is taken to be as it is on the paper around.
    lit = np.dstack([fill_voids(marks.ground[..., c].astype(float), ~paper) for c in range(3)])
    colouring = np.abs(marks.ground - lit).max(axis=2)
    for part in regions(coast.land & (blurred(colouring, 1) > COLOURED_IN), 1):
        if np.median(highest(marks.edges, 2)[rim_of(part)]) > COLOURED_IN / 2:  # not a shadow
            ink = np.maximum(ink, colouring * part)
    return ink
