"""From strokes to marks: what the erasers have left of them, joined where they belong together.

A mark is a line whose rows are x, y and its radius, all in metres.
"""

from collections.abc import Sequence

import numpy as np

from skerry.generators.landscape.grids import Mask
from skerry.generators.landscape.sculpting import lines
from skerry.portable.arithmetic import Floats
from skerry.settings.paint import Stroke

BORDER = 0.01  # of the map, in which nothing is sculpted
FINEST_STEP = 0.001  # of the map, by which a stroke is cut
NECK_RADII = 0.4  # the radius of a neck between two marks, in those of the smaller
JOINING_RADII = 1.5  # from the end of one line, within which the next carries it on

Marks = list[tuple[str, Floats]]  # each with its brush


def marks_of(strokes: Sequence[Stroke], width_m: float) -> Marks:
    """An eraser takes each part of an earlier stroke where one covers the other's middle."""
    drawn = [
        (each.brush, np.array([(*point, each.radius) for point in each.points]) * width_m)
        for each in strokes
    ]
    marks: Marks = []
    erasers: list[Floats] = []
    for brush, line in reversed(drawn):
        if brush == "erase":
            erasers.append(line)
        else:
            marks += [(brush, piece) for piece in _unerased(line, erasers, width_m)]
    return marks[::-1]


def touching(marks: list[Floats], radii: float) -> list[tuple[list[Floats], list[Floats]]]:
    """Groups of marks that overlap when each reaches so many radii, and the necks between."""
    if not marks:
        return []
    groups, necks = np.arange(len(marks)), list[tuple[int, Floats]]()
    discs = [lines.resampled(mark, mark[0, 2]) for mark in marks]
    low = np.array([(mark[:, :2] - radii * mark[:, 2:]).min(axis=0) for mark in marks])
    high = np.array([(mark[:, :2] + radii * mark[:, 2:]).max(axis=0) for mark in marks])
    for at, mark in enumerate(marks):
        for other in np.flatnonzero(((low[:at] < high[at]) & (high[:at] > low[at])).all(axis=1)):
            if groups[other] == groups[at]:
                continue
            offsets = lines.offsets_from(mark, discs[other])
            offset, (x, y, radius_m) = (
                each[lines.norm(offsets).argmin()] for each in (offsets, discs[other])
            )
            if lines.norm(offset) < radii * (mark[0, 2] + radius_m):
                groups[groups == groups[at]] = groups[other]
                neck_m = NECK_RADII * min(mark[0, 2], radius_m)
                necks.append(
                    (at, np.array([(x, y, neck_m), (x - offset[0], y - offset[1], neck_m)]))
                )
    return [
        (
            [marks[at] for at in np.flatnonzero(groups == group)],
            [neck for at, neck in necks if groups[at] == group],
        )
        for group in np.unique(groups)
    ]


def end_to_end(marks: list[Floats]) -> list[Floats]:
    """A line that was drawn in several strokes becomes one, which runs as the first of them."""
    joined: list[Floats] = []
    tips = np.empty((0, 2, 3))
    for mark in marks:
        gaps_m = lines.norm(tips[:, :, None] - mark[[0, -1]])
        for at, end, own_end in np.argwhere(gaps_m < JOINING_RADII * mark[0, 2]).tolist():
            before, after = joined[at][:: 1 if end else -1], mark[:: -1 if own_end else 1]
            (east, south), onward = lines.headings(before)[-1], lines.headings(after)[0]
            if east * onward[0] + south * onward[1] >= 0:
                joined[at] = np.concatenate([before, after])[:: 1 if end else -1]
                tips[at] = joined[at][[0, -1]]
                break
        else:
            joined.append(mark)
            tips = np.concatenate([tips, mark[None, [0, -1]]])
    return joined


def _is_within(points: Floats, line: Floats, reach_m: float) -> Mask:
    is_near, near = np.zeros(len(points), bool), lines.within_bounds(points, line, reach_m)
    if len(line) > 2 and len(near) * len(line) > lines.MOST_PAIRS:
        for half in (line[: len(line) // 2 + 1], line[len(line) // 2 :]):
            is_near[near] |= _is_within(points[near], half, reach_m)
    elif len(near):
        is_near[near] = lines.norm(lines.offsets_from(line, points[near])) < reach_m
    return is_near


def _unerased(line: Floats, erasers: list[Floats], width_m: float) -> list[Floats]:
    radius_m = line[0, 2]
    points = lines.resampled(line, max(radius_m / 2, FINEST_STEP * width_m))
    is_kept = (np.abs(points[:, :2] / width_m - 0.5) <= 0.5 - BORDER).all(axis=1)
    for eraser in erasers:
        is_kept &= ~_is_within(points, eraser, max(eraser[0, 2], radius_m))
    if is_kept.all():
        return [line]
    edges = np.flatnonzero(np.diff(is_kept, prepend=False, append=False)).reshape(-1, 2)
    return [points[start:stop] for start, stop in edges[::-1]]
