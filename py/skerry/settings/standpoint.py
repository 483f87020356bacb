"""Where someone stands in the page's 3D view, written as x/y/facing/tilt/height."""

import re
from typing import NamedTuple

from skerry.errors import RecipeError
from skerry.settings.camera import FARTHEST

AT_SPAWN = "spawn"  # stands for the place where a world's walks begin
STEEPEST_TILT = 85
HIGHEST_M = 5000
DECIMALS = (8, 8, 1, 1, 1)


class Standpoint(NamedTuple):
    """`x` and `y` count as a `Camera`'s do."""

    x: float
    y: float
    facing: float = 0  # degrees clockwise from north
    tilt: float = 0  # degrees upwards
    height_m: float = 0  # of a flight over the ground; 0 is on foot

    @classmethod
    def read(cls, text: str) -> "Standpoint":
        """
        >>> Standpoint.read("0.25, −3 −90")
        Standpoint(x=0.25, y=-3.0, facing=270.0, tilt=0, height_m=0)
        """
        words = re.findall(r"[^\s,/]+", text.replace("−", "-"))
        try:
            place = cls(*map(float, words))
        except (ValueError, TypeError):
            raise RecipeError(
                f"write {AT_SPAWN}, or two to five numbers as x/y/facing/tilt/height, "
                "such as 0.4/0.6/90"
            ) from None
        if not (abs(place.x) <= FARTHEST and abs(place.y) <= FARTHEST):
            raise RecipeError(f"choose x and y within ±{FARTHEST:,.0f}")
        if not (abs(place.facing) <= 360 and abs(place.tilt) <= STEEPEST_TILT):
            raise RecipeError(f"choose a facing within ±360°, and a tilt within ±{STEEPEST_TILT}°")
        if not 0 <= place.height_m <= HIGHEST_M:
            raise RecipeError(f"choose a height from 0 to {HIGHEST_M:,} m")
        return place._replace(facing=place.facing % 360)

    def __str__(self) -> str:
        """
        >>> str(Standpoint(0.5, 0, 359.99)), str(Standpoint(0.5, 0.25, 0, 0, 80))
        ('0.5/0', '0.5/0.25/0/0/80')
        """
        numbers = [round(each, digits) + 0.0 for each, digits in zip(self, DECIMALS, strict=True)]
        numbers[2] %= 360
        while len(numbers) > 2 and not numbers[-1]:
            numbers.pop()
        return "/".join(
            f"{each:.{digits}f}".rstrip("0").rstrip(".")
            for each, digits in zip(numbers, DECIMALS, strict=False)
        )


def tidied(text: str) -> str:
    word = text.strip().lower()
    return word if word in ("", AT_SPAWN) else str(Standpoint.read(text))
