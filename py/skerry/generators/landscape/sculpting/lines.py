"""Lines, as rows that start with metres east and south of the map's north-west corner."""

from typing import NamedTuple

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Indices

Box = tuple[slice, slice]  # rows and columns
TINY_M = 1e-9
MOST_PAIRS = 1 << 17  # of points and legs that are compared at once


class Nearest(NamedTuple):
    """From each cell of a box to a line. A cell that is out of reach is infinitely far away."""

    away_m: Floats
    place: Floats  # the number of the nearest leg, and the share of it
    is_right: Floats  # 1 on the line's right hand, as the map shows it, and -1 on its left


def norm(steps: Floats) -> Floats:
    length: Floats = np.sqrt(steps[..., 0] * steps[..., 0] + steps[..., 1] * steps[..., 1])
    return length


def lengths_m(line: Floats) -> Floats:
    """How far along the line each of its points lies."""
    return np.append(0, np.cumsum(norm(np.diff(line, axis=0))))


def at_places(values: Floats, places: Floats) -> Floats:
    """Values between the rows. np.interp may fuse its arithmetic."""
    first = places.astype(np.intp)
    share = (places - first).reshape(places.shape + (1,) * (values.ndim - 1))
    here, there = (values.take(first + step, axis=0, mode="clip") for step in (0, 1))
    between: Floats = here + share * (there - here)
    return between


def resampled(line: Floats, step_m: float) -> Floats:
    """With even steps that are no longer than this."""
    known_m = lengths_m(line)
    if not (count := int(np.ceil(known_m[-1] / step_m))):
        return line[:1]
    wanted_m = np.arange(count + 1) * (known_m[-1] / count)
    legs = (np.searchsorted(known_m, wanted_m, "right") - 1).clip(0, len(line) - 2)
    shares = (wanted_m - known_m[legs]) / (np.diff(known_m)[legs] + TINY_M)
    return at_places(line, legs + shares.clip(0, 1))


def smoothed(values: Floats, passes: int) -> Floats:
    """A 1-2-1 blur that keeps both ends."""
    values = values.copy()
    for _ in range(passes):
        values[1:-1] = (values[:-2] + values[2:] + 2 * values[1:-1]) * 0.25
    return values


def headings(line: Floats) -> Floats:
    """A unit step along the line at each point."""
    ends = np.concatenate([line[:1, :2], line[:, :2], line[-1:, :2]])
    steps = ends[2:] - ends[:-2]
    units: Floats = steps / (norm(steps)[:, None] + TINY_M)
    return units


def rightward(line: Floats) -> Floats:
    """A unit step to the line's right hand at each point."""
    turned: Floats = headings(line)[:, ::-1] * (-1, 1)
    return turned


def box_around(points: Floats, reach_m: float, x: Floats, y: Floats) -> Box:
    """The cells within reach of the points' bounds, on a grid with these columns and rows."""
    low, high = points.min(axis=0) - reach_m, points.max(axis=0) + reach_m
    rows, columns = (
        slice(*np.searchsorted(axis, (low[at], high[at]))) for at, axis in ((1, y), (0, x))
    )
    return rows, columns


def nearest(line: Floats, reach_m: float, x: Floats, y: Floats) -> Nearest:
    """Each leg visits only the cells around it, so the time grows with the line's length."""
    found = Nearest(np.full((len(y), len(x)), np.inf), *np.zeros((2, len(y), len(x))))
    starts, ends = (line[:-1, :2], line[1:, :2]) if len(line) > 1 else (line[:, :2],) * 2
    low, high = np.minimum(starts, ends) - reach_m, np.maximum(starts, ends) + reach_m
    left, right, top, bottom = (
        np.searchsorted(axis, bound[:, at])
        for at, axis in enumerate((x, y))
        for bound in (low, high)
    )
    for leg in np.flatnonzero((left < right) & (top < bottom)).tolist():
        box = slice(top[leg], bottom[leg]), slice(left[leg], right[leg])
        (x0, y0), (dx, dy) = starts[leg].tolist(), (ends[leg] - starts[leg]).tolist()
        east, south = x[None, box[1]] - x0, y[box[0], None] - y0
        scale = 1 / (dx * dx + dy * dy + TINY_M)
        share = (east * (dx * scale) + south * (dy * scale)).clip(0, 1)
        away_m = np.sqrt(np.square(east - share * dx) + np.square(south - share * dy))
        is_nearer = away_m < np.minimum(found.away_m[box], reach_m)
        values = away_m, leg + share, np.copysign(1, south * dx - east * dy)
        for field, value in zip(found, values, strict=True):
            np.copyto(field[box], value, where=is_nearer)
    return found


def offsets_from(line: Floats, points: Floats) -> Floats:
    """To each of some points, from the nearest point of a line."""
    starts = line[:, :2]
    if len(points) > 1 and len(points) * len(line) > MOST_PAIRS:
        return np.concatenate([offsets_from(line, half) for half in np.array_split(points, 2)])
    steps = np.diff(starts, axis=0, append=starts[-1:])
    offsets = points[:, None, :2] - starts
    ahead = offsets[..., 0] * steps[:, 0] + offsets[..., 1] * steps[:, 1]
    offsets -= (ahead / (np.square(norm(steps)) + TINY_M)).clip(0, 1)[..., None] * steps
    least: Floats = offsets[np.arange(len(points)), norm(offsets).argmin(axis=1)]
    return least


def within_bounds(points: Floats, line: Floats, reach_m: float) -> Indices:
    """The points that may be within reach of a line."""
    low, high = line[:, :2].min(axis=0) - reach_m, line[:, :2].max(axis=0) + reach_m
    return np.flatnonzero(((points[:, :2] >= low) & (points[:, :2] <= high)).all(axis=1))


def crossings(starts: Floats, ends: Floats, line: Floats) -> tuple[Indices, Floats, Floats]:
    """The steps that cross a line, at what share of each, and 1 if from its right or else -1."""
    steps = ends[:, :2] - starts[:, :2]
    near = within_bounds(starts, line, float(norm(steps).max(initial=0)))
    if not len(near):
        return near, np.empty(0), np.empty(0)
    if len(line) > 2 and len(near) * len(line) > MOST_PAIRS:
        middle, some = len(line) // 2, (starts[near], ends[near])
        halves = (crossings(*some, half) for half in (line[: middle + 1], line[middle:]))
        found, shares, sides = map(np.concatenate, zip(*halves, strict=True))
        return near[found], shares, sides
    gaps, legs = line[:-1, :2] - starts[near, None, :2], np.diff(line[:, :2], axis=0)
    turn = _cross(steps[near, None], legs)
    divisor = np.where(turn == 0, TINY_M, turn)
    share, leg_share = _cross(gaps, legs) / divisor, _cross(gaps, steps[near, None]) / divisor
    meets = (turn != 0) & (share >= 0) & (share < 1) & (leg_share >= 0) & (leg_share < 1)
    return near[np.nonzero(meets)[0]], share[meets], np.sign(turn[meets])


def _cross(one: Floats, other: Floats) -> Floats:
    product: Floats = one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]
    return product
