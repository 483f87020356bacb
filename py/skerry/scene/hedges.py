"""Where the hedges of a field run."""

from itertools import pairwise

import numpy as np

from skerry.portable.arithmetic import Floats

STEP_M, OUT_M = 6, 0.9  # between a hedge's points, and from its field's edge


def hedge_lines(ring: Floats) -> list[Floats]:
    """In metres at life size. Of two fields that share a line, it is the southern edge's."""
    lines = []
    for start, end in (edge for edge in pairwise(ring) if edge[1][0] > edge[0][0]):
        length_m = np.hypot(*(end - start))
        out = (end - start)[::-1] * (1, -1) * OUT_M / length_m
        lines.append(np.linspace(start, end, int(length_m / STEP_M) + 2) + out)
    return lines
