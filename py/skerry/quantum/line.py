"""The engine for wide circuits: a matrix product state that is never truncated.

The qubits stand in a line. A controlled gate needs one bit from its control, so the state is a sum
over the values of all such bits, which are called messages here. Each qubit has a table of its two
amplitudes for every value of the messages that reach or pass it. The cost doubles with each
message that crosses a gap in the line, and only grows in proportion to the line's length.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from skerry.circuits.gates import DIAGONAL, GateStep, Program
from skerry.errors import CircuitError, counted
from skerry.quantum.preparation import prepare

MAX_CROSSINGS = 8
MAX_INITIALIZED = 8
MAX_PRODUCTS = 2**35  # complex ones, over all the shots: some tens of seconds
LEAST_PRODUCTS = 2**8  # what a reading costs, however small its table
CHUNK_AMPLITUDES = 2**17


class Event(NamedTuple):
    """What happens to a qubit: a gate, if its message is 1; or with no gate, it sends that."""

    step: GateStep | None
    message: int | None


class Line:
    """A circuit, laid out. Making one is quick, and refuses what is too large."""

    def __init__(self, program: Program) -> None:
        self._events, parties = _events(_without_state(program))
        orders = (list(range(program.num_qubits)), _along_links(parties, program.num_qubits))
        self._order = min(orders, key=lambda order: max(_crossings(parties, order)))
        crossings = _crossings(parties, self._order)
        if (most := max(crossings)) > MAX_CROSSINGS:
            one, other = self._order[crossings.index(most) - 1 :][:2]
            raise CircuitError(
                f"the circuit has {program.num_qubits} qubits, too many for memory unless it is "
                f"shallow: with its qubits in a line, {most} two-qubit gates cross between qubits "
                f"{one} and {other}, and at most {MAX_CROSSINGS} may (a swap counts as 3); "
                "use fewer layers, or at most 26 qubits"
            )
        # The messages that cross the gap before each qubit, and the one after the last.
        self._gaps: list[list[int]] = [[] for _ in crossings]
        for message, (first, last) in enumerate(_spans(parties, self._order)):
            for gap in self._gaps[first + 1 : last + 1]:
                gap.append(message)

    def readings(self, shots: int, random: np.random.RandomState) -> Iterator[NDArray[np.bool_]]:
        """The shots as [shot, qubit], a few thousand at a time."""
        products = sum(max(2 * 4 ** len(gap), LEAST_PRODUCTS) for gap in self._gaps)
        if shots * products > MAX_PRODUCTS:
            most = counted(MAX_PRODUCTS // products, "shot")
            raise CircuitError(f"shots is {shots}; this wide circuit takes at most {most}")
        tables = self._tables
        chunk = CHUNK_AMPLITUDES // max(16, *map(len, tables))
        for first in range(0, shots, chunk):
            draws = random.random_sample((min(chunk, shots - first), len(tables)))
            yield _read(tables, draws)[:, np.argsort(self._order)]

    def expectation(self, operators: Mapping[int, ArrayLike]) -> float:
        """Of a product of Hermitian 2×2 matrices, by qubit."""
        overlaps = np.ones((1, 1))  # of the state so far with itself, by the messages' values
        last = max(map(self._order.index, operators))
        for qubit, table in zip(self._order, self._tables[: last + 1], strict=False):
            ket = (overlaps @ table).reshape(len(table), 2, -1)
            ket = np.asarray(operators.get(qubit, np.eye(2))) @ ket
            overlaps = table.conj().reshape(2 * len(table), -1).T @ ket.reshape(2 * len(table), -1)
        return float(overlaps.trace().real)

    @cached_property
    def _tables(self) -> list[NDArray[Any]]:
        """Each is [messages before, reading and messages after], with orthonormal rows.

        That is what lets a qubit be read without a look at those after it. QR drops nothing.
        """
        tables, carried = [], np.ones((1, 1))
        for place, qubit in reversed(list(enumerate(self._order))):
            table = _table(self._events[qubit], *self._gaps[place : place + 2])
            rows, rest = np.linalg.qr((table @ carried).reshape(len(table) // 2, -1).T)
            tables.append(np.ascontiguousarray(rows.T))
            carried = rest.T
        return tables[::-1]


def _without_state(program: Program) -> Program:
    """With its `initialize` spelled out in gates."""
    if len(program.order) > MAX_INITIALIZED:
        raise CircuitError(
            f"the circuit initializes {len(program.order)} of its {program.num_qubits} qubits; "
            f"one so wide may initialize {MAX_INITIALIZED}"
        )
    preparation, _ = prepare(list(map(complex, program.amplitudes)), program.order)
    return program._replace(gates=preparation + program.gates)


def _events(program: Program) -> tuple[list[list[Event]], list[list[int]]]:
    """Each qubit's events, and each message's qubits with its sender first."""
    events: list[list[Event]] = [[] for _ in range(program.num_qubits)]
    parties: list[list[int]] = []
    standing: dict[int, int] = {}  # a message serves again until a gate may flip its sender
    for step in program.steps():
        message = None
        if step.control is not None:
            if step.control not in standing:
                standing[step.control] = len(parties)
                events[step.control].append(Event(None, len(parties)))
                parties.append([step.control])
            message = standing[step.control]
            parties[message].append(step.target)
        events[step.target].append(Event(step, message))
        if step.name not in DIAGONAL:
            standing.pop(step.target, None)
    return events, parties


def _along_links(parties: list[list[int]], num_qubits: int) -> list[int]:
    """The qubits, breadth first from an end. It finds a line however that is numbered."""
    linked: list[set[int]] = [set() for _ in range(num_qubits)]
    for sender, *targets in parties:
        linked[sender].update(targets)
        for target in targets:
            linked[target].add(sender)
    order: list[int] = []
    for end in sorted(range(num_qubits), key=lambda qubit: len(linked[qubit])):
        if end not in order:
            group = [end]
            for qubit in group:
                group += sorted(linked[qubit].difference(group))
            order += group
    return order


def _spans(parties: list[list[int]], order: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The first and last place in the line that each message reaches."""
    place = {qubit: at for at, qubit in enumerate(order)}.__getitem__
    return ((min(map(place, qubits)), max(map(place, qubits))) for qubits in parties)


