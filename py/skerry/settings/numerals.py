"""Numbers as people type them: `0,4`, `1 200`, `35%`, `4 km`, `64×64`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import TypeAlias

from skerry.errors import RecipeError

Units: TypeAlias = Mapping[str, int]  # a unit's spelling: the power of ten that it stands for

PERCENT: Units = {"%": -2, "percent": -2}
DEGREES: Units = dict.fromkeys(["°", "º", "deg", "degrees"], 0)
METRES: Units = {
    **dict.fromkeys(["m", "metre", "metres", "meter", "meters"], 0),
    **dict.fromkeys(["km", "kilometre", "kilometres", "kilometer", "kilometers"], 3),
}
CELLS: Units = dict.fromkeys(["px", "pixels", "cells"], 0)

POINTS = (
    *("n", "nne", "ne", "ene", "e", "ese", "se", "sse"),
    *("s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"),
)
IN_FULL = str.maketrans({"n": "north", "e": "east", "s": "south", "w": "west"})
COMPASS = {  # in whole degrees. A westerly blows from the west
    name: (45 * number + 1) // 2
    for number, point in enumerate(POINTS)
    for name in (point, point.translate(IN_FULL), point.translate(IN_FULL) + "erly")
}

MINUSES = "−–‐‑"
MAX_LENGTH = 100
QUANTITY = re.compile(
    r"(?P<sign>[-+]?) ?(?P<digits>[\d.,'’ ]*\d)(?P<exponent>e[-+]?\d{1,3})? ?(?P<unit>\D*)"
)
# The mark between thousands is never the decimal mark as well.
GROUPED = re.compile(r"(?P<whole>[1-9]\d{0,2}([.,'’ ])\d{3}(\2\d{3})*)((?!\2)[.,](?P<part>\d+))?")
UNGROUPED = re.compile(r"\d*[.,]?\d+")
SIDES = re.compile(r"\s*(\S.*?)\s*[x×]\s*(\d.*)", re.IGNORECASE)


def read_number(text: str, units: Units, whole: bool) -> int | float | None:
    """The number in a text, in the unit whose power is 0, or None if it holds none."""
    for read in (int, float):
        with suppress(ValueError):
            return read(text)
    plain = re.sub(f"[{MINUSES}]", "-", " ".join(text.lower().split()))
    quantity = QUANTITY.fullmatch(plain) if len(plain) <= MAX_LENGTH else None
    if not quantity or quantity["unit"] not in ("", *units):
        return None
    if (digits := _with_a_point(quantity["digits"], whole)) is None:
        return None
    number = Decimal(quantity["sign"] + digits + (quantity["exponent"] or ""))
    value = float(number.scaleb(units.get(quantity["unit"], 0)))  # 0.7 / 100 is not 0.007
    return int(value) if value.is_integer() else value


def read_side(text: str) -> int | float | None:
    """The side of a square, from `64`, `64 px` or `64x64`."""
    both = SIDES.fullmatch(text) if len(text) <= MAX_LENGTH else None
    sides = {read_number(side, CELLS, whole=True) for side in (both.groups() if both else [text])}
    if None in sides:
        return None
    if len(sides) > 1:
        raise RecipeError("it is a square, so give one side")
    return sides.pop()


def _with_a_point(digits: str, whole: bool) -> str | None:
    """The digits with a point for decimals, and nothing between thousands."""
    grouped = GROUPED.fullmatch(digits)
    decimal = digits.replace(",", ".") if UNGROUPED.fullmatch(digits) else None
    if not grouped or decimal == digits:  # a lone point is always a decimal point
        return decimal
    thousands = re.sub(r"\D", "", grouped["whole"])
    if decimal and not whole:
        shortest = decimal.rstrip("0").rstrip(".")
        raise RecipeError(
            f"its comma is ambiguous; write {thousands} if it marks thousands, "
            f"or {shortest} if it marks decimals"
        )
    return f"{thousands}.{grouped['part'] or 0}"
