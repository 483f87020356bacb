"""The walks that make one-qubit islands differ. These are classical random choices."""

import re
from collections.abc import Iterator

import numpy as np

from skerry.errors import RecipeError, shown
from skerry.quantum.portable import Floats
from skerry.terrain.streams import Stream

MOVES = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}  # y grows southwards, as rows do
CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])
REACH = 20  # a player may go this far along each axis: the extent of `ridge`
MAX_MOVES = 4000


def outward_walk(seed: str, steps: int) -> Floats:
    """[distance, xy]: random unit steps, kept only when they lead further out."""
    stream = Stream(seed, "ridge walk")
    moves = list(MOVES.values())
    walk = [(0, 0)]
    while len(walk) <= steps:
        dx, dy = moves[int(stream.integers(len(moves)))]
        x, y = walk[-1][0] + dx, walk[-1][1] + dy
        if abs(x) + abs(y) == len(walk):
            walk.append((x, y))
    return np.array(walk, float)


def corner_walkers(seed: str, steps: int) -> Floats:
    """[walker, step, xy]: four walkers, each heading for its own corner along x or y."""
    along_x = Stream(seed, "walkers").integers(2, (steps, len(CORNERS))).T
    moves = np.stack([along_x, 1 - along_x], axis=-1) * CORNERS[:, None]
    return np.pad(moves.cumsum(axis=1), ((0, 0), (1, 0), (0, 0))).astype(float)


def positions(path: str) -> Iterator[tuple[int, int]]:
    """Where a player stands at the start, and after each move."""
    x = y = 0
    yield x, y
    for move in path:
        x, y = x + MOVES[move][0], y + MOVES[move][1]
        yield x, y


def player_walk(path: str) -> Floats:
    """[distance, xy]: where the player first reached each distance from the start."""
    walk: list[tuple[int, int]] = []
    for x, y in positions(path):
        if abs(x) + abs(y) == len(walk):
            walk.append((x, y))
    return np.array(walk, float)


def checked_path(text: str) -> str:
    """A path of the letters N, E, S and W that stays on the map."""
    path = "".join(text.split()).upper()
    if len(path) > MAX_MOVES:
        raise RecipeError(f"it has {len(path)} moves; the limit is {MAX_MOVES}")
    if stray := re.search("[^NESW]", path):
        raise RecipeError(f"move {stray.start() + 1} is {shown(stray[0])}; use N, E, S and W")
    for move, (x, y) in enumerate(positions(path)):
        if max(abs(x), abs(y)) > REACH:
            raise RecipeError(f"move {move} leaves the map; stay within {REACH} of the start")
    return path