def _crossings(parties: list[list[int]], order: Sequence[int]) -> list[int]:
    changes = [0] * (len(order) + 1)
    for first, last in _spans(parties, order):
        changes[first + 1] += 1
        changes[last + 1] -= 1
    return list(accumulate(changes))


def _table(events: list[Event], before: list[int], after: list[int]) -> NDArray[Any]:
    """One qubit's amplitudes as [messages before and reading, messages after]."""
    messages = list(dict.fromkeys(before + after))
    *values, reading = np.indices((2,) * (len(messages) + 1), sparse=True)
    value = dict(zip(messages, values, strict=True))
    state = (reading == 0).astype(complex)
    for step, message in events:
        if step is not None:
            turned = (state.reshape(-1, 2) @ np.array(step.matrix()).T).reshape(state.shape)
            state = turned if message is None else np.where(value[message], turned, state)
        elif message is not None:
            state = state * (reading == value[message])
    row, column = (sum(value[each] << at for at, each in enumerate(gap)) for gap in (before, after))
    table = np.zeros((2 << len(before), 1 << len(after)), complex)
    table[2 * row + reading, column] = state
    return table


def _read(tables: list[NDArray[Any]], draws: NDArray[Any]) -> NDArray[np.bool_]:
    """Read each qubit in turn, given the readings before it."""
    bits, shots = np.empty(draws.shape, bool), np.arange(len(draws))
    state = np.ones((len(draws), 1), complex)
    for place, table in enumerate(tables):
        branches = (state @ table).view(float).reshape(len(draws), 2, -1)
        chances = np.einsum("sbi,sbi->sb", branches, branches)
        bits[:, place] = draws[:, place] * (chances[:, 0] + chances[:, 1]) < chances[:, 1]
        taken = (shots, bits[:, place].astype(np.intp))
        state = (branches[taken] / np.sqrt(chances[taken])[:, None]).view(complex)
    return bits
