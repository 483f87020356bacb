"""The parts of points, lines and polygons that lie in a tile."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from skerry.places.masks import Mask, stretches
from skerry.places.outlines import area, lengths, polygons
from skerry.places.place import Place
from skerry.portable.arithmetic import Floats

EDGE_GAP_M = 1e-6  # outlines have corners on the very edges of tiles, so those move in by this
SHORTEST_M, SMALLEST_M2 = 0.01, 0.01  # a line or polygon that only touches a tile is not in it


class Bounds(NamedTuple):
    west: float
    south: float
    east: float
    north: float


def clipped(place: Place, box: Bounds) -> list[Place]:
    if place.shape == "Point":
        return [place] if holds(box, place.parts[0])[0] else []
    if place.shape == "Polygon":
        return [replace(place, parts=rings) for rings in clipped_polygon(place.parts, box)]
    if place.shape == "MultiPolygon":
        pieces = [piece for whole in polygons(place.parts) for piece in clipped_polygon(whole, box)]
        return (
            [replace(place, parts=[ring for piece in pieces for ring in piece])] if pieces else []
        )
    # A road may run along the very edge, and then belongs where a point would.
    owned = box._replace(west=box.west - 2 * EDGE_GAP_M, north=box.north + 2 * EDGE_GAP_M)
    lines = clipped_line(place.parts[0], owned)
    return [replace(place, parts=[line]) for line in lines if lengths(line)[-1] > SHORTEST_M]


def holds(box: Bounds, points: Floats) -> Mask:
    """A point on the edge between two tiles belongs to the one to its east or south."""
    x, y = points[:, 0], points[:, 1]
    return (box.west <= x) & (x < box.east) & (box.south < y) & (y <= box.north)


def clipped_line(line: Floats, box: Bounds) -> list[Floats]:
    low, high = np.array(box[:2]) + EDGE_GAP_M, np.array(box[2:]) - EDGE_GAP_M
    if ((line[:, :2] > low) & (line[:, :2] < high)).all():
        return [line]
    starts, steps = line[:-1], np.diff(line, axis=0)
    run = np.where(steps[:, :2] == 0, 1e-30, steps[:, :2])
    bounds = (low - starts[:, :2]) / run, (high - starts[:, :2]) / run
    enter = np.minimum(*bounds).max(axis=1).clip(0)
    leave = np.maximum(*bounds).min(axis=1).clip(None, 1)
    pieces = []
    for start, stop in stretches(enter < leave):
        # It may leave and come back at one corner.
        breaks = (start + 1 + np.flatnonzero(leave[start : stop - 1] < 1)).tolist()
        for first, after in zip([start, *breaks], [*breaks, stop], strict=True):
            piece, last = line[first : after + 1].copy(), after - 1
            piece[0] = starts[first] + enter[first] * steps[first]
            piece[-1] -= (1 - leave[last]) * steps[last]
            pieces.append(piece)
    return pieces


def clipped_polygon(rings: list[Floats], box: Bounds) -> list[list[Floats]]:
    """Whole polygons, each with its holes: rings are cut, and joined along the box's edge."""
    low, high = rings[0].min(axis=0)[:2], rings[0].max(axis=0)[:2]
    if (low >= box[:2]).all() and (high <= box[2:]).all():
        return [rings]
    if (high <= box[:2]).any() or (low >= box[2:]).any():
        return []
    chains, holes, around = [], [], 0
    corners = np.array([box[:2], (box.east, box.south), box[2:], (box.west, box.north)])
    for ring in rings:
        is_out = ((ring <= corners[0] + EDGE_GAP_M) | (ring >= corners[2] - EDGE_GAP_M)).any(axis=1)
        if not is_out.any():
            holes.append(ring)
            continue
        first = int(is_out.argmax())
        pieces = clipped_line(np.concatenate([ring[first:-1], ring[: first + 1]]), box)
        chains += pieces
        around += not pieces and encloses(ring, corners.mean(axis=0))
    outers = _joined(chains, corners) if chains else [corners[[0, 1, 2, 3, 0]]] * (around % 2)
    return [
        [outer, *(hole for hole in holes if encloses(outer, hole[0]))]
        for outer in outers
        if area(outer) > SMALLEST_M2
    ]


def encloses(ring: Floats, point: Floats) -> bool:
    x, y = (ring[:, :2] - point[:2]).T
    crosses = (y[:-1] > 0) != (y[1:] > 0)
    is_east = (x[:-1] * y[1:] > x[1:] * y[:-1]) == (y[1:] > 0)
    return bool((crosses & is_east).sum() % 2)


def _joined(chains: list[Floats], corners: Floats) -> list[Floats]:
    """From the end of each chain, walk anticlockwise round the box to the start of the next."""

    def round_box(point: Floats) -> float:
        """From 0 at the south-west corner, with 1 for each side."""
        x, y = ((point - corners[0]) / (corners[2] - corners[0])).tolist()
        return float(min((y, x), (1 - x, 1 + y), (1 - y, 3 - x), (x, 4 - y))[1])

    starts = np.array([round_box(chain[0]) for chain in chains])
    rings, unused = [], set(range(len(chains)))
    while unused:
        at, parts = min(unused), []
        while at in unused:
            unused.remove(at)
            parts.append(chains[at])
            end = round_box(chains[at][-1])
            gaps = (starts - end) % 4
            at = int(gaps.argmin())
            parts.append(corners[np.arange(int(end) + 1, int(end + gaps[at]) + 1) % 4])
        rings.append(np.concatenate([*parts, parts[0][:1]]))
    return rings
