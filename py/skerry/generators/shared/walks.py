"""Random walks, and distances to the paths that they leave. Islands are laid out with these."""

from math import pi

import numpy as np
from numpy.typing import NDArray

from skerry.portable.arithmetic import Floats, cos_sin
from skerry.portable.streams import Stream

WANDER_TURNS = 0.09  # the most by which one step strays from the last


def walk(
    start: Floats, heading: float, stride: float, curl: float, stream: Stream, steps: int = 5
) -> Floats:
    """The points that a wandering walker visits. Heading and curl are in whole turns."""
    headings = heading + np.cumsum(curl + stream.between(-WANDER_TURNS, WANDER_TURNS, steps))
    moves = np.stack(cos_sin(headings * (2 * pi)), axis=1) * stride
    return np.cumsum(np.concatenate([start[None], moves]), axis=0)


def direction(turns: float | Floats) -> Floats:
    """The unit vector at a heading."""
    return np.stack(cos_sin(turns * (2 * pi)))


def distance(x: Floats, y: Floats, point: Floats) -> Floats:
    east, south = x - point[0], y - point[1]
    result: Floats = np.sqrt(east * east + south * south)
    return result


def inside(x: Floats, y: Floats, path: Floats, widths: Floats) -> Floats:
    """How far each point lies inside a path that has these half-widths at its corners."""
    (x0, y0), (dx, dy) = path[:-1].T[..., None, None], np.diff(path, axis=0).T[..., None, None]
    east, south = x - x0, y - y0
    along = np.clip((east * dx + south * dy) / (dx * dx + dy * dy), 0, 1)
    east, south = east - along * dx, south - along * dy
    width = widths[:-1, None, None] + along * np.diff(widths)[:, None, None]
    result: Floats = (width - np.sqrt(east * east + south * south)).max(axis=0)
    return result


def encloses(x: Floats, y: Floats, loop: Floats) -> NDArray[np.bool_]:
    """Whether a closed path surrounds each point: a ray from inside crosses it an odd time."""
    (x0, y0), (x1, y1) = loop[:-1].T[..., None, None], loop[1:].T[..., None, None]
    on_left = ((x1 - x0) * (y - y0) > (y1 - y0) * (x - x0)) == (y1 > y0)
    result: NDArray[np.bool_] = np.logical_xor.reduce(((y0 > y) != (y1 > y)) & on_left)
    return result
