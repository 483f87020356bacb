"""A Unity terrain: raw heights, splat maps and a colour map."""

import numpy as np

from skerry.export import engines
from skerry.export.engines import number
from skerry.export.extras import Extras
from skerry.export.fitting import too_wide
from skerry.export.result import Export
from skerry.export.samples import colours, heights, water_heights, weights
from skerry.files import png
from skerry.files.names import companion
from skerry.places.strip import BIOMES
from skerry.window import Window

SIDES = [2**n + 1 for n in range(5, 13)]
WIDEST_M, HIGHEST_M = 100_000, 10_000  # its editor clamps a terrain to these


def pack(window: Window, name: str) -> Export:
    side = engines.nearest_side(window, SIDES)
    encode = png.encoder_for(window)
    width, relief = window.width, window.recipe.relief
    # Unity's first row of heights is the southern edge. Its textures start at the south too, but
    # it turns a PNG over as it loads, so the pictures stay north up, in power-of-two sizes.
    files = {name: heights(window, side)[::-1].tobytes()}
    colour = companion(name, "unity-colour.png")
    files[colour] = encode(colours(window, side - 1))
    west, south = (number(middle - width / 2) for middle in window.centre)
    steps = [
        *_misfits(window),
        f"In Unity, select a Terrain, then Terrain Settings > Import Raw, and open {name}:",
        "  Depth: Bit 16",
        f"  Resolution: {side}",
        "  Byte Order: Windows",
        "  Flip Vertically: off",
        f"  Terrain Size: X {number(width)}, Y {number(relief)}, Z {number(width)}",
        *([f"  Position X: {west}", f"  Position Z: {south}"] if window.has_neighbours else []),
        f"  Position Y: {number(-window.sea_level * relief)} (puts the sea at height 0)",
        f"For colour, add a Terrain Layer with {colour}, Size {number(width)}.",
        "Or use splat maps, which need Unity's Terrain Tools package (com.unity.terrain-tools).",
        "In Window > Terrain > Terrain Toolbox > Terrain Utilities, add a layer for each biome,",
        "in this order, and import the splat maps. In each one's import settings, first turn sRGB",
        f"off, and set Compression to None and Max Size to at least {side - 1}:",
    ]

    shares = [*weights(window, side - 1)]
    shares += [np.zeros_like(shares[0])] * (-len(BIOMES) % 4)
    for first in range(0, len(BIOMES), 4):
        splat = companion(name, f"unity-splat-{first // 4}.png")
        files[splat] = encode(np.dstack(shares[first : first + 4]))
        channels = zip("RGBA", BIOMES[first:], strict=False)
        steps.append(f"  {splat}: {', '.join(map(' '.join, channels))}")
    # A whole map's terrain stands with its south-west corner at the origin.
    shift = "" if window.has_neighbours else f" + {number(width / 2)}"
    water = (".raw", water_heights(window, side)[::-1].tobytes())
    own = Extras(water, f"X = x{shift}, Y = z, Z = y{shift}", {}, [])
    return engines.with_instructions(window, "Unity", side, files, steps, own)


def _misfits(window: Window) -> list[str]:
    notes = too_wide(window, WIDEST_M, f"Unity clamps a terrain's width to {WIDEST_M} m.")
    if window.ground.scale.is_true and window.recipe.relief > HIGHEST_M:
        notes.append(
            f"Unity clamps a terrain's height to {HIGHEST_M} m; choose that relief or less."
        )
    return notes
