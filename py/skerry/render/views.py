"""The ways to draw a heightmap."""

import numpy as np
from numpy.typing import NDArray

from skerry.render.lighting import Sun
from skerry.render.palette import Palette
from skerry.terrain.biomes import Strip, survey
from skerry.terrain.natural.fields import Field
from skerry.terrain.strips import strips

Pixels = NDArray[np.uint8]
Heights = NDArray[np.floating]

CONTOUR_STEP = 0.05
PAPER, CHART_SEA, CHART_WATER, INK, SEA_INK = np.array(
    [(247, 242, 226), (208, 229, 236), (84, 150, 190), (150, 98, 54), (44, 96, 134)], np.float32
)[:, :, None, None]


def colour(heights: Heights, sea_level: float, water: Heights | None, light: float) -> Pixels:
    """Biomes and water under a sun that stands `light` degrees clockwise from north."""
    sun = Sun(heights, sea_level, light)
    palette = Palette(len(heights), sea_level, water)
    pixels = blank(heights)
    for strip in survey(heights, sea_level, water):
        paint(pixels[strip.rows], palette.colours(strip) * sun.light(strip))
    return pixels


def unlit(heights: Heights, sea_level: float, water: Heights | None) -> Pixels:
    """Biomes and water, for a renderer that brings its own light."""
    palette = Palette(len(heights), sea_level, water)
    pixels = blank(heights)
    for strip in survey(heights, sea_level, water):
        paint(pixels[strip.rows], palette.colours(strip))
    return pixels


def contour(heights: Heights, sea_level: float, water: Heights | None, light: float) -> Pixels:
    """A paper map: a line for every step of height from the shore, and every fourth one bolder."""
    sun = Sun(heights, sea_level, light)
    pixels = blank(heights)
    for strip in survey(heights, sea_level, water):
        ground = PAPER + (CHART_SEA - PAPER) * strip.sea
        ground *= 0.8 + 0.2 * sun.light(strip)
        ink = INK + (SEA_INK - INK) * np.minimum(4 * strip.sea, 1)
        ground += (ink - ground) * contour_lines(strip, sea_level, len(heights))
        ground += (CHART_WATER - ground) * (strip.weights[0] - strip.sea)
        paint(pixels[strip.rows], ground)
    return pixels


def contour_lines(strip: Strip, sea_level: float, size: int) -> Field:
    """How much ink each cell gets. Lines are equally wide on steep and on gentle ground."""
    steps = (strip.heights - sea_level) / CONTOUR_STEP
    line = np.rint(steps)
    steps_per_cell = strip.slope / (size * CONTOUR_STEP)
    away = (np.abs(steps - line) + 1e-6) / (steps_per_cell + 1e-9)
    half_width = size / 2000 * np.where(line % 4 == 0, 1.7, 0.9)
    cover = np.clip(half_width + 0.5 - away, 0, np.minimum(2 * half_width + 0.2, 1))
    ink: Field = cover * np.where(line < 0, 0.35, 0.9)
    return ink


def grey(heights: Heights) -> Pixels:
    """The heights themselves: 0 is black and 1 is white."""
    pixels = blank(heights)
    for rows in strips(len(heights)):
        pixels[rows] = np.rint(heights[rows, :, None] * 255)
    return pixels


def blank(heights: Heights) -> Pixels:
    return np.empty((*heights.shape, 3), np.uint8)


def paint(pixels: Pixels, channels: Field) -> None:
    channels += 0.5
    channels.clip(0, 255, out=channels)
    for index, channel in enumerate(channels):
        pixels[..., index] = channel
