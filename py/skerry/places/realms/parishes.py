"""Parishes: each cell of land belongs to the town that reaches it most cheaply."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from skerry.pieces import Pieces
from skerry.places.land import Land
from skerry.places.masks import Indices, grown
from skerry.places.place import Place
from skerry.places.realms.barriers import Barriers, barriers_of
from skerry.places.realms.shapes import Patchwork, smoothed
from skerry.portable.arithmetic import Floats

MOVES = np.array([(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])
COST_UNITS = 64  # in a level step. Costs are whole numbers, so that ties fall alike everywhere
UNREACHED = np.int64(2**62)
BAND_COST = 12  # claims within this of the cheapest advance together


@dataclass(frozen=True, eq=False)
class Parishes:
    """They are numbered as the towns are. Lengths are in cells."""

    patchwork: Patchwork
    towns: Floats  # [parish, row or column]
    centres: Floats  # likewise, of their land on the town's own landmass
    areas: Indices  # of that land
    landmasses: Indices
    town_gap: float  # the side of a parish of the mean area
    border_lengths: Floats  # [parish, parish]
    border_costs: Floats  # [parish, parish]: the mean cost of a step beside their border
    way_costs: Floats  # [parish, parish]: of the best way between the towns, or inf with no border


def parishes_of(land: Land, towns: list[Place], rivers: list[Place]) -> Pieces[Parishes]:
    cells = land.cells(np.concatenate([town.parts[0] for town in towns]))
    town_gap = math.sqrt(int(land.is_land.sum()) / len(towns))
    barriers = barriers_of(land, rivers, town_gap)
    yield 0.1
    costs, owners = yield from _claims(land, barriers, cells)
    is_reached = owners >= 0
    sizes = np.bincount(owners[is_reached], minlength=len(towns)).clip(1)
    centres = [
        np.bincount(owners[is_reached], at, len(towns)) / sizes for at in is_reached.nonzero()
    ]
    _give_out_islets(land, owners)
    yield 0.7
    patchwork = yield from smoothed(land, owners, cells)
    return Parishes(
        patchwork,
        np.column_stack(cells).astype(float),
        np.column_stack(centres),
        sizes,
        land.landmass[cells],
        town_gap,
        *_borders(patchwork.owners, costs, barriers, len(towns)),
    )


def _claims(
    land: Land, barriers: Barriers, towns: tuple[Indices, Indices]
) -> Pieces[tuple[Floats, Indices]]:
    """Each cell's cost and owner, or -1. It is Dijkstra's search, a band of cells at a time."""
    side, count = land.side + 2, len(towns[0])
    ground, height = (
        np.pad(np.rint(each * COST_UNITS), 1).astype(np.int64).ravel() for each in barriers
    )
    steps = MOVES[:, 0] * side + MOVES[:, 1]
    step_lengths = np.rint(np.sqrt(np.abs(MOVES).sum(axis=1)) * COST_UNITS).astype(np.int64)
    # A claim is its cost times the count, plus its town. Nothing can better the sea's -1.
    claims = np.where(np.pad(land.is_land, 1), UNREACHED, -1).ravel()
    waiting, slots = (towns[0] + 1) * side + towns[1] + 1, np.empty(len(claims), np.intp)
    claims[waiting] = np.arange(count)
    while len(waiting):
        offers = claims[waiting]
        is_due = offers < offers.min() + BAND_COST * COST_UNITS * count
        due = waiting[is_due, None]
        ends = due + steps
        costs = ground[ends] * step_lengths // COST_UNITS + (height[due] - height[ends]).clip(0)
        offers = offers[is_due, None] + costs * count
        is_better = offers < claims[ends]
        np.minimum.at(claims, ends[is_better], offers[is_better])
        waiting = np.concatenate([waiting[~is_due], ends[is_better]])
        slots[waiting] = numbers = np.arange(len(waiting))  # quicker than np.unique
        waiting = waiting[slots[waiting] == numbers]
        yield 0.4
    claims = claims.reshape(side, side)[1:-1, 1:-1]
    is_claimed = (claims >= 0) & (claims < UNREACHED)
    owners = np.where(is_claimed, claims % count, -1).astype(np.intp)
    return np.where(is_claimed, claims // count / COST_UNITS, np.inf), owners


def _give_out_islets(land: Land, owners: Indices) -> None:
    """Land with no town goes whole to the parish whose shore is nearest to its middle."""
    is_owned, is_left = owners >= 0, land.is_land & (owners < 0)
    shore = np.nonzero(is_owned & grown(~is_owned))
    _, islets, sizes = np.unique(land.landmass[is_left], return_inverse=True, return_counts=True)
    middles = (np.bincount(islets, at) / sizes for at in np.nonzero(is_left))
    nearest = []
    for row, column in zip(*middles, strict=True):
        down, across = shore[0] - row, shore[1] - column
        nearest.append(int((down * down + across * across).argmin()))
    owners[is_left] = owners[shore][np.array(nearest, np.intp)][islets]


def _borders(
    owners: Indices, costs: Floats, barriers: Barriers, count: int
) -> tuple[Floats, Floats, Floats]:
    """For each pair of parishes: their border's length, its mean cost, and the best way over it."""
    lengths, totals = np.zeros((2, count * count))
    ways = np.full(count * count, np.inf)
    for here, there in (np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1]):
        is_border: NDArray[np.bool_] = (owners[here] != owners[there]) & (
            np.minimum(owners[here], owners[there]) >= 0
        )
        pairs = owners[here][is_border] * count + owners[there][is_border]
        step = np.maximum(barriers.ground[here][is_border], barriers.ground[there][is_border])
        lengths += np.bincount(pairs, minlength=count * count)
        totals += np.bincount(pairs, step, count * count)
        np.minimum.at(ways, pairs, costs[here][is_border] + costs[there][is_border])
    length, total, way = (each.reshape(count, count) for each in (lengths, totals, ways))
    length = length + length.T
    return length, (total + total.T) / length.clip(1), np.minimum(way, way.T)
