"""A world's heights, colours and biomes as the whole numbers that files hold."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skerry.cache import Cache
from skerry.pieces import finish
from skerry.places.biomes import survey
from skerry.places.strip import BIOMES
from skerry.portable.arithmetic import Floats
from skerry.portable.fingerprint import sixteen_bit
from skerry.portable.resample import interpolate
from skerry.portable.strips import strips
from skerry.render.looks import look_of
from skerry.window import Window

Grid = NDArray[Any]


def heights(window: Window, side: int) -> NDArray[np.uint16]:
    """From 0 to 65535, little-endian."""
    return resize(window.heights, np.empty((side, side), "<u2"), sixteen_bit)


def water_heights(window: Window, side: int) -> NDArray[np.uint16]:
    """`water_surface`, on the scale of `heights`."""
    return _resize(
        partial(water_surface, window), window.side, np.empty((side, side), "<u2"), sixteen_bit
    )


def water_surface(window: Window, rows: slice) -> Floats:
    """The height of whatever is on top: sea, lake, river or dry ground."""
    top: Floats = window.heights[rows] + window.ground.depth[rows]
    return top.clip(window.sea_level, 1)


def colours(window: Window, side: int) -> NDArray[np.uint8]:
    """Unlit sRGB colours, for a renderer that brings its own sun. A tartan wears its cloth."""
    pixels = finish(look_of(window).colours(window, side, Cache()))
    return np.stack([*_resized_planes(np.moveaxis(pixels, -1, 0), side)], axis=-1)


def weights(window: Window, side: int) -> NDArray[np.uint8]:
    """Each biome's share of each cell, as [biome, y, x]. A cell's shares sum to exactly 255."""
    window = window.to_survey(side)
    # Rounding the running total, not each share, is what keeps the sum exact.
    running = np.empty((len(BIOMES), window.side, window.side), np.uint8)
    for strip in survey(window):
        running[:, strip.rows] = np.rint(np.cumsum(strip.weights, axis=0) * 255)
    shares = _resized_planes(running, side)
    for biome in range(len(BIOMES) - 1, 0, -1):
        shares[biome] -= shares[biome - 1]
    return shares


def resize(grid: Grid, out: Grid, convert: Callable[[Floats], Grid] = np.rint) -> Grid:
    """Fill `out` as `resample` would, but by strips, so that a large grid needs little memory."""
    return _resize(grid.__getitem__, len(grid), out, convert)


def _resize(
    read: Callable[[slice], Grid], side: int, out: Grid, convert: Callable[[Floats], Grid]
) -> Grid:
    places = np.arange(len(out)) * float(side - 1) / (len(out) - 1)
    for rows in strips(len(out)):
        if len(out) == side:
            out[rows] = convert(read(rows))
        else:
            first, last = map(int, places[rows][[0, -1]])
            near = read(slice(first, last + 2))
            out[rows] = convert(interpolate(near, places[rows] - first, places))
    return out


def _resized_planes(planes: NDArray[np.uint8], side: int) -> NDArray[np.uint8]:
    if planes.shape[1] == side:
        return planes
    resized = np.empty((len(planes), side, side), np.uint8)
    for plane, out in zip(planes, resized, strict=True):
        resize(plane, out)
    return resized
