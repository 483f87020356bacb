"""Gates written as text, such as `h rx(pi*d/80)`, and the one-qubit circuits that they make."""

import re
from collections.abc import Callable, Collection, Mapping
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

import numpy as np

from skerry.circuits.checks import ANGLED_GATES
from skerry.circuits.circuit import QuantumCircuit
from skerry.circuits.gates import FIXED, ROTATIONS
from skerry.errors import GatesError, short_repr
from skerry.settings import expressions
from skerry.settings.expressions import Expression
from skerry.settings.mistakes import mistake

T = TypeVar("T")

MAX_LENGTH = 1000
MAX_GATES = 32
VARIABLES = ("x", "y", "d", "w", "xs", "ys")  # of a map's cells

NEXT_WORD = re.compile(r"([^\s,;(]+|\()\s*")


class WrittenGate(NamedTuple):
    name: str
    angle: Expression | None = None

    def __str__(self) -> str:
        return f"{self.name}({self.angle.text.strip()})" if self.angle else self.name


def parse(text: str, variables: Collection[str] = ()) -> list[WrittenGate]:
    """Gates, apart by spaces, commas, semicolons or lines. An error points at its place."""
    return [gate for gate, _ in parse_with(text, (*FIXED, *ROTATIONS), variables, _no_operands)]


def parse_with(
    text: str,
    names: Collection[str],
    variables: Collection[str],
    read_operands: Callable[[str, int], tuple[T, int]],
) -> list[tuple[WrittenGate, T]]:
    """Each gate with what follows it. `read_operands(text, start)` gives that, and its end."""
    if len(text) > MAX_LENGTH:
        raise GatesError(f"the gates take {len(text)} characters; the limit is {MAX_LENGTH}")
    gates: list[tuple[WrittenGate, T]] = []
    position = 0
    while word := NEXT_WORD.search(text, position):
        name, position = word[1].lower(), word.end()
        if name not in names:
            raise mistake(word.start(), f"{short_repr(word[1])} is no gate; use {', '.join(names)}")
        takes_angle = name in ANGLED_GATES
        if text.startswith("(", position) != takes_angle:
            needs = f"needs an angle, as in {name}(pi/4)" if takes_angle else "takes no angle"
            raise mistake(word.start(), f"{name} {needs}")
        angle = None
        if takes_angle:
            start, end = position + 1, _closing_bracket(text, position)
            angle, position = expressions.parse(text[start:end], variables, start), end + 1
        operands, position = read_operands(text, position)
        gates.append((WrittenGate(name, angle), operands))
    if len(gates) > MAX_GATES:
        raise GatesError(f"there are {len(gates)} gates; the limit is {MAX_GATES}")
    return gates


def tidied(text: str, variables: Collection[str] = ()) -> str:
    """The same gates on one line, once their constant angles are known to be usable."""
    gates = parse(text, variables)
    for _, angle in gates:
        if angle and not angle.names:
            angle.evaluate({})
    return " ".join(" ".join(map(str, gates)).split())


def circuit(gates: list[WrittenGate], variables: Mapping[str, Any]) -> QuantumCircuit:
    """The gates on one qubit. Variables that are arrays make it a batch."""
    result = QuantumCircuit(1)
    angles: dict[str, Any] = {}
    for name, angle in gates:
        if angle is None:
            getattr(result, name)(0)
            continue
        if angle.text not in angles:
            angles[angle.text] = np.asarray(angle.evaluate(variables))
            angles[angle.text].flags.writeable = False  # so that gates share it, uncopied
        getattr(result, name)(angles[angle.text], 0)
    return result


def _no_operands(text: str, start: int) -> tuple[None, int]:
    return None, start


def _closing_bracket(text: str, opening: int) -> int:
    depths = accumulate((letter == "(") - (letter == ")") for letter in text[opening:])
    for position, depth in enumerate(depths, opening):
        if depth == 0:
            return position
    raise mistake(opening, "this bracket is never closed")
