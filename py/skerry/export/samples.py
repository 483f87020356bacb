"""A world's heights, colours and biomes as the whole numbers that files hold."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from skerry.render import surface
from skerry.render.cloth import weave
from skerry.terrain.biomes import BIOMES, survey
from skerry.terrain.resample import resample
from skerry.world import World


def resampled(world: World, side: int) -> World:
    """The same land on a grid of another size, with its corners where they were."""
    if side == len(world.heights):
        return world
    water = None if world.water is None else resample(world.water, (side, side))
    return replace(world, heights=resample(world.heights, (side, side)), water=water)


def sixteen_bit(heights: NDArray[np.floating]) -> NDArray[np.uint16]:
    """Heights from 0 to 65535, little-endian, rounded as the fingerprint rounds them."""
    scaled = heights * 65535
    return np.rint(scaled, out=scaled).astype("<u2")


def colours(world: World, side: int) -> NDArray[np.uint8]:
    """Unlit sRGB colours, for a renderer that brings its own sun. A tartan wears its cloth."""
    if world.recipe.mode == "tartan":
        return weave(world.heights, world.recipe.cloth, side)
    return surface(resampled(world, side))


def weights(world: World, side: int) -> NDArray[np.uint8]:
    """Each biome's share of each cell, as [biome, y, x]. A cell's shares sum to exactly 255."""
    world = resampled(world, side)
    shares = np.empty((len(BIOMES), side, side), np.uint8)
    for strip in survey(world.heights, world.sea_level, world.water):
        # Rounding the running total, not each share, is what keeps the sum exact.
        running = np.rint(np.cumsum(strip.weights, axis=0) * 255)
        shares[:, strip.rows] = np.diff(running, axis=0, prepend=np.float32(0))
    return shares
