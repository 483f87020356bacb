"""Quantum blur: encode a map, rotate every qubit, and read the probabilities."""

import secrets
from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from skerry.circuits import checks
from skerry.circuits.gates import GateStep, unpack
from skerry.errors import CircuitError, scalar, short_repr
from skerry.pieces import Pieces, finish
from skerry.portable import encoding
from skerry.portable.arithmetic import Floats
from skerry.portable.gray_grid import gray_code
from skerry.portable.shots import multinomial
from skerry.portable.streams import Stream
from skerry.quantum import QuantumCircuit, register
from skerry.quantum.layer import HAS_BLAS, layer
from skerry.settings import AXES

# The most in one strip. BLAS wants it to stay in the cache, and numpy's own loops want long runs.
STRIP_BYTES, STRIP_LINES = (2**19, 64) if HAS_BLAS else (2**21, 128)
FIRST_PASS = 0.45  # its share of the time


def blur(
    heights: ArrayLike,
    angle: float,
    axis: str = "y",
    log: bool = False,
    shots: int | None = None,
    seed: int | str | None = None,
) -> Floats:
    """Heights after every qubit turns by `angle` about `axis`: the same shape, with a peak of 1.

    `"y"` weaves sparse motifs into tartans; `"x"` is gentle with dense maps and leaves a flat one
    flat. `log` brings out faint detail. `shots` samples the result, the same way for one `seed`.

    >>> blur([[1, 0]], np.pi / 3).round(3).tolist()
    [[1.0, 0.333]]
    """
    field = encoding.as_field(heights)
    gates = rotations(field.shape, angle, axis)
    if shots is not None:
        shots = checks.whole_number("shots", shots, 1, checks.MAX_SHOTS)
    total = encoding.total_height(field)
    if not total:
        return np.zeros(field.shape)
    if not shots:
        chances = finish(blurred_chances(field, gates))
        if log:  # its floor is a probability
            chances /= total
        return encoding.decode(chances, log, None)
    # Shots fall on the whole register, its mirrored margin included.
    program = unpack(encoding.prepared(field, total) + gates)
    program.amplitudes.flags.writeable = True  # it runs only once, so the engine may work in place
    chances = register.probabilities(program, encoding.storage_order(field.shape))
    stream = Stream(secrets.token_hex() if seed is None else str(seed), "blur shots")
    chances = multinomial(shots, chances, stream.uniform) / shots
    return encoding.decode(encoding.laid_out(chances, field.shape), log, shots)


def blurred_chances(values: NDArray[Any], gates: QuantumCircuit) -> Pieces[Floats]:
    """Each cell's squared amplitude after `rotations`, from amplitudes of √values.

    The column qubits turn first, a few rows at a time, and then the row qubits. Mirrored rows are
    copies until then, so the state is never held with its margin. Only float64 values get double
    precision.
    """
    height, width = values.shape
    steps, column_bits = list(unpack(gates).steps()), encoding.register_bits(values.shape)[1]
    across, down = _Side(width, steps[:column_bits]), _Side(height, steps[column_bits:])
    real = np.result_type(values, np.float32)
    is_complex = steps[0].name == "rx"
    state = np.empty(values.shape, np.result_type(real, 1j) if is_complex else real)
    for rows in across.strips(height, state.dtype):
        # Rows that lie a power of two apart share their place in the cache, and transpose slowly.
        amplitudes = np.empty((rows.stop - rows.start, width + 8), real)[:, :width]
        np.sqrt(values[rows], out=amplitudes, dtype=real)
        state[rows] = across.turned(amplitudes.T).T
        yield FIRST_PASS * rows.stop / height
    chances = np.empty(values.shape, real) if is_complex else state
    for columns in down.strips(width, state.dtype):
        parts = down.turned(state[:, columns]).view(real)
        parts *= parts
        chances[:, columns] = parts[:, ::2] + parts[:, 1::2] if is_complex else parts
        yield FIRST_PASS + (1 - FIRST_PASS) * columns.stop / width
    return chances


class _Side:
    """The qubits that tell apart the cells along one side of a map, and their gates."""

    def __init__(self, length: int, steps: list[GateStep]) -> None:
        self._cells = encoding.mirrored(length, len(steps))
        self._codes = gray_code(len(steps))[:length]
        self._turn = layer(steps)

    def strips(self, lines: int, dtype: np.dtype[Any]) -> Iterator[slice]:
        step = max(1, min(STRIP_LINES, STRIP_BYTES // (len(self._cells) * dtype.itemsize)))
        return (slice(first, min(first + step, lines)) for first in range(0, lines, step))

    def turned(self, lines: NDArray[Any]) -> NDArray[Any]:
        """Amplitudes [cell along this side, line], after the gates."""
        return self._turn(lines.take(self._cells, axis=0)).take(self._codes, axis=0)


def rotations(
    shape: tuple[int, ...], angle: float, axis: str, scale: float = 0.0
) -> QuantumCircuit:
    """A rotation of every qubit of a map.

    At `scale` 0 all turn alike. Towards -1 only the qubits that mix near cells turn, and towards
    1 only those that mix far ones: the angle halves for each qubit away from that end.
    """
    if not isinstance(axis, str) or axis not in AXES:
        raise CircuitError(f"axis is {short_repr(axis)}; choose x or y")
    if not isinstance(scalar(angle), Real):
        raise CircuitError(f"angle is {short_repr(angle)}; give one number, in radians")
    sides = encoding.register_bits(shape)
    gates = QuantumCircuit(sum(sides))
    rotate = gates.rx if axis == "x" else gates.ry
    qubits = encoding.storage_order(shape)
    if not scale:
        rotate(angle, qubits)
        return gates
    levels = [level for bits in sides[::-1] for level in range(bits)]
    for qubit, level in zip(qubits, levels, strict=True):
        steps_away = level if scale < 0 else max(sides) - 1 - level
        rotate(angle * 0.5 ** (abs(scale) * steps_away), qubit)
    return gates
