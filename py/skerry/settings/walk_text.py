"""A player's path, written as the letters N, E, S and W."""

import re
from collections.abc import Iterator

from skerry.errors import RecipeError, short_repr

MOVES = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}  # y grows southwards, as rows do
REACH = 20  # a player may go this far along each axis: the extent of `ridge`
MAX_MOVES = 4000


def positions(path: str) -> Iterator[tuple[int, int]]:
    """Where a player stands at the start, and after each move."""
    x = y = 0
    yield x, y
    for move in path:
        x, y = x + MOVES[move][0], y + MOVES[move][1]
        yield x, y


def checked_path(text: str) -> str:
    """A path of the letters N, E, S and W that stays on the map."""
    path = "".join(text.split()).upper()
    if len(path) > MAX_MOVES:
        raise RecipeError(f"it has {len(path)} moves; the limit is {MAX_MOVES}")
    if stray := re.search("[^NESW]", path):
        raise RecipeError(f"move {stray.start() + 1} is {short_repr(stray[0])}; use N, E, S and W")
    for move, (x, y) in enumerate(positions(path)):
        if max(abs(x), abs(y)) > REACH:
            raise RecipeError(f"move {move} leaves the map; stay within {REACH} of the start")
    return path
