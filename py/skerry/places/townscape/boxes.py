"""Rectangles at any angle. All that a town must keep apart is one, or a chain of them.

A box is a row: the x and y of its centre, a unit step along its front, and half its length and
half its depth. Seen from the front, that step runs to the right.
"""

import numpy as np

from skerry.places.masks import Indices, Mask
from skerry.places.outlines import distances_m
from skerry.portable.arithmetic import Floats

NONE: Floats = np.empty((0, 6))
EAST = np.array([1.0, 0.0])
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])  # anticlockwise from the front left


def left_of(steps: Floats) -> Floats:
    turned: Floats = steps[..., ::-1] * (-1, 1)
    return turned


def norms(steps: Floats) -> Floats:
    return distances_m(steps, np.zeros(2))


def boxes_at(
    centres: Floats, along: Floats, length: Floats | float, depth: Floats | float
) -> Floats:
    x, y = np.reshape(centres, (-1, centres.shape[-1])).T[:2]
    return np.column_stack(np.broadcast_arrays(x, y, *along.T, length / 2, depth / 2))


def boxes_along(starts: Floats, ends: Floats, width: Floats | float) -> Floats:
    """One for each segment, which covers its round ends too."""
    steps = ends[:, :2] - starts[:, :2]
    lengths = norms(steps)
    along = np.where(lengths[:, None] > 0, steps / lengths.clip(1e-9)[:, None], EAST)
    return boxes_at(starts[:, :2] + steps / 2, along, lengths + width, width)


def box_of(ring: Floats) -> Floats:
    """Round each of some rings of four corners, and square to its first edge."""
    along = ring[:, 1] - ring[:, 0]
    along = along / norms(along)[:, None]
    axes = np.stack([along, left_of(along)], axis=1)
    spans = ((ring - ring[:, :1])[:, :, None] * axes[:, None]).sum(axis=3)
    low, high = spans.min(axis=1), spans.max(axis=1)
    centres = ring[:, 0] + ((low + high)[..., None] / 2 * axes).sum(axis=1)
    return boxes_at(centres, along, *(high - low).T)


def widened(boxes: Floats, by: Floats | float) -> Floats:
    wider = boxes.copy()
    wider[:, 4:] += np.reshape(by, (-1, 1))
    return wider


def points_of(boxes: Floats, shares: Floats = CORNERS) -> Floats:
    """As [box, point, axis]. The `shares` run from -1 to 1, along the front and back from it."""
    along, offsets = boxes[:, None, 2:4], shares * boxes[:, None, 4:]
    points: Floats = boxes[:, None, :2] + offsets[..., :1] * along
    return points + offsets[..., 1:] * left_of(along)


def hit(boxes: Floats, others: Floats) -> Mask:
    """Which boxes overlap any of the others."""
    return np.bincount(overlaps(boxes, others)[0], minlength=len(boxes)) > 0


def overlaps(boxes: Floats, others: Floats) -> tuple[Indices, Indices]:
    """The pairs that overlap, by the theorem of the separating axis."""
    reach = (boxes[:, 4] + boxes[:, 5])[:, None] + (others[:, 4] + others[:, 5])
    is_near = np.abs(boxes[:, None, 0] - others[:, 0]) < reach
    mine, theirs = np.nonzero(is_near & (np.abs(boxes[:, None, 1] - others[:, 1]) < reach))
    (ax, ay, au, av, al, ad), (bx, by, bu, bv, bl, bd) = boxes[mine].T, others[theirs].T
    x, y, cos, sin = bx - ax, by - ay, np.abs(au * bu + av * bv), np.abs(au * bv - av * bu)
    meets = np.abs(x * au + y * av) < al + bl * cos + bd * sin
    meets &= np.abs(x * av - y * au) < ad + bl * sin + bd * cos
    meets &= np.abs(x * bu + y * bv) < bl + al * cos + ad * sin
    meets &= np.abs(x * bv - y * bu) < bd + al * sin + ad * cos
    return mine[meets], theirs[meets]
