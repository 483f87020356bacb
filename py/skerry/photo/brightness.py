"""Keeps a blurred channel as bright as it was, although its highlights clip.

Here `alpha` is each pixel's weight in that brightness, or None if all count alike.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from skerry.photo.pixels import Pixels, Plane, fill_rows, sum_rows, white_of
from skerry.pieces import Pieces, part

_TABLE_STEPS = 2048


def total_light(values: Plane | Pixels, alpha: Plane | None) -> Pieces[float]:
    return float((yield from sum_rows(values.shape, lambda rows: _light(values, alpha, rows))))


def write_levels(values: Plane, light: float, alpha: Plane | None, target: Pixels) -> Pieces[None]:
    """Round values into a channel that holds this much `light`. It overwrites them."""
    white = white_of(target)
    gain = yield from part(0, 3, gain_for(values, light, alpha))

    def clip(rows: slice) -> Any:
        values[rows] *= gain
        return _clip(values[rows], white, None if alpha is None else alpha[rows])

    lift = _lift(white, *(yield from part(1, 3, sum_rows(values.shape, clip))))
    yield from part(2, 3, fill_rows(target, lambda rows: np.rint(lift(values[rows]))))


def write_levels_as_woven(
    values: Plane, light: float, alpha: Plane | None, target: Pixels, turns: list[float]
) -> Pieces[None]:
    """`write_levels` for pixels that each stand for a block of the whole photo.

    About y, each lost qubit would split a block into halves of 1 ± sin(turn) times its brightness.
    That leaves the mean alone until the bright parts clip. So every level of brightness is split
    in that way, restored, and averaged again, which gives a table to look the pixels up in.
    """
    gains, shares = np.ones(1), np.ones(1)
    for sine in np.sin(turns):  # each level has two qubits: one across and one down
        gains = np.outer(gains, [(1 - sine) ** 2, 1 - sine**2, (1 + sine) ** 2]).ravel()
        shares = np.outer(shares, [0.25, 0.5, 0.25]).ravel()
    gain = yield from part(0, 3, gain_for(values, light, alpha))
    peak = max(float(values.max()), 1)
    levels = np.empty(values.shape, np.uint16)

    def count(rows: slice) -> Any:
        levels[rows] = np.rint(np.sqrt(values[rows] / peak) * _TABLE_STEPS)  # finer in the dark
        weights = None if alpha is None else alpha[rows].ravel()
        return np.bincount(levels[rows].ravel(), weights, _TABLE_STEPS + 1)

    counts = yield from part(1, 3, sum_rows(values.shape, count))
    parts = np.outer(np.linspace(0, 1, _TABLE_STEPS + 1) ** 2 * peak * gain, gains)
    white = white_of(target)
    lift = _lift(white, *_clip(parts, white, np.outer(counts, shares)))
    table = np.rint((lift(parts) * shares).sum(axis=1)).astype(target.dtype)
    yield from part(2, 3, fill_rows(target, lambda rows: table.take(levels[rows])))


def gain_for(values: Plane, light: float, alpha: Plane | None) -> Pieces[float]:
    """A mirrored margin and hidden pixels take some light away, or give some."""
    found = yield from total_light(values, alpha)
    return light / found if found else 1.0


def _light(values: Plane | Pixels, alpha: Plane | None, rows: slice) -> Any:
    return (values[rows] if alpha is None else values[rows] * alpha[rows]).sum(dtype=np.float32)


def _clip(values: Plane, white: int, alpha: Plane | None) -> tuple[float, float, float]:
    """Clip in place. Returns the light lost, the midtones' room for it, and all the room."""
    over = values > white
    excess = values[over] - white
    values[over] = white
    room = white - values
    if alpha is not None:
        excess *= alpha[over]
        room *= alpha
    return excess.sum(), np.einsum("yx,yx", room, values) / white, room.sum()


def _lift(white: int, lost: float, midtone_room: float, room: float) -> Callable[[Plane], Plane]:
    """The curve that hands lost light to the pixels that have room for it.

    The midtones rise first, so that black stays black. That falls short only when interference has
    piled the light into a few points, and then the shadows take the rest.
    """
    midtones, shadows = _share(lost, midtone_room), _share(lost - midtone_room, room - midtone_room)

    def lifted(values: Plane) -> Plane:
        if midtones:
            values = values * (1 + midtones - midtones / white * values)
        return values + shadows * (white - values) if shadows else values

    return lifted


def _share(light: float, room: float) -> float:
    return min(1.0, float(light / room)) if light > 0 and room > 0 else 0.0
