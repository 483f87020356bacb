"""Heights into a quantum state, and probabilities back into heights."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from skerry.circuits.checks import refuse_if_too_large
from skerry.circuits.circuit import QuantumCircuit
from skerry.errors import PictureError, short_repr
from skerry.portable import arithmetic
from skerry.portable.arithmetic import Floats
from skerry.portable.gray_grid import gray_code, gray_positions, qubits_for
from skerry.portable.strips import strips

MIN_NOMINAL_SHOTS = 8192
GATHER_CELLS = 2**14  # so few that copying a strip needs no fresh memory from the system


def encode(heights: ArrayLike) -> QuantumCircuit:
    """The circuit that prepares a heightmap: each cell's amplitude is √(h/Σh).

    A side that is no power of two is mirrored out to the next one, so that no edge darkens.

    >>> import skerry.quantum
    >>> skerry.quantum.probabilities(encode([[1, 3]])).round(6).tolist()
    [0.25, 0.75]
    """
    field = as_field(heights)
    total = total_height(field)
    if not total:
        raise PictureError("every height is 0; a state needs at least one above 0")
    return prepared(field, total)


def as_field(heights: ArrayLike) -> Floats:
    """Heights as a 2D array of floats, if a circuit can hold them."""
    try:
        field = np.asarray(heights)
    except ValueError:
        raise PictureError("the rows of heights differ in length; give a 2D array") from None
    if field.ndim != 2 or field.size == 0 or field.dtype.kind not in "biuf":
        raise PictureError(
            f"heights have shape {field.shape} and type {field.dtype}; give a 2D array of numbers"
        )
    refuse_if_too_large(sum(register_bits(field.shape)))
    return field.astype(float, copy=False)


def register_bits(shape: tuple[int, ...]) -> tuple[int, int]:
    """The qubits that tell rows apart, and columns. A single cell still needs one."""
    rows, columns = map(qubits_for, shape)
    return rows, columns or int(not rows)


def storage_order(shape: tuple[int, ...]) -> range:
    """The qubit behind each bit of `gray(y) * width + gray(x)`.

    That index is the cell's bit string backwards. Naming the qubits backwards too lets the state
    be stored row by row, like the map.
    """
    return range(sum(register_bits(shape)))[::-1]


def total_height(field: Floats) -> float:
    """Σh over the mirrored map."""
    bits = register_bits(field.shape)
    with np.errstate(all="ignore"):
        if field.size == 1 << sum(bits):
            total = float(field.sum(dtype=float))
        else:
            rows, columns = (
                np.bincount(cells).astype(field.dtype) for cells in map(mirrored, field.shape, bits)
            )
            total = float(rows @ (field @ columns))
    lowest = field.min()
    if not (lowest >= 0 and math.isfinite(total)):
        wrong: Any = field.max() if lowest >= 0 else lowest
        raise PictureError(
            f"a height is {short_repr(wrong)}; heights must be finite and at least 0"
        )
    return total


def prepared(field: Floats, total: float) -> QuantumCircuit:
    """`encode`, for a checked field and its `total_height`."""
    rows, columns = map(mirrored, field.shape, register_bits(field.shape))
    amplitudes = np.empty((len(rows), len(columns)), field.dtype)
    for part in _gather(field, rows, columns, into=amplitudes):
        np.sqrt(part, out=part)
        part *= 1 / math.sqrt(total)
    state = amplitudes.reshape(-1)
    state.flags.writeable = False  # so that the circuit need not copy it
    order = storage_order(field.shape)
    circuit = QuantumCircuit(len(order))
    circuit.initialize(state, order)
    circuit._map_shape = field.shape
    return circuit


def laid_out(chances: Floats, shape: tuple[int, ...]) -> Floats:
    """Probabilities in `storage_order` as a map, without the mirrored margin."""
    row_bits, column_bits = register_bits(shape)
    rows, columns = gray_code(row_bits)[: shape[0]], gray_code(column_bits)[: shape[1]]
    return chances.reshape(1 << row_bits, -1)[np.ix_(rows, columns)]


def decode(chances: Floats, log: bool, shots: int | None) -> Floats:
    """Turn a map of probabilities into heights with a peak of 1, in place.

    The logarithmic scale ends at a tenth of a shot. That floor sets the look, and keeps rounding
    dust from being drawn as terrain.
    """
    if log:
        floor = 0.1 / (shots or max(chances.size**2, MIN_NOMINAL_SHOTS))
        for strip in strips(*chances.shape):
            chances[strip] = arithmetic.log(np.maximum(chances[strip] / floor, 1))
    if peak := chances.max():
        chances /= peak
    return chances


def _gather(source: Floats, rows: Any, columns: Any, into: Floats) -> Iterator[Floats]:
    """Copy the chosen rows and columns, yielding each strip while it is still in the cache."""
    for strip in strips(len(rows), len(columns), GATHER_CELLS):
        # Nothing needs clipping, but in its default mode `take` writes to a buffer first.
        yield source[rows[strip]].take(columns, axis=1, out=into[strip], mode="clip")


def mirrored(length: int, bits: int) -> Any:
    """The cell that each Gray code stands for: all in order, then back from the edge."""
    places = gray_positions(bits)
    return np.minimum(places, 2 * length - 1 - places)
