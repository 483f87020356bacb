"""A line through the parishes that keeps to real borders, and coils to keep stretches compact.

Parishes join into ever larger provinces across their easiest borders. The chain visits all of one
province before the next, so most of the borders that it never crosses are hard ones.
"""

from typing import NamedTuple

import numpy as np

from skerry.pieces import Pieces
from skerry.places.masks import Indices
from skerry.places.realms.parishes import Parishes
from skerry.portable.arithmetic import Floats

WEAKEST = 0.4  # a link across a strait or the roughest ground
ROUGH_WAYS = (
    3.0,
    7.0,
)  # the cost for each gap between towns at which a link weakens, and is weakest
WIDEST_STRAIT = 2.5  # in gaps between towns, from one parish's centre to the other's
SHORT_BORDER = 0.3  # in gaps between towns. A realm that is joined by less has a thin neck
# What the chain pays for a link, beside 1 for each gap of its length.
WEAK_COST, NECK_COST, BREAK_COST = 2.0, 2.0, 12.0
COIL_COSTS = (0.5, 0.4)  # for each gap between parishes that are two apart in the chain, and three
NEARNESS = 0.01  # its pull, in cells of open border
LEAST_GAIN = 1e-6
MOST_TRIED_PAIRS = 3_000_000  # of parishes, in the search for ways to mend breaks


class Chain(NamedTuple):
    parishes: tuple[int, ...]  # by qubit
    links: tuple[float, ...]  # for each qubit, the strength of its link to the next; 0 is none


def chain_of(parishes: Parishes) -> Pieces[Chain]:
    down, across = (parishes.centres[:, None] - parishes.centres).T
    gaps = np.sqrt(down * down + across * across) / parishes.town_gap
    strengths = _strengths(parishes, gaps)
    necks = (1 - parishes.border_lengths / (SHORT_BORDER * parishes.town_gap)).clip(0)
    costs = gaps + WEAK_COST * (1 - strengths) + NECK_COST * necks + BREAK_COST * (strengths == 0)
    order = yield from _through_provinces(_affinities(parishes, gaps), costs)
    order = yield from _untangled(order, [costs, *(cost * gaps for cost in COIL_COSTS)])
    return Chain(tuple(order.tolist()), (*strengths[order[:-1], order[1:]].tolist(), 0.0))


def _strengths(parishes: Parishes, gaps: Floats) -> Floats:
    """Of a link between any two parishes. With no border or strait between them, there is none."""
    easy, hard = ROUGH_WAYS
    roughness = ((parishes.way_costs / parishes.town_gap - easy) / (hard - easy)).clip(0, 1)
    by_land = np.rint(100 * (1 - (1 - WEAKEST) * roughness)) / 100
    is_strait = (parishes.landmasses[:, None] != parishes.landmasses) & (gaps < WIDEST_STRAIT)
    strengths: Floats = np.where(parishes.border_lengths > 0, by_land, WEAKEST * is_strait)
    return strengths


def _affinities(parishes: Parishes, gaps: Floats) -> Floats:
    """A long, open border draws two parishes together. Nearness alone does so only faintly."""
    openness = parishes.border_lengths / parishes.border_costs.clip(1)
    affinities: Floats = openness + NEARNESS / (1 + gaps * gaps * gaps * gaps)
    return affinities


