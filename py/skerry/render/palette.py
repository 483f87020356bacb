"""The colours of land and water, in sRGB."""

import numpy as np

from skerry.terrain.biomes import BIOMES, Strip
from skerry.terrain.natural.fields import Field, ramp

BIOME_COLOURS = {
    "water": (66, 140, 172),
    "sand": (232, 218, 172),
    "grass": (150, 172, 96),
    "forest": (66, 116, 72),
    "heath": (164, 146, 104),
    "rock": (156, 148, 142),
    "snow": (248, 249, 252),
}

# Depth, as a share of the standard sea's, and the colour there.
SEA = (
    (0.0, (168, 220, 206)),
    (0.05, (112, 196, 194)),
    (0.16, (66, 158, 178)),
    (0.4, (38, 108, 148)),
    (0.75, (24, 68, 112)),
    (1.0, (18, 50, 90)),
)
SHADES = 1024

LAND_TABLE = np.array([BIOME_COLOURS[name] for name in BIOMES], np.float32).T
SEA_TABLE = np.array(
    [
        np.interp(np.linspace(0, 1, SHADES), [depth for depth, _ in SEA], channel)
        for channel in zip(*(colour for _, colour in SEA), strict=True)
    ],
    np.float32,
)


def colours(strip: Strip, sea_level: float) -> Field:
    """The unlit colours of a strip, as [channel, y, x] from 0 to 255."""
    land: Field = np.einsum("cb,byx->cyx", LAND_TABLE, strip.weights)
    depth = np.clip((sea_level - strip.heights) * 4, 0, 1)
    sea = SEA_TABLE.take((depth * (SHADES - 1)).astype(np.intp), axis=1)
    slope = np.sqrt(strip.east * strip.east + strip.south * strip.south)
    offshore = depth / (4 * slope + 0.4)  # in widths of the map
    sea += (245 - sea) * (0.45 * ramp(offshore, 0.003, 0))
    # The water biome's weight includes the sea, whose colour depends on its depth.
    land += (sea - LAND_TABLE[:, :1, None]) * strip.sea
    return land
