"""Ferries: the shortest crossings that join the harbours of different islands."""

from itertools import combinations

import numpy as np

from skerry.pieces import Pieces
from skerry.places.land import STRIDE, Land
from skerry.places.masks import grown
from skerry.places.outlines import distances_m, rounded
from skerry.places.place import Place
from skerry.places.routes import Router
from skerry.portable.arithmetic import Floats

INSHORE_CELLS, INSHORE_COST = 3, 3  # a ferry keeps so far out, where it can
LONGEST_LEG_NODES = 24


def ferries(land: Land, harbours: list[Place]) -> Pieces[list[Place]]:
    """Just enough to join every island that has a harbour."""
    islands = {
        each: land.landmass_at(each.landing) for each in harbours if each.landing is not None
    }
    if len(set(islands.values())) < 2:
        return []
    is_closed = land.is_land | land.is_void
    costs = np.where(is_closed, np.inf, 1 + INSHORE_COST * grown(land.is_land, INSHORE_CELLS))
    router = Router(land, np.zeros_like(land.elevation_m), costs.astype(np.float32), ~is_closed)
    pairs = sorted(
        combinations(islands, 2), key=lambda two: distances_m(two[0].parts[0], two[1].parts[0])[0]
    )
    found = []
    for done, (one, other) in enumerate(pairs):
        if (joined := islands[one]) == islands[other]:
            continue
        yield done / len(pairs)
        start, goal = (router.nodes(_afloat(land, each.parts[0]))[0] for each in (other, one))
        if way := router.route(start, goal):
            islands = {each: islands[other] if at == joined else at for each, at in islands.items()}
            course = np.concatenate([one.parts[0], router.points(way)[1:-1], other.parts[0]])
            found.append(Place("ferry", [_eased(land, course * (1, 1, 0))]))
    return found


def _afloat(land: Land, berth: Floats) -> Floats:
    """The nearest node at sea."""
    nodes = land.points_near(berth, 2 * STRIDE * land.cell_m, STRIDE)
    return nodes[[int((nodes[:, 2] <= 0).argmax())]]


def _eased(land: Land, course: Floats) -> Floats:
    """The search turns at every node. Take the longest legs whose curve still keeps afloat."""
    for nodes in range(LONGEST_LEG_NODES, 1, -2):
        line = rounded(rounded(np.concatenate([course[:-1:nodes], course[-1:]])))
        shares = np.linspace(0, 1, 2 * nodes)[:, None, None]
        probes = (line[:-1] + shares * np.diff(line, axis=0)).reshape(-1, 3)
        if land.elevation_at(probes).max() < 0:
            return line
    return course
