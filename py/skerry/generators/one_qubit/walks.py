"""The walks that make one-qubit islands differ. These are classical random choices."""

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.settings.walk_text import MOVES, positions

CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])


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


def player_walk(path: str) -> Floats:
    """[distance, xy]: where the player first reached each distance from the start."""
    walk: list[tuple[int, int]] = []
    for x, y in positions(path):
        if abs(x) + abs(y) == len(walk):
            walk.append((x, y))
    return np.array(walk, float)
