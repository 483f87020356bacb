"""The light cone of some qubits: the only gates that can change what is measured on them."""

from collections.abc import Sequence

from skerry.circuits.gates import CONTROLLED, DIAGONAL, Gate, Program


def cones_in_turn(program: Program, qubits: Sequence[int]) -> list[list[Gate]]:
    """For each of the qubits, the gates of its cone that are in no earlier one's.

    A gate stays out of a cone if it commutes with every later gate that is in. Two commute if
    neither flips a qubit that they share, so a layer of `cz` widens a cone by one step at most.
    """
    # For each qubit, the first cone with a later gate that touches it, and that may flip it.
    touched = [len(qubits)] * program.num_qubits
    for turn, qubit in enumerate(qubits):
        touched[qubit] = turn
    flipped = list(touched)
    cones: list[list[Gate]] = [[] for _ in range(len(qubits) + 1)]  # the last is for the rest
    for gate in reversed(program.gates):
        if gate.name == "barrier":
            continue
        flips = () if gate.name in DIAGONAL else gate.qubits[gate.name in CONTROLLED :]
        turn = min([flipped[qubit] for qubit in gate.qubits] + [touched[qubit] for qubit in flips])
        cones[turn].append(gate)
        for qubit in gate.qubits:
            touched[qubit] = min(touched[qubit], turn)
        for qubit in flips:
            flipped[qubit] = turn
    return [gates[::-1] for gates in cones[:-1]]


def cone_of(program: Program, qubits: Sequence[int]) -> Program:
    """A smaller program whose first qubits end in the same state as these."""
    gates = [gate for cone in cones_in_turn(program, qubits) for gate in cone]
    kept = dict.fromkeys([*qubits, *(qubit for gate in gates for qubit in gate.qubits)])
    if kept.keys().isdisjoint(program.order):
        program = program._replace(amplitudes=[1.0], order=())
    kept |= dict.fromkeys(program.order)
    number = {qubit: place for place, qubit in enumerate(kept)}.__getitem__
    gates = [gate._replace(qubits=tuple(map(number, gate.qubits))) for gate in gates]
    return Program(len(kept), program.amplitudes, tuple(map(number, program.order)), gates, {})
