"""The library's `decode`: what a circuit gives, as a map."""

import re
from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np

from skerry.circuits.checks import refuse_if_too_large, several, whole_number
from skerry.circuits.circuit import QuantumCircuit
from skerry.errors import CircuitError, counted, short_repr
from skerry.portable import encoding
from skerry.portable.arithmetic import Floats
from skerry.portable.gray_grid import basis_states
from skerry.quantum import from_qiskit, probabilities


def decode(result: Any, shape: tuple[int, ...] | None = None, log: bool = False) -> Floats:
    """The inverse of `encode`: heights with a peak of 1.

    `result` is a circuit of skerry's or Qiskit's, its probabilities, or counts by bit string.
    `shape` is the map's (rows, columns). A circuit from `encode` knows its own, and otherwise the
    map is square. `log` brings out faint detail.

    >>> import skerry
    >>> decode(skerry.encode([[1, 2, 4]])).round(6).tolist()
    [[0.25, 0.5, 1.0]]
    >>> decode({"00": 30, "11": 10}).round(2).tolist()
    [[1.0, 0.0], [0.0, 0.33]]
    """
    shots = None
    if isinstance(result, Mapping):
        values = _checked(_by_basis_state(result))
        shots = int(values.sum()) if all(isinstance(n, Integral) for n in result.values()) else None
    elif isinstance(result, QuantumCircuit):
        values = _checked(probabilities(result))
        shape = result._map_shape if shape is None else shape
    else:
        is_qiskit = hasattr(result, "find_bit")
        values = _checked(probabilities(from_qiskit(result)) if is_qiskit else result)
    states = basis_states(_shape(shape, len(values).bit_length() - 1))
    return encoding.decode(values[states] / values.sum(), log, shots)


def _by_basis_state(counts: Mapping[Any, Any]) -> list[Any]:
    """Qiskit puts a space between its registers."""
    strings = [key.replace(" ", "") if isinstance(key, str) else "" for key in counts]
    if len(set(map(len, strings))) != 1 or not all(re.fullmatch("[01]+", s) for s in strings):
        raise CircuitError(
            f"the counts are {short_repr(dict(counts))}; give them by bit strings of one length"
        )
    refuse_if_too_large(len(strings[0]))
    values = [0] * 2 ** len(strings[0])
    for string, count in zip(strings, counts.values(), strict=True):
        values[int(string, 2)] = count
    return values


def _checked(given: Any) -> Floats:
    try:
        values = np.asarray(given)
    except ValueError:  # rows of different lengths
        values = np.empty(0)
    is_list = values.ndim == 1 and values.dtype.kind in "iuf" and values.size > 1
    if not (is_list and values.size.bit_count() == 1):
        raise CircuitError(
            f"the result is {short_repr(given)}; give a circuit with one number for each angle, "
            "counts, or a probability for each of its 2ⁿ bit strings"
        )
    if not (values.min() >= 0 and 0 < values.sum() < np.inf):
        raise CircuitError("probabilities and counts must be finite, at least 0, and not all 0")
    return values.astype(float)


def _shape(shape: Any, qubits: int) -> tuple[int, ...]:
    if shape is None:
        if qubits % 2:
            raise CircuitError(f"no square map has {counted(qubits, 'qubit')}; give its shape")
        return (2 ** (qubits // 2),) * 2
    sides = tuple(whole_number("a side", side, 1, 2**26) for side in several(shape))
    if len(sides) != 2 or sum(encoding.register_bits(sides)) != qubits:
        raise CircuitError(
            f"shape is {short_repr(shape)}; give the rows and columns of a map "
            f"that takes {counted(qubits, 'qubit')}"
        )
    return sides
