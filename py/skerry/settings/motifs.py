"""Motifs, the small maps that tartans grow from, and the text that stands for them in a link.

A motif is `random`, a drawing's name, or painted. A painted one is its side, a colon, and then its
cells row by row: a letter for a height, from a = 1/26 to z = 1, and a number for that many empty
cells. So `4:5zz2m` has two full cells in its second row, and a half-height one below the first.
"""

import re
from string import ascii_lowercase as LETTERS

import numpy as np

from skerry.errors import RecipeError
from skerry.portable.arithmetic import Floats
from skerry.portable.streams import Stream
from skerry.settings.drawings import DRAWINGS

SIDES = (4, 8, 16, 32)
NAMES = ("random", *DRAWINGS)
LEVELS = len(LETTERS)
RANDOM_CELLS = 5

PAINTED = re.compile(r"(4|8|16|32):((?:[a-z]|[0-9]{1,4}(?![0-9])){0,1024})")


def heights(motif: str, side: int, seed: str) -> Floats:
    """A motif's cells. Only a random one uses `side` and `seed`."""
    if motif == "random":
        return _random(side, seed)
    return DRAWINGS[motif].copy() if motif in DRAWINGS else _unpacked(motif)


def painted(cells: Floats) -> str:
    """The text for a square of heights from 0 to 1."""
    marks = "".join(f".{LETTERS}"[level] for level in np.rint(cells * LEVELS).astype(int).flat)
    return f"{len(cells)}:" + re.sub(r"\.+", lambda gap: str(len(gap[0])), marks.rstrip("."))


def checked(text: str) -> str:
    motif = re.sub(r"^rune\s+", "rune", text.strip().lower()).replace(
        "chequerboard", "checkerboard"
    )
    return motif if motif in NAMES else painted(_unpacked(motif))


def _random(side: int, seed: str) -> Floats:
    """A few distinct cells, one at full height. All are heights that can be painted."""
    stream = Stream(seed, "motif")
    levels = np.append(LEVELS, 1 + stream.integers(LEVELS, RANDOM_CELLS - 1))
    cells = np.zeros(side * side)
    cells[stream.permutation(side * side)[:RANDOM_CELLS]] = levels / LEVELS
    return cells.reshape(side, side)


def _unpacked(motif: str) -> Floats:
    if not (match := PAINTED.fullmatch(motif)):
        raise RecipeError(f"choose {', '.join(NAMES)}, or painted cells such as 4:5zz2m")
    side = int(match[1])
    marks = re.sub(r"[0-9]+", lambda gap: "." * int(gap[0]), match[2])
    if len(marks) > side * side:
        raise RecipeError(f"it has {len(marks)} cells; {side}×{side} holds {side * side}")
    levels = [LETTERS.find(mark) + 1 for mark in marks.ljust(side * side, ".")]
    cells: Floats = np.array(levels, float).reshape(side, side) / LEVELS
    return cells
