"""What each gate does, and a circuit in the form that the engines run."""

import math
from collections.abc import Iterator, Sized
from typing import Any, NamedTuple, TypeAlias

from skerry.circuits import checks
from skerry.circuits.checks import ANGLED_GATES, Amplitudes, Angle
from skerry.circuits.circuit import QuantumCircuit
from skerry.errors import CircuitError, short_repr

Matrix: TypeAlias = tuple[tuple[Any, Any], tuple[Any, Any]]

ROOT_HALF = math.sqrt(0.5)
ZERO: Matrix = ((0, 0), (0, 0))

# Real and imaginary parts stay apart, as complex products round differently between machines.
FIXED: dict[str, tuple[Matrix, Matrix]] = {
    "x": (((0, 1), (1, 0)), ZERO),
    "y": (ZERO, ((0, -1), (1, 0))),
    "z": (((1, 0), (0, -1)), ZERO),
    "h": (((ROOT_HALF, ROOT_HALF), (ROOT_HALF, -ROOT_HALF)), ZERO),
    "s": (((1, 0), (0, 0)), ((0, 0), (0, 1))),
    "t": (((1, 0), (0, ROOT_HALF)), ((0, 0), (0, ROOT_HALF))),
}
ROTATIONS = ("rx", "ry", "rz")
CONTROLLED = ("cx", "cz", "crx")
TWO_QUBIT_GATES = (*CONTROLLED, "swap", "rzz")
GATES = (*FIXED, *ROTATIONS, *TWO_QUBIT_GATES)
DIAGONAL = ("z", "s", "t", "rz", "cz", "rzz")  # these change phases, and flip no qubit
ARGUMENTS = {name: 1 + (name in TWO_QUBIT_GATES) + (name in ANGLED_GATES) for name in GATES}


def rotation(name: str, cos: Any, sin: Any) -> tuple[Matrix, Matrix]:
    """A rotation's real and imaginary parts, from the cosine and sine of half its angle."""
    if name == "rx":
        return ((cos, 0), (0, cos)), ((0, -sin), (-sin, 0))
    if name == "ry":
        return ((cos, -sin), (sin, cos)), ZERO
    return ((cos, 0), (0, cos)), ((-sin, 0), (0, sin))


class Gate(NamedTuple):
    """A gate of a parsed circuit. A control comes first in `qubits`."""

    name: str
    qubits: tuple[int, ...]
    angle: Angle = None


class GateStep(NamedTuple):
    """A one-qubit gate on `target`, applied where `control` is 1. Engines need nothing else."""

    name: str
    target: int
    control: int | None = None
    angle: Angle = None

    def matrix(self) -> Matrix:
        """The complex matrix, for an angle that is one number."""
        if self.angle is None:
            real, imaginary = FIXED[self.name]
        else:
            half = self.angle / 2
            real, imaginary = rotation(self.name, math.cos(half), math.sin(half))
        a, b, c, d = map(complex, real[0] + real[1], imaginary[0] + imaginary[1])
        return (a, b), (c, d)


class Program(NamedTuple):
    """A circuit, parsed. Bit j of an index into `amplitudes` belongs to qubit `order[j]`."""

    num_qubits: int
    amplitudes: Amplitudes
    order: tuple[int, ...]
    gates: list[Gate]
    measured: dict[int, int]  # output bit: the qubit that it reads

    def steps(self) -> Iterator[GateStep]:
        for name, qubits, angle in self.gates:
            if name == "swap":
                first, second = qubits
                yield from (GateStep("x", *pair) for pair in (qubits, (second, first), qubits))
            elif name == "rzz":
                yield GateStep("rz", qubits[1], None, angle)
                yield GateStep("rz", qubits[1], qubits[0], -2 * angle)
            elif name in CONTROLLED:
                yield GateStep(name[1:], qubits[1], qubits[0], angle)
            elif name != "barrier":
                yield GateStep(name, qubits[0], None, angle)

    def array_angles(self) -> list[Angle]:
        return [gate.angle for gate in self.gates if getattr(gate.angle, "ndim", 0)]


def unpack(circuit: QuantumCircuit) -> Program:
    """Parse a circuit's `data`. The last `initialize` replaces all that came before it.

    MicroQiskit programs edit `data` themselves, so all but its large arrays is checked again.
    """
    if not isinstance(circuit, QuantumCircuit):
        raise CircuitError(f"the circuit is {short_repr(circuit)}; give a skerry QuantumCircuit")
    program = Program(circuit.num_qubits, [1.0], (), [], {})
    finished: set[int] = set()
    size = circuit.num_qubits
    for entry in circuit.data:
        match entry:
            case ["m", qubit, bit]:
                bit = checks.whole_number("output bit", bit, 0, circuit.num_clbits - 1)
                program.measured[bit] = checks.whole_number("qubit", qubit, 0, size - 1)
                finished.add(program.measured[bit])
                continue
            case ["barrier" as name, *qubits] if qubits:
                program.gates.append(Gate(name, checks.distinct_qubits(name, qubits, size)))
                continue
            case ["init" as name, Sized() as state, *given]:
                order = given[0] if given else range(len(state).bit_length() - 1)
                order = checks.distinct_qubits(name, order, size)
                amplitudes = state if _is_frozen(state) else checks.amplitudes(state, len(order))
                program = program._replace(amplitudes=amplitudes, order=order, gates=[])
                touched = tuple(range(size))
            case [str(name), *arguments] if len(arguments) == ARGUMENTS.get(name):
                angle = None
                if name in ANGLED_GATES:
                    theta = arguments.pop(0)
                    angle = theta if _is_frozen(theta) else checks.angle(theta)
                touched = checks.distinct_qubits(name, arguments, size)
                program.gates.append(Gate(name, touched, angle))
            case _:
                raise CircuitError(
                    f"the circuit's data holds {short_repr(entry)}, which is no gate"
                )
        if late := finished.intersection(touched):
            raise CircuitError(
                f"{name} acts on qubit {min(late)} after its measurement; measure it last"
            )
    return program


def _is_frozen(value: Any) -> bool:
    """Whether it is a read-only array, as the circuit's own checks leave one."""
    return bool(getattr(value, "ndim", 0)) and not value.flags.writeable
