"""Waterfalls: the coarse ground has a ramp at a cliff, and a river's way down it is made sheer."""

from typing import NamedTuple

import numpy as np

from skerry.generators.landscape.rivers.network import RiverNetwork, highest_downstream, upstream
from skerry.generators.landscape.sculpting import lines
from skerry.generators.landscape.sculpting.cliffs import Cliff
from skerry.generators.landscape.sculpting.grading import FALL_CELLS
from skerry.generators.landscape.sculpting.works import Works
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Indices

LEAST_FALL_M, WEAKEST_CLIFF = 3, 0.2
POOL_M = 2  # the most by which a pool lies under the cliff's foot
LIP_NODES = np.array([-0.08, -0.04, 0.04, 0.08])  # along the river, in the fall's heights
USUAL_SLOPE, SHEEREST = 0.3, 14  # `plunge` is a slope as a multiple of the first, up to the second
PLUNGE_NODES = 4  # on either side of a steep step


class Fall(NamedTuple):
    node: int  # the last before it
    share: float  # of the way to the next
    top_m: float
    pool_m: float


def with_waterfalls(rivers: RiverNetwork, works: Works) -> tuple[RiverNetwork, Floats]:
    """With four more nodes at each fall. The rows are as `Sculpture` has them."""
    rivers = rivers._replace(level_m=rivers.level_m.copy())
    if not (falls := _steepened(rivers, works)):
        return rivers, np.empty((0, 4))
    nodes = np.array([fall.node for fall in falls])
    shares, top_m, pool_m = np.array([fall[1:] for fall in falls]).T
    starts = rivers.points[nodes]
    steps = rivers.points[rivers.down[nodes]] - starts
    places = shares[:, None] + LIP_NODES * ((top_m - pool_m) / lines.norm(steps))[:, None]
    points = starts[:, None] + places.clip(0.01, 0.99)[..., None] * steps[:, None]
    x, y = points.reshape(-1, 2).T.astype(np.float32)
    level_m = np.column_stack([top_m, top_m, pool_m, pool_m]).ravel().astype(np.float32)
    down, onward = rivers.down.copy(), len(rivers.down) + 1 + np.arange(len(x))
    down[nodes], onward[3::4] = onward[::4] - 1, rivers.down[nodes]
    whole = rivers._replace(down=down).with_nodes(
        np.repeat(nodes, 4), x=x, y=y, level_m=level_m, down=onward
    )
    lips = np.column_stack([starts + shares[:, None] * steps, top_m, top_m - pool_m])
    level_m = highest_downstream(whole.level_m, whole.down)
    return whole._replace(level_m=level_m), lips[rivers.is_wet[nodes]]


def with_plunges(rivers: RiverNetwork) -> RiverNetwork:
    """Marks the reaches near a steep step, so that a tile lets them fall."""
    points = rivers.points
    fall_m = rivers.level_m - rivers.level_m[rivers.down]
    slope = fall_m / (lines.norm(points[rivers.down] - points) + 0.01)
    below = above = (slope * (1 / USUAL_SLOPE)).clip(1, SHEEREST).astype(np.float32)
    for _ in range(PLUNGE_NODES):
        above, below = np.maximum(above, above[rivers.down]), below.copy()
        np.maximum.at(below, rivers.down, below.copy())
    return rivers._replace(plunge=np.maximum(above, below))


def _steepened(rivers: RiverNetwork, works: Works) -> list[Fall]:
    """Raises the water above each crossing and lowers it below, in place."""
    points, level_m, up = rivers.points, rivers.level_m, upstream(rivers.down, rivers.half_width_m)
    reach_m, falls = FALL_CELLS * works.site.grid.spacing_m, dict[int, Fall]()
    for cliff in works.cliffs:
        for node, share in _crossings(points, rivers.down, cliff):
            below = int(rivers.down[node])
            lip = points[node] + share * (points[below] - points[node])
            at = int(lines.norm(cliff.line - lip).argmin())
            above = _run(node, up, points, lip, reach_m)
            beyond = _run(below, rivers.down, points, lip, reach_m)
            top_m = max(min(level_m[above[-1]], cliff.top_m[at]), level_m[node])
            pool_m = min(max(level_m[beyond[-1]], cliff.foot_m[at] - POOL_M), level_m[below])
            if top_m - pool_m >= LEAST_FALL_M and cliff.strength[at] >= WEAKEST_CLIFF:
                level_m[above] = np.maximum(level_m[above], top_m)
                level_m[beyond] = np.minimum(level_m[beyond], pool_m)
                falls[node] = Fall(node, share, float(top_m), float(pool_m))
    return list(falls.values())


def _crossings(points: Floats, down: Indices, cliff: Cliff) -> list[tuple[int, float]]:
    """The steps from its high side to its low side, and the share of each at which it lies."""
    nodes, shares, sides = lines.crossings(points, points[down], cliff.line)
    return list(zip(nodes[sides > 0].tolist(), shares[sides > 0].tolist(), strict=True))


def _run(node: int, way: Indices, points: Floats, start: Floats, reach_m: float) -> list[int]:
    """The nodes from this one, as far as the first that is out of reach."""
    run = [node]
    while way[node] != node and lines.norm(points[node] - start) < reach_m:
        run.append(node := int(way[node]))
    return run
