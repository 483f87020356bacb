"""Gates on a motif's qubits, written as text, such as `ry(angle) rows; cx rows cols`.

The lower half of the qubits names a cell's row, and the upper half its column. Each half starts
with its coarsest qubit, which tells one side of the motif from the other.
"""

import re
from typing import NamedTuple

import numpy as np

from skerry.circuits.gates import GATES, TWO_QUBIT_GATES, Gate
from skerry.errors import GatesError, short_repr
from skerry.settings import gate_text
from skerry.settings.gate_text import WrittenGate
from skerry.settings.mistakes import mistake
from skerry.settings.numerals import MINUSES

VARIABLES = ("angle", "i", "n")  # the setting, the qubit's place in its half, and a half's qubits
MAX_APPLIED = 200  # gates, once each is on its own qubits; a device takes no more

REGISTERS = {
    **dict.fromkeys(["rows", "row"], "rows"),
    **dict.fromkeys(["cols", "col", "columns", "column"], "cols"),
    "all": "all",
    "q": "q",  # all of them again, as OpenQASM names them
}
# The gates' names stop the match, so that whatever else follows a gate is judged as its qubits.
OPERAND = re.compile(
    rf"[\s,]*+(?!(?:{'|'.join(GATES)})\b)(?P<whole>(?P<name>[a-z]*+)"
    r"(?:(?P<digits>[0-9]++)|\s*+\[(?P<index>[^\]\n;]*+)\])?(?P<rest>[^\s,;]*))",
    re.IGNORECASE,
)
INDEX = re.compile(r"-?[0-9]{1,3}|(-?[0-9]{1,3})?:(-?[0-9]{1,3})?(:(-?[1-9][0-9]?)?)?")


class Operand(NamedTuple):
    """Some qubits: a register, with a Python index or slice of it if that is not all."""

    register: str
    subscript: str
    position: int  # in the text

    def __str__(self) -> str:
        return f"{self.register}[{self.subscript}]" if self.subscript else self.register

    def qubits(self, half: int) -> range:
        ends = {"rows": (0, half), "cols": (half, 2 * half)}.get(self.register, (0, 2 * half))
        register = range(*ends)
        if not self.subscript:
            return register
        if ":" in self.subscript:
            return register[
                slice(*(int(part) if part else None for part in self.subscript.split(":")))
            ]
        if not -len(register) <= int(self.subscript) < len(register):
            has = f"{self.register}[0] to {self.register}[{len(register) - 1}]"
            raise mistake(self.position, f"{_motif(half)} has no {self}, only {has}")
        return register[int(self.subscript) :][:1]


class Line(NamedTuple):
    """A gate as it is written: one may stand for a gate on each of several qubits or pairs."""

    gate: WrittenGate
    operands: tuple[Operand, ...]

    def __str__(self) -> str:
        return " ".join(" ".join(map(str, (self.gate, *self.operands))).split())


def parse(text: str) -> list[Line]:
    """A gate with no qubits after it is on `all`, or on `rows cols` if it takes two."""
    lines = []
    for gate, operands in gate_text.parse_with(text, GATES, VARIABLES, _read_operands):
        usual = ("rows", "cols") if gate.name in TWO_QUBIT_GATES else ("all",)
        if len(operands) not in (0, len(usual)):
            takes = "two sets of qubits" if usual[1:] else "one set of qubits"
            raise mistake(
                operands[: len(usual) + 1][-1].position,
                f"{gate.name} takes {takes}, as in {gate} {' '.join(usual)}",
            )
        lines.append(Line(gate, operands or tuple(Operand(name, "", 0) for name in usual)))
    return lines


def written(lines: list[Line], between: str = "; ") -> str:
    return between.join(map(str, lines))


def applied(lines: list[Line], half: int, angle: float) -> list[list[Gate]]:
    """For each line, its gates on a register with `half` qubits in each half."""
    places = [_places(line, half) for line in lines]
    if (count := sum(map(len, places))) > MAX_APPLIED:
        raise GatesError(f"on {_motif(half)} these make {count} gates; the limit is {MAX_APPLIED}")
    return [_gates(line.gate, each, half, angle) for line, each in zip(lines, places, strict=True)]


def _read_operands(text: str, position: int) -> tuple[tuple[Operand, ...], int]:
    operands = []
    while (found := OPERAND.match(text, position)) and found["whole"]:
        if "(" in found["rest"] and found["name"].lower() not in REGISTERS:
            break  # a misspelt rotation
        operands.append(_operand(found))
        position = found.end()
    return tuple(operands), position


def _operand(found: re.Match[str]) -> Operand:
    start, register = found.start("whole"), REGISTERS.get(found["name"].lower())
    if register is None or found["rest"]:
        raise mistake(
            start,
            f"{short_repr(found['whole'])} is no gate or qubit; the qubits are rows, cols and all, "
            f"or some of them as in rows[0], and the gates are {', '.join(GATES)}",
        )
    index = re.sub(f"[{MINUSES}]", "-", "".join((found["digits"] or found["index"] or "").split()))
    if (index or found["index"] is not None) and not INDEX.fullmatch(index):
        raise mistake(
            start,
            f"{short_repr(found['whole'])} picks no qubits; "
            f"write {register}[0], {register}[-1] or {register}[1:3], as in Python",
        )
    return Operand(register, index, start)


def _places(line: Line, half: int) -> list[tuple[int, ...]]:
    """The qubit or pair of each of a line's gates. One qubit can be paired with many."""
    if len(line.operands) == 1:
        # Highest first: released tartans' bits depend on that order.
        return [(qubit,) for qubit in sorted(line.operands[0].qubits(half), reverse=True)]
    one, other = line.operands
    firsts, seconds = list(one.qubits(half)), list(other.qubits(half))
    if len(firsts) == 1:
        firsts *= len(seconds)
    elif len(seconds) == 1:
        seconds *= len(firsts)
    if len(firsts) != len(seconds):
        raise mistake(
            other.position,
            f"on {_motif(half)}, {one} is {len(firsts)} qubits and {other} is {len(seconds)}; "
            "pairs need as many of each",
        )
    if any(first == second for first, second in zip(firsts, seconds, strict=True)):
        raise mistake(other.position, f"{one} and {other} pair a qubit with itself")
    return list(zip(firsts, seconds, strict=True))


def _gates(gate: WrittenGate, places: list[tuple[int, ...]], half: int, angle: float) -> list[Gate]:
    if gate.angle is None:
        return [Gate(gate.name, qubits) for qubits in places]
    if not places:
        return []
    targets = np.array([qubits[-1] % half for qubits in places], float)
    turns = gate.angle.evaluate({"angle": angle, "i": targets, "n": float(half)})
    angles = np.broadcast_to(turns, len(places)).tolist()
    return [Gate(gate.name, qubits, turn) for qubits, turn in zip(places, angles, strict=True)]


def _motif(half: int) -> str:
    return f"a motif of {2**half}×{2**half}"
