"""What a caller and a provider send each other, and the limits on it.

These are plain dataclasses, so that the page can use them with no Qiskit and no pydantic. The
proxy checks their types as it reads JSON, and `Order.check` checks their values against the limits.

An order looks like this:

    {"circuit": {"qubits": 2, "state": [[0, 0.6, 0], [3, 0, 0.8]],
                 "gates": [{"name": "ry", "qubits": [0], "angle": 0.785}]},
     "shots": 8192, "backend": null, "link": "", "tag": "skerry-00112233445566ff"}

A finished job has the count of each basis state, or of ones in each cell if the circuit has
`cells`. To rebuild a world, `skerry hardware fetch` needs the order's link: see `runs.part_of`.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Protocol

import numpy as np

from skerry.circuits.checks import ANGLED_GATES
from skerry.circuits.gates import GATES, TWO_QUBIT_GATES, unpack
from skerry.errors import HardwareError, short_repr
from skerry.quantum import QuantumCircuit

DEFAULT_PORT = 8765
DEFAULT_SECONDS = 60  # of QPU time, for one job

MAX_BODY = 4_000_000  # bytes
MAX_QUBITS = 10  # a 32×32 tartan
MAX_GATES = 200
MAX_CHAIN_QUBITS, MAX_CHAIN_GATES, MAX_CHAIN_LAYERS = 1000, 11_000, 5
MAX_CELLS = 64 * 64
MAX_SHOTS = 100_000
MAX_LINK = 100_000
MAX_TWO_QUBIT_GATES = 1000  # once compiled
MAX_EXECUTIONS = 1_000_000  # rows × shots

JOB_NAME = r"[A-Za-z0-9_-]{1,64}"


class Strict:
    """Makes the proxy refuse unknown keys, infinities and NaN."""

    __pydantic_config__ = {"extra": "forbid", "allow_inf_nan": False}  # noqa: RUF012


@dataclass(frozen=True)
class WireGate(Strict):
    """A gate as JSON carries it."""

    name: str
    qubits: list[int]
    angle: float | list[float] | None = None  # a list holds an angle for each cell


@dataclass(frozen=True)
class Circuit(Strict):
    """A circuit whose qubits are all measured. With `cells`, it is one qubit, run for each cell."""

    qubits: int
    gates: list[WireGate]
    state: list[tuple[int, float, float]] = field(default_factory=list)  # index, real, imaginary
    cells: int | None = None
    whole_shots: bool = False  # the job's counts are to be the shots themselves, as numbers
    # "z" or "zxy" makes it a chain, which is measured along each of those axes in turn. Its counts
    # are laid out in circuit_kinds/chain_counts.py.
    bases: str = ""

    @classmethod
    def of(cls, circuit: QuantumCircuit, shape: tuple[int, ...] | None = None) -> "Circuit":
        """Describe a circuit; give the `shape` of its map if it is a sweep."""
        program = unpack(circuit)
        gates = []
        for name, qubits, angle in program.gates:
            if name == "barrier":
                continue
            if np.ndim(angle):
                angle = np.broadcast_to(angle, shape or ()).ravel().tolist()
            elif angle is not None:
                angle = float(angle)
            gates.append(WireGate(name, list(qubits), angle))
        state = [
            (sum((index >> bit & 1) << qubit for bit, qubit in enumerate(program.order)), *parts)
            for index, amplitude in enumerate(program.amplitudes if program.order else [])
            if any(parts := (float(amplitude.real), float(amplitude.imag)))
        ]
        return cls(program.num_qubits, gates, state, int(np.prod(shape)) if shape else None)

    def build(self) -> QuantumCircuit:
        """The circuit itself, or an error that names what is wrong with it."""
        most = (MAX_CHAIN_QUBITS, MAX_CHAIN_GATES) if self.bases else (MAX_QUBITS, MAX_GATES)
        _check_range("the number of qubits", self.qubits, 1, most[0])
        _check_range("the number of gates", len(self.gates), 0, most[1])
        if self.bases and (
            self.bases not in ("z", "zxy") or self.state or self.cells or self.whole_shots
        ):
            raise HardwareError(
                "a chain's bases are z or zxy; it has no state, cells or whole shots"
            )
        if self.cells is not None:
            _check_range("the number of cells", self.cells, 1, MAX_CELLS)
            if self.whole_shots:
                raise HardwareError("a circuit with cells gives counts, and not whole shots")
            if self.qubits != 1 or self.state:
                raise HardwareError("a circuit with cells must have one qubit, and no state")
        circuit = QuantumCircuit(self.qubits)
        if self.state:
            amplitudes = np.zeros(1 << self.qubits, dtype=complex)
            for index, real, imaginary in self.state:
                _check_range("a basis state", index, 0, len(amplitudes) - 1)
                amplitudes[index] = complex(real, imaginary)
            circuit.initialize(amplitudes)
        for gate in self.gates:
            self._check(gate)
            angles = [] if gate.angle is None else [np.array(gate.angle)[()]]
            getattr(circuit, gate.name)(*angles, *gate.qubits)
        if self.bases:
            self._check_chain()
        return circuit

    def _check_chain(self) -> None:
        """A layer of rzz ends for a qubit at its next other gate."""
        ended, begun, uses = Counter[int](), Counter[int](), Counter[int]()
        for gate in self.gates:
            first, last = min(gate.qubits), max(gate.qubits)
            if gate.name not in ("h", "rx", "rzz") or last - first > 1:
                raise HardwareError(
                    f"a chain has {gate.name} on {gate.qubits}; give h, rx, or rzz on neighbours"
                )
            if gate.name == "rzz":
                layer = max(ended[first], ended[last]) + 1
                begun |= Counter({first: layer, last: layer})
                uses[first] += 1
                _check_range("a chain's depth", max(layer, uses[first]), 0, MAX_CHAIN_LAYERS)
            else:
                ended[first] = begun[first]

    def _check(self, gate: WireGate) -> None:
        if gate.name not in GATES:
            raise HardwareError(f"a gate is {short_repr(gate.name)}; choose from {' '.join(GATES)}")
        arity = 2 if gate.name in TWO_QUBIT_GATES else 1
        takes_angle = gate.name in ANGLED_GATES
        if len(gate.qubits) != arity or takes_angle != (gate.angle is not None):
            raise HardwareError(
                f"{gate.name} has qubits {short_repr(gate.qubits)} "
                f"and angle {short_repr(gate.angle)}; "
                f"give it {'two qubits' if arity == 2 else 'one qubit'} "
                f"and {'an' if takes_angle else 'no'} angle"
            )
        if isinstance(gate.angle, list) and len(gate.angle) != self.cells:
            raise HardwareError(
                f"{gate.name} has {len(gate.angle)} angles; give one, or one for each cell"
            )


@dataclass(frozen=True)
class Order(Strict):
    """A request to estimate or run a circuit."""

    circuit: Circuit
    shots: int
    backend: str | None = None  # None means the least busy
    link: str = ""  # the world that it is for; returned with the result
    tag: str = ""  # from `new_tag`. However often an order is sent, one tag makes one job

    def check(self, sending: bool = False) -> None:
        _check_range("shots", self.shots, 1, MAX_SHOTS)
        _check_range("the link's length", len(self.link), 0, MAX_LINK)
        if not self.link.isprintable():
            raise HardwareError(f"link is {short_repr(self.link)}; give printable text")
        if sending and not is_tag(self.tag):
            raise HardwareError(f"tag is {short_repr(self.tag)}; give skerry- and 16 hex digits")
        self.circuit.build()


@dataclass(frozen=True)
class Backend:
    name: str
    qubits: int
    queue: int  # jobs waiting; IBM does not tell a job's place
    source: str  # hardware or simulated device


@dataclass(frozen=True)
class Estimate:
    backend: str
    source: str
    queue: int
    qubits: int
    two_qubit_gates: int
    executions: int
    seconds: float
    seconds_left: float | None  # of the account's quota, if it has one


@dataclass(frozen=True)
class Job:
    id: str
    status: str  # queued, running, done, failed or cancelled
    backend: str
    source: str
    message: str = ""
    shots: int = 0  # this and the next two are set once the job is done
    counts: list[int] | None = None
    link: str = ""

    @property
    def waiting(self) -> bool:
        return self.status in ("queued", "running")


class Provider(Protocol):
    """Somewhere to run orders. A job is named by its id, or by its order's tag."""

    def backends(self) -> list[Backend]: ...
    def estimate(self, order: Order) -> Estimate: ...
    def submit(self, order: Order) -> Job: ...
    def poll(self, job: str) -> Job: ...
    def cancel(self, job: str) -> Job: ...


def new_tag() -> str:
    return f"skerry-{token_hex(8)}"


def is_tag(text: str) -> bool:
    return re.fullmatch("skerry-[0-9a-f]{16}", text) is not None


def _check_range(what: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise HardwareError(f"{what} is {short_repr(value)}; a device takes {low} to {high:,}")
