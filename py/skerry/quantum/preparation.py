"""Any state as gates: rotations of each qubit, controlled by all above it (Möttönen, 2004)."""

import cmath
import math
from collections.abc import Iterator, Sequence

from skerry.circuits.gates import Gate


def prepare(amplitudes: Sequence[complex], qubits: Sequence[int]) -> tuple[list[Gate], float]:
    """Gates that take all zeros to the amplitudes, and the global phase that remains to add."""
    real = not any(amplitude.imag for amplitude in amplitudes)
    # ry alone can make signs, so a real state needs no phases.
    sizes = [amplitude.real if real else abs(amplitude) for amplitude in amplitudes]
    phases = [0.0 if real else cmath.phase(amplitude) for amplitude in amplitudes]
    gates: list[Gate] = []
    for place, qubit in enumerate(qubits):
        tilts = [2 * math.atan2(one, zero) for zero, one in _pairs(sizes)]
        twists = [one - zero for zero, one in _pairs(phases)]
        controls = qubits[place + 1 :]
        gates[:0] = [
            *_multiplexed("ry", tilts, qubit, controls),
            *_multiplexed("rz", twists, qubit, controls),
        ]
        sizes = [math.hypot(zero, one) for zero, one in _pairs(sizes)]
        phases = [(zero + one) / 2 for zero, one in _pairs(phases)]
    return gates, phases[0]


def _pairs(values: list[float]) -> Iterator[tuple[float, float]]:
    return zip(values[::2], values[1::2], strict=True)


def _multiplexed(
    name: str, angles: list[float], target: int, controls: Sequence[int]
) -> list[Gate]:
    """Rotate the target by angles[i] where the controls spell i."""
    if not any(angles):
        return []
    if not controls:
        return [Gate(name, (target,), angles[0])]
    shared = [(zero + one) / 2 for zero, one in _pairs(angles)]
    differing = [(zero - one) / 2 for zero, one in _pairs(angles)]
    gates = _multiplexed(name, shared, target, controls[1:])
    if any(differing):
        flip = Gate("cx", (controls[0], target))  # between two of these, a rotation runs backwards
        gates += [flip, *_multiplexed(name, differing, target, controls[1:]), flip]
    return gates
