"""Quantum blur for photos: each colour channel is one circuit.

The blur itself is `diffuse`. The steps here are classical, and keep a photo looking like itself.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.blurring import diffuse
from skerry.errors import PictureError
from skerry.portable.encoding import register_bits

MAX_SIDE = 8192
_TABLE_STEPS = 2048

Pixels = NDArray[np.unsignedinteger[Any]]
Plane = NDArray[np.floating[Any]]


def blur_photo(pixels: Pixels, angle: float, axis: str = "x", scale: float = 0.0) -> Pixels:
    """Blur uint8 or uint16 pixels, keeping their shape, depth, alpha and each channel's brightness.

    Pixels are [y, x], or [y, x, channel] with grey, grey and alpha, RGB or RGBA channels.
    `scale` moves the effect from the fine qubits (-1) to the coarse ones (1).
    """
    *_, result = blur_by_channel(pixels, angle, axis, scale)
    return result


def blur_by_channel(
    pixels: Pixels, angle: float, axis: str, scale: float, halvings: int = 0
) -> Iterator[Pixels]:
    """`blur_photo`, yielding its one result after each circuit so that the page can take input.

    A copy with some `halvings` gives the likeness of the whole photo's blur, halved as often.
    """
    _check_pixels(pixels)
    lost_turns = _lost_turns(pixels.shape[:2], angle, scale, halvings) if axis == "y" else []
    angle *= 2 ** (min(scale, 0) * halvings)  # below 0, angles fall away from the finest qubits
    channels = np.atleast_3d(pixels)
    white = float(np.iinfo(pixels.dtype).max)
    colours = 1 if channels.shape[2] < 3 else 3
    alpha = None
    if channels.shape[2] > colours and channels[..., -1].min() < white:
        alpha = channels[..., -1] / np.float32(white)

    result = channels.copy()
    for channel in range(colours):
        before = channels[..., channel].astype(np.float32)
        if alpha is None:
            after = diffuse(before, angle, axis, scale)
        else:
            after = _diffuse_visible(before, alpha, angle, axis, scale)
        if any(lost_turns):
            after = _restore_as_woven(after, white, alpha, lost_turns)
        else:
            _restore_highlights(after, white, alpha)
        result[..., channel] = np.rint(after, out=after)
        yield result.reshape(pixels.shape)


def check_size(name: str, width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise PictureError(f"{name} is {width}×{height}; a photo has sides of 1 to {MAX_SIDE}")


def _check_pixels(pixels: Pixels) -> None:
    if pixels.dtype.name not in ("uint8", "uint16"):
        raise PictureError(f"the pixels are {pixels.dtype}; use uint8 or uint16")
    if pixels.ndim < 2 or pixels.shape[2:] not in [(), (1,), (2,), (3,), (4,)]:
        raise PictureError(
            f"the pixels have shape {pixels.shape}; use [y, x] or [y, x, 1 to 4 channels]"
        )
    check_size("the photo", pixels.shape[1], pixels.shape[0])


def _restore_highlights(values: Plane, white: float, alpha: Plane | None) -> None:
    """Clip in place, and hand the light that was lost to the pixels that have room for it."""
    if values.max() < white + 0.5:
        return
    total = _light(values, alpha)
    np.minimum(values, white, out=values)
    # Lift the midtones first, so that black stays black. That falls short only when interference
    # has piled the light into a few points, and then the shadows take the rest.
    for spare_the_blacks in (True, False):
        room = white - values
        if spare_the_blacks:
            room *= values
            room /= white
        lost, capacity = total - _light(values, alpha), _light(room, alpha)
        if lost > 0 and capacity > 0:
            room *= min(1.0, lost / capacity)
            values += room
        if lost <= capacity:
            return


def _lost_turns(shape: tuple[int, ...], angle: float, scale: float, halvings: int) -> list[float]:
    """The angle of each level of qubits that halving took away, as `rotations` would give it."""
    coarsest = max(register_bits(shape)) + halvings - 1
    steps_away = (level if scale < 0 else coarsest - level for level in range(halvings))
    return [angle * 0.5 ** (abs(scale) * steps) for steps in steps_away]


def _restore_as_woven(
    values: Plane, white: float, alpha: Plane | None, turns: list[float]
) -> Plane:
    """`_restore_highlights` for pixels that each stand for a block of the whole photo.

    About y, each lost qubit would split a block into halves of 1 ± sin(turn) times its brightness.
    That leaves the mean alone until the bright parts clip. So every level of brightness is split
    in that way, restored, and averaged again, which gives a table to look the pixels up in.
    """
    gains, shares = np.ones(1), np.ones(1)
    for sine in np.sin(turns):  # each level has two qubits: one across and one down
        gains = np.outer(gains, [(1 - sine) ** 2, 1 - sine**2, (1 + sine) ** 2]).ravel()
        shares = np.outer(shares, [0.25, 0.5, 0.25]).ravel()
    peak = max(float(values.max()), 1)
    levels = np.rint(np.sqrt(values / peak) * _TABLE_STEPS).astype(np.intp)  # finer in the dark
    counts = np.bincount(levels.ravel(), None if alpha is None else alpha.ravel(), _TABLE_STEPS + 1)
    parts = np.outer(np.linspace(0, 1, _TABLE_STEPS + 1) ** 2 * peak, gains)
    _restore_highlights(parts, white, np.outer(counts, shares))
    return np.asarray((parts * shares).sum(axis=1).astype(np.float32).take(levels))


def _light(values: Plane, alpha: Plane | None) -> float:
    return float((values if alpha is None else values * alpha).sum())


def _diffuse_visible(values: Plane, alpha: Plane, angle: float, axis: str, scale: float) -> Plane:
    """Blur what can be seen. The colour under transparent pixels is neither used nor lost."""
    filled = _fill_hidden(values, alpha)
    after = np.maximum(diffuse(filled, angle, axis, scale) + (values - filled), 0)
    if light := _light(after, alpha):
        after *= _light(values, alpha) / light
    return np.where(alpha > 0, after, values)


def _fill_hidden(values: Plane, alpha: Plane) -> Plane:
    """Give hidden pixels the visible colour around them, from ever smaller copies of the plane."""
    trust = np.minimum(4 * alpha, 1)  # a faint pixel's colour is mostly rounding error
    if trust.min() == 1 or values.size == 1:
        return values
    weight = sum_blocks(trust)
    coarse = _fill_hidden(sum_blocks(values * trust) / np.maximum(weight, 1e-9), weight)
    around = coarse.repeat(2, axis=0).repeat(2, axis=1)[: values.shape[0], : values.shape[1]]
    return np.asarray(trust * values + (1 - trust) * around)


def sum_blocks(plane: Plane) -> Plane:
    even = np.pad(plane, [(0, side % 2) for side in plane.shape])
    return even[::2, ::2] + even[::2, 1::2] + even[1::2, ::2] + even[1::2, 1::2]
