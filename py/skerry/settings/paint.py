"""Paint, as it is typed and as a link holds it.

Typed, it is strokes with `;` between them: `sea 0.07 0.78,0.55 0.95,0.55` is a brush, its radius
and its points, in map widths from the north-west corner. Before them may come `picture DATA`.
A link holds the strokes as one item, `packed DATA`. Both kinds of DATA are deflated bytes in
URL-safe base 64.
"""

import base64
import re
import zlib
from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.errors import RecipeError, counted, short_repr

BRUSHES = ("sea", "shallows", "lowland", "mountain", "erase")
MAX_STROKES, MAX_POINTS = 1000, 8000
PLACES, RADII = 100, 200  # steps in one map width; each is kept in a byte
OVERHANG = 0.5  # how far off the map a point may lie
PICTURE_SIDE, PICTURE_SHORE, PICTURE_TOP = 65, 8, 32  # its levels run from 0, the deep sea
LONGEST_TEXT = 200_000

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e-?\d+)?")

Point = tuple[float, float]


class Stroke(NamedTuple):
    brush: str
    radius: float
    points: tuple[Point, ...]

    def __str__(self) -> str:
        return " ".join([self.brush, f"{self.radius:g}", *(f"{x:g},{y:g}" for x, y in self.points)])


class Painting(NamedTuple):
    picture: str  # its DATA, or ""
    strokes: tuple[Stroke, ...]

    def __str__(self) -> str:
        return "; ".join(
            [f"picture {self.picture}"] * bool(self.picture) + [*map(str, self.strokes)]
        )


OPEN_SEA = Stroke("sea", 1.0, ((0.5, 0.5),))  # as the first stroke, it is what the eraser uncovers


def read(text: str) -> Painting:
    """
    >>> print(read("Sea 0.07  .78, .554 (0.95,0.55);\\nmountain 0.08 0.45,0.24;"))
    sea 0.07 0.78,0.55 0.95,0.55; mountain 0.08 0.45,0.24
    """
    if len(text) > LONGEST_TEXT:
        raise RecipeError(f"it has {len(text):,} characters; the limit is {LONGEST_TEXT:,}")
    picture, strokes = "", list[Stroke]()
    for item in filter(None, map(str.strip, re.split(r"[;\n]", text))):
        word, data, *_ = *re.split(r"[\s:]+", item, maxsplit=1), ""
        if word.lower() == "packed":
            strokes += _unpacked(data)
        elif word.lower() != "picture":
            strokes.append(_stroke(item, len(strokes) + 1))
        elif picture or strokes:
            raise RecipeError("a picture must come first, and there can be only one")
        else:
            levels_of(picture := "".join(data.split()))
    points = sum(len(stroke.points) for stroke in strokes)
    if len(strokes) > MAX_STROKES or points > MAX_POINTS:
        raise RecipeError(
            f"it has {counted(len(strokes), 'stroke')} with {points:,} points; "
            f"the limits are {MAX_STROKES:,} and {MAX_POINTS:,}"
        )
    return Painting(picture, tuple(strokes))


def tidied(text: str) -> str:
    return str(read(text))


def for_link(text: str) -> str:
    """The short form. It has only letters, digits and marks that chat programs leave alone."""
    picture, strokes = read(text)
    items = {"picture": picture, "packed": strokes and _packed(strokes)}
    return ";".join(f"{word}:{data}" for word, data in items.items() if data)


def with_picture(levels: NDArray[np.integer]) -> str:
    """The paint that is just this picture."""
    rises = np.diff(levels.astype(np.uint8).ravel(), prepend=np.uint8(0))
    return str(Painting(_deflated(rises.tobytes()), ()))


def levels_of(picture: str) -> NDArray[np.uint8]:
    levels = _inflated(picture, PICTURE_SIDE**2).cumsum(dtype=np.uint8)
    if levels.size != PICTURE_SIDE**2 or levels.max() > PICTURE_TOP:
        raise _damaged()
    return levels.reshape(PICTURE_SIDE, PICTURE_SIDE)


def _stroke(item: str, number: int) -> Stroke:
    def mistake(reason: str) -> RecipeError:
        return RecipeError(f"stroke {number}, {short_repr(item)}, {reason}")

    if re.search(r"^\w+\s+0,0*[1-9]", item):
        raise mistake("seems to have a decimal comma; write decimals with a point, as in 0.07")
    brush, *words = re.split(r"[\s,():]+", item.lower().replace("−", "-").strip("() "))
    if brush not in BRUSHES:
        raise mistake(f"has no such brush as {short_repr(brush)}; choose {', '.join(BRUSHES)}")
    if wrong := list(filterfalse(_NUMBER.fullmatch, words)):
        hint = "put ; between strokes" if wrong[0] in BRUSHES else "write numbers, such as 0.25"
        raise mistake(f"has {short_repr(wrong[0])} in it; {hint}")
    if len(words) < 3 or len(words) % 2 == 0:
        raise mistake(f"needs a radius and then points as x,y, such as '{brush} 0.07 0.78,0.55'")
    radius, *places = map(float, words)
    if not 1 / RADII <= radius <= 1:
        raise mistake(f"has a radius of {radius:g}; choose {1 / RADII} to 1 of the map's width")
    if outside := [place for place in places if not -OVERHANG <= place <= 1 + OVERHANG]:
        raise mistake(f"has a point at {outside[0]:g}; the map runs from 0 to 1")
    snapped = [round(place * PLACES) / PLACES + 0.0 for place in places]
    points = tuple(zip(snapped[::2], snapped[1::2], strict=True))
    return Stroke(brush, round(radius * RADII) / RADII, points)


def _packed(strokes: Sequence[Stroke]) -> str:
    """For each stroke: 255, its brush, its radius, and each point's step from the last one."""
    data, last = list[int](), (0, 0)
    for brush, radius, points in strokes:
        data += [255, BRUSHES.index(brush), round(radius * RADII)]
        for point in points:
            x, y = (round((place + OVERHANG) * PLACES) for place in point)
            data += [(x - last[0]) % 255, (y - last[1]) % 255]
            last = x, y
    return _deflated(bytes(data))


def _unpacked(data: str) -> list[Stroke]:
    first, *pieces = _inflated(data, 3 * MAX_STROKES + 2 * MAX_POINTS).tobytes().split(b"\xff")
    strokes, last = [], np.zeros(2, int)
    for piece in pieces:
        if first or len(piece) < 4 or len(piece) % 2 or piece[0] >= len(BRUSHES):
            raise _damaged()
        places = (last + np.frombuffer(piece[2:], np.uint8).reshape(-1, 2).cumsum(0, int)) % 255
        last = places[-1]
        if not 0 < piece[1] <= RADII or places.max() > (1 + 2 * OVERHANG) * PLACES:
            raise _damaged()
        points = tuple(map(tuple, ((places - OVERHANG * PLACES) / PLACES).tolist()))
        strokes.append(Stroke(BRUSHES[piece[0]], piece[1] / RADII, points))
    if not strokes:
        raise _damaged()
    return strokes


def _deflated(data: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def _inflated(text: str, most: int) -> NDArray[np.uint8]:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode("".join(text.split()) + "=="), most + 1)
    except (ValueError, zlib.error):
        raise _damaged() from None
    if not inflater.eof:
        raise _damaged()
    return np.frombuffer(data, np.uint8)


def _damaged() -> RecipeError:
    return RecipeError("the packed data is damaged; copy the whole link again")
