"""Roads between neighbouring towns, through waypoints, and to harbours and pinned places."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from skerry.pieces import Pieces
from skerry.places.bridges import Crossings
from skerry.places.land import Land
from skerry.places.masks import Indices
from skerry.places.outlines import along, distances_m, lengths, rounded
from skerry.places.place import Place
from skerry.places.routes import Router, ground_cost
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream

SECOND_WAY_COST = 4.5  # towns that are joined already get a road that costs less for each metre
SWAY_STEP, SWAY_STEPS = 3.6, 7  # the gap between bends, as a multiple of their size, and how many
CLIMB_COST = 6  # metres of road for each metre of height, in choosing where a spur joins


class Network:
    """The roads that have been built so far, as links between the router's nodes."""

    def __init__(self, land: Land, slope_factor: float) -> None:
        elevation_m = land.elevation_m * np.float32(slope_factor)
        costs = ground_cost(land, slope_factor)
        is_open = costs < np.inf if land.rules.has_causeways else land.is_passable
        self.router = Router(land, elevation_m, costs, is_open)
        self.links: dict[int, set[int]] = defaultdict(set)

    def build(self, way: list[int]) -> None:
        self.router.build([(a, b) for a, b in pairwise(way) if b not in self.links[a]])
        for a, b in pairwise(way):
            self.links[a].add(b)
            self.links[b].add(a)


def roads(
    land: Land, towns: list[Place], stops: list[Place], rivers: list[Place], slope_factor: float
) -> Pieces[list[Place]]:
    """Each runs between towns, junctions and bridges. A bridge is a short road of its own.

    Of the `stops`, roads pass through the waypoints, and go to the landings of the others.
    """
    waypoints = [each for each in stops if each.kind == "waypoint"]
    landings = [each.landing for each in stops if each.landing is not None]
    if len(towns) + len(waypoints) + len(landings) < 2 or not towns + waypoints:
        return []
    network = Network(land, slope_factor)
    router, points = network.router, np.concatenate([each.parts[0] for each in towns + waypoints])
    nodes, landmasses = router.nodes(points), land.landmass[land.cells(points)]
    groups = np.arange(len(points))  # of places that roads join
    for (one, other), way in _through_waypoints(router, points, landmasses, len(towns)).items():
        groups[groups == groups[one]] = groups[other]
        network.build(way)
    pairs = _neighbours(points[: len(towns)], landmasses[: len(towns)].tolist())
    for done, (gap_m, one, other) in enumerate(pairs):
        yield 0.7 * done / len(pairs)
        budget = SECOND_WAY_COST * gap_m if groups[one] == groups[other] else np.inf
        if way := router.route(nodes[one], nodes[other], budget):
            groups[groups == groups[one]] = groups[other]
            network.build(way)
    for landing in landings:
        yield 0.7
        network.build(_spur(land, network, nodes[: len(towns)], landing))
        nodes += router.nodes(landing)
    crossings, found = Crossings(land, rivers), []
    for chain in _chains(network.links, set(nodes)):
        yield 0.9
        found += [
            Place("road", [piece], {"width": land.rules.road_width_m, "bridge": is_bridge})
            for piece, is_bridge in crossings.cut_at_bridges(
                swaying(land, rounded(router.points(chain)))
            )
        ]
    return found


def swaying(land: Land, line: Floats) -> Floats:
    """A country's road, with bends near its ends. It would run through its towns like a ruler."""
    if not (sway_m := land.rules.road_sway_m):
        return line
    known_m, step_m = lengths(line), SWAY_STEP * sway_m
    added_m = np.arange(1, SWAY_STEPS) * step_m
    added_m = added_m[added_m < (known_m[-1] - step_m) / 2]
    if not len(added_m):
        return line
    is_middle = np.minimum(known_m, known_m[-1] - known_m) > added_m[-1] + step_m / 2
    stops_m = np.concatenate([[0], added_m, known_m[is_middle], known_m[-1] - added_m[::-1]])
    points = along(line, np.append(stops_m, known_m[-1]))
    steps = points[2:, :2] - points[:-2, :2]
    aside = steps[:, ::-1] * (-1, 1) / distances_m(steps, np.zeros(2)).clip(1e-9)[:, None]
    draws = Stream(land.seed, "sway {:.0f} {:.0f}".format(*line[0] + line[-1])).uniform(len(steps))
    draws[len(added_m) : -len(added_m)] = 0.5
    points[1:-1, :2] += aside * (sway_m * (2 * draws - 1))[:, None]
    return rounded(points)


def _through_waypoints(
    router: Router, points: Floats, landmasses: Indices, towns: int
) -> dict[tuple[int, int], list[int]]:
    """Ways from each waypoint to its nearest neighbour, and to the nearest on its other side.

    The first points are the towns. The second way keeps off the first, or it could be a dead end.
    """
    nodes, ways = router.nodes(points), dict[tuple[int, int], list[int]]()
    for at in range(towns, len(points)):
        offsets = points[:, :2] - points[at, :2]
        order = np.argsort(distances_m(points, points[at]), kind="stable").tolist()
        near = [to for to in order if landmasses[to] == landmasses[at] and nodes[to] != nodes[at]]
        beyond = [to for to in near if (offsets[to] * offsets[near[0]]).sum() < 0]
        for to in near[:1] + (beyond or near[1:])[:1]:
            taken = [node for ends, way in ways.items() if at in ends for node in way]
            if (to, at) not in ways:
                way = router.route(nodes[at], nodes[to], avoiding=taken)
                ways[at, to] = way or router.route(nodes[at], nodes[to])
    return {ends: way for ends, way in ways.items() if way}


def _spur(land: Land, network: Network, towns: list[int], landing: Floats) -> list[int]:
    """The way from a landing to the nearest road or town on its landmass, if there is one."""
    router, known = network.router, sorted({*towns, *network.links})
    if not known:
        return []
    points = router.points(known)
    is_ashore = land.landmass[land.cells(points)] == land.landmass_at(landing)
    if not is_ashore.any():
        return []
    climbs_m = np.abs(points[:, 2] - landing[0, 2])
    effort_m = np.where(is_ashore, distances_m(points, landing) + CLIMB_COST * climbs_m, np.inf)
    return router.route(router.nodes(landing)[0], known[effort_m.argmin()])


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
