"""Noise that tiles, for the textures of bark, rock and buildings."""

import numpy as np

from skerry.portable.arithmetic import Floats
from skerry.portable.resample import interpolate
from skerry.portable.streams import Stream


def grain(
    shape: tuple[int, int], cells: tuple[int, int], stream: Stream, octaves: int = 3
) -> Floats:
    """From about -1 to 1. Its coarsest octave has so many cells down and across."""
    total = np.zeros(shape, np.float32)
    for octave in range(octaves):
        counts = [min(count << octave, side) for count, side in zip(cells, shape, strict=True)]
        knots = np.pad(stream.between(-1, 1, tuple(counts)).astype(np.float32), (0, 1), "wrap")
        rows, columns = (
            np.arange(side) * count / side for count, side in zip(counts, shape, strict=True)
        )
        total += interpolate(knots, rows, columns) * 0.62**octave
    return total


def linear(colour: str) -> Floats:
    """From hexadecimal sRGB."""
    levels = np.array(list(bytes.fromhex(colour))) / 255
    light: Floats = np.where(levels > 0.04045, ((levels + 0.055) / 1.055) ** 2.4, levels / 12.92)
    return light
