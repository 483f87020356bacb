"""Journeys between neighbouring towns, along an island's own roads and ferries."""

import heapq
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from skerry.ground.record import Plot
from skerry.places.outlines import lengths
from skerry.places.place import Place
from skerry.places.plots import in_metres
from skerry.portable.arithmetic import Floats
from skerry.recipe import Recipe

HOURS_A_DAY = 8
WALK_M_PER_HOUR, CLIMB_M_PER_HOUR, SAIL_M_PER_HOUR = 4000, 600, 8000
MOST_NEIGHBOURS = 4  # by road, besides any over a ferry and any that count this town among theirs

Node = tuple[int, int]


class Journey(NamedTuple):
    hours: float
    metres: float
    ferry_m: float = 0  # of those

    def then(self, other: "Journey") -> "Journey":
        return Journey(*(mine + its for mine, its in zip(self, other, strict=True)))


def journeys(places: list[Place], plot: Plot, recipe: Recipe) -> dict[Place, dict[Place, Journey]]:
    """From each town to its neighbours, nearest first: those with no town on the quickest way."""
    ways: dict[Node, list[tuple[Node, Journey]]] = defaultdict(list)

    def join(line: Floats, by_ferry: bool = False) -> None:
        for way in (line, line[::-1]):
            ways[_node(way[0])].append(
                (_node(way[-1]), _along(in_metres(way, plot, recipe), by_ferry))
            )

    for place in places:
        if place.kind in ("road", "ferry"):
            join(place.parts[0], place.kind == "ferry")
        elif place.kind == "harbour" and place.landing is not None:
            join(np.concatenate([place.landing, place.parts[0] * (1, 1, 0)]))
    towns = [place for place in places if place.kind == "town"]
    by_name = {town.seed_name: town for town in towns if town.seed_name}
    harbours = [place for place in places if place.named_after in by_name]
    owners = {
        _node(each.parts[0][0]): by_name.get(each.named_after, each) for each in harbours + towns
    }
    found = {town: _neighbours(town, ways, owners) for town in towns}
    nearest = {town: list(others)[:MOST_NEIGHBOURS] for town, others in found.items()}
    return {
        town: {
            other: journey
            for other, journey in others.items()
            if journey.ferry_m or other in nearest[town] or town in nearest[other]
        }
        for town, others in found.items()
    }


def _node(point: Floats) -> Node:
    return round(point[0]), round(point[1])


def _along(line: Floats, by_ferry: bool) -> Journey:
    """On foot it follows Naismith's rule, which adds time for each metre climbed."""
    metres = float(lengths(line)[-1])
    if by_ferry:
        return Journey(metres / SAIL_M_PER_HOUR, metres, metres)
    climb_m = float(np.diff(line[:, 2]).clip(0).sum())
    return Journey(metres / WALK_M_PER_HOUR + climb_m / CLIMB_M_PER_HOUR, metres)


def _neighbours(
    town: Place, ways: dict[Node, list[tuple[Node, Journey]]], owners: dict[Node, Place]
) -> dict[Place, Journey]:
    """Dijkstra's search. `owners` has the town of each node that is a town or its harbour."""
    start, found = _node(town.parts[0][0]), {}
    passed: dict[Node, set[Place]] = {}  # the other towns on the way to each
    queue = [(Journey(0, 0), start, start)]
    while queue:
        journey, node, before = heapq.heappop(queue)
        if node in passed:
            continue
        owner = owners.get(node, town)
        passed[node] = (passed.get(before, set()) | {owner}) - {town}
        if passed[node] == {owner} and node == _node(owner.parts[0][0]):
            found[owner] = journey
        for after, leg in ways[node]:
            if after not in passed:
                heapq.heappush(queue, (journey.then(leg), after, node))
    return found
