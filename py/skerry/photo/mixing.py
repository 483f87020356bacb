"""Two photos on one more qubit: |0⟩|first⟩ + |1⟩|second⟩.

That qubit turns by `ry(-π·mix)`, and the picture is the half of the state in which it reads 0. The
gate commutes with the blur's, so it comes first, and the half that is not read is never held.
"""

from math import pi
from typing import Any

import numpy as np

from skerry.circuits.gates import GateStep
from skerry.photo.pixels import Pixels, Plane, fill_rows, has_alpha, widened
from skerry.pieces import Pieces


def mix_alpha(first: Pixels, second: Pixels, mix: float, result: Pixels) -> Pieces[None]:
    """Fade the alpha channel of `result` from one photo's to the other's, classically."""
    weights = _amplitude_weights(mix)

    def faded(rows: slice) -> Any:
        alphas = (widened(photo[rows], result)[..., -1] for photo in (first, second))
        return np.rint(sum(np.float32(w * w) * a for w, a in zip(weights, alphas, strict=True)))

    yield from fill_rows(result[..., -1], faded)


def mixed_channel(
    first: Pixels, second: Pixels, mix: float, result: Pixels, channel: int
) -> Pieces[tuple[Plane, float]]:
    """One channel's squared amplitudes after the turn, and the light that it should end up with.

    That light is a plain fade's. `result` gives the depth and channels, and has its alpha already.
    """
    weights, light = _amplitude_weights(mix), 0.0

    def interfered(rows: slice) -> Plane:
        nonlocal light
        photos = [widened(photo[rows], result) for photo in (first, second)]
        one, two = _pixel_weights(photos, weights)
        left = one * np.sqrt(photos[0][..., channel], dtype=np.float32)
        right = two * np.sqrt(photos[1][..., channel], dtype=np.float32)
        faded = left * left + right * right
        light += float((faded * result[rows, :, -1] if has_alpha(result) else faded).sum())
        return np.asarray(np.square(left + right))

    values = yield from fill_rows(np.empty(result.shape[:2], np.float32), interfered)
    return values, light / np.iinfo(result.dtype).max if has_alpha(result) else light


def _amplitude_weights(mix: float) -> tuple[float, float]:
    """What each photo adds to the amplitudes in which the extra qubit reads 0."""
    first, second = GateStep("ry", 0, angle=-pi * mix).matrix()[0]
    return first.real, second.real


def _pixel_weights(photos: list[Pixels], weights: tuple[float, float]) -> tuple[Any, Any]:
    """Where one photo is more transparent than the other, it has less say in the colour."""
    if not has_alpha(photos[0]):
        return weights
    faint = np.float32(1e-6)  # where both are hidden, the weights stay as they are
    one, two = (w * np.sqrt(p[..., -1] + faint) for w, p in zip(weights, photos, strict=True))
    length = np.sqrt(one * one + two * two)
    return one / length, two / length
