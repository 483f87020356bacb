"""The cheapest ways across land or sea, on a grid with sixteen moves from each node."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from skerry.places.land import NODES, STRIDE, Land
from skerry.places.masks import Mask, grown
from skerry.portable.arithmetic import Floats
from skerry.portable.fields import Field


class RoadCosts(NamedTuple):
    """A metre of road on level, dry ground costs 1."""

    per_side_slope: float = 1.5
    ledge_slope: float = 0.45  # a steeper face has gullies that only a finer map shows
    per_ledge_slope: float = 40
    by_fresh_water: float = 14  # over or beside it
    by_shore: float = 60  # a move's middle may touch the shore, where land is narrow
    doubling_grade: float = 0.09
    steep_grade: float = 0.22  # one to avoid at almost any price
    per_steep_grade: float = 400
    reuse: float = 0.35  # the share that a road costs once it is built, so that roads merge


class SearchRules(NamedTuple):
    estimate_per_m: float = 1.2  # the cost expected of each metre still to go
    # The nodes whose estimates are within this factor of the best, and this much more, go together.
    band_factor: float = 1.03
    band: float = 160


COSTS, SEARCH = RoadCosts(), SearchRules()
FORWARD_MOVES = [(0, 1), (1, 2), (1, 1), (2, 1), (1, 0), (2, -1), (1, -1), (1, -2)]
MOVES = np.array(FORWARD_MOVES + [(-down, -across) for down, across in FORWARD_MOVES])
MARGIN = 2  # nodes round the grid, so that no move leaves it


def ground_cost(land: Land, slope_factor: float) -> Field:
    """The cost of a metre of level road in each cell: more on a hillside, and by water."""
    by_fresh_water = grown(land.is_fresh).astype(np.float32)
    cost: Field = 1 + land.slope * COSTS.per_side_slope + COSTS.by_fresh_water * by_fresh_water
    cost += COSTS.per_ledge_slope * (land.slope * slope_factor - COSTS.ledge_slope).clip(0)
    cost[~land.is_passable] += COSTS.by_shore
    cost[~land.is_land | land.is_lake | land.is_void] = np.inf
    return cost


def grade_cost(grade: Field) -> Field:
    """What a climb adds to a metre's cost. It grows as the square, so roads wind up a slope."""
    gentle = grade * grade * (1 / (COSTS.doubling_grade * COSTS.doubling_grade))
    cost: Field = gentle + COSTS.per_steep_grade * (grade - COSTS.steep_grade).clip(0)
    return cost


class Router:
    """A node is a number, and a move adds one of `steps` to it."""

    def __init__(self, land: Land, elevation_m: Field, cell_costs: Field, is_open: Mask) -> None:
        rim = MARGIN * STRIDE
        elevation_m, is_open = np.pad(elevation_m, rim), np.pad(is_open, rim)[NODES]
        cell_costs, self._land = np.pad(cell_costs, rim, constant_values=np.inf), land

        self.side, self._estimate_per_node = (
            len(is_open),
            SEARCH.estimate_per_m * STRIDE * land.cell_m,
        )
        self._band = SEARCH.band * land.scale.wider
        self.steps = MOVES[:, 0] * self.side + MOVES[:, 1]
        nodes, (rows, columns) = np.flatnonzero(is_open), np.nonzero(is_open)
        cells = (rows * len(elevation_m) + columns) * STRIDE
        self.costs = np.full((is_open.size, len(MOVES)), np.inf, np.float32)
        for move, (down, across) in enumerate(FORWARD_MOVES):
            is_move = is_open.take(nodes + self.steps[move])
            # The cells at a move's start, middle and end, which cut it into two halves.
            way = cells[is_move] + (down * len(elevation_m) + across) * np.arange(3)[:, None]
            half_m = float(np.sqrt(down * down + across * across)) * land.cell_m
            climbs = grade_cost(np.abs(np.diff(elevation_m.take(way), axis=0)) * (1 / half_m))
            start, middle, end = cell_costs.take(way)
            cost = (climbs[0] + climbs[1] + middle + 0.5 * (start + end)) * half_m
            self.costs[nodes[is_move], move] = cost
            self.costs[nodes[is_move] + self.steps[move], move + len(FORWARD_MOVES)] = cost

    def nodes(self, points: Floats) -> list[int]:
        rows, columns = (at // STRIDE + MARGIN for at in self._land.cells(points))
        return list((rows * self.side + columns).tolist())

    def points(self, nodes: list[int]) -> Floats:
        return self._land.points(*(np.stack(np.divmod(nodes, self.side)) - MARGIN) * STRIDE)

    def route(
        self, start: int, goal: int, budget: float = np.inf, avoiding: Collection[int] = ()
    ) -> list[int]:
        """The nodes from goal to start, or none. It is an A* search, a band of nodes at a time."""
        down, across = (
            np.arange(self.side, dtype=np.float32) - at for at in divmod(goal, self.side)
        )
        to_go = np.sqrt((down * down)[:, None] + across * across).ravel() * self._estimate_per_node
        spent, slots = np.full_like(to_go, np.inf), np.empty(len(to_go), np.intp)
        closed = [node for node in avoiding if node not in (start, goal)]
        spent[closed], spent[start], waiting = -1, 0, np.array([start])
        while len(waiting):
            estimates = spent[waiting] + to_go[waiting]
            if (least := estimates.min()) >= min(spent[goal], budget):
                break
            is_due = estimates < least * SEARCH.band_factor + self._band
            due = waiting[is_due]
            new_costs, ends = self.costs.take(due, 0) + spent[due, None], due[:, None] + self.steps
            better = np.flatnonzero(new_costs < spent.take(ends))
            np.minimum.at(spent, ends := ends.take(better), new_costs.take(better))
            waiting = np.concatenate([waiting[~is_due], ends])
            slots[waiting] = numbers = np.arange(len(waiting))  # quicker than np.unique
            waiting = waiting[slots[waiting] == numbers]
        if not spent[goal] < budget:
            return []
        spent[closed], way = np.inf, [goal]
        while (at := way[-1]) != start:
            way.append(int(at + self.steps[(spent[at + self.steps] + self.costs[at]).argmin()]))
        return way

    def build(self, moves: list[tuple[int, int]]) -> None:
        for one, other in moves:
            for start, end in (one, other), (other, one):
                self.costs[start, self.steps == end - start] *= COSTS.reuse
