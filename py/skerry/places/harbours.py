"""Where boats can lie: sea by the shore that the land shelters from waves."""

from typing import NamedTuple

import numpy as np

from skerry.places.land import NODES, STRIDE, Land
from skerry.places.masks import grown, regions
from skerry.places.outlines import distances_m
from skerry.places.place import Place
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field


class HarbourRules(NamedTuple):
    from_town_nodes: int = 7
    from_pinned_town_nodes: int = 11
    from_landing_nodes: int = 6
    climb_cost: float = 3  # the metres of shore that are worth one of height, at a landing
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


def harbours_of(land: Land, shelter: Field, towns: list[Place]) -> dict[Place, Place]:
    """The harbour of each town that has one. A pinned town makes do with any berth nearby."""
    rows, columns = np.nonzero(shelter)
    berths = land.points(rows * STRIDE, columns * STRIDE) * (1, 1, 0)
    is_sheltered, found = shelter[rows, columns] >= HARBOURS.least_shelter, {}
    squared_gaps = {}
    for town in towns:
        row, column = (int(at[0]) // STRIDE for at in land.cells(town.parts[0]))
        squared_gaps[town] = (rows - row) * (rows - row) + (columns - column) * (columns - column)
        is_near = squared_gaps[town] <= HARBOURS.from_town_nodes**2
        if not (is_near & is_sheltered).any() and town.pin is not None:
            is_fit = squared_gaps[town] <= HARBOURS.from_pinned_town_nodes**2
        else:
            is_fit = is_near & is_sheltered
        if is_fit.any():
            nearest = np.flatnonzero(is_fit)[squared_gaps[town][is_fit].argmin()]
            found[town] = Place("harbour", [berths[nearest][None]])
    if not land.rules.has_ferries:
        return found

    # Where several islands are settled, each needs a harbour for the ferry.
    islands = {town: land.landmass_at(town.parts[0]) for town in towns}
    if len(set(islands.values())) > 1 and len(berths):
        shores = grown(land.landmass[NODES], HARBOURS.from_shore_nodes)[rows, columns]
        for island in sorted(set(islands.values()) - {islands[town] for town in found}):
            is_its = (shores == island) if (shores == island).any() else shores > 0
            own = [town for town in towns if islands[town] == island]
            town = min(own, key=lambda each: squared_gaps[each][is_its].min())
            nearest = np.flatnonzero(is_its)[squared_gaps[town][is_its].argmin()]
            found[town] = Place("harbour", [berths[nearest][None]])
    return {town: _inshore(land, each.parts[0], islands[town]) for town, each in found.items()}


def _inshore(land: Land, berth: Floats, landmass: int) -> Place:
    """A harbour with its landing. In a country, a berth's node is too far out for a pier."""
    if (landing := landing_of(land, berth, landmass)) is not None:
        shore = shore_between(land, landing, berth)
        share = land.rules.berth_cells * land.cell_m / max(distances_m(berth, shore)[0], 1e-9)
        berth = (shore + share * (berth - shore)) * (1, 1, 0) if share < 1 else berth
    return Place("harbour", [berth], landing=landing)


def shore_between(land: Land, landing: Floats, berth: Floats) -> Floats:
    """The last shore on the way from one to the other."""
    line = landing + np.arange(65)[:, None] / 64 * (berth - landing)
    return line[np.flatnonzero(land.elevation_at(line) > 0)[-1:]]


def landing_of(land: Land, berth: Floats, landmass: int | None = None) -> Floats | None:
    """The node on the shore from which a berth is reached: a near one, and a low one."""
    nodes = land.points_near(berth, HARBOURS.from_landing_nodes * STRIDE * land.cell_m, STRIDE)
    cells = land.cells(nodes)
    is_fit = land.is_passable[cells] & ~land.is_fresh[cells]
    nodes = nodes[is_fit if landmass is None else is_fit & (land.landmass[cells] == landmass)]
    effort_m = distances_m(nodes, berth) + HARBOURS.climb_cost * nodes[:, 2]
    return nodes[effort_m.argmin()][None] if len(nodes) else None
