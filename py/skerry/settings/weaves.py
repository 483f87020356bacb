"""Weaves: the gates that spread a motif into cloth, by name or as the user wrote them."""

import re
from typing import NamedTuple

from skerry.circuits.gates import GATES, TWO_QUBIT_GATES, Gate
from skerry.errors import GatesError
from skerry.portable.gray_grid import qubits_for
from skerry.settings import weave_text
from skerry.settings.weave_text import Line


class Weave(NamedTuple):
    label: str
    note: str
    gates: str


# Released links depend on these gates: a better weave gets a new name. The rows spread furthest
# at π/2. Beyond that they would gather again and leave bare stripes, so `min` holds them there.
WEAVES = {
    "tartan": Weave(
        "Tartan",
        "Every qubit turns alone, so each cell spreads along its row and column.",
        "ry(angle) all",
    ),
    "twill": Weave(
        "Twill",
        "Cells spread down their columns, and cx gates tip those lines into diagonals.",
        "ry(min(angle/0.55, pi/2.2)) rows; ry(0.4*angle) cols; cx rows cols",
    ),
    "argyle": Weave(
        "Argyle",
        "With cx gates before the turns as well as after, diagonals run through the motif's cells.",
        "cx rows cols; ry(min(2*angle, pi/2)) rows; ry(angle/2) cols; cx rows cols",
    ),
    "tweed": Weave(
        "Tweed",
        "Each row qubit flips a column qubit of another scale, which breaks lines into flecks.",
        "ry(min(2*angle, pi/2)) rows; ry(angle/2) cols; cx rows[:-1] cols[1:]; cx rows[-1] cols[0]",
    ),
    "fairisle": Weave(
        "Fair Isle",
        "Diagonals keep to their half of the rows, and a mirror folds them into bands of zigzags.",
        "ry(angle/3) rows[0]; ry(min(2*angle, pi/2)) rows[1:]; ry(angle/3) cols[1:]; "
        "cx rows[1:] cols[1:]; rx(pi/2) cols[0]",
    ),
    "cable": Weave(
        "Cable",
        "Only the two finest column qubits follow the rows, so lines wind down narrow panels.",
        "ry(min(2*angle, pi/2)) rows[1:]; ry(angle/3) cols[1:]; cx rows[-3:-1] cols[-2:]; "
        "rx(pi/2) rows[0]; rx(pi/2) cols[0]",
    ),
    "damask": Weave(
        "Damask",
        "An argyle in one quarter of the cloth, which two mirrors open out into medallions.",
        "cx rows[1:] cols[1:]; ry(min(1.25*angle, pi/2)) rows[1:]; ry(angle/3) cols[1:]; "
        "cx rows[1:] cols[1:]; rx(pi/2) rows[0]; rx(pi/2) cols[0]",
    ),
}
PLAIN = "tartan"


def checked(text: str) -> str:
    """A weave's name, or its gates on one line."""
    name = re.sub(r"[\s_-]", "", text.lower())
    if name in WEAVES:
        return name
    is_one_word = re.fullmatch(r"\s*\w*\s*", text) and name not in GATES
    if is_one_word or not (parsed := weave_text.parse(text)):
        example = "ry(angle) rows; cx rows cols"
        raise GatesError(f"choose {', '.join(WEAVES)}, or gates such as {example}")
    tidy = weave_text.written(parsed)
    weave_text.parse(tidy)  # it may have grown past the limit, and its link must open again
    return tidy


def lines(weave: str, axis: str = "y") -> list[Line]:
    """A checked weave's gates as they are written. Only a named one follows the axis."""
    named = WEAVES.get(weave)
    return weave_text.parse(named.gates.replace("ry(", f"r{axis}(") if named else weave)


def gates(weave: str, axis: str, side: int, angle: float) -> list[list[Gate]]:
    """For each line of a weave, its gates on the qubits of a motif of that side."""
    return weave_text.applied(lines(weave, axis), qubits_for(side), angle)


def joins_qubits(weave: str) -> bool:
    """Whether it has a two-qubit gate."""
    if weave in WEAVES:
        return weave != PLAIN
    return any(line.gate.name in TWO_QUBIT_GATES for line in lines(weave))


def uses_angle(weave: str) -> bool:
    return any(gate.angle and "angle" in gate.angle.names for gate, _ in lines(weave))


def label(weave: str) -> str:
    return WEAVES[weave].label if weave in WEAVES else "Your own"
