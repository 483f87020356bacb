"""A tile's address, zoom/x/y, as web maps write it."""

import re
from typing import NamedTuple

from skerry.errors import RecipeError

WHOLE_MAP = "0/0/0"
FINEST = 32_768  # gaps between samples across one map
DEEPEST = 11  # the zoom at which the smallest tile has that many
MAX_DIGITS = 100

_NUMBER = rf"([+-]?[0-9]{{1,{MAX_DIGITS}}})"
_ADDRESS = re.compile(r"\s*[/,\s]\s*".join([_NUMBER] * 3))


class Tile(NamedTuple):
    zoom: int
    x: int
    y: int

    @classmethod
    def read(cls, text: str) -> "Tile":
        """
        >>> Tile.read(" 2, −1, 03"), str(Tile.read("/2/1/3/"))
        (Tile(zoom=2, x=-1, y=3), '2/1/3')
        """
        found = _ADDRESS.fullmatch(text.replace("−", "-").strip().strip("/") or WHOLE_MAP)
        if not found:
            raise RecipeError(
                f"write zoom/x/y in whole numbers of up to {MAX_DIGITS} digits, such as 2/1/3"
            )
        tile = cls(*map(int, found.groups()))
        if not 0 <= tile.zoom <= DEEPEST:
            raise RecipeError(f"choose a zoom from 0 to {DEEPEST}")
        return tile

    def __str__(self) -> str:
        return f"{self.zoom}/{self.x}/{self.y}"

    def parts(self, zoom: int) -> list["Tile"]:
        """The tiles of a deeper zoom that cover this one, in reading order."""
        count = 1 << (zoom - self.zoom)
        xs, ys = (range(at * count, (at + 1) * count) for at in (self.x, self.y))
        return [Tile(zoom, x, y) for y in ys for x in xs]


def tidied(text: str) -> str:
    return str(Tile.read(text))


def deepest_zoom(size: int) -> int:
    """
    >>> deepest_zoom(257), deepest_zoom(512), deepest_zoom(4097)
    (7, 6, 3)
    """
    return (FINEST // (size - 1)).bit_length() - 1


def check_tile(text: str, size: int, is_endless: bool) -> None:
    tile = Tile.read(text)
    if tile.zoom > deepest_zoom(size):
        raise RecipeError(
            f"at size {size}, choose a zoom up to {deepest_zoom(size)}; or at zoom {tile.zoom}, "
            f"a size up to {(FINEST >> tile.zoom) + 1}. "
            f"A map has at most {FINEST + 1:,} samples across"
        )
    last = (1 << tile.zoom) - 1
    if not (is_endless or (0 <= tile.x <= last and 0 <= tile.y <= last)):
        allowed = f"from 0 to {last}" if last else "of 0"
        raise RecipeError(
            f"at zoom {tile.zoom}, choose an x and a y {allowed}; only the ocean has no edge"
        )
