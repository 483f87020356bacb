"""The light cone of some qubits: the only gates that can change what is measured on them."""

from collections.abc import Collection, Sequence

from skerry.circuits.gates import CONTROLLED, DIAGONAL, Gate, Program


def split_at_cone(gates: Sequence[Gate], qubits: Collection[int]) -> tuple[list[Gate], list[Gate]]:
    """The gates in the cone, and the rest. Running those and then these is the same circuit.

    A gate stays out if it commutes with every later one that is in. Two gates commute if neither
    flips a qubit that they share, so a layer of `cz` widens a cone by one step, in any order.
    """
    touched, flipped = set(qubits), set(qubits)
    inside: list[Gate] = []
    outside: list[Gate] = []
    for gate in reversed(gates):
        flips = () if gate.name in DIAGONAL else gate.qubits[gate.name in CONTROLLED :]
        if gate.name == "barrier" or (
            flipped.isdisjoint(gate.qubits) and touched.isdisjoint(flips)
        ):
            outside.append(gate)
        else:
            inside.append(gate)
            touched.update(gate.qubits)
            flipped.update(flips)
    return inside[::-1], outside[::-1]


def cone_of(program: Program, qubits: Sequence[int]) -> Program:
    """A smaller program whose first qubits end in the same state as these."""
    gates = split_at_cone(program.gates, qubits)[0]
    kept = dict.fromkeys([*qubits, *(qubit for gate in gates for qubit in gate.qubits)])
    if kept.keys().isdisjoint(program.order):
        program = program._replace(amplitudes=[1.0], order=())
    kept |= dict.fromkeys(program.order)
    number = {qubit: place for place, qubit in enumerate(kept)}.__getitem__
    gates = [gate._replace(qubits=tuple(map(number, gate.qubits))) for gate in gates]
    return Program(len(kept), program.amplitudes, tuple(map(number, program.order)), gates, {})
