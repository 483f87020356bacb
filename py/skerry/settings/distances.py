"""A real distance that keeps the unit that it was given in, such as `6 mi`."""

from typing import NamedTuple

from skerry.errors import RecipeError
from skerry.settings.numerals import METRES, Units, read_number

METRES_IN = {"m": 1.0, "km": 1000.0, "ft": 0.3048, "mi": 1609.344}
SPELLINGS = {
    **{word: "km" if power else "m" for word, power in METRES.items()},
    **dict.fromkeys(["ft", "foot", "feet", "'", "’", "′"], "ft"),
    **dict.fromkeys(["mi", "mile", "miles"], "mi"),
}
UNITS: Units = dict.fromkeys(SPELLINGS, 0)
NOTHING = ("", "none", "off")
SHORTEST_M, LONGEST_M = 0.001, 1e7


class Distance(NamedTuple):
    number: float
    unit: str

    @classmethod
    def read(cls, text: str) -> "Distance":
        """A bare number is in metres.

        >>> print(Distance.read("6 Miles"), "|", Distance.read("2,5km"), "|", Distance.read("500"))
        6 mi | 2.5 km | 500 m
        """
        text = text.strip().lower().removesuffix(".")
        if (number := read_number(text, UNITS, whole=False)) is None:
            raise RecipeError("give a distance in m, km, ft or mi, such as 6 mi")
        word = max(filter(text.endswith, SPELLINGS), key=len, default="m")
        distance = cls(number, SPELLINGS[word])
        if number and not SHORTEST_M <= distance.metres <= LONGEST_M:
            raise RecipeError(f"choose {SHORTEST_M:g} m to {LONGEST_M / 1000:g} km")
        return distance

    @classmethod
    def of(cls, metres: float, is_imperial: bool) -> "Distance":
        """In the larger unit, from one of those upward."""
        small, large = ("ft", "mi") if is_imperial else ("m", "km")
        unit = large if metres >= METRES_IN[large] else small
        return cls(metres / METRES_IN[unit], unit)

    @property
    def metres(self) -> float:
        return self.number * METRES_IN[self.unit]

    @property
    def is_imperial(self) -> bool:
        return self.unit in ("ft", "mi")

    def __str__(self) -> str:
        return f"{self.number:.10g} {self.unit}"


def tidied(text: str) -> str:
    """A distance of nothing is left out."""
    if text.strip().lower() in NOTHING:
        return ""
    distance = Distance.read(text)
    return str(distance) if distance.number else ""
