"""The colours of land and water, in sRGB."""

import numpy as np

from skerry.cache import Cache
from skerry.places.strip import BIOMES, Strip
from skerry.portable.fields import Field, overview, ramp, soften
from skerry.portable.streams import Stream
from skerry.window import Window

BIOME_COLOURS = {
    "water": (84, 166, 196),
    "sand": (232, 218, 172),
    "grass": (146, 172, 100),
    "forest": (76, 122, 78),
    "heath": (152, 150, 108),
    "rock": (144, 144, 141),
    "snow": (226, 232, 240),
}

# Depth, as a share of the standard sea's, and the colour there.
SEA = (
    (0.0, (150, 212, 204)),
    (0.06, (108, 192, 196)),
    (0.17, (72, 160, 186)),
    (0.4, (44, 116, 154)),
    (0.72, (29, 78, 120)),
    (1.0, (21, 56, 96)),
)
SHADES = 1024
CANOPY_SIDE = 900
LUSHNESS = np.array([-26, -8, -12], np.float32)[:, None, None]  # what damp does to open ground
GRASS, FOREST, HEATH = map(BIOMES.index, ("grass", "forest", "heath"))

LAND_TABLE = np.array([BIOME_COLOURS[name] for name in BIOMES], np.float32).T
SEA_TABLE = np.array(
    [
        np.interp(np.linspace(0, 1, SHADES), [depth for depth, _ in SEA], channel)
        for channel in zip(*(colour for _, colour in SEA), strict=True)
    ],
    np.float32,
)


class Palette:
    """The unlit colours of one window."""

    def __init__(self, window: Window, cache: Cache) -> None:
        self.window, self.cache, water = window, cache, window.whole.ground.water
        # Lakes are level, so their distance from the shore stands in for their depth.
        self.open_water = None if water is None else ramp(soften(overview(water)), 0.4, 1)

    def colours(self, strip: Strip) -> Field:
        """A strip as [channel, y, x], from 0 to 255."""
        pixels: Field = np.einsum("cb,byx->cyx", LAND_TABLE[:, 1:], strip.weights[1:])
        lush = strip.moisture + np.clip(strip.hollow * 90, -0.4, 0.4)
        pixels += LUSHNESS * (lush * (strip.weights[GRASS] + strip.weights[HEATH]))
        if (leafiness := min(self.window.map_side / CANOPY_SIDE - 0.5, 1)) > 0:
            crowns = self.window.under(strip.rows, self.cache.get("canopy", (), canopy)) * leafiness
            pixels *= 1 + crowns * (strip.weights[FOREST] + 0.3)
        pixels += self.water(strip) * strip.weights[0]
        return pixels

    def water(self, strip: Strip) -> Field:
        """One scale of depth colours all water, so rivers pale into the sea at their mouths."""
        below = self.window.sea_level - strip.heights
        depth = np.maximum(below * 4, np.minimum(below * -30, 0.125))
        if self.open_water is not None:
            depth += 0.24 * self.window.under(strip.rows, self.open_water)
        shade = (np.clip(depth, 0, 1) * (SHADES - 1)).astype(np.intp)
        water: Field = np.stack([channel[shade] for channel in SEA_TABLE])
        offshore = below / (strip.gradient + 0.3)  # in widths of the map
        surf = ramp(offshore, 0.0022, 0.0004) * strip.sea
        water += (245 - water) * (0.5 * surf)
        return water


def canopy() -> Field:
    """The light and shade of tree tops. It is decoration, and the same on every map."""
    speckle = Stream("", "canopy").between(-1, 1, (CANOPY_SIDE, CANOPY_SIDE))
    return 0.24 * soften(speckle.astype(np.float32))
