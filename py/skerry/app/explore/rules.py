"""The rules of the game. Its whole state is the path, as the letters N, E, S and W."""

from itertools import pairwise
from math import copysign

from skerry.generators.one_qubit import walks
from skerry.settings.walk_text import MAX_MOVES, MOVES, REACH, positions

Place = tuple[int, int]

LAST_RING = 2 * REACH  # the four corners
NEAR_CORNER = 3  # steps; a finger cannot press the very corner of the map


def position(path: str) -> Place:
    return path.count("E") - path.count("W"), path.count("S") - path.count("N")


def rings(path: str) -> int:
    """How far out the land has been made, in steps from the start."""
    return max(abs(x) + abs(y) for x, y in positions(path))


def stepped(path: str, move: str) -> str:
    """The path after one more move. The edge of the map stops the player."""
    if max(map(abs, position(path + move))) > REACH:
        return path
    return (shortened(path) if len(path) >= MAX_MOVES else path) + move


def move_towards(path: str, x: float, y: float) -> str:
    """The move that gets closest to a point, or "" if the player stands on it."""
    if min(abs(x), abs(y)) >= REACH - NEAR_CORNER:
        x, y = copysign(REACH, x), copysign(REACH, y)
    here = position(path)
    east, south = (
        min(max(goal, -REACH), REACH) - start for goal, start in zip((x, y), here, strict=True)
    )
    if max(abs(east), abs(south)) <= 0.5:
        return ""
    return max(MOVES, key=lambda move: MOVES[move][0] * east + MOVES[move][1] * south)


def direct_path(path: str) -> str:
    """A direct path that first reaches each ring where this one did, and so makes the same land."""
    firsts = [(int(x), int(y)) for x, y in walks.player_walk(path)]
    return "".join(_route(start, end) for start, end in pairwise(firsts))


def shortened(path: str) -> str:
    """A path without detours, which makes the same land and ends in the same place."""
    direct = direct_path(path)
    return direct + _route(position(direct), position(path))


def _route(start: Place, end: Place) -> str:
    """Inward moves come first, so that no new ring is reached on the way."""
    inward = outward = ""
    for here, there, (back, forth) in zip(start, end, (("W", "E"), ("N", "S")), strict=True):
        innermost = sorted((here, 0, there))[1]
        move = forth if there > here else back
        inward += move * abs(innermost - here)
        outward += move * abs(there - innermost)
    return inward + outward
