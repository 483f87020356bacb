"""The Qubit tab's gates: read from the recipe's text, edited, and written back."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from skerry.quantum import QuantumCircuit
from skerry.settings import gate_text
from skerry.settings.expressions import format_angle


class ListedGate(NamedTuple):
    name: str
    angle: float | None = None

    def __str__(self) -> str:
        return self.name if self.angle is None else f"{self.name}({format_angle(self.angle)})"

    @property
    def angle_label(self) -> str:
        """The angle in a few characters: a simple fraction of π, or else degrees."""
        if self.angle is None:
            return ""
        exact = format_angle(self.angle)
        short = exact if "pi" in exact and len(exact) <= 7 else f"{math.degrees(self.angle):.4g}°"
        return short.replace("pi", "π").replace("-", "−")


def read(text: str) -> list[ListedGate]:
    return [
        ListedGate(name, float(angle.evaluate({})) if angle else None)
        for name, angle in gate_text.parse(text)
    ]


def written(gates: Iterable[ListedGate]) -> str:
    return " ".join(map(str, gates))


def spliced(text: str, start: int, stop: int, *gates: ListedGate) -> str:
    """The text with other gates in place of those from `start` up to `stop`.

    The rest stay as they were typed.
    """
    words = list(map(str, gate_text.parse(text)))
    words[start:stop] = map(str, gates)
    return " ".join(words)


def circuit(text: str) -> QuantumCircuit:
    return gate_text.circuit(gate_text.parse(text), {})