def _through_provinces(affinities: Floats, costs: Floats) -> Pieces[Indices]:
    """The cheapest order that keeps every province together (Bar-Joseph's leaf ordering)."""
    count = len(costs)
    members = {parish: np.array([parish]) for parish in range(count)}
    sizes, affinities = np.ones(count), np.where(np.eye(count), -np.inf, affinities)
    # For each province, the cost of the best path through all of it, by the path's two ends.
    ends = {parish: np.zeros((1, 1)) for parish in members}
    # By those ends: where that path leaves the half of the province in which it starts.
    exits = np.zeros((count, count), np.intp)
    while len(members) > 1:
        one, other = divmod(int((affinities / np.outer(sizes, sizes)).argmax()), count)
        first, second = members[one], members.pop(other)
        onward, entries = _min_plus(costs[np.ix_(first, second)], ends.pop(other))
        paths, leaving = _min_plus(ends[one], onward)
        exits[np.ix_(first, second)] = first[leaving]
        exits[np.ix_(second, first)] = second[np.take_along_axis(entries, leaving, 0)].T
        members[one], split = np.concatenate([first, second]), len(first)
        ends[one] = np.full((len(members[one]),) * 2, np.inf)
        ends[one][:split, split:], ends[one][split:, :split] = paths, paths.T
        affinities[one] = affinities[:, one] = affinities[one] + affinities[other]
        affinities[other] = affinities[:, other] = -np.inf
        sizes[one] += sizes[other]
        yield 0.5 * (1 - len(members) / count)
    ((last, everyone),) = members.items()
    start, end = everyone[list(divmod(int(ends[last].argmin()), count))].tolist()
    order, stretches = [], [(start, end)]
    while stretches:
        start, end = stretches.pop()
        if start == end:
            order.append(start)
        else:
            stretches += [(exits[end, start], end), (start, exits[start, end])]
    return np.array(order)


def _min_plus(left: Floats, right: Floats) -> tuple[Floats, Indices]:
    """The cheapest way from each row of `left` to each column of `right`, and its middle stop."""
    stops = np.array([(row[:, None] + right).argmin(axis=0) for row in left])
    return np.take_along_axis(left, stops, 1) + np.take_along_axis(right, stops, 0), stops


def _untangled(order: Indices, costs: list[Floats]) -> Pieces[Indices]:
    """Reverse stretches while that helps. `costs[k]` is for parishes k + 1 apart in the chain.

    When no one reversal helps, one that moves a break may still let a second mend it.
    """
    costs = [np.pad(each, (0, 1)) for each in costs]  # for the nothing beyond the chain's ends
    trials = MOST_TRIED_PAIRS // len(order) ** 2
    while True:
        gains = _gains(order, costs)
        yield 0.75
        if gains.max() > LEAST_GAIN:
            order = _reversed(order, int(gains.argmax()))
            continue
        is_loose = np.pad(costs[0][order[:-1], order[1:]] > BREAK_COST, 1, constant_values=True)
        moves = np.flatnonzero((is_loose[:-1, None] != is_loose[1:]) & (gains > -BREAK_COST / 2))
        moves = moves[np.argsort(-gains.flat[moves], kind="stable")]
        for move in moves[: trials if is_loose[1:-1].any() else 0].tolist():
            trials -= 1
            later = _gains(trial := _reversed(order, move), costs)
            yield 0.75
            if gains.flat[move] + later.max() > LEAST_GAIN:
                order = _reversed(trial, int(later.argmax()))
                break
        else:
            return order


def _gains(order: Indices, costs: list[Floats]) -> Floats:
    """What it saves to reverse a stretch, by its first and last place."""
    reach, count = len(costs), len(order)
    padded, gains = np.pad(order, reach, constant_values=count), np.zeros((count, count))
    for apart, unordered in enumerate(costs, 1):
        table = unordered.take(padded, 0).take(padded, 1)
        for inside in range(apart):  # each pair with one of its two in the stretch
            before, first, last, after = (
                slice(reach + shift, reach + shift + count)
                for shift in (inside - apart, inside, -inside, apart - inside)
            )
            gains += table[before, first].diagonal()[:, None] + table[last, after].diagonal()
            gains -= table[before, last] + table[first, after]
    return np.where(np.tri(count, k=reach - 2, dtype=bool), -np.inf, gains)


def _reversed(order: Indices, move: int) -> Indices:
    start, end = divmod(move, len(order))
    return np.concatenate([order[:start], order[start : end + 1][::-1], order[end + 1 :]])
