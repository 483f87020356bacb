"""The printed lines of ruled and squared paper: straight, parallel, and all over the sheet."""

from functools import reduce

import numpy as np

from skerry.photo.drawing.shapes import Mask, along, blurred, highest
from skerry.photo.pixels import Plane

REACH = 32  # pixels each way for which a line must run straight, so a page may curl a little
TILTS = np.arange(-5, 6) / REACH  # radians from the main direction, as in a slanting photo
WIDEST_SPACING = 40  # pixels
FAINTEST = 0.012
LEAST_COVER = 0.7  # of the sheet
EXCESS = 1.3  # a line's least strength understates it


def ruling_in(lines: Plane, sheet: Mask) -> Plane | None:
    """How much of each pixel's strength is the ruling's, or None on plain paper.

    A pen that crosses or follows the ruling darkens it further, so its line is left whole.
    """
    grain = float(np.percentile(lines[sheet], 30))
    lines = (lines - grain).clip(0) * sheet
    direction = _main_direction(lines)
    rows, columns = (
        reduce(np.maximum, (_straight_parts(lines, angle) for angle in main + TILTS))
        for main in (direction, direction + np.pi / 2)
    )
    nearby = highest(np.maximum(rows, columns), WIDEST_SPACING // 2)[sheet]
    if np.mean(nearby > max(FAINTEST, grain)) < LEAST_COVER:
        return None
    usual = float(np.percentile(nearby, 60))
    return np.asarray(EXCESS * (rows.clip(0, usual) + columns.clip(0, usual)))


def _main_direction(lines: Plane) -> float:
    """Radians, within an eighth of a turn of level. Lines at right angles count as alike."""
    down, across = np.gradient(blurred(lines, 1))
    votes = np.sqrt(np.hypot(down, across)) * np.exp(4j * np.arctan2(down, across))
    return float(np.angle(votes.sum()) / 4)


def _straight_parts(lines: Plane, angle: float) -> Plane:
    """The strength that lasts for a whole stretch in this direction."""
    if abs(np.tan(angle)) > 1:
        return _straight_parts(lines.T, np.pi / 2 - angle).T
    height, width = lines.shape
    drops = np.rint(np.arange(width) * np.tan(angle)).astype(np.intp)
    places = (np.arange(height)[:, None] + drops.max() - drops) * width + np.arange(width)
    sheared = np.zeros((height + np.ptp(drops), width), np.float32)
    sheared.ravel()[places] = along(np.maximum, lines, 1, axis=0)  # a line may stray by a pixel
    lasting = along(np.maximum, along(np.minimum, sheared, REACH, 1), REACH, 1)
    return np.asarray(np.ascontiguousarray(lasting).ravel()[places])
