"""Roads between neighbouring towns."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from skerry.places.bridges import Crossings
from skerry.places.land import Land
from skerry.places.outlines import rounded
from skerry.places.place import Place
from skerry.places.routes import Router
from skerry.portable.arithmetic import Floats

SECOND_WAY_COST = 4.5  # towns that are joined already get a road that costs less for each metre


def roads(land: Land, towns: list[Place], rivers: list[Place], slope_factor: float) -> list[Place]:
    """Each runs between towns, junctions and bridges. A bridge is a short road of its own."""
    if len(towns) < 2:
        return []
    router, points = Router(land, slope_factor), np.concatenate([town.parts[0] for town in towns])
    rows, columns = land.cells(points)
    nodes = [router.node(*cell) for cell in zip(rows.tolist(), columns.tolist(), strict=True)]
    landmasses, networks = land.landmass[rows, columns], np.arange(len(towns))
    links: dict[int, set[int]] = defaultdict(set)
    for gap_m, one, other in _neighbours(points, landmasses.tolist()):
        budget = SECOND_WAY_COST * gap_m if networks[one] == networks[other] else np.inf
        if way := router.route(nodes[one], nodes[other], budget):
            networks[networks == networks[one]] = networks[other]
            router.build([(a, b) for a, b in pairwise(way) if b not in links[a]])
            for a, b in pairwise(way):
                links[a].add(b)
                links[b].add(a)
    lines = [rounded(land.points(*router.cells(chain))) for chain in _chains(links, set(nodes))]
    crossings = Crossings(land, rivers)
    return [
        Place("road", [piece], {"width": land.rules.road_width_m, "bridge": is_bridge})
        for line in lines
        for piece, is_bridge in crossings.cut_at_bridges(line)
    ]


def _neighbours(points: Floats, landmasses: list[int]) -> list[tuple[float, int, int]]:
    """The Gabriel graph: pairs of towns on one landmass with no third between, nearest first."""
    offsets = points[:, None, :2] - points[:, :2]
    gaps_m = np.sqrt((offsets * offsets).sum(axis=2))
    gaps_m[np.not_equal.outer(landmasses, landmasses)] = np.inf
    squares = gaps_m * gaps_m
    return sorted(
        (float(gaps_m[a, b]), a, b)
        for a, row in enumerate(squares)
        for b in np.flatnonzero(((row + squares).min(axis=1) >= row) & (row < np.inf)).tolist()
        if a < b
    )


def _chains(links: dict[int, set[int]], towns: set[int]) -> list[list[int]]:
    """The network, cut at its towns and junctions."""
    ends = towns | {node for node, others in links.items() if len(others) != 2}
    chains = []
    for end in sorted(ends):
        while links[end]:
            chain = [end]
            while len(chain) == 1 or chain[-1] not in ends:
                chain.append(after := min(links[chain[-1]]))
                links[chain[-2]].remove(after)
                links[after].remove(chain[-2])
            chains.append(chain)
    return chains
