"""Houses along the streets: wall to wall by the centre, and in their own yards further out."""

from typing import NamedTuple

import numpy as np

from skerry.places.masks import Indices
from skerry.places.townscape import boxes
from skerry.places.townscape.room import Room
from skerry.places.townscape.streets import Way, evenly, headings
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream

TRIAL_STEP_M = 2.2  # along a street, between the places that are tried
LONG_M, SHORT_M = (7.5, 11.5), (5.4, 6.8)  # a house's sides
GABLE_SHARE = 0.3  # that turn their short side to the street
SETBACK_M, YARD_M = (1.3, 4.5), (0.5, 9)  # by the centre, and at most at the edge of the town
CLEARANCE_M = 0.9  # from a street, and from water
SCATTER = 0.5  # how far luck changes the order in which outer plots are taken


class Houses(NamedTuple):
    boxes: Floats  # each faces its street
    doors: Floats  # the point of that street in front of each
    ways: Indices  # and which of the ways that is
    outwardness: Floats  # from 0 at the centre, to 1 at the edge of the town
    luck: Floats


def houses_along(
    room: Room,
    ways: list[Way],
    count: int,
    radius_m: float,
    looseness: float,
    most_fall_m: float,
    stream: Stream,
) -> Houses:
    """Every place on either side is tried, and those nearest the centre are built first.

    `looseness` is the outwardness of the very centre.
    """
    lines = [evenly(way.points, TRIAL_STEP_M) for way in ways]
    fronts = np.concatenate([np.empty((0, 2)), *lines, *lines])
    along = np.concatenate([np.empty((0, 2)), *map(headings, lines)])
    along = np.concatenate([along, -along])
    numbers = np.tile(np.arange(len(ways)).repeat([len(line) for line in lines]), 2)
    verge_m = np.array([way.width_m / 2 for way in ways])[numbers]
    long, short, turn, setback, yard, order, luck = stream.uniform((7, len(fronts)))
    outwardness = looseness + (1 - looseness) * (boxes.norms(fronts) / radius_m).clip(0, 1)
    sides_m = np.array([_between(LONG_M, long), _between(SHORT_M, short)])
    length_m, depth_m = np.where(turn < GABLE_SHARE, sides_m[::-1], sides_m)
    back_m = verge_m + _between(SETBACK_M, outwardness * setback) + depth_m / 2
    plots = boxes.boxes_at(
        fronts + boxes.left_of(along) * back_m[:, None], along, length_m, depth_m
    )
    yards = boxes.widened(plots, _between(YARD_M, outwardness * outwardness * (0.2 + 0.8 * yard)))

    ranks = boxes.norms(fronts) * (1 + SCATTER * outwardness * order)
    waiting = np.argsort(ranks, kind="stable")
    waiting = waiting[room.fits(plots[waiting], CLEARANCE_M, most_fall_m)]
    built: list[int] = []
    while len(waiting) and len(built) < count:
        built.append(first := int(waiting[0]))
        waiting = waiting[~boxes.hit(plots[waiting], yards[[first]])]
    return Houses(plots[built], fronts[built], numbers[built], outwardness[built], luck[built])


def _between(span: tuple[float, float], share: Floats) -> Floats:
    return span[0] + (span[1] - span[0]) * share
