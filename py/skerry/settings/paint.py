"""Paint, as it is typed and as a link holds it.

Typed, it is strokes with `;` between them: `sea 0.07 0.78,0.55 0.95,0.55` is a brush, its radius
and its points, in map widths from the north-west corner. Before them may come `picture DATA`.
A link holds the strokes as `packed DATA`, and from the first sculpting one on as `fine DATA`. All
kinds of DATA are deflated bytes in URL-safe base 64.
"""

import base64
import re
import zlib
from collections.abc import Sequence
from itertools import filterfalse, pairwise, takewhile
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skerry.errors import RecipeError, counted, short_repr

BRUSHES = ("sea", "shallows", "lowland", "mountain", "erase")  # these turn the qubits
SCULPTING_BRUSHES = ("level", "lake", "river", "cliff")  # these are classical, from edition 2
ALL_BRUSHES = (*BRUSHES, *SCULPTING_BRUSHES)
MAX_STROKES, MAX_POINTS = 1000, 8000
PLACES, RADII = 100, 200  # steps in one map width; each is kept in a byte
FINE_STEPS = 10_000  # in one map width, for a sculpting stroke and for any eraser after one
FINE_RADII = (0.0002, 0.1)  # the least and the most; an eraser may be as wide as ever
MAX_SCULPTED_LENGTH = 100  # of all sculpting strokes together, in map widths
OVERHANG = 0.5  # how far off the map a point may lie
PICTURE_SIDE, PICTURE_SHORE, PICTURE_TOP = 65, 8, 32  # its levels run from 0, the deep sea
LONGEST_TEXT = 200_000

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e-?\d+)?")
_SCULPTING = re.compile(f"(^|; )({'|'.join(SCULPTING_BRUSHES)}) ")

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
    picture, strokes, is_sculpted = "", list[Stroke](), False
    for item in filter(None, map(str.strip, re.split(r"[;\n]", text))):
        word, data, *_ = *re.split(r"[\s:]+", item, maxsplit=1), ""
        if word.lower() == "packed":
            strokes += _unpacked(data)
        elif word.lower() == "fine":
            for stroke in _finely_unpacked(data):
                strokes.append(_stroke(str(stroke), len(strokes) + 1, is_sculpted))
                is_sculpted |= stroke.brush in SCULPTING_BRUSHES
        elif word.lower() != "picture":
            strokes.append(_stroke(item, len(strokes) + 1, is_sculpted))
            is_sculpted |= strokes[-1].brush in SCULPTING_BRUSHES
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
    if (length := sculpted_length(strokes)) > MAX_SCULPTED_LENGTH:
        raise RecipeError(
            f"its level, lake, river and cliff strokes are {length:,.1f} map widths long in all; "
            f"the limit is {MAX_SCULPTED_LENGTH}"
        )
    return Painting(picture, tuple(strokes))


def sculpted_length(strokes: Sequence[Stroke]) -> float:
    """In map widths."""
    paths = (each.points for each in strokes if each.brush in SCULPTING_BRUSHES)
    return round(sum(dist(*leg) for path in paths for leg in pairwise(path)), 6)


def first_edition(tidy_text: str) -> int:
    """The first edition of the landscapes that has all of its brushes."""
    return 2 if _SCULPTING.search(tidy_text) else 1


def for_qubits(tidy_text: str) -> str:
    """The part that turns the qubits.

    >>> for_qubits("sea 0.1 0.2,0.2; lake 0.01 0.5,0.5; erase 0.001 0.5,0.5")
    'sea 0.1 0.2,0.2'
    """
    if not _SCULPTING.search(tidy_text):
        return tidy_text
    picture, strokes = read(tidy_text)
    felt = tuple(each for each in strokes if each.brush in BRUSHES and each.radius >= 1 / RADII)
    is_blank = not picture and all(each.brush == "erase" for each in felt)
    return "" if is_blank else tidied(str(Painting(picture, felt)))


def for_sculpting(tidy_text: str) -> tuple[Stroke, ...]:
    """The sculpting strokes, and the erasers that come after the first of them."""
    first = _SCULPTING.search(tidy_text)
    strokes = read(tidy_text[first.start() :]).strokes if first else ()
    return tuple(each for each in strokes if each.brush in (*SCULPTING_BRUSHES, "erase"))


def tidied(text: str) -> str:
    return str(read(text))


