"""Where a field crosses zero, by marching squares. contourpy does not run in the page."""

import numpy as np

from skerry.places.masks import Indices
from skerry.portable.arithmetic import Floats


def outlines(field: Floats, numbers: Indices) -> dict[int, list[Floats]]:
    """The rings round each numbered region in which the field is positive, the outer one first.

    A ring is closed, and has the region on its left. x is the column, and y is minus the row.
    """
    side, inside = len(field) + 2, np.pad(numbers > 0, 1).ravel()
    corners = np.array([0, side, side + 1, 1])  # anticlockwise from the north-west
    count = sum(inside[at : at + len(inside) - side - 1].view(np.uint8) for at in corners)
    squares = np.flatnonzero(count & 3)
    nodes = squares[:, None] + corners
    ahead = np.roll(nodes, -1, axis=1)
    leaves, enters = inside[nodes] & ~inside[ahead], ~inside[nodes] & inside[ahead]

    # A segment runs from an edge that leaves the region, back to the last one that entered it.
    square, start = np.nonzero(leaves)
    end = (start - 1) % 4
    for _ in range(2):
        end = np.where(enters[square, end], end, (end - 1) % 4)
    inner, outer = nodes[square, start], ahead[square, start]
    edges, targets = _edge(inner, outer), _edge(nodes[square, end], ahead[square, end])
    order = np.argsort(edges, kind="stable")
    following = order[np.searchsorted(edges[order], targets)]

    # A region that reaches the grid's edge is closed along it.
    near, far = (
        (np.stack(np.divmod(at, side)) - 1).clip(0, len(field) - 1) for at in (inner, outer)
    )
    here, there = field[tuple(near)].astype(float), field[tuple(far)]
    share = (here / np.maximum(here - there, 1e-30)).clip(0.02, 0.98)
    rows, columns = near + share * (far - near)
    points, owners = np.column_stack([columns, -rows]), numbers[tuple(near)]

    found: dict[int, list[Floats]] = {}
    for cycle in _cycles(following.tolist()):
        ring = points[cycle]
        ring = ring[np.append(True, (ring[1:] != ring[:-1]).any(axis=1))]
        found.setdefault(int(owners[cycle[0]]), []).append(ring)
    return {number: sorted(rings, key=area, reverse=True) for number, rings in found.items()}


def _edge(one: Indices, other: Indices) -> Indices:
    """A number for the edge between two nodes, whichever comes first."""
    number: Indices = 2 * np.minimum(one, other) + (np.abs(one - other) == 1)
    return number


def _cycles(following: list[int]) -> list[list[int]]:
    cycles = []
    for first, after in enumerate(following):
        if after >= 0:
            cycle, at = [first], first
            while (after := following[at]) >= 0:
                following[at], at = -1, after
                cycle.append(at)
            cycles.append(cycle)
    return cycles


def area(ring: Floats) -> float:
    """Negative if the ring runs clockwise."""
    x, y = (ring[:, :2] - ring[0, :2]).T
    return float((x[:-1] * y[1:] - x[1:] * y[:-1]).sum()) / 2


def polygons(rings: list[Floats]) -> list[list[Floats]]:
    """Each outer ring, which runs anticlockwise, with the holes that follow it."""
    found: list[list[Floats]] = []
    for ring in rings:
        if area(ring) > 0:
            found.append([ring])
        else:
            found[-1].append(ring)
    return found


def lengths(line: Floats) -> Floats:
    """How far along a line each of its points lies."""
    x, y = np.diff(line[:, :2], axis=0).T
    return np.append(0, np.cumsum(np.sqrt(x * x + y * y)))


def distances_m(points: Floats, point: Floats) -> Floats:
    """Across the map, from one point to each of many."""
    x, y = (points[:, :2] - point[..., :2]).T
    distances: Floats = np.sqrt(x * x + y * y)
    return distances


def offsets_from(line: Floats, points: Floats) -> Floats:
    """The shortest step from a line to each of some points."""
    steps = np.diff(line[:, :2], axis=0, append=line[-1:, :2])
    offsets = points[:, None, :2] - line[:, :2]
    shares = (offsets * steps).sum(axis=2) / ((steps * steps).sum(axis=1) + 1e-9)
    offsets -= shares.clip(0, 1)[..., None] * steps
    nearest: Floats = offsets[
        np.arange(len(points)), (offsets * offsets).sum(axis=2).argmin(axis=1)
    ]
    return nearest


def distances_to_line_m(line: Floats, points: Floats) -> Floats:
    return distances_m(offsets_from(line, points), np.zeros(2))


def along(line: Floats, distances: Floats) -> Floats:
    """The points that lie so far along a line."""
    known = lengths(line)
    return np.column_stack([np.interp(distances, known, column) for column in line.T])


def rounded(line: Floats) -> Floats:
    """Cut each corner, and keep the ends."""
    steps = np.diff(line, axis=0)
    cuts = np.stack([line[:-1] + 0.25 * steps, line[:-1] + 0.75 * steps], axis=1)
    return np.concatenate([line[:1], *cuts, line[-1:]])
