"""From the path of a hand to a stroke that is short enough for a link."""

from collections.abc import Sequence

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.settings import paint
from skerry.settings.paint import (
    FINE_RADII,
    FINE_STEPS,
    OPEN_SEA,
    OVERHANG,
    PLACES,
    RADII,
    SCULPTING_BRUSHES,
    Painting,
    Point,
    Stroke,
)

STRAY = 0.3  # radii by which a stroke may leave the hand's path; the tartan frays it by more
MOST_POINTS = 100
MEDIUM_STEPS = 1000  # in one map width
NEAREST_LANDSCAPE = {"archipelago": "skerries", "volcano": "caldera", "atoll": "reef"}


def is_fine(brush: str, under: str) -> bool:
    """Whether a link keeps a stroke in fine steps, when it is laid over the paint `under`."""
    return brush in SCULPTING_BRUSHES or (brush == "erase" and bool(paint.for_sculpting(under)))


def storable_radius(brush: str, radius: float, under: str) -> float:
    """The nearest that a link can hold."""
    if is_fine(brush, under):
        return max(round(radius * FINE_STEPS) / FINE_STEPS, FINE_RADII[0])
    return max(round(radius * RADII), 1) / RADII


def stroke_along(brush: str, radius: float, path: Sequence[Point], under: str = "") -> Stroke:
    """
    >>> print(stroke_along("sea", 0.05, [(0.1, 0.1), (0.2, 0.104), (0.3, 0.1), (0.3, 0.4)]))
    sea 0.05 0.1,0.1 0.3,0.1 0.3,0.4
    """
    steps = PLACES
    if is_fine(brush, under):  # coarser steps make a shorter link
        steps = MEDIUM_STEPS if STRAY * radius >= 1 / MEDIUM_STEPS else FINE_STEPS
    points, tolerance = np.clip(path, -OVERHANG, 1 + OVERHANG), max(STRAY * radius, 1 / steps)
    while len(kept := _simplified(points, tolerance)) > MOST_POINTS:
        tolerance *= 1.3
    snapped = [(x, y) for x, y in (np.rint(kept * steps) / steps + 0.0).tolist()]
    return Stroke(brush, radius, tuple(snapped[:1] if len(set(snapped)) == 1 else snapped))


def with_stroke(text: str, stroke: Stroke) -> str:
    return f"{text}; {stroke}"


def start_of(text: str) -> str:
    """What lies under the strokes: "seed", "sea" or "picture"."""
    picture, strokes = paint.read(text)
    return "picture" if picture else "sea" if strokes[:1] == (OPEN_SEA,) else "seed"


def with_start(text: str, start: str) -> str:
    """The same strokes over the "seed"'s island or the open "sea"."""
    strokes = paint.read(text).strokes[start_of(text) == "sea" :]
    return str(Painting("", (OPEN_SEA,) * (start == "sea") + strokes))


def is_full(text: str) -> bool:
    """Whether one more stroke might be more than a link can hold."""
    strokes = paint.read(text).strokes
    points = sum(len(stroke.points) for stroke in strokes)
    return len(strokes) >= paint.MAX_STROKES or points + MOST_POINTS > paint.MAX_POINTS


def _distance_to(points: Floats, start: Floats, end: Floats) -> Floats:
    """From each of the points, given as [..., 2], to a straight leg."""
    leg, offsets = end - start, points - start
    along = ((offsets * leg).sum(axis=-1) / max((leg * leg).sum(), 1e-18)).clip(0, 1)
    distances: Floats = np.sqrt(np.square(offsets - along[..., None] * leg).sum(axis=-1))
    return distances


def _simplified(points: Floats, tolerance: float) -> Floats:
    """Douglas and Peucker's method: split a leg at its farthest point until none is too far."""
    kept, legs = {0, len(points) - 1}, [(0, len(points) - 1)]
    while legs:
        first, last = legs.pop()
        away = _distance_to(points[first : last + 1], points[first], points[last])
        if away.max() > tolerance:
            kept.add(farthest := first + int(away.argmax()))
            legs += [(first, farthest), (farthest, last)]
    return points[sorted(kept)]