def for_link(text: str) -> str:
    """The short form. It has only letters, digits and marks that chat programs leave alone."""
    picture, strokes = read(text)
    coarse = tuple(takewhile(lambda stroke: stroke.brush in BRUSHES, strokes))
    fine = strokes[len(coarse) :]
    items = {
        "picture": picture,
        "packed": coarse and _packed(coarse),
        "fine": fine and _finely_packed(fine),
    }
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


def _stroke(item: str, number: int, is_sculpted: bool) -> Stroke:
    def mistake(reason: str) -> RecipeError:
        return RecipeError(f"stroke {number}, {short_repr(item)}, {reason}")

    if re.search(r"^\w+\s+0,0*[1-9]", item):
        raise mistake("seems to have a decimal comma; write decimals with a point, as in 0.07")
    brush, *words = re.split(r"[\s,():]+", item.lower().replace("−", "-").strip("() "))
    if brush not in ALL_BRUSHES:
        raise mistake(f"has no such brush as {short_repr(brush)}; choose {', '.join(ALL_BRUSHES)}")
    if wrong := list(filterfalse(_NUMBER.fullmatch, words)):
        hint = "put ; between strokes" if wrong[0] in ALL_BRUSHES else "write numbers, such as 0.25"
        raise mistake(f"has {short_repr(wrong[0])} in it; {hint}")
    if len(words) < 3 or len(words) % 2 == 0:
        raise mistake(f"needs a radius and then points as x,y, such as '{brush} 0.07 0.78,0.55'")
    radius, *places = map(float, words)
    (least, most), radius_steps, place_steps = (1 / RADII, 1.0), RADII, PLACES
    if brush in SCULPTING_BRUSHES:
        (least, most), radius_steps, place_steps = FINE_RADII, FINE_STEPS, FINE_STEPS
    elif brush == "erase" and is_sculpted:
        least, radius_steps, place_steps = FINE_RADII[0], FINE_STEPS, FINE_STEPS
    if not least <= radius <= most:
        raise mistake(f"has a radius of {radius:g}; choose {least} to {most:g} of the map's width")
    if outside := [place for place in places if not -OVERHANG <= place <= 1 + OVERHANG]:
        raise mistake(f"has a point at {outside[0]:g}; the map runs from 0 to 1")
    snapped = [round(place * place_steps) / place_steps + 0.0 for place in places]
    points = tuple(zip(snapped[::2], snapped[1::2], strict=True))
    return Stroke(brush, round(radius * radius_steps) / radius_steps, points)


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


def _finely_packed(strokes: Sequence[Stroke]) -> str:
    """16-bit numbers, with all their low bytes first.

    For each stroke: its brush, its radius, how many points it has, the largest unit that measures
    them all, and each one's step from the last in that unit.
    """
    numbers = list[int]()
    for brush, radius, points in strokes:
        places = np.rint(np.array(points) * FINE_STEPS).astype(int)
        unit = int(np.gcd.reduce(places.ravel(), initial=FINE_STEPS))
        numbers += [ALL_BRUSHES.index(brush), round(radius * FINE_STEPS), len(points), unit]
        numbers += np.diff(places // unit, axis=0, prepend=0).ravel().tolist()
    # With 128 added, small steps either way have no high byte.
    data = (np.array(numbers) + 128).astype("<i2").view(np.uint8).reshape(-1, 2)
    return _deflated(data.T.tobytes())


def _finely_unpacked(data: str) -> list[Stroke]:
    halves = _inflated(data, 2 * (4 * MAX_STROKES + 2 * MAX_POINTS))
    if not halves.size or halves.size % 2:
        raise _damaged()
    numbers = halves.reshape(2, -1).T.copy().view("<i2").ravel().astype(np.int64) - 128
    strokes = []
    while len(numbers) >= 4:
        brush, radius, count, unit = numbers[:4].tolist()
        if not (0 <= brush < len(ALL_BRUSHES) and 0 < 2 * count <= len(numbers) - 4):
            raise _damaged()
        steps, numbers = np.split(numbers[4:], [2 * count])
        places = steps.reshape(-1, 2).cumsum(axis=0) * unit / FINE_STEPS
        points = tuple(map(tuple, places.tolist()))
        strokes.append(Stroke(ALL_BRUSHES[brush], radius / FINE_STEPS, points))
    if len(numbers):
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
