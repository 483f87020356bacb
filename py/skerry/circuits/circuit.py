"""A circuit: a list of gates, checked as they are added."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from skerry.circuits import checks, diagram
from skerry.circuits.checks import Angle
from skerry.errors import CircuitError, short_repr

Qubits: TypeAlias = int | Iterable[int]


class QuantumCircuit:
    """A circuit on `n` qubits with `m` output bits.

    Gates are Qiskit's. A one-qubit gate takes one qubit `q` or several. An angle `theta` is a
    number, or an array that makes this a batch of circuits. In two-qubit gates `s` is the control
    and `t` the target. These short names are MicroQiskit's, so that its programs run, and so are
    the tuples in `data`.

    >>> qc = QuantumCircuit(2)
    >>> qc.ry(0.5, range(2))
    >>> qc.cx(0, 1)
    >>> qc.data
    [('ry', 0.5, 0), ('ry', 0.5, 1), ('cx', 0, 1)]
    """

    _map_shape: tuple[int, ...] | None = None  # of the heights that `encode` put in it

    def __init__(self, n: int, m: int = 0) -> None:
        self.num_qubits = checks.whole_number("the number of qubits", n, 1, checks.MAX_BITS)
        self.num_clbits = checks.whole_number("the number of output bits", m, 0, checks.MAX_BITS)
        self.name = ""
        self.data: list[tuple[Any, ...]] = []

    def __str__(self) -> str:
        return str(self.draw())

    def _repr_svg_(self) -> str:
        """Notebooks show a circuit as its picture."""
        return diagram.as_svg(self.num_qubits, self.data)

    def __add__(self, other: "QuantumCircuit") -> "QuantumCircuit":
        """A new circuit that runs this one and then the other.

        >>> qc = QuantumCircuit(1)
        >>> qc.x(0)
        >>> (qc + qc).data
        [('x', 0), ('x', 0)]
        """
        if not isinstance(other, QuantumCircuit):
            return NotImplemented
        both = QuantumCircuit(
            max(self.num_qubits, other.num_qubits), max(self.num_clbits, other.num_clbits)
        )
        both.name = self.name
        both._map_shape = other._map_shape or self._map_shape
        both.data = self.data + other.data
        return both

    def initialize(self, k: Any, qubits: Iterable[int] | None = None) -> None:
        """Start again from the amplitudes `k`: numbers, or [re, im] pairs.

        As in Qiskit, bit j of an index into `k` belongs to `qubits[j]`; any others start at 0.

        >>> from skerry.quantum import probabilities
        >>> qc = QuantumCircuit(1)
        >>> qc.initialize([0.6, 0.8])
        >>> probabilities(qc).round(3).tolist()
        [0.36, 0.64]
        """
        if qubits is None:
            self.data[:] = [("init", checks.amplitudes(k, self.num_qubits))]
        else:
            order = self._distinct("initialize", *checks.several(qubits))
            self.data[:] = [("init", checks.amplitudes(k, len(order)), order)]

    def x(self, q: Qubits) -> None:
        """Half a turn about the x axis: swap 0 and 1.

        >>> from skerry.quantum import probabilities
        >>> qc = QuantumCircuit(1)
        >>> qc.x(0)
        >>> probabilities(qc).round(3).tolist()
        [0.0, 1.0]
        """
        self._on_each(q, "x")

    def y(self, q: Qubits) -> None:
        """Half a turn about the y axis.

        >>> from skerry.quantum import statevector
        >>> qc = QuantumCircuit(1)
        >>> qc.y(0)
        >>> statevector(qc).round(3).tolist()
        [0j, 1j]
        """
        self._on_each(q, "y")

    def z(self, q: Qubits) -> None:
        """Half a turn about the z axis.

        >>> from skerry.quantum import statevector
        >>> qc = QuantumCircuit(1)
        >>> qc.h(0)
        >>> qc.z(0)
        >>> statevector(qc).round(3).tolist()
        [(0.707+0j), (-0.707+0j)]
        """
        self._on_each(q, "z")

    def h(self, q: Qubits) -> None:
        """The Hadamard gate: exchange the x and z axes.

        >>> from skerry.quantum import probabilities
        >>> qc = QuantumCircuit(2)
        >>> qc.h([0, 1])
        >>> probabilities(qc).round(3).tolist()
        [0.25, 0.25, 0.25, 0.25]
        """
        self._on_each(q, "h")

    def s(self, q: Qubits) -> None:
        """A quarter turn about the z axis.

        >>> from skerry.quantum import statevector
        >>> qc = QuantumCircuit(1)
        >>> qc.h(0)
        >>> qc.s(0)
        >>> statevector(qc).round(3).tolist()
        [(0.707+0j), 0.707j]
        """
        self._on_each(q, "s")

    def t(self, q: Qubits) -> None:
        """An eighth of a turn about the z axis.

        >>> from skerry.quantum import statevector
        >>> qc = QuantumCircuit(1)
        >>> qc.h(0)
        >>> qc.t(0)
        >>> statevector(qc).round(3).tolist()
        [(0.707+0j), (0.5+0.5j)]
        """
        self._on_each(q, "t")

    def rx(self, theta: Angle, q: Qubits) -> None:
        """Turn by `theta` radians about the x axis.

        >>> from skerry.quantum import pi, probabilities
        >>> qc = QuantumCircuit(1)
        >>> qc.rx(pi / 3, 0)
        >>> probabilities(qc).round(3).tolist()
        [0.75, 0.25]
        """
        self._on_each(q, "rx", checks.angle(theta))

    def ry(self, theta: Angle, q: Qubits) -> None:
        """Turn by `theta` radians about the y axis.

        >>> from skerry.quantum import pi, statevector
        >>> qc = QuantumCircuit(1)
        >>> qc.ry(pi / 3, 0)
        >>> statevector(qc).round(3).tolist()
        [(0.866+0j), (0.5+0j)]
        """
        self._on_each(q, "ry", checks.angle(theta))

    def rz(self, theta: Angle, q: Qubits) -> None:
        """Turn by `theta` radians about the z axis.

        >>> from skerry.quantum import pi, statevector
        >>> qc = QuantumCircuit(1)
        >>> qc.h(0)
        >>> qc.rz(pi / 2, 0)
        >>> statevector(qc).round(3).tolist()
        [(0.5-0.5j), (0.5+0.5j)]
        """
        self._on_each(q, "rz", checks.angle(theta))

    def cx(self, s: int, t: int) -> None:
        """Apply `x` to `t` where `s` is 1.

        >>> from skerry.quantum import probabilities
        >>> qc = QuantumCircuit(2)
        >>> qc.h(0)
        >>> qc.cx(0, 1)
        >>> probabilities(qc).round(3).tolist()
        [0.5, 0.0, 0.0, 0.5]
        """
        self.data.append(("cx", *self._distinct("cx", s, t)))

    def cz(self, s: int, t: int) -> None:
        """Apply `z` to `t` where `s` is 1.

        >>> from skerry.quantum import statevector
        >>> qc = QuantumCircuit(2)
        >>> qc.h([0, 1])
        >>> qc.cz(0, 1)
        >>> statevector(qc).round(3).tolist()
        [(0.5+0j), (0.5+0j), (0.5+0j), (-0.5+0j)]
        """
        self.data.append(("cz", *self._distinct("cz", s, t)))

    def crx(self, theta: Angle, s: int, t: int) -> None:
        """Apply `rx(theta)` to `t` where `s` is 1.

        >>> from skerry.quantum import pi, probabilities
        >>> qc = QuantumCircuit(2)
        >>> qc.x(0)
        >>> qc.crx(pi / 2, 0, 1)
        >>> probabilities(qc).round(3).tolist()
        [0.0, 0.5, 0.0, 0.5]
        """
        self.data.append(("crx", checks.angle(theta), *self._distinct("crx", s, t)))

    def swap(self, s: int, t: int) -> None:
        """Exchange two qubits.

        >>> from skerry.quantum import probabilities
        >>> qc = QuantumCircuit(2)
        >>> qc.x(0)
        >>> qc.swap(0, 1)
        >>> probabilities(qc).round(3).tolist()
        [0.0, 0.0, 1.0, 0.0]
        """
        self.data.append(("swap", *self._distinct("swap", s, t)))

    def rzz(self, theta: Angle, s: int, t: int) -> None:
        """Apply `rz(theta)` to `t` where `s` is 0, and `rz(-theta)` where it is 1.

        >>> from skerry.quantum import bloch_vector, pi
        >>> qc = QuantumCircuit(2)
        >>> qc.h([0, 1])
        >>> qc.rzz(pi / 3, 0, 1)
        >>> round(bloch_vector(qc)[0], 3)
        0.5
        """
        self.data.append(("rzz", checks.angle(theta), *self._distinct("rzz", s, t)))

    def barrier(self, *q: Qubits) -> None:
        """Divide the drawing, and stop a compiler from merging gates, on some qubits or on all.

        >>> qc = QuantumCircuit(2)
        >>> qc.barrier()
        >>> qc.data
        [('barrier', 0, 1)]
        """
        qubits = [self._qubit(qubit) for some in q for qubit in checks.several(some)]
        self.data.append(("barrier", *dict.fromkeys(qubits or range(self.num_qubits))))

    def draw(self) -> str:
        """The circuit in text, as `print` shows it.

        >>> qc = QuantumCircuit(2)
        >>> qc.ry(0.5, 0)
        >>> qc.cx(0, 1)
        >>> qc.measure_all()
        >>> qc.draw()
        q0: ─Ry(0.5)──●──M→0─
                      │
        q1: ──────────⊕──M→1─
        """
        return diagram.as_text(self.num_qubits, self.data)

    def measure(self, q: Qubits, b: Qubits) -> None:
        """Read qubit `q` into output bit `b`, or several into as many. No gate may follow on it.

        >>> from skerry.quantum import simulate
        >>> qc = QuantumCircuit(2, 1)
        >>> qc.x(1)
        >>> qc.measure(1, 0)
        >>> simulate(qc, shots=10)
        {'1': 10}
        """
        if not self.num_clbits:
            size = self.num_qubits
            raise CircuitError(
                f"output bit is {short_repr(b)}, but the circuit has none; "
                f"use QuantumCircuit({size}, {size}) or measure_all()"
            )
        qubits = [self._qubit(qubit) for qubit in checks.several(q)]
        last = self.num_clbits - 1
        bits = [checks.whole_number("output bit", bit, 0, last) for bit in checks.several(b)]
        if len(qubits) != len(bits):
            raise CircuitError(f"measure has qubits {qubits} and bits {bits}; give as many of each")
        self.data += [("m", qubit, bit) for qubit, bit in zip(qubits, bits, strict=True)]

    def measure_all(self) -> None:
        """Read every qubit into the output bit of the same number, adding bits as needed.

        >>> from skerry.quantum import simulate
        >>> qc = QuantumCircuit(2)
        >>> qc.x(0)
        >>> qc.measure_all()
        >>> simulate(qc, shots=10)
        {'01': 10}
        """
        self.num_clbits = max(self.num_clbits, self.num_qubits)
        self.measure(range(self.num_qubits), range(self.num_qubits))

    def _on_each(self, qubits: Qubits, *gate: Any) -> None:
        self.data += [(*gate, self._qubit(qubit)) for qubit in checks.several(qubits)]

    def _qubit(self, qubit: object) -> int:
        return checks.whole_number("qubit", qubit, 0, self.num_qubits - 1)

    def _distinct(self, name: str, *qubits: object) -> tuple[int, ...]:
        return checks.distinct_qubits(name, qubits, self.num_qubits)
