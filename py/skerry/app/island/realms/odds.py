"""What the circuit says of the border between two parishes, exactly and as measured."""

from typing import NamedTuple

import numpy as np

from skerry.circuit_kinds.realms import RealmsCircuit
from skerry.circuit_kinds.witness import measured_witnesses
from skerry.circuits.gates import unpack
from skerry.circuits.light_cone import cone_of
from skerry.errors import counted
from skerry.places.realms.politics import Politics
from skerry.quantum.line import Line

PAULIS = np.array([[[0, 1], [1, 0]], [[0, -1j], [1j, 0]], [[1, 0], [0, -1]]])
ROUNDING = 0.005  # a witness is shown to two places
ENTANGLED = "It is over 1, so this pair is entangled."
UNPROVEN = "Only a value over 1 would show that this pair is entangled."


class Odds(NamedTuple):
    border: float  # the chance that the two are in different realms
    witness: float


def odds_between(circuit: RealmsCircuit, first: int, last: int, noise: float = 0) -> Odds:
    """Two parishes share a realm only if every qubit from one to the other is linked and agrees."""
    count = last - first + 1
    line = Line(cone_of(unpack(circuit.build()), range(first, last + 1)))
    witness = sum(abs(line.expectation({0: pauli, count - 1: pauli})) for pauli in PAULIS)
    readings = np.diag([1 - noise, noise]), np.diag([noise, 1 - noise])
    alike = sum(line.expectation(dict.fromkeys(range(count), each)) for each in readings)
    return Odds(1 - alike * all(circuit.links[first:last]), witness * (1 - 2 * noise) ** 2)


def describe_border(politics: Politics, first: int, last: int, noise: float) -> str:
    """`first` and `last` are qubits."""
    circuit, outcome = politics.circuit, politics.outcome
    one, other = (politics.parishes[qubit].details["town"] for qubit in (first, last))
    is_linked = last == first + 1 and circuit.links[first]
    if is_linked:
        tie = f"linked at {circuit.links[first]:.0%} strength"
    elif all(circuit.links[first:last]):
        tie = f"{counted(last - first, 'link')} apart along the chain"
    else:
        tie = "on either side of a break in the chain"
    border, witness = odds_between(circuit, first, last, noise)
    verdict = ENTANGLED if witness > 1 + ROUNDING else UNPROVEN
    lines = [
        f"{one} and {other} are qubits {first} and {last}, {tie}.",
        f"The chance of a realm's border here is {border:.0%}.",
        f"Their witness is {witness:.2f}. {verdict}",
    ]
    if is_linked and len(outcome.chances):
        seen = f"On the device the border fell in {outcome.chances[0, first]:.0%} of shots"
        if found := measured_witnesses(outcome):
            seen += f", and the witness was {found.values[first]:.2f} ± {found.errors[first]:.2f}"
        lines.append(f"{seen}.")
    return "\n".join(lines)
