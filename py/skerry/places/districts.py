"""Fixed districts, laid like bricks. A place takes its name from its district, and so keeps it."""

import numpy as np

from skerry.places.land import STRIDE, Land
from skerry.places.masks import Indices
from skerry.portable.arithmetic import Floats

BORDER_SHARE = 1 / 12  # of a district's side. No town stands there, so none steps across a border


def town_districts(land: Land, side: int) -> Indices:
    """The district of each node, or -1 near a border. With no districts, each node is its own."""
    if not (nodes := land.rules.spacing.district_nodes):
        return np.arange(side * side).reshape(side, side)
    rows, columns = np.indices((side, side))
    number, down, across = _brick(rows, columns, nodes, side)
    border = round(BORDER_SHARE * nodes + 0.01)
    is_inner = (np.minimum(down, across) >= border) & (np.maximum(down, across) < nodes - border)
    return np.where(is_inner, number, -1)


def district_at(land: Land, point: Floats) -> int:
    rows, columns = (at // STRIDE for at in land.cells(point[None]))
    side = land.side // STRIDE + 1
    return int(_brick(rows, columns, land.rules.spacing.district_nodes, side)[0][0])


def _brick(
    rows: Indices, columns: Indices, nodes: int, side: int
) -> tuple[Indices, Indices, Indices]:
    """Its number, and how many nodes down and across it each place lies."""
    course, down = np.divmod(rows, nodes)
    brick, across = np.divmod(columns + course * course * (nodes // 3 + 1) % nodes, nodes)
    return course * side + brick, down, across
