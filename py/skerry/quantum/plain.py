"""The simulator in plain Python. Read this one first: the numpy engines only do the same faster.

The state of n qubits is a list of 2ⁿ complex amplitudes, one for each bit string. Qubit 0 is the
lowest bit of the index. A gate on a qubit mixes each pair of amplitudes whose indices differ in
that bit alone.
"""

from collections.abc import Iterator
from random import Random

from skerry.circuits.gates import Program


def statevector(program: Program) -> list[complex]:
    state = [0j] * 2**program.num_qubits
    for index, amplitude in enumerate(program.amplitudes):
        bits = sum((index >> place & 1) << qubit for place, qubit in enumerate(program.order))
        state[bits] = complex(amplitude)

    for step in program.steps():
        (a, b), (c, d) = step.matrix()
        for zero, one in pairs(len(state), step.target):
            if step.control is None or zero >> step.control & 1:
                was_zero, was_one = state[zero], state[one]
                state[zero] = a * was_zero + b * was_one
                state[one] = c * was_zero + d * was_one
    return state


def probabilities(program: Program) -> list[float]:
    """The Born rule: an outcome's probability is its amplitude's size, squared."""
    return [amplitude.real**2 + amplitude.imag**2 for amplitude in statevector(program)]


def pairs(length: int, qubit: int) -> Iterator[tuple[int, int]]:
    """Each index where the qubit is 0, with its partner where it is 1."""
    bit = 1 << qubit
    return ((index, index | bit) for index in range(length) if not index & bit)


def misread(chances: list[float], flips: list[float]) -> list[float]:
    """The probabilities as seen by a device that misreads qubit q with probability flips[q]."""
    chances = list(chances)
    for qubit, flip in enumerate(flips):
        for zero, one in pairs(len(chances), qubit):
            moved = flip * (chances[one] - chances[zero])
            chances[zero] += moved
            chances[one] -= moved
    return chances


def counts(chances: list[float], shots: int, random: Random) -> list[int]:
    """How often each outcome turns up: share the shots between the two halves, and so on down."""
    if len(chances) == 1 or shots == 0:
        return [shots] * len(chances)
    middle = len(chances) // 2
    low, high = chances[:middle], chances[middle:]
    low_shots = binomial(shots, sum(low) / (sum(low) + sum(high)), random)
    return counts(low, low_shots, random) + counts(high, shots - low_shots, random)


def binomial(shots: int, chance: float, random: Random) -> int:
    """How many of `shots` uniform draws fall below `chance`, without making them all.

    The middle draw follows a beta distribution, and settles half of the others at once.
    """
    hits = 0
    while shots and 0 < chance < 1:
        rank = (shots + 1) // 2
        middle = random.betavariate(rank, shots + 1 - rank)
        if middle < chance:
            hits, shots, chance = hits + rank, shots - rank, (chance - middle) / (1 - middle)
        else:
            shots, chance = rank - 1, chance / middle
    return hits + shots * (chance >= 1)
