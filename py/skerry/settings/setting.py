"""What a setting is: how it is described, checked, and written in a link."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, Literal, TypeAlias

from skerry.errors import RecipeError, scalar
from skerry.settings import numerals
from skerry.settings.distances import Distance
from skerry.settings.expressions import format_angle, parse_angle
from skerry.settings.mistakes import refusal

Value: TypeAlias = str | int | float

SPELLINGS = {
    "color": "colour",
    "contours": "contour",
    **dict.fromkeys(["gray", "grayscale", "greyscale"], "grey"),
    "logarithmic": "log",
}
LEFT_TO_THE_SEED = ("none", "", "seed", "auto")


@dataclass(frozen=True)
class Setting:
    label: str
    help: str
    kind: Literal["choice", "whole", "number", "angle", "text"]
    bounds: tuple[float, float] = (0, 1)
    choices: tuple[Value, ...] = ()  # for text, the names that it knows
    tidy: Callable[[str], str] = str  # for text: gives its one spelling, or raises RecipeError
    shorten: Callable[[str], str] = str  # for text: its form in a link, which `tidy` also reads
    is_view: bool = False  # it changes how a world is shown or exported, never its heights
    units: numerals.Units = field(default_factory=dict, hash=False)  # that may follow a number
    names: Mapping[str, int] = field(default_factory=dict, hash=False)  # that stand for numbers
    is_side: bool = False  # of a square, so 64x64 means 64
    is_optional: bool = False  # it may be None, which is also typed as "seed"
    edition: int = 1  # of the landscapes: the first that has it
    edition_for: Callable[[Any], int] = lambda value: 1  # and the first that has a value of it

    def is_left_out(self, value: Any) -> bool:
        return self.is_optional and str(value).strip().lower() in LEFT_TO_THE_SEED

    def checked(self, name: str, value: Any) -> Value:
        """The value in its own type, from that or from text."""
        value = scalar(value)
        try:
            if self.kind == "choice":
                return self._choice(value)
            if self.kind == "text":
                return self._text(value)
            if isinstance(value, str):
                self._check_percentage(value)
                value = self._read_number(value)
            return self._number(value)
        except RecipeError as error:
            raise refusal(name, value, error) from None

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
        word = str(self._read_number(str(value)) if self.is_side else value)
        word = word.strip().lower().removesuffix(".0")
        for choice in self.choices:
            if str(choice) == SPELLINGS.get(word, word):
                return choice
        raise RecipeError(f"choose {self.allowed}")

    def _text(self, value: Any) -> str:
        if not isinstance(value, (str, Real if self.units else Integral)):
            raise RecipeError("give text")
        if re.search("[\ud800-\udfff]", str(value)):
            raise RecipeError("give text in UTF-8")
        return self.tidy(unicodedata.normalize("NFC", str(value)))

    def _read_number(self, text: str) -> Value:
        if self.kind == "angle":
            return parse_angle(text)
        if (name := re.sub(r"[\s_-]", "", text.lower())) in self.names:
            return self.names[name]
        if self.is_side:
            number = numerals.read_side(text)
        else:
            units = numerals.PERCENT if self._is_share else self.units
            number = numerals.read_number(text, units, whole=self.kind == "whole")
        if number is None and self.units is numerals.METRES:
            with suppress(RecipeError):  # it may be in miles or feet
                number = round(Distance.read(text).metres, 3)
        return text if number is None else number

    def _check_percentage(self, text: str) -> None:
        """One that is out of range is answered in percentages."""
        if self._is_share and text.rstrip().endswith("%"):
            (least, most), share = self.bounds, self._read_number(text)
            if isinstance(share, str) or not least <= share <= most:
                raise RecipeError(f"choose {least:.0%} to {most:.0%}")

    @property
    def _is_share(self) -> bool:
        return self.kind == "number" and self.bounds[1] <= 1

    def _number(self, value: Any) -> int | float:
        if isinstance(value, bool) or not isinstance(value, Real):
            named = ", or a point of the compass such as NW" * bool(self.names)
            raise RecipeError(f"choose a number from {self.allowed}{named}")
        if value < self.bounds[0] or not value <= self.bounds[1]:
            raise RecipeError(f"choose {self.allowed}{self._forgotten_unit(value)}")
        if self.kind != "whole":
            return float(value) + 0.0  # + 0.0 turns -0.0 into 0.0
        if not float(value).is_integer():
            raise RecipeError(f"choose a whole number from {self.allowed}")
        return int(float(value))

    def _forgotten_unit(self, value: Real) -> str:
        if self.kind == "angle":
            return ", or write degrees as 45°"
        is_percentage = self._is_share and not value < 2 and value <= 100 * self.bounds[1]
        return f", or write {float(value):g}%" if is_percentage else ""
