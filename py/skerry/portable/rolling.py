"""Exact shots of a wide, shallow circuit, with the same bits on every machine.

Qubit 0 can be measured as soon as its light cone has run, and then leaves the state. Qubit 1 needs
only a few gates more, and so on down the line. So a state of a few qubits rolls along a chain of
any length: five, for the realms' four eras.
"""

import numpy as np
from numpy.typing import NDArray

from skerry.circuits.gates import FIXED, GateStep, Program, rotation
from skerry.circuits.light_cone import cones_in_turn
from skerry.pieces import Pieces, finish
from skerry.portable.arithmetic import Floats, cos_sin
from skerry.portable.batch import apply_step


def roll(program: Program, draws: Floats) -> NDArray[np.bool_]:
    return finish(roll_in_pieces(program, draws))


def roll_in_pieces(program: Program, draws: Floats) -> Pieces[NDArray[np.bool_]]:
    """Readings [shot, qubit] from uniform draws of that shape. Every qubit starts at 0.

    An angle is one number, or an array with one for each shot. A low draw makes a qubit differ from
    the one before, so that like circuits with the same draws differ in like places.
    """
    bits, reading = np.empty(draws.shape, bool), np.zeros(len(draws), bool)
    state: Floats = np.zeros((2, len(draws)))  # [real or imaginary, *live qubits, shot]
    state[0] = 1
    live: list[int] = []  # the last has the first axis
    half_turns = _half_turns(program)
    for qubit, gates in enumerate(cones_in_turn(program, range(program.num_qubits))):
        steps = list(program._replace(gates=gates).steps())
        needed = [qubit, *(each for step in steps for each in (step.target, step.control))]
        for new in dict.fromkeys(needed):
            if new is not None and new not in live:
                state = np.stack([state, np.zeros_like(state)], axis=1)
                live.append(new)
        for name, target, control, angle in steps:
            if angle is None:
                parts = FIXED[name]
            else:
                is_number = isinstance(angle, float)
                parts = rotation(name, *(half_turns[angle] if is_number else cos_sin(angle * 0.5)))
            place = None if control is None else live.index(control)
            apply_step(state, GateStep(name, live.index(target), place), *parts)
        zero, one = np.moveaxis(state, -2 - live.index(qubit), 0)
        same, other = np.where(reading, one, zero), np.where(reading, zero, one)
        differs, state = _measured(same, other, draws[:, qubit])
        bits[:, qubit] = reading = reading ^ differs
        live.remove(qubit)
        yield qubit / program.num_qubits
    return bits


def _half_turns(program: Program) -> dict[float, tuple[float, float]]:
    """The cosine and sine of half of each angle that is one number. They are quickest together."""
    angles = [step.angle for step in program.steps() if isinstance(step.angle, float)]
    cosines, sines = cos_sin(np.multiply(angles, 0.5))
    return dict(zip(angles, zip(cosines.tolist(), sines.tolist(), strict=True), strict=True))


def _measured(same: Floats, other: Floats, draws: Floats) -> tuple[NDArray[np.bool_], Floats]:
    """Whether each shot takes the other branch of the state, and the branch that it takes."""
    chance_of_same, chance_of_other = _squared_norm(same), _squared_norm(other)
    differs = draws * (chance_of_same + chance_of_other) < chance_of_other
    norm = np.sqrt(np.where(differs, chance_of_other, chance_of_same))
    return differs, np.where(differs, other, same) / norm


def _squared_norm(state: Floats) -> Floats:
    """Added an axis at a time, as the order of `np.sum` carries no promise."""
    squares = state * state
    while squares.ndim > 1:
        squares = squares[0] + squares[1]
    return squares
