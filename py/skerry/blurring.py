"""Quantum blur: encode a map, rotate every qubit, and read the probabilities."""

import secrets
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from skerry.circuits import checks
from skerry.circuits.gates import unpack
from skerry.errors import CircuitError, scalar, short_repr
from skerry.portable import encoding
from skerry.portable.arithmetic import Floats
from skerry.portable.shots import multinomial
from skerry.portable.streams import Stream
from skerry.quantum import QuantumCircuit, register
from skerry.settings import AXES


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
    layer = rotations(field.shape, angle, axis)
    if shots is not None:
        shots = checks.whole_number("shots", shots, 1, checks.MAX_SHOTS)
    total = encoding.total_height(field)
    if not total:
        return np.zeros(field.shape)
    chances = _run(field, total, layer)
    if shots:
        stream = Stream(secrets.token_hex() if seed is None else str(seed), "blur shots")
        chances = multinomial(shots, chances, stream.uniform) / shots
    return encoding.decode(encoding.laid_out(chances, field.shape), log, shots)


def diffuse(values: Floats, angle: float, axis: str, scale: float = 0.0) -> Floats:
    """Blur one channel of a picture, keeping its total brightness and its precision."""
    layer = rotations(values.shape, angle, axis, scale)
    total = encoding.total_height(values)
    if not total:
        return np.zeros_like(values)
    blurred = encoding.laid_out(_run(values, total, layer), values.shape, gain=total)
    # Only a mirrored margin can take brightness away, or give some.
    if blurred.size < 1 << layer.num_qubits and (kept := blurred.sum()):
        blurred *= values.sum() / kept
    return blurred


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
    layer = QuantumCircuit(sum(sides))
    rotate = layer.rx if axis == "x" else layer.ry
    qubits = encoding.storage_order(shape)
    if not scale:
        rotate(angle, qubits)
        return layer
    levels = [level for bits in sides[::-1] for level in range(bits)]
    for qubit, level in zip(qubits, levels, strict=True):
        steps_away = level if scale < 0 else max(sides) - 1 - level
        rotate(angle * 0.5 ** (abs(scale) * steps_away), qubit)
    return layer


def _run(field: Floats, total: float, layer: QuantumCircuit) -> Floats:
    program = unpack(encoding.prepared(field, total) + layer)
    program.amplitudes.flags.writeable = True  # it runs only once, so the engine may work in place
    return register.probabilities(program, encoding.storage_order(field.shape))
