"""An Unreal landscape: a 16-bit heightmap, a weight map for each biome and a colour map."""

import re

from skerry.export import engines, samples
from skerry.export.engines import number
from skerry.export.extras import Extras
from skerry.export.fitting import too_wide
from skerry.export.result import Export
from skerry.files import png
from skerry.window import Window

# Each side that Unreal recommends: (quads in a section, sections in a component), along one edge.
SIDES = {127: (63, 1), 253: (63, 1), 505: (63, 1), 1009: (63, 2), 2017: (63, 2), 4033: (63, 2)}
OLD_WORLD_M = 20_971
_CENTIMETRES = 100
_RANGE_AT_SCALE_ONE = 512  # centimetres from black to white, centred on the landscape's own Z
_TILE_NAME = re.compile(r"[uvxy]-?[0-9]+", re.IGNORECASE)  # anywhere in it, as in skerry-1


def pack(window: Window, name: str) -> Export:
    side = engines.nearest_side(window, SIDES)
    quads, sections = SIDES[side]
    components = (side - 1) // (quads * sections)
    spacing = number(window.width * _CENTIMETRES / (side - 1))
    relief = window.recipe.relief * _CENTIMETRES
    east, north = (metres * _CENTIMETRES for metres in window.centre)
    place = [f"  Location X: {number(east)}", f"  Location Y: {number(-north)}"]
    encode = png.encoder_for(window)
    files = {name: encode(samples.heights(window, side))}
    files |= engines.colour_and_weight_maps(window, name, "unreal", samples.weights(window, side))
    _, colour, water, *_ = files
    steps = [
        *too_wide(
            window, OLD_WORLD_M, "This needs Unreal 5, as a world of Unreal 4 is 21 km across."
        ),
        f"In Unreal, choose Landscape mode > Manage > New > Import from File, and open {name}:",
        "  Flip Y Axis: off",
        *(place if window.has_neighbours else []),
        f"  Location Z: {number((0.5 - window.sea_level) * relief)} (puts the sea at height 0)",
        f"  Scale: X {spacing}, Y {spacing}, Z {number(relief / _RANGE_AT_SCALE_ONE)}",
        f"  Section Size: {quads}x{quads} Quads",
        f"  Sections Per Component: {sections}x{sections}",
        f"  Number of Components: {components} x {components}",
        f"  Overall Resolution: {side} x {side}",
        f"For colour, sample {colour} by Landscape Coords with Mapping Scale {side - 1}.",
        f"Or give each weight-blended layer its biome's map, such as {water}.",
    ]
    if _TILE_NAME.search(name):
        steps.append(f"Unreal may take {name} for one tile of many; if it asks, answer No.")
    surface = (".png", encode(samples.water_heights(window, side)))
    own = Extras(surface, "X = 100 x, Y = -100 y, Z = 100 z", {}, [])
    return engines.with_instructions(window, "Unreal", side, files, steps, own)
