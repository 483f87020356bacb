"""Quantum blur for photos: each colour channel is one circuit.

The blur itself is `blurred_chances`. The steps around it are classical, and keep a photo looking
like itself.
"""

from typing import NamedTuple

import numpy as np

from skerry.blurring import blurred_chances, rotations
from skerry.photo import brightness, mixing
from skerry.photo.hidden import fill_hidden
from skerry.photo.pixels import (
    Pixels,
    Plane,
    check_pixels,
    colours_in,
    fill_rows,
    has_alpha,
    room_for,
    white_of,
)
from skerry.pieces import Pieces, between, finish, part
from skerry.portable.encoding import register_bits
from skerry.quantum import QuantumCircuit


class Effect(NamedTuple):
    """How the qubits turn."""

    angle: float
    axis: str = "x"
    scale: float = 0.0  # moves the blur from the fine qubits (-1) to the coarse ones (1)
    mix: float = 0.0  # from the photo (0) to the second picture (1), if there is one


def blur_photo(pixels: Pixels, angle: float, axis: str = "x", scale: float = 0.0) -> Pixels:
    """Blur uint8 or uint16 pixels, keeping their shape, depth, alpha and each channel's brightness.

    Pixels are [y, x], or [y, x, channel] with grey, grey and alpha, RGB or RGBA channels.
    """
    check_pixels(pixels)
    blurred = finish(blur_in_pieces(np.atleast_3d(pixels), Effect(angle, axis, scale)))
    return blurred.reshape(pixels.shape)


def blur_in_pieces(
    photo: Pixels, effect: Effect, second: Pixels | None = None, halvings: int = 0
) -> Pieces[Pixels]:
    """Blur a photo, mixed with a `second` picture of its size if there is one.

    A copy with some `halvings` gives the likeness of the whole photo's blur, halved as often.
    """
    # Below a scale of 0, angles fall away from the finest qubits.
    angle = effect.angle * 2 ** (min(effect.scale, 0) * halvings)
    gates = rotations(photo.shape[:2], angle, effect.axis, effect.scale)
    lost_turns = _lost_turns(photo.shape[:2], effect, halvings) if effect.axis == "y" else []
    result = room_for(photo) if second is None else room_for(photo, second)

    def blur_channel(channel: int, alpha: Plane | None) -> Pieces[None]:
        values: Plane | Pixels
        if second is None:
            values = photo[..., channel]
            light = yield from between(0, 0.02, brightness.total_light(values, alpha))
        else:
            mixed = mixing.mixed_channel(photo, second, effect.mix, result, channel)
            values, light = yield from between(0, 0.02, mixed)
        after = yield from between(0.02, 0.9, _blur_visible(values, alpha, gates))
        target = result[..., channel]
        if any(lost_turns):
            levels = brightness.write_levels_as_woven(after, light, alpha, target, lost_turns)
        else:
            levels = brightness.write_levels(after, light, alpha, target)
        yield from between(0.9, 1, levels)
        if alpha is not None:
            yield from between(1, 1, _keep_hidden(values, alpha, target))

    alpha = yield from between(0, 0, _write_alpha(photo, second, effect.mix, result))
    for channel in range(colours_in(result)):
        yield from part(channel, colours_in(result), blur_channel(channel, alpha))
    return result


def _write_alpha(
    photo: Pixels, second: Pixels | None, mix: float, result: Pixels
) -> Pieces[Plane | None]:
    """Give the result its alpha. Returns that from 0 to 1, or None if all is opaque."""
    if not has_alpha(result):
        return None
    if second is None:
        yield from fill_rows(result[..., -1], lambda rows: photo[rows, :, -1])
    else:
        yield from mixing.mix_alpha(photo, second, mix, result)
    white = np.float32(white_of(result))
    if result[..., -1].min() == white:
        return None
    alpha = np.empty(result.shape[:2], np.float32)
    return (yield from fill_rows(alpha, lambda rows: result[rows, :, -1] / white))


def _blur_visible(
    values: Plane | Pixels, alpha: Plane | None, gates: QuantumCircuit
) -> Pieces[Plane]:
    """Blur what can be seen. The colour under transparent pixels is not used."""
    if alpha is None:
        return (yield from blurred_chances(values, gates))
    filled = yield from between(0, 0.2, fill_hidden(values, alpha))
    light = yield from between(0.2, 0.2, brightness.total_light(filled, None))
    after = yield from between(0.2, 0.95, blurred_chances(filled, gates))
    gain = yield from between(0.95, 0.95, brightness.gain_for(after, light, None))
    unfilled = fill_rows(
        after, lambda rows: np.maximum(gain * after[rows] + (values[rows] - filled[rows]), 0)
    )
    return (yield from between(0.95, 1, unfilled))


def _keep_hidden(values: Plane | Pixels, alpha: Plane, target: Pixels) -> Pieces[object]:
    def kept(rows: slice) -> object:
        return np.where(alpha[rows] > 0, target[rows], np.rint(values[rows]).clip(0, white))

    white = white_of(target)
    return fill_rows(target, kept)


def _lost_turns(shape: tuple[int, ...], effect: Effect, halvings: int) -> list[float]:
    """The angle of each level of qubits that halving took away, as `rotations` would give it."""
    coarsest = max(register_bits(shape)) + halvings - 1
    steps_away = (level if effect.scale < 0 else coarsest - level for level in range(halvings))
    return [effect.angle * 0.5 ** (abs(effect.scale) * steps) for steps in steps_away]
