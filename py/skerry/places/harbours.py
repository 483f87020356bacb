"""Where boats can lie: sea by the shore that the land shelters from waves."""

from typing import NamedTuple

import numpy as np

from skerry.places.land import STRIDE, Land
from skerry.places.masks import grown, regions
from skerry.places.place import Place
from skerry.portable.fields import Field


class HarbourRules(NamedTuple):
    from_town_nodes: int = 7
    from_shore_nodes: int = 2
    least_depth_m: float = 0.5
    fetch_nodes: int = 30  # of open water, over which waves grow
    least_shelter: float = 0.68


HARBOURS = HarbourRules()

_QUARTER = np.array([(2, 0), (2, 1), (1.5, 1.5), (1, 2)]) / 2
_HALF = np.concatenate([_QUARTER, _QUARTER[:, ::-1] * (-1, 1)])
COMPASS = np.concatenate([_HALF, -_HALF])  # sixteen directions, each about a node long


def wave_shelter(elevation_m: Field) -> Field:
    """The share of the compass on which land lies within a wave's fetch, at each node.

    It is 0 but for berths: water by the shore that a boat can reach from the open sea.
    """
    fetch = HARBOURS.fetch_nodes
    is_land = np.pad(elevation_m > 0, fetch)
    seas = regions(~is_land)
    is_berth = seas[fetch:-fetch, fetch:-fetch] == seas[0, 0]
    is_berth &= grown(elevation_m > 0, HARBOURS.from_shore_nodes) & (grown(elevation_m) < 0)
    is_berth &= elevation_m < -HARBOURS.least_depth_m
    rows, columns = np.nonzero(is_berth)
    rays = np.rint(COMPASS[:, None] * np.arange(2, fetch + 1, 2)[:, None]).astype(np.intp)
    berths = (rows + fetch) * len(is_land) + columns + fetch
    meets_land = is_land.take((rays[..., 0] * len(is_land) + rays[..., 1])[..., None] + berths)
    shelter = np.zeros_like(elevation_m)
    shelter[is_berth] = meets_land.any(axis=1).mean(axis=0)
    return shelter


def harbour_near(land: Land, shelter: Field, row: int, column: int) -> Place | None:
    """The sheltered berth that is nearest to a town's node, if one is near enough."""
    berths = np.argwhere(shelter >= HARBOURS.least_shelter)
    offsets = berths - (row, column)
    squared_gaps = (offsets * offsets).sum(axis=1)
    if not (squared_gaps <= HARBOURS.from_town_nodes**2).any():
        return None
    cell = berths[squared_gaps.argmin()] * STRIDE
    return Place("harbour", [land.points(*cell.tolist()) * (1, 1, 0)])
