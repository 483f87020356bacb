"""Sun, sky and shadow."""

import math

import numpy as np

from skerry.places.strip import Strip
from skerry.portable.fields import Field, ramp, shifted, slopes, soften
from skerry.window import Window

RELIEF = 0.135  # an island's height from 0 to 1 as it is lit, in widths of the map
TRUE_SLOPES_M, MOST_EXAGGERATION = 30, 4  # cells up to this size show true slopes
BROAD_CELLS_M = (60, 200)  # over which ranges come to be lit as wholes
BROAD_REGIONS, BROAD_GAIN, FINE_LOSS = 140, 2.4, 0.3
SUN_HEIGHT = math.radians(38)
SHADOW_HEIGHT = math.radians(28)  # lower than the sun, so that shadows say more about the shape
SUNLIGHT = np.array([0.56, 0.5, 0.39], np.float32)[:, None, None]
SKYLIGHT = np.array([0.47, 0.52, 0.62], np.float32)[:, None, None]


def lit_relief(window: Window) -> float:
    """As `RELIEF`, for any scale. Large cells hide a country's slopes, so those are exaggerated."""
    scale = window.ground.scale
    if not scale.is_true:
        return RELIEF
    cell_m = scale.width_m / (window.map_side - 1)
    exaggeration = min(max(cell_m / TRUE_SLOPES_M, 1) ** 0.45, MOST_EXAGGERATION)
    return float(RELIEF * scale.higher / scale.wider * exaggeration)


def broad_share(window: Window) -> float:
    """How much a range is lit as a whole. From afar, its valleys would otherwise hide its form."""
    cell_m = window.ground.scale.width_m / (window.map_side - 1)
    return float(np.interp(cell_m, BROAD_CELLS_M, (0, 1))) * window.ground.scale.is_true


class Sun:
    """Warm light from one side and cool light from above. Level ground keeps its colour."""

    def __init__(self, window: Window, bearing: float) -> None:
        self.window, self.relief = window, lit_relief(window)
        self.east, self.south = math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))
        coarse, across, sight = window.coarse_heights()
        ground, looks = np.maximum(coarse, np.float32(window.sea_level)), sight.bit_length()
        self.trend: list[Field] = []
        self.broad = broad_share(window)
        if self.broad:
            blurs = round((across / BROAD_REGIONS) ** 2)
            self.trend = list(slopes(soften(ground, blurs), across + 1))
        self.shadow = soften(ramp(self.shadow_height(ground, across, looks) - ground, 0, 0.04))

    def shadow_height(self, ground: Field, across: int, looks: int) -> Field:
        """How high the shadows reach over each cell, looking twice as far at every step."""
        drop = math.tan(SHADOW_HEIGHT) / self.relief / across
        for doubling in range(looks):
            east, south = round(self.east * 2**doubling), round(self.south * 2**doubling)
            sunward = shifted(ground, south, east)
            ground = np.maximum(ground, sunward - drop * math.hypot(east, south))
        return ground

    def light(self, strip: Strip) -> Field:
        """What to multiply a strip's colours by, as [channel, y, x]."""
        # The sea floor shows faintly through the water, and rivers and lakes lie flat.
        relief = self.relief * (1 - 0.9 * strip.weights[0] + 0.3 * strip.sea)
        east, south = strip.east * relief, strip.south * relief
        if self.trend:
            east, south = (
                fine
                + self.broad
                * (BROAD_GAIN * self.window.under(strip.rows, rise) * relief - FINE_LOSS * fine)
                for fine, rise in zip((east, south), self.trend, strict=True)
            )
        upward = 1 / np.sqrt(1 + east * east + south * south)
        facing = (1 - (east * self.east + south * self.south) / math.tan(SUN_HEIGHT)) * upward
        shadow = self.window.under(strip.rows, self.shadow)
        # Light wraps a little past the horizon, so that slopes in shade keep their shape.
        sun = (0.5 * (facing + np.sqrt(facing * facing + 0.15)) - 0.035) * (
            1 - shadow * (0.6 - 0.35 * strip.sea)
        )
        sky = 0.7 + 0.3 * upward - np.clip(strip.hollow * 9, -0.12, 0.2) * (1 - strip.weights[0])
        light: Field = SUNLIGHT * sun + SKYLIGHT * sky
        return light
