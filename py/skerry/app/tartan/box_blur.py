"""The classical blur shown beside a tartan, to show what interference adds."""

import math

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.portable.encoding import decode

PASSES_AT_RIGHT_ANGLE = 8


def box_blur(cells: Floats, passes: float) -> Floats:
    """Average each cell with the eight around it, wrapping at the edges as the Gray grid does.

    A fraction of a pass blends that much of one in, so that the blur can follow a slider.
    """
    for done in range(math.ceil(passes)):
        box = cells
        for axis in (0, 1):
            box = (np.roll(box, 1, axis) + box + np.roll(box, -1, axis)) / 3
        cells = cells + min(passes - done, 1) * (box - cells)
    return cells


def classical_tartan(motif: Floats, angle: float, log: bool) -> Floats:
    """The motif box-blurred, on the tartan's scale. It spreads with the chance of a bit flip."""
    flip = math.sin(angle / 2) ** 2
    blurred = box_blur(motif, PASSES_AT_RIGHT_ANGLE * 2 * flip)
    return decode(blurred / (blurred.sum() or 1), log, None)
