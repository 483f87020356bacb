"""Smaller copies of a photo, for previews and animations."""

import numpy as np

from skerry.photo.blur import Pixels


def shrink(pixels: Pixels, longest: int) -> Pixels:
    """Halve pixels [y, x, channel] until neither side exceeds `longest`.

    Halving takes away just the finest qubit of each side, so the blur of the small copy puts its
    echoes where the full photo's will be. Any other factor would move them.
    """
    for _ in range(halvings(max(pixels.shape[:2]), longest)):
        pixels = _halve(pixels)
    return pixels


def halvings(side: int, longest: int) -> int:
    """How many times `shrink` halves a photo whose longer side is `side`."""
    return ((side - 1) // longest).bit_length()


def shrunken_angle(angle: float, scale: float, halvings: int) -> float:
    """The angle that turns a small copy's qubits as `angle` turns the same ones of the full photo.

    Below `scale` 0 the angle falls away from the finest qubits, which the small copy has lost.
    """
    return float(angle * 2 ** (min(scale, 0) * halvings))


def _halve(pixels: Pixels) -> Pixels:
    height, width, channels = pixels.shape
    even = np.pad(pixels, [(0, height % 2), (0, width % 2), (0, 0)], mode="edge")
    corners = [even[y::2, x::2] for y in (0, 1) for x in (0, 1)]
    mean = sum(corners, np.zeros(corners[0].shape, np.float32)) / 4
    if channels in (2, 4):  # weigh colours by alpha, so that hidden ones leave no fringe
        seen = sum(corner[..., :-1] * corner[..., -1:].astype(np.float32) for corner in corners)
        mean[..., :-1] = seen / np.maximum(4 * mean[..., -1:], 1)
    return np.asarray(np.rint(mean), pixels.dtype)
