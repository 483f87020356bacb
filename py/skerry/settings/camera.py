"""Where the page's map is looking, written as x/y/span."""

import re
from typing import NamedTuple

from skerry.errors import RecipeError

FARTHEST = 1e9


class Camera(NamedTuple):
    """The middle of the view and its shorter side, in widths of the recipe's tile.

    They count from that tile's north-west corner, so a far tile loses no precision.
    """

    x: float = 0.5
    y: float = 0.5
    span: float = 1.0

    @classmethod
    def read(cls, text: str) -> "Camera":
        """
        >>> Camera.read("0.25, −3 0.125"), Camera.read("") == Camera()
        (Camera(x=0.25, y=-3.0, span=0.125), True)
        """
        words = re.findall(r"[^\s,/]+", text.replace("−", "-"))
        try:
            x, y, span = map(float, words or cls())
        except ValueError:
            raise RecipeError("write x/y/span as three numbers, such as 0.4/0.6/0.25") from None
        if not (abs(x) <= FARTHEST and abs(y) <= FARTHEST and 1e-5 <= span <= FARTHEST):
            raise RecipeError(f"choose x and y within ±{FARTHEST:,.0f}, and a span from 0.00001")
        return cls(x, y, span)

    def __str__(self) -> str:
        """Empty for the whole tile."""
        rounded = Camera(*(round(number, 5) + 0.0 for number in self))
        words = (f"{number:.5f}".rstrip("0").rstrip(".") for number in rounded)
        return "" if rounded == Camera() else "/".join(words)


def tidied(text: str) -> str:
    return str(Camera.read(text))
