"""The cheapest ways across land, on a grid with sixteen moves from each node."""

import numpy as np

from skerry.places.land import Land
from skerry.places.masks import Whole, grown
from skerry.places.towns import STRIDE, passable

HALF = [(0, 1), (1, 2), (1, 1), (2, 1), (1, 0), (2, -1), (1, -1), (1, -2)]
MOVES = np.array(HALF + [(-down, -across) for down, across in HALF])
MARGIN = 2  # nodes round the grid, so that no move leaves it
EASY, STEEP = 0.09, 0.22  # the grade that doubles a road's cost, and one to avoid at any price
LEDGE = 40  # the cost of crossing a steep face, whose gullies only a finer map shows
FORD = 14  # how many times dearer it is to build over or beside a river
REUSE = 0.35  # the cost of a road that is there already, so that roads merge
HURRY = 1.2  # the cost expected of each metre still to go
BAND = 160  # the range of costs that the search settles at a time


class Router:
    """A node is a number, and a move adds one of `steps` to it."""

    def __init__(self, land: Land, steepness: float) -> None:
        rim = MARGIN * STRIDE
        ground = np.pad(land.ground * np.float32(steepness), rim)
        toll = 1 + land.slope * 1.5 + FORD * grown(land.is_fresh).astype(np.float32)
        toll += LEDGE * (land.slope * steepness - 0.45).clip(0)
        toll[~passable(land)] += 60  # a move's middle may touch the shore, where land is narrow
        toll[~land.is_land | land.is_lake] = np.inf
        toll = np.pad(toll, rim, constant_values=np.inf)
        is_open = np.pad(passable(land), rim)[::STRIDE, ::STRIDE]

        self.side, self._hurry = len(is_open), HURRY * STRIDE * land.spacing
        self.steps = MOVES[:, 0] * self.side + MOVES[:, 1]
        nodes, (rows, columns) = np.flatnonzero(is_open), np.nonzero(is_open)
        cells = (rows * len(ground) + columns) * STRIDE
        self.costs = np.full((is_open.size, len(MOVES)), np.inf, np.float32)
        for move, (down, across) in enumerate(HALF):
            is_move = is_open.take(nodes + self.steps[move])
            way = cells[is_move] + (down * len(ground) + across) * np.arange(3)[:, None]
            half = float(np.sqrt(down * down + across * across)) * land.spacing
            grade = np.abs(np.diff(ground.take(way), axis=0)) * (1 / half)
            climb = grade * grade * (1 / (EASY * EASY)) + 400 * (grade - STEEP).clip(0)
            tolls = toll.take(way)
            cost = (climb[0] + climb[1] + tolls[1] + 0.5 * (tolls[0] + tolls[2])) * half
            self.costs[nodes[is_move], move] = cost
            self.costs[nodes[is_move] + self.steps[move], move + len(HALF)] = cost

    def node(self, row: int, column: int) -> int:
        return (row // STRIDE + MARGIN) * self.side + column // STRIDE + MARGIN

    def cells(self, nodes: list[int]) -> Whole:
        """The rows and the columns of the land."""
        cells: Whole = (np.stack(np.divmod(nodes, self.side)) - MARGIN) * STRIDE
        return cells

    def route(self, start: int, goal: int, dearest: float = np.inf) -> list[int]:
        """The nodes from goal to start, or none. It is an A* search, a band of nodes at a time."""
        down, across = (
            np.arange(self.side, dtype=np.float32) - at for at in divmod(goal, self.side)
        )
        ahead = np.sqrt((down * down)[:, None] + across * across).ravel() * self._hurry
        spent, slots = np.full_like(ahead, np.inf), np.empty(len(ahead), np.intp)
        spent[start], waiting = 0, np.array([start])
        while len(waiting):
            hopes = spent[waiting] + ahead[waiting]
            if (least := hopes.min()) >= min(spent[goal], dearest):
                break
            is_due = hopes < least * 1.03 + BAND
            due = waiting[is_due]
            offers, ends = self.costs.take(due, 0) + spent[due, None], due[:, None] + self.steps
            better = np.flatnonzero(offers < spent.take(ends))
            np.minimum.at(spent, ends := ends.take(better), offers.take(better))
            waiting = np.concatenate([waiting[~is_due], ends])
            slots[waiting] = numbers = np.arange(len(waiting))  # quicker than np.unique
            waiting = waiting[slots[waiting] == numbers]
        if not spent[goal] < dearest:
            return []
        way = [goal]
        while (at := way[-1]) != start:
            way.append(int(at + self.steps[(spent[at + self.steps] + self.costs[at]).argmin()]))
        return way

    def build(self, moves: list[tuple[int, int]]) -> None:
        for one, other in moves:
            for start, end in (one, other), (other, one):
                self.costs[start, self.steps == end - start] *= REUSE
