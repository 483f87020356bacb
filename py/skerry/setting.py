"""What a setting is: how it is described, checked, and written in a link."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal, TypeAlias

from skerry.errors import RecipeError, scalar, shown
from skerry.terrain.expressions import format_angle, parse_angle

Value: TypeAlias = str | int | float


@dataclass(frozen=True)
class Setting:
    label: str
    help: str
    kind: Literal["choice", "whole", "number", "angle", "text"]
    bounds: tuple[float, float] = (0, 1)
    choices: tuple[Value, ...] = ()
    tidy: Callable[[str], str] = str  # for text: gives its one spelling, or raises RecipeError
    is_view: bool = False  # it changes how a world is shown or exported, never its heights

    def checked(self, name: str, value: Any) -> Value:
        """The value in its own type, from that or from text."""
        value = scalar(value)
        try:
            if self.kind == "choice":
                return self._choice(value)
            if self.kind == "text":
                return self._text(value)
            if isinstance(value, str):
                value = self._read_number(value)
            return self._number(value)
        except RecipeError as error:
            raise RecipeError(f"{name} is {shown(value)}; {error}") from None

    def written(self, value: Value) -> str:
        if self.kind == "angle":
            return format_angle(float(value))
        return str(value).removesuffix(".0") if self.kind == "number" else str(value)

    @property
    def allowed(self) -> str:
        """The choices or bounds, in words."""
        if self.kind == "choice":
            return ", ".join(map(str, self.choices))
        return " to ".join(map(self.written, self.bounds))

    def _choice(self, value: Any) -> Value:
        for choice in self.choices:
            if str(choice) == str(value).strip().lower().removesuffix(".0"):
                return choice
        raise RecipeError(f"choose {self.allowed}")

    def _text(self, value: Any) -> str:
        if not isinstance(value, str | Integral):
            raise RecipeError("give text")
        if any(unicodedata.category(letter) == "Cs" for letter in str(value)):
            raise RecipeError("give text in UTF-8")
        return self.tidy(unicodedata.normalize("NFC", str(value)))

    def _read_number(self, text: str) -> Value:
        if self.kind == "angle":
            return parse_angle(text)
        for read in (int, float):
            with suppress(ValueError):
                return read(text)
        return text

    def _number(self, value: Any) -> int | float:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise RecipeError(f"choose a number from {self.allowed}")
        if value < self.bounds[0] or not value <= self.bounds[1]:
            degrees = ", or write degrees as 45°" if self.kind == "angle" else ""
            raise RecipeError(f"choose {self.allowed}{degrees}")
        if self.kind != "whole":
            return float(value) + 0.0  # + 0.0 turns -0.0 into 0.0
        if not float(value).is_integer():
            raise RecipeError(f"choose a whole number from {self.allowed}")
        return int(float(value))
