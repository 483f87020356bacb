"""Where a chain of qubits lies on a device: along its best qubits and couplers, with no swaps."""

from collections.abc import Collection, Mapping, Sequence
from heapq import nsmallest
from itertools import pairwise
from typing import NamedTuple

from qiskit.transpiler import Target

from skerry.errors import HardwareError, counted

# A worse qubit or coupler is never used. The search avoids the others by their errors.
WORST_READOUT, WORST_COUPLER = 0.25, 0.1
ONE_QUBIT_GATES = 25  # about so many fall on each qubit
GATES_ON_A_LINK = 8
BEAM = 150  # the paths that a search carries on from each step
ROOM_PRICE = 0.005  # the errors that it will bear to keep one more qubit within a path's reach


class Chip(NamedTuple):
    """The usable parts of a device, with the errors that a chain expects of each."""

    qubits: Mapping[int, float]
    couplers: Mapping[int, Mapping[int, float]]  # from either end

    def errors(self, path: Sequence[int]) -> float:
        links = sum(self.couplers[one][other] for one, other in pairwise(path))
        return links + sum(self.qubits[qubit] for qubit in path)


class Path(NamedTuple):
    qubits: tuple[int, ...]
    errors: float
    room: frozenset[int]  # the qubits that it can still reach


def chain_layout(lengths: Sequence[int], target: Target) -> list[int]:
    """The device's qubit for each of a chain's. It is in unlinked pieces of these lengths."""
    chip, count = _chip(target), sum(lengths)
    whole = _search(chip, chip.qubits, count)
    options = [
        paths for paths in (_in_pieces(chip, lengths), [whole]) if sum(map(len, paths)) == count
    ]
    if not options:
        raise HardwareError(
            f"the realms need a qubit for each of {count} towns, and this device has room for "
            f"{counted(len(whole), 'town')}; lower the settlement, or choose another device"
        )
    best = min(options, key=lambda paths: sum(map(chip.errors, paths)))
    return [qubit for path in best for qubit in path]


def _chip(target: Target) -> Chip:
    def error(gate: str, *qubits: int) -> float:
        if not target.instruction_supported(gate, qubits):  # as on a faulty qubit
            return 1
        return getattr(target[gate].get(qubits), "error", None) or 0.0

    qubits = {
        qubit: error("measure", qubit) + ONE_QUBIT_GATES * error("sx", qubit)
        for qubit in range(target.num_qubits)
        if max(error("measure", qubit), ONE_QUBIT_GATES * error("sx", qubit)) <= WORST_READOUT
    }
    couplers: dict[int, dict[int, float]] = {qubit: {} for qubit in qubits}
    for gate in target.keys() & {"cz", "ecr", "cx"}:
        for one, other in target[gate]:
            if {one, other} <= qubits.keys() and (each := error(gate, one, other)) <= WORST_COUPLER:
                couplers[one][other] = couplers[other][one] = GATES_ON_A_LINK * each
    return Chip(qubits, couplers)


def _in_pieces(chip: Chip, lengths: Sequence[int]) -> list[tuple[int, ...]]:
    """A path for each piece, which may fall short. The longest chooses first."""
    free, paths = set(chip.qubits), {}
    for piece in sorted(range(len(lengths)), key=lambda piece: -lengths[piece]):
        paths[piece] = _search(chip, free, lengths[piece])
        free.difference_update(paths[piece])
    return [paths[piece] for piece in sorted(paths)]


def _search(chip: Chip, free: Collection[int], length: int) -> tuple[int, ...]:
    """A beam search for the path of that length with fewest errors, or else the longest."""
    beam = [Path((qubit,), chip.qubits[qubit], frozenset(free) - {qubit}) for qubit in sorted(free)]
    for _ in range(length - 1):
        longer: dict[tuple[int, frozenset[int]], Path] = {}  # the best of those that go on alike
        for path in beam:
            ways = [each for each in chip.couplers[path.qubits[-1]] if each in path.room]
            for qubit in ways:
                room = _reach(chip, qubit, path.room) if ways[1:] else path.room - {qubit}
                errors = path.errors + chip.couplers[path.qubits[-1]][qubit] + chip.qubits[qubit]
                new = Path((*path.qubits, qubit), errors, room)
                if (qubit, room) not in longer or errors < longer[qubit, room].errors:
                    longer[qubit, room] = new
        if not longer:
            break
        beam = nsmallest(
            BEAM, longer.values(), lambda path: path.errors - ROOM_PRICE * len(path.room)
        )
    return min(beam, key=lambda path: path.errors).qubits if beam else ()


def _reach(chip: Chip, start: int, room: frozenset[int]) -> frozenset[int]:
    left, found = set(room) - {start}, [start]
    for qubit in found:
        for neighbour in chip.couplers[qubit]:
            if neighbour in left:
                left.remove(neighbour)
                found.append(neighbour)
    return frozenset(found[1:])
