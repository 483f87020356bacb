"""Roads between neighbouring towns. Each bridge is a short road of its own."""

from collections import defaultdict
from itertools import combinations, pairwise

import numpy as np

from skerry.places.land import Land, Place
from skerry.places.masks import Mask, grown, stretches
from skerry.places.outlines import along, lengths, rounded
from skerry.places.routes import Router
from skerry.portable.arithmetic import Floats

DETOUR = 4.5  # a second way between towns is built if it costs under so much for each metre
ABUTMENT = 3  # metres from the water to a bridge's end
WIDTH = 4


def roads(land: Land, towns: list[Place], rivers: list[Place], steepness: float) -> list[Place]:
    if len(towns) < 2:
        return []
    router, points = Router(land, steepness), np.concatenate([town.parts[0] for town in towns])
    rows, columns = land.cells(points)
    nodes = [router.node(*cell) for cell in zip(rows.tolist(), columns.tolist(), strict=True)]
    masses, groups = land.masses[rows, columns], np.arange(len(towns))
    links: dict[int, set[int]] = defaultdict(set)
    for gap, one, other in _neighbours(points, masses.tolist()):
        dearest = DETOUR * gap if groups[one] == groups[other] else np.inf
        if way := router.route(nodes[one], nodes[other], dearest):
            groups[groups == groups[one]] = groups[other]
            router.build([(a, b) for a, b in pairwise(way) if b not in links[a]])
            for a, b in pairwise(way):
                links[a].add(b)
                links[b].add(a)
    lines = [rounded(land.points(*router.cells(chain))) for chain in _chains(links, set(nodes))]
    banks = _Banks(land, rivers)
    return [piece for line in lines for piece in banks.bridged(line)]


def _neighbours(points: Floats, masses: list[int]) -> list[tuple[float, int, int]]:
    """The pairs of towns on one piece of land that have no third between them, nearest first."""
    offsets = points[:, None, :2] - points[:, :2]
    gaps = np.sqrt((offsets * offsets).sum(axis=2))
    gaps[np.not_equal.outer(masses, masses)] = np.inf
    return sorted(
        (float(gaps[a, b]), a, b)
        for a, b in combinations(range(len(points)), 2)
        if masses[a] == masses[b] and (gaps[a] ** 2 + gaps[b] ** 2).min() >= gaps[a, b] ** 2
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


class _Banks:
    def __init__(self, land: Land, rivers: list[Place]) -> None:
        self._land, self._is_near = land, grown(land.is_fresh, 2)
        lines = [river.parts[0] for river in rivers] or [np.empty((0, 4))]
        self._starts = np.concatenate([line[:-1] for line in lines])
        self._steps = np.concatenate([np.diff(line[:, :2], axis=0) for line in lines])

    def bridged(self, line: Floats) -> list[Place]:
        known = lengths(line)
        probes = np.linspace(0, known[-1], int(known[-1] / 2) + 2)
        spans = [
            probes[[max(start - 1, 0), min(stop, len(probes) - 1)]]
            for start, stop in stretches(self._is_over_water(along(line, probes)))
        ]
        pieces = []
        for number, (start, stop) in enumerate(pairwise([0, *np.ravel(spans), known[-1]])):
            if stop > start:
                inner = known[(known > start + 0.5) & (known < stop - 0.5)]
                piece = along(line, distances := np.concatenate([[start], inner, [stop]]))
                piece[:, 2] = self._land.heights_at(piece)
                if is_bridge := number % 2 == 1:
                    piece[:, 2] = np.interp(distances, (start, stop), piece[[0, -1], 2])
                pieces.append(Place("road", [piece], details={"width": WIDTH, "bridge": is_bridge}))
        return pieces

    def _is_over_water(self, points: Floats) -> Mask:
        is_over: Mask = self._is_near[self._land.cells(points)]
        for start, stop in stretches(is_over):
            some = points[start:stop, :2]
            low, high = some.min(axis=0) - 60, some.max(axis=0) + 60
            close = ((self._starts[:, :2] > low) & (self._starts[:, :2] < high)).all(axis=1)
            starts, steps = self._starts[close], self._steps[close]
            offsets = some[:, None] - starts[:, :2]
            share = (offsets * steps).sum(axis=2) / ((steps * steps).sum(axis=1) + 1e-9)
            offsets -= share.clip(0, 1)[..., None] * steps
            reach = 0.65 * starts[:, 3] + ABUTMENT
            is_over[start:stop] = ((offsets * offsets).sum(axis=2) < reach * reach).any(axis=1)
        return is_over
