r"""Pins, as text: `capital 0.6,0.61 Kingsport; road 0.49,0.38; remove 0.3,0.3`.

Each is a kind, a point in map widths from the north-west corner, and a name if one is wanted.
A removal may say what it removes, as `remove town 0.3,0.3`. A `;` in a name is written `\;`.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from fractions import Fraction
from typing import NamedTuple

from skerry.errors import RecipeError, short_repr
from skerry.settings.addresses import LANDMARKS, STEPS, Address
from skerry.settings.renames import checked_name, entries, escaped

RANKS = ("capital", "town", "village")
KINDS = (*RANKS, "harbour", "spawn", "road", *LANDMARKS)
REMOVABLE = ("town", "harbour", "spawn", *LANDMARKS)  # kinds of feature
SYNONYMS = {
    **dict.fromkeys(["harbor", "port"], "harbour"),
    **dict.fromkeys(["waypoint", "road waypoint"], "road"),
    **dict.fromkeys(["standing stones", "stone circle"], "stones"),
    "ruins": "ruin",
    "landmark": "marker",
}
MAX_PINS = 100
MAX_ENCODED = 4000  # bytes in all, so that the link has room for them
QUOTES = ('""', "''", "“”", "‘’")

_NUMBER = r"[+\-−]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_PIN = re.compile(
    rf"(?P<words>[^\W\d][^\d.(\[:=+−]*?)[\s:=,(\[]*(?P<x>{_NUMBER})(?:\s*[,，]\s*|\s+)"
    rf"(?P<y>{_NUMBER})(?:\s*[)\]])?(?:(?:\s*[,:=]\s*|\s+)(?P<name>.*))?"
)
_ANOTHER_PIN = re.compile(rf"\b({'|'.join(KINDS)}|remove)[\s:(]+[0-9]*\.[0-9]", re.IGNORECASE)
_DECIMAL_COMMAS = re.compile(r"\D*\b0,[0-9]+[\s,]+[01],[0-9]")
_UNSEEN = " \t\u00a0\u200b\ufeff"


class Pin(NamedTuple):
    """The point counts whole `STEPS`, as an address does."""

    kind: str  # one of `KINDS`, or "remove"
    east: int
    south: int
    name: str = ""
    target: str = ""  # the kind of feature that a removal takes, or "" for the nearest of any

    @property
    def address(self) -> Address:
        return Address(f"{self.kind} {self.target}".strip(), self.east, self.south)

    def __str__(self) -> str:
        bare = f"{self.address} {self.name}".strip()
        with suppress(RecipeError):
            if _pin(bare) == self:
                return escaped(bare)
        return escaped(f'{self.address} "{self.name}"')  # a name that would be read as more


def read(text: str) -> list[Pin]:
    r"""
    >>> for pin in read("Capital (.6, 0.6104) 'King’s  Port'\nstanding stones 0.2 0.7;"):
    ...     print(pin)
    capital 0.6,0.61 King’s Port
    stones 0.2,0.7
    """
    if (size := len(text.encode())) > MAX_ENCODED:
        raise RecipeError(f"the pins take {size:,} bytes; the limit is {MAX_ENCODED:,}")
    pins = []
    for number, entry in enumerate(filter(None, (e.strip(_UNSEEN) for e in entries(text))), 1):
        try:
            pins.append(_pin(entry))
        except RecipeError as error:
            raise RecipeError(f"pin {number}, {short_repr(entry)}: {error}") from None
    if len(pins := list(dict.fromkeys(pins))) > MAX_PINS:
        raise RecipeError(f"there are {len(pins)} pins; the limit is {MAX_PINS}")
    return pins


def written(pins: Iterable[Pin]) -> str:
    """In their order, since of two that clash the earlier holds."""
    return "; ".join(map(str, pins))


def tidied(text: str) -> str:
    tidy = written(read(text))
    read(tidy)  # it may have grown past the limit
    return tidy


def pin_at(kind: str, x: float, y: float, name: str = "") -> Pin:
    """A pin at a point in map widths. One that is off the map comes to its edge."""
    east, south = (min(max(round(at * STEPS), 0), STEPS) for at in (x, y))
    return Pin(kind, east, south, checked_name(name))


def _pin(entry: str) -> Pin:
    if _DECIMAL_COMMAS.match(entry):
        raise RecipeError("it seems to have decimal commas; write the point as 0.6,0.61")
    if not (found := _PIN.fullmatch(entry)):
        raise RecipeError("write a kind, a point and a name if you wish, as town 0.6,0.61 Uig")
    words = " ".join(re.split(r"[\s_]+|-(?=\w)", found["words"].lower().strip()))
    point = [Fraction(found[axis].replace("−", "-")) for axis in "xy"]
    kind, target = _kinds(words.removesuffix("-").strip())
    if words.endswith("-") or not all(0 <= at <= 1 for at in point):
        raise RecipeError("its point is off the map, which runs from 0 to 1 each way")
    name = _name(found["name"] or "")
    if name and kind in ("remove", "road"):
        raise RecipeError(f"a {kind} pin takes no name")
    return Pin(kind, round(point[0] * STEPS), round(point[1] * STEPS), name, target)


def _kinds(words: str) -> tuple[str, str]:
    """A pin's kind, and a removal's target."""
    first, _, rest = words.partition(" ")
    if first != "remove":
        return _known(words, KINDS, also=("remove",)), ""
    return first, rest and _known("town" if rest in RANKS else rest, REMOVABLE)


def _known(word: str, kinds: tuple[str, ...], also: tuple[str, ...] = ()) -> str:
    if (kind := SYNONYMS.get(word, word)) in kinds:
        return kind
    if (first := word.split()[0]) in kinds:
        raise RecipeError(f"put the name after the point, as {first} 0.6,0.61 Uig")
    close = get_close_matches(word, (*kinds, *also), n=1, cutoff=0.7)
    advice = f"did you mean {close[0]}?" if close else f"choose {', '.join((*kinds, *also))}"
    raise RecipeError(f"there is no such kind as {short_repr(word)}; {advice}")


def _name(text: str) -> str:
    """Within quotes, anything is a name."""
    if len(text) > 1 and text[0] + text[-1] in QUOTES:
        return checked_name(text[1:-1])
    if _ANOTHER_PIN.search(text):
        raise RecipeError("it seems to run on into another; put ; between pins")
    if re.match(r"[0-9]*\.[0-9]+($|[\s,])", text):
        raise RecipeError("it has a third number; a pin has one point, and stands on the ground")
    return checked_name(text)
