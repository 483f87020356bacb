"""The lines where two parishes meet."""

from typing import NamedTuple

import numpy as np

from skerry.places.masks import stretches
from skerry.portable.arithmetic import Floats

SAME_POINT = 1e-4  # of a cell


class Border(NamedTuple):
    line: Floats
    left: int  # the parishes' qubits, the lower on the left
    right: int


def inland_borders(rings: list[list[Floats]], cell_m: float) -> list[Border]:
    """Each once, from every parish's rings. A line runs on by a point, to meet the next."""
    owned = [(qubit, ring[:-1]) for qubit, own in enumerate(rings) for ring in own]
    sizes = [len(ring) for _, ring in owned]
    x, y = np.rint(np.concatenate([ring for _, ring in owned]) / (cell_m * SAME_POINT)).T
    _, points = np.unique(x + 1j * y, return_inverse=True)
    highest = np.zeros(len(points), np.intp)  # of the qubits that share each point
    np.maximum.at(highest, points, np.repeat([qubit for qubit, _ in owned], sizes))
    borders = []
    for (qubit, ring), others in zip(
        owned, np.split(highest[points], np.cumsum(sizes)), strict=False
    ):
        for other in sorted(set(others.tolist()) - {qubit}):
            for start, stop in stretches(others == other):
                line = ring.take(np.arange(start - 1, stop + 1), axis=0, mode="wrap")
                borders.append(Border(line, qubit, other))
    return borders
