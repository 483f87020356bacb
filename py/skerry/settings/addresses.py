"""A place by its kind and where it is, as text: `town 0.62,0.31`.

The point is in map widths from the north-west corner of tile 0/0/0, as paint's points are.
"""

import re
from fractions import Fraction
from typing import NamedTuple

LANDMARKS = ("lighthouse", "tower", "ruin", "stones", "marker")
REGIONS = ("sea", "range", "forest")
KINDS = ("coast", "lake", "river", "peak", "town", "harbour", *LANDMARKS, *REGIONS)
SYNONYMS = {"island": "coast", "capital": "town", "village": "town", "harbor": "harbour"}
STEPS = 1000  # in one map width

_NUMBER = r"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))"
_ADDRESS = re.compile(rf"([a-z]+)[\s:(]+{_NUMBER}(?:\s*,\s*|\s+){_NUMBER}[\s)]*")


class Address(NamedTuple):
    """The point counts whole `STEPS`, since a float would misplace it far out in the ocean."""

    kind: str
    east: int
    south: int

    def __str__(self) -> str:
        return f"{self.kind} {_decimal(self.east)},{_decimal(self.south)}"


def address_in(text: str) -> Address | None:
    """
    >>> print(address_in("Village (.6204, −3)"), address_in("Ben More"))
    town 0.62,-3 None
    """
    found = _ADDRESS.fullmatch(text.strip().lower().replace("−", "-"))
    if not found or (kind := SYNONYMS.get(found[1], found[1])) not in KINDS:
        return None
    return Address(kind, *(round(Fraction(number) * STEPS) for number in found.groups()[1:]))


def _decimal(steps: int) -> str:
    whole, part = divmod(abs(steps), STEPS)
    return f"{'-' * (steps < 0)}{whole}.{part:03}".rstrip("0").rstrip(".")
