"""The simulator's limits, and the checks that turn a caller's values into trusted ones."""

import math
import sys
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from numbers import Integral, Real
from typing import Any, TypeAlias

from skerry.errors import CircuitError, scalar, short_repr

Angle: TypeAlias = Any  # a float, or a numpy array of them; numpy may be absent
Amplitudes: TypeAlias = Any  # a list of complex numbers, or a numpy array

ANGLED_GATES = ("rx", "ry", "rz", "crx", "rzz")  # in `data`, their angle follows their name

MAX_BITS = 1000
MAX_ANGLE = 1e12  # beyond this, neighbouring floats lie over 0.0001 radians apart
MAX_SHOTS = 10**9
MAX_LISTED = 2**22  # entries in a result that is made of Python objects
MAX_AMPLITUDES = 2**24 if sys.platform == "emscripten" else 2**26


def numpy_is_installed() -> bool:
    try:
        return find_spec("numpy") is not None
    except ImportError:
        return False


HAS_NUMPY = numpy_is_installed()


def most_amplitudes() -> int:
    return MAX_AMPLITUDES if HAS_NUMPY else MAX_LISTED


def refuse_if_too_large(num_qubits: int, cells: int = 1, what: str = "the circuit") -> None:
    if cells << num_qubits > (limit := most_amplitudes()):
        batch = f" in each of {cells} cells" if cells > 1 else ""
        raise CircuitError(
            f"{what} has {num_qubits} qubits{batch}, too many for memory; "
            f"the limit is {limit} amplitudes, or {limit.bit_length() - 1} qubits"
        )


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if type(value) is int and low <= value <= high:  # the usual case, kept quick
        return value
    value = scalar(value)
    if not isinstance(value, int | Integral) or not low <= int(value) <= high:
        raise CircuitError(
            f"{name} is {short_repr(value)}; choose a whole number from {low} to {high}"
        )
    return int(value)


def distinct_qubits(name: str, qubits: Iterable[object], num_qubits: int) -> tuple[int, ...]:
    checked = tuple([whole_number("qubit", qubit, 0, num_qubits - 1) for qubit in qubits])
    if len(set(checked)) < len(checked):
        raise CircuitError(f"{name} has qubits {checked}; they must differ")
    return checked


def several(value: Any) -> list[Any]:
    """The items of a list, range or array, or else the one value."""
    value = scalar(value)
    return (
        list(value) if isinstance(value, Iterable) and not isinstance(value, Mapping) else [value]
    )


def flip_chances(noise_model: Any, num_qubits: int) -> list[float]:
    """Each qubit's chance of being misread, from nothing, one number or one for each."""
    given = 0 if noise_model is None else scalar(noise_model)
    chances = [given] * num_qubits if isinstance(given, Real) else several(given)
    chances = chances or [0] * num_qubits  # MicroQiskit's default is []
    if len(chances) != num_qubits or not all(
        isinstance(chance, Real) and 0 <= scalar(chance) <= 1 for chance in chances
    ):
        raise CircuitError(
            f"noise_model is {short_repr(noise_model)}; give a probability from 0 to 1, "
            f"or a list of {num_qubits}"
        )
    return [float(chance) for chance in chances]


def angle(value: Any) -> Angle:
    """A float, or a read-only array of floats."""
    if type(value) is float and abs(value) <= MAX_ANGLE:
        return value
    value = scalar(value)
    if isinstance(value, float | Real):
        checked: Angle = value
        extremes: list[Any] = [value]
    else:
        checked = _frozen_array("angle", value, kinds="biuf").astype(float, copy=False)
        extremes = [checked.min(), checked.max()]
    for extreme in extremes:
        if not abs(extreme) <= MAX_ANGLE:
            raise CircuitError(
                f"angle is {short_repr(extreme)}; give radians within ±{MAX_ANGLE:g}"
            )
    return checked if getattr(checked, "ndim", 0) else float(checked)


def amplitudes(state: Any, num_qubits: int) -> Amplitudes:
    """A state of the right length and norm, from numbers or [re, im] pairs."""
    if getattr(state, "ndim", None) != 1 or state.dtype == object:
        state = several(state)
    length = len(state)
    if length != 1 << num_qubits:
        need = "1 qubit needs" if num_qubits == 1 else f"{num_qubits} qubits need"
        raise CircuitError(f"the state has length {length}; {need} {1 << num_qubits} amplitudes")
    if not isinstance(state, list):
        checked = _frozen_array("state", state, kinds="biufc")
        # In parts, since one running sum of millions of float32 squares drifts by percents.
        parts = checked.reshape(-1, min(length, 2**14))
        norm = math.fsum((part.conj() @ part).real for part in parts)
    else:
        checked = [_amplitude(entry) for entry in state]
        norm = math.fsum(abs(entry) * abs(entry) for entry in checked)
    if not abs(norm - 1) <= 1e-3:
        raise CircuitError(f"the state's squared amplitudes sum to {norm:.6g}; they must sum to 1")
    return checked


def _amplitude(entry: Any) -> complex:
    try:
        return complex(*entry) if hasattr(entry, "__len__") else complex(entry)
    except (TypeError, ValueError, OverflowError):
        raise CircuitError(
            f"an amplitude is {short_repr(entry)}; give a number or a pair [re, im]"
        ) from None


def _frozen_array(name: str, value: Any, kinds: str) -> Any:
    """An array that the caller's later edits cannot reach. A read-only one needs no copy."""
    if not HAS_NUMPY:
        raise CircuitError(
            f"{name} is {short_repr(value)}; give a number, or install numpy for arrays"
        )
    import numpy as np

    try:
        array = np.asarray(value)
    except ValueError:  # rows of different lengths
        array = np.empty(0)
    if array.dtype.kind not in kinds or array.size == 0:
        raise CircuitError(f"{name} is {short_repr(value)}; give a number or an array of numbers")
    if array.flags.writeable or array.dtype.kind in "biu":
        array = array * 1.0
        array.flags.writeable = False
    return array
