"""Prepare a sparse state exactly, with few two-qubit gates.

The search runs backwards. It starts from the state and clears one qubit after another to 0,
keeping the cheapest few candidates at each step. A finished candidate, reversed, is a preparation.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from qiskit import QuantumCircuit

from skerry.hardware.multiplexer import Chain, chain_angles, shortest_chains
from skerry.hardware.wiring import Wiring

SEARCH_BUDGET = 200  # candidates kept × amplitudes
MAX_CANDIDATES = 24
MAX_SPARSE = 64  # with more amplitudes than this, only a very regular state has a short circuit
GATES_PER_AMPLITUDE = 1.2  # a guess at the gates that each amplitude still costs

State = tuple[tuple[int, complex], ...]  # (basis state, amplitude), in rising order


class Rotation(NamedTuple):
    """A multiplexed rotation: `angles` for `patterns` of the other qubits, by any of `chains`."""

    patterns: NDArray[np.int64]
    angles: NDArray[np.float64]
    chains: list[Chain]


class Clearing(NamedTuple):
    """How one qubit returns to 0, and the state that is left."""

    qubit: int
    partner: int | None  # a CX onto this qubit comes first, to bring amplitudes into pairs
    phase: Rotation
    tilt: Rotation
    rest: State


class Candidate(NamedTuple):
    """The clearings chosen so far, and the state that they leave."""

    state: State
    wiring: Wiring
    steps: tuple[tuple[Clearing, Chain], ...]

    def estimated_cost(self) -> float:
        return self.wiring.cost + GATES_PER_AMPLITUDE * len(self.state)


Search = Callable[[State, int], list[Candidate]]


def cached_search() -> Search:
    """A search that remembers its last few states. Threads may share it.

    A provider owns one, as it compiles a state for the estimate and again to send it.
    """
    return lru_cache(maxsize=4)(_search)


def preparations(
    amplitudes: NDArray[np.complex128], search: Search | None = None
) -> list[QuantumCircuit]:
    """Circuits that make `amplitudes`, likely cheapest first; none if the state is too dense."""
    qubits = len(amplitudes).bit_length() - 1
    start = tuple((int(index), complex(amplitudes[index])) for index in np.flatnonzero(amplitudes))
    return [_circuit(candidate, qubits) for candidate in (search or _search)(start, qubits)]


def _search(start: State, qubits: int) -> list[Candidate]:
    width = min(MAX_CANDIDATES, max(1, SEARCH_BUDGET // len(start)))
    candidates = [Candidate(start, Wiring.empty(qubits), ())]
    known: dict[State, list[Clearing]] = {}
    finished = []
    while candidates:
        extended = []
        for candidate in candidates:
            if candidate.state[-1][0] == 0:  # the highest basis state left
                finished.append(candidate)
                continue
            if candidate.state not in known:
                known[candidate.state] = list(_clearings(candidate.state))
            extended += [_extend(candidate, clearing) for clearing in known[candidate.state]]
        # Cheapest last, since of two candidates with one key the dict keeps the later.
        extended.sort(key=Candidate.estimated_cost, reverse=True)
        distinct = {(each.state, each.wiring.neighbours): each for each in extended}
        candidates = sorted(distinct.values(), key=Candidate.estimated_cost)[:width]
    return sorted(finished, key=Candidate.estimated_cost)


def _extend(candidate: Candidate, clearing: Clearing) -> Candidate:
    qubit, partner = clearing.qubit, clearing.partner
    wiring = candidate.wiring.joined(qubit, [] if partner is None else [partner])
    wiring = wiring.joined(qubit, clearing.phase.chains[0])
    options = {chain: wiring.joined(qubit, chain) for chain in clearing.tilt.chains}
    chain = min(options, key=lambda chain: options[chain].cost)
    return Candidate(clearing.rest, options[chain], (*candidate.steps, (clearing, chain)))


def _clearings(state: State) -> Iterator[Clearing]:
    """Yield the ways to clear one more qubit that are not much longer than the shortest."""
    live = [q for q in range(state[-1][0].bit_length()) if any(i >> q & 1 for i, _ in state)]
    moves: list[tuple[int, int | None]] = [(qubit, None) for qubit in live]
    moves += [(qubit, partner) for qubit in live for partner in live if partner != qubit]
    longest = 2 * len(state) if len(state) <= MAX_SPARSE else 3
    for qubit, partner in moves:
        controls = [other for other in live if other != qubit]
        patterns, pairs = _pairs(state, qubit, partner)
        merged = len(state) - len(patterns)
        if partner is not None and not merged:
            continue
        if clearing := _clear(qubit, partner, patterns, pairs, controls, longest):
            longest = min(longest, len(clearing.tilt.chains[0]) + 2)
            yield clearing


def _pairs(
    state: State, qubit: int, partner: int | None
) -> tuple[NDArray[np.int64], NDArray[np.complex128]]:
    """Group amplitudes by the pattern of the other qubits: [pattern, value of `qubit`]."""
    flip = 1 << qubit | (0 if partner is None else 1 << partner)
    pairs: dict[int, list[complex]] = {}
    for index, amplitude in state:
        bit = index >> qubit & 1
        pairs.setdefault(index ^ flip * bit, [0j, 0j])[bit] = amplitude
    patterns = sorted(pairs)
    return np.array(patterns, dtype=np.int64), np.array([pairs[each] for each in patterns])


def _clear(
    qubit: int,
    partner: int | None,
    patterns: NDArray[np.int64],
    pairs: NDArray[np.complex128],
    controls: list[int],
    longest: int,
) -> Clearing | None:
    """Give each pair one phase with rz, then tilt it onto 0 with ry."""
    ratios = pairs[:, 1] * pairs[:, 0].conj()
    both = ratios != 0
    angles = np.angle(ratios[both] ** 2) / 2  # up to a sign, which ry can take
    phase = Rotation(
        patterns[both], angles, shortest_chains(patterns[both], angles, controls, longest)
    )
    if not phase.chains:
        return None
    if angles.any():
        pairs = _rephased(patterns, pairs, phase)
    leading = np.where(pairs[:, 0] != 0, pairs[:, 0], pairs[:, 1])
    common = leading / abs(leading)
    zero, one = (pairs / common[:, None]).real.T
    # Measured from the equator, where a CX leaves the qubit alone.
    angles = 2 * np.arctan2(one, zero) - np.pi / 2
    tilt = Rotation(patterns, angles, shortest_chains(patterns, angles, controls, longest))
    if not tilt.chains:
        return None
    rest = tuple(zip(patterns.tolist(), (common * np.hypot(zero, one)).tolist(), strict=True))
    return Clearing(qubit, partner, phase, tilt, rest)


def _rephased(
    patterns: NDArray[np.int64], pairs: NDArray[np.complex128], phase: Rotation
) -> NDArray[np.complex128]:
    chain = phase.chains[0]
    first, *later = chain_angles(phase.patterns, phase.angles, chain)
    spin = np.array([0.5j, -0.5j])
    turned: NDArray[np.complex128] = pairs * np.exp(spin * first)
    for control, turn in zip(chain, later, strict=True):
        flipped = (patterns >> control & 1)[:, None]
        turned = np.where(flipped, turned[:, ::-1], turned) * np.exp(spin * turn)
    return turned


def _circuit(candidate: Candidate, qubits: int) -> QuantumCircuit:
    undo = QuantumCircuit(qubits, global_phase=-np.angle(candidate.state[0][1]))
    for (qubit, partner, phase, tilt, _), tilt_chain in candidate.steps:
        if partner is not None:
            undo.cx(qubit, partner)
        for rotate, turn, chain in (undo.rz, phase, phase.chains[0]), (undo.ry, tilt, tilt_chain):
            if turn.angles.any():
                first, *later = chain_angles(turn.patterns, turn.angles, chain)
                rotate(-first, qubit)
                for control, angle in zip(chain, later, strict=True):
                    undo.cx(control, qubit)
                    rotate(-angle, qubit)
        undo.ry(-np.pi / 2, qubit)
    return undo.inverse()
