"""The ways to draw a window of land. The slow ones are made in pieces."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from skerry.cache import Cache
from skerry.ground.record import Cover
from skerry.pieces import Pieces
from skerry.places.biomes import survey
from skerry.places.strip import Strip
from skerry.portable.fields import Field
from skerry.render.climates import ClimatePalette
from skerry.render.lighting import Sun
from skerry.render.palette import Palette
from skerry.window import Window

Pixels = NDArray[np.uint8]

PALETTES: dict[Cover, Callable[[Window, Cache], Palette | ClimatePalette]] = {
    Cover.CLIMATE: ClimatePalette,
    Cover.ALTITUDE: Palette,
}
CONTOUR_STEP = 0.05
PAPER, CHART_SEA, CHART_WATER, INK, SEA_INK = np.array(
    [(247, 242, 226), (208, 229, 236), (84, 150, 190), (150, 98, 54), (44, 96, 134)], np.float32
)[:, :, None, None]
ROCKS = np.array([(62, 66, 120), (108, 88, 142), (186, 122, 126), (236, 178, 116), (255, 240, 200)])
OVER_SOFT_ROCK, OVER_HARD_ROCK = np.array([(12, 36, 66), (46, 88, 122)], np.float32)[
    ..., None, None
]


def colour(window: Window, cache: Cache) -> Pieces[Pixels]:
    """Biomes and water under the recipe's sun."""
    sun = Sun(window, window.recipe.light)
    yield 0
    palette, pixels = PALETTES[window.ground.cover](window, cache), blank(window)
    yield 0
    for strip in survey(window, cache):
        paint(pixels[strip.rows], palette.colours(strip) * sun.light(strip))
        yield strip.rows.stop / window.side
    return pixels


class Relightable:
    """The colour view of a small window, ready for any sun."""

    def __init__(self, window: Window, cache: Cache) -> None:
        palette = PALETTES[window.ground.cover](window, cache)
        self._window = window
        self._strips = [(strip, palette.colours(strip)) for strip in survey(window, cache)]

    def lit_from(self, bearing: float) -> Pixels:
        sun, pixels = Sun(self._window, bearing), blank(self._window)
        for strip, colours in self._strips:
            paint(pixels[strip.rows], colours * sun.light(strip))
        return pixels


def unlit(window: Window, cache: Cache) -> Pieces[Pixels]:
    """Biomes and water, for a renderer that brings its own light."""
    palette = PALETTES[window.ground.cover](window, cache)
    pixels = blank(window)
    for strip in survey(window, cache):
        paint(pixels[strip.rows], palette.colours(strip))
        yield strip.rows.stop / window.side
    return pixels


def contour(window: Window) -> Pieces[Pixels]:
    """A paper map: a line for every step of height from the shore, and every fourth one bolder."""
    sun = Sun(window, window.recipe.light)
    pixels = blank(window)
    for strip in survey(window):
        ground = PAPER + (CHART_SEA - PAPER) * strip.sea
        ground *= 0.8 + 0.2 * sun.light(strip)
        ink = INK + (SEA_INK - INK) * np.minimum(4 * strip.sea, 1)
        ground += (ink - ground) * contour_lines(strip, window.sea_level, window.map_side)
        ground += (CHART_WATER - ground) * (strip.weights[0] - strip.sea)
        paint(pixels[strip.rows], ground)
        yield strip.rows.stop / window.side
    return pixels


def contour_lines(strip: Strip, sea_level: float, map_side: float) -> Field:
    """How much ink each cell gets. Lines are equally wide on steep and on gentle ground."""
    steps = (strip.heights - sea_level) / CONTOUR_STEP
    line = np.rint(steps)
    steps_per_cell = strip.gradient / (map_side * CONTOUR_STEP)
    away = (np.abs(steps - line) + 1e-6) / (steps_per_cell + 1e-9)
    half_width = map_side / 2000 * np.where(line % 4 == 0, 1.7, 0.9)
    cover = np.clip(half_width + 0.5 - away, 0, np.minimum(2 * half_width + 0.2, 1))
    ink: Field = cover * np.where(line < 0, 0.35, 0.9)
    return ink


def hardness_of(window: Window) -> Field | None:
    """Of its bedrock, on the coarse grid. Only the landscapes of edition 2 have any."""
    around = window.ground.surroundings
    return around.coarse.get("bedrock") if around else None


def bedrock(window: Window, hardness: Field) -> Pieces[Pixels]:
    """The cloth over the relief, from dark soft rock to bright hard rock. Water veils it."""
    sun, pixels = Sun(window, window.recipe.light), blank(window)
    levels = np.linspace(0, 1, len(ROCKS))
    for strip in survey(window):
        hard = window.under(strip.rows, hardness)
        rock = np.stack([np.interp(hard, levels, channel) for channel in ROCKS.T], dtype=np.float32)
        water = OVER_SOFT_ROCK + (OVER_HARD_ROCK - OVER_SOFT_ROCK) * hard
        rock += (water - rock) * strip.weights[0]
        paint(pixels[strip.rows], rock * sun.light(strip))
        yield strip.rows.stop / window.side
    return pixels


def grey(window: Window) -> Pixels:
    """The heights themselves: 0 is black and 1 is white."""
    pixels = blank(window)
    for rows in window.strips():
        pixels[rows] = np.rint(window.heights[rows, :, None] * 255)
    return pixels


def blank(window: Window) -> Pixels:
    return np.empty((window.side, window.side, 3), np.uint8)


def paint(pixels: Pixels, channels: Field) -> None:
    channels += 0.5
    channels.clip(0, 255, out=channels)
    for index, channel in enumerate(channels):
        pixels[..., index] = channel
