"""A network of rivers, as a tree of nodes with smooth curves through them."""

from typing import Any, NamedTuple

import numpy as np

from skerry.generators.landscape.grids import Mask
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field, Indices

MOUTH_LEVEL_M = 0.06  # the last step down into the sea, which keeps every bed above it


class RiverNetwork(NamedTuple):
    """x and y are metres from the north-west corner of the island's frame."""

    x: Field
    y: Field
    level_m: Field  # of the water, which never climbs
    half_width_m: Field
    is_wet: Mask  # a dry climate has beds without water
    down: Indices  # the next node; a mouth's is itself
    plunge: Field  # how many times steeper than usual the water may fall here
    is_painted: Mask

    @property
    def points(self) -> Floats:
        return np.column_stack([self.x, self.y]).astype(float)

    def with_nodes(self, like: Indices, **own: Any) -> "RiverNetwork":
        """With copies of some nodes added, but for the fields that are given."""
        copies = RiverNetwork._make(each[like] for each in self)._replace(**own)
        return RiverNetwork._make(map(np.concatenate, zip(self, copies, strict=True)))

    def segments(self, pieces: int) -> tuple[Field, Field, Indices]:
        """Straight stretches: [x, y, level, half width] at their starts and ends, and their nodes.

        They follow a quadratic B-spline, on which tributaries join at a tangent.
        """
        inner = np.flatnonzero(self.down != np.arange(len(self.down)))
        nodes, below = np.stack(self[:4])[:, :, None], self.down[inner]
        before, middle, after = nodes[:, inner], nodes[:, below], nodes[:, self.down[below]]
        t = np.arange(pieces + 1, dtype=np.float32) / pieces
        curves = (before - middle) * (0.5 * (1 - t) * (1 - t)) + (after - middle) * (0.5 * t * t)
        curves += middle
        starts, ends = curves[:, :, :-1].reshape(4, -1), curves[:, :, 1:].reshape(4, -1)
        return starts, ends, np.repeat(inner, pieces)


def network_of(
    x: Field, y: Field, level_m: Field, half_width_m: Field, is_wet: Mask, down: Indices
) -> RiverNetwork:
    """Rivers that nobody painted, and that have no waterfalls."""
    plunge, is_painted = np.ones(len(x), np.float32), np.zeros(len(x), bool)
    return RiverNetwork(x, y, level_m, half_width_m, is_wet, down, plunge, is_painted)


def upstream(down: Indices, size: Field) -> Indices:
    """The largest node that flows into each one, or itself at a source."""
    order = np.argsort(-size, kind="stable")
    order = order[down[order] != order]
    joined, largest = np.unique(down[order], return_index=True)
    up = np.arange(len(down))
    up[joined] = order[largest]
    return up


def lowest_upstream(values: Field, down: Indices) -> Field:
    values = values.copy()
    for hop in hops(down):
        np.minimum.at(values, hop, values.copy())
    return values


def highest_downstream(values: Field, down: Indices) -> Field:
    for hop in hops(down):
        values = np.maximum(values, values[hop])
    return values


def hops(down: Indices) -> list[Indices]:
    """The nodes 1, 2, 4, … steps downstream of each, until all have reached their mouths."""
    found = [down]
    while (found[-1][found[-1]] != found[-1]).any():
        found.append(found[-1][found[-1]])
    return found
