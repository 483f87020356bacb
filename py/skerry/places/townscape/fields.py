"""A patchwork of fields round a town, laid along the contour and cut smaller where crowded."""

import numpy as np

from skerry.places.masks import Mask
from skerry.places.townscape import boxes
from skerry.places.townscape.room import Room
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream

CELL_M = np.array([62.0, 44.0])  # along the contour, and across it
JITTER = 0.42  # of a cell, over which its corners stray
MARGIN_M = 0.9  # between a field and the line that it shares with the next
CLEARANCE_M = 1.5
SMALLEST_M2 = 260
HALVINGS = 3
COMPANY_M = 5
STRIP_SHARE = 0.4  # of whole cells, that are cut in two all the same
PROBE_SHARES = np.linspace(0, 1, 9)


def fields_round(
    room: Room, area_m2: float, radius_m: float, steepest: float, stream: Stream
) -> Floats:
    """Rings of four corners, anticlockwise: the nearest that come to this area."""
    waiting, found = _lattice(room, radius_m, stream), []
    for halving in range(HALVINGS + 1):
        is_fit = _fits(room, _inset(waiting), steepest)
        if not halving:
            is_fit &= stream.uniform(len(waiting)) > STRIP_SHARE
        found.append(_inset(waiting[is_fit]))
        waiting = _halves(waiting[~is_fit], stream)
        waiting = waiting[_areas_m2(waiting) > SMALLEST_M2]
    rings = np.concatenate(found)
    rings = rings[_has_company(rings)]
    ranks = boxes.norms(rings.mean(axis=1)) * stream.between(1, 1.25, len(rings))
    rings = rings[np.argsort(ranks, kind="stable")]
    return rings[np.cumsum(_areas_m2(rings)) <= area_m2]


def _lattice(room: Room, radius_m: float, stream: Stream) -> Floats:
    along = room.site.contour(0, 0)
    counts = (radius_m / CELL_M).astype(int) + 1
    nodes = np.moveaxis(np.indices(2 * counts + 1), 0, -1) - counts
    nodes = (nodes + JITTER * (stream.uniform(nodes.shape) - 0.5)) * CELL_M
    nodes = nodes[..., :1] * along + nodes[..., 1:] * boxes.left_of(along)
    corners = [nodes[:-1, :-1], nodes[1:, :-1], nodes[1:, 1:], nodes[:-1, 1:]]
    rings: Floats = np.stack(corners, axis=2).reshape(-1, 4, 2)
    return rings[boxes.norms(rings.mean(axis=1)) < radius_m]


def _fits(room: Room, rings: Floats, steepest: float) -> Mask:
    is_fit = ~boxes.hit(boxes.widened(boxes.box_of(rings), CLEARANCE_M), room.taken)
    a, b, c, d = np.moveaxis(rings[is_fit], 1, 0)[:, :, None]
    shares = PROBE_SHARES[:, None]
    near, far = a + shares * (b - a), d + shares * (c - d)
    probes = near[:, None] + shares[..., None] * (far - near)[:, None]
    elevation_m = room.site.elevation_m(probes)
    is_gentle = np.ones(len(probes), bool)
    for axis, side in ((1, d - a), (2, b - a)):
        is_gentle &= np.ptp(elevation_m, axis=axis).max(axis=1) < steepest * boxes.norms(side[:, 0])
    is_gentle[is_gentle] = room.holds(probes[is_gentle]).all(axis=(1, 2))
    is_fit[is_fit] = is_gentle
    return is_fit


def _has_company(rings: Floats) -> Mask:
    """A field by itself would look lost."""
    around = boxes.widened(boxes.box_of(rings), COMPANY_M / 2)
    mine, _ = boxes.overlaps(around, around)
    return np.bincount(mine, minlength=len(rings)) > 1


def _halves(rings: Floats, stream: Stream) -> Floats:
    """Each is cut across its longer side, near the middle."""
    is_deep = boxes.norms(rings[:, 3] - rings[:, 0]) > boxes.norms(rings[:, 1] - rings[:, 0])
    a, b, c, d = np.moveaxis(np.where(is_deep[:, None, None], np.roll(rings, 1, 1), rings), 1, 0)
    shares = stream.between(0.38, 0.62, (len(rings), 1))
    near, far = a + shares * (b - a), d + shares * (c - d)
    return np.concatenate([np.stack([a, near, far, d], 1), np.stack([near, b, c, far], 1)])


def _inset(rings: Floats) -> Floats:
    steps = (np.roll(rings, -1, axis=1) - rings).reshape(-1, 2)
    ahead = (steps / boxes.norms(steps)[:, None]).reshape(rings.shape)
    return rings + MARGIN_M * (ahead - np.roll(ahead, 1, axis=1))


def _areas_m2(rings: Floats) -> Floats:
    one, other = rings[:, 2] - rings[:, 0], rings[:, 3] - rings[:, 1]
    return (one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]) / 2
