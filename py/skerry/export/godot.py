"""A terrain for Godot's Terrain3D: raw heights, a control map, colours and biomes' weights."""

import numpy as np
from numpy.typing import NDArray

from skerry.export import engines, samples
from skerry.export.engines import number
from skerry.export.extras import Extras
from skerry.export.fitting import too_wide
from skerry.export.result import Export
from skerry.files import exr
from skerry.files.names import companion
from skerry.places.strip import BIOMES
from skerry.portable.strips import strips
from skerry.window import Window

# Terrain3D 1.0 at its defaults.
MAX_SIDE = 4096
REGION_SIDE = 256
SIDES = range(REGION_SIDE, MAX_SIDE + 1, REGION_SIDE)
REACH = 16 * REGION_SIDE
MAX_POSITION = 8192  # vertices; the importer clamps Import Position to this, either way
NEUTRAL_ROUGHNESS = 128  # the colour map's alpha: more makes the ground rougher, and less wetter
MIN_SPACING, MAX_SPACING = 0.25, 100
_BASE_BIT, _OVERLAY_BIT, _BLEND_BIT = 27, 22, 14


def pack(window: Window, name: str) -> Export:
    side = min(window.side, MAX_SIDE)
    relief = window.recipe.relief
    lowest, highest = -window.sea_level * relief, (1 - window.sea_level) * relief
    # Raw, because Godot reads a PNG at 8 bits. Its first row is the -Z edge, which is north.
    files = {name: samples.heights(window, side).tobytes()}
    weights = samples.weights(window, side)
    files |= engines.colour_and_weight_maps(window, name, "godot", weights, NEUTRAL_ROUGHNESS)
    _, colour, water, *_ = files
    steps = [
        *_misfits(window, side),
        "In Godot, open addons/terrain_3d/tools/importer.tscn and select Importer:",
        f"  Height File Name: {name}",
        f"  Color File Name: {colour}",
        *_position(window, side),
        "  Import Scale: 1",
        "  Height Offset: 0",
        f"  R16 Range: x {number(lowest)}, y {number(highest)} (puts the sea at height 0)",
        f"  R16 Size: x {side}, y {side}",
        "  Destination Directory: an empty folder of your project",
        "Press Run Import, then Save To Disk. Then, on a Terrain3D node in your own scene:",
        "  Data Directory: that same folder",
        "  Debug Views > Colormap: on (with no textures, the ground is otherwise a checkerboard)",
        f"  Vertex Spacing: {number(window.width / (side - 1))}",
        f"Each biome has a weight map for shaders and scattering, such as {water}.",
    ]
    extras = _extras(window, name, weights)
    return engines.with_instructions(window, "Godot", side, files, steps, extras)


def _extras(window: Window, name: str, weights: NDArray[np.uint8]) -> Extras:
    control = companion(name, "godot-control.exr")
    files = {control: exr.encode(control_map(weights), engines.stamped(window, []))}
    steps = [
        "To paint each biome with a texture of your own, set this too before Run Import:",
        f"  Control File Name: {control}",
        f"  Texture ids: {', '.join(f'{id} {biome}' for id, biome in enumerate(BIOMES))}",
        "The colour map tints textures, so leave it out to keep their own colours.",
    ]
    # A whole map's terrain stands with its north-west corner at the origin.
    shift = "" if window.has_neighbours else f" + {number(window.width / 2)}"
    water = (".r16", samples.water_heights(window, weights.shape[1]).tobytes())
    return Extras(water, f"X = x{shift}, Y = z, Z = -y{shift}", files, steps)


def control_map(weights: NDArray[np.uint8]) -> NDArray[np.uint32]:
    """Each cell's two strongest biomes as its base and its overlay, and the overlay's share."""
    bits = np.empty(weights.shape[1:], np.uint32)
    for rows in strips(len(bits)):
        shares = weights[:, rows].copy()
        base, most = shares.argmax(axis=0), shares.max(axis=0)
        np.put_along_axis(shares, base[None], 0, axis=0)
        less = shares.max(axis=0)
        overlay = np.where(less > 0, shares.argmax(axis=0), base)
        blend = np.rint(255.0 * less / (most + less)).astype(np.intp)
        bits[rows] = base << _BASE_BIT | overlay << _OVERLAY_BIT | blend << _BLEND_BIT
    return bits


def _position(window: Window, side: int) -> list[str]:
    """A tile's north-west corner, in vertices from the middle of the map."""
    if not window.has_neighbours:
        return []
    (east, north), vertices = window.centre, (side - 1) / window.width
    x, y = (round((each - window.width / 2) * vertices) for each in (east, -north))
    notes = [f"  Import Position: x {x}, y {y} (import tiles row by row, from the north-west)"]
    if max(abs(x), abs(y)) > MAX_POSITION:
        notes.append(
            f"    The importer clamps that to ±{MAX_POSITION} in silence. Move all tiles alike: "
            f"subtract the first one's position from each, to lie within ±{REACH}."
        )
    elif min(x, y) < -REACH or max(x, y) + side > REACH:
        notes.append(
            f"    At its default Region Size, Terrain3D ends {REACH} vertices from its origin. "
            "Raise that size, or move all tiles alike."
        )
    return notes


def _misfits(window: Window, side: int) -> list[str]:
    """What Terrain3D would change without a word, and the settings that it would leave alone."""
    notes, width = [], window.width
    if window.has_neighbours:
        if (side - 1) % REGION_SIDE:  # neighbours share a row
            notes.append("Terrain3D's regions line up with tiles of size 257, 513, 1025 or 2049.")
    elif side % REGION_SIDE:
        padded = side + -side % REGION_SIDE
        fitting = max(1, round(side / REGION_SIDE)) * REGION_SIDE
        notes.append(
            f"Terrain3D pads {side}×{side} to {padded}×{padded} with flat ground. "
            f"Size {fitting} fits, as does any multiple of {REGION_SIDE}."
        )
    narrowest, widest = MIN_SPACING * (side - 1), MAX_SPACING * (side - 1)
    if not narrowest <= width <= widest:
        clamped = min(max(width, narrowest), widest)
        trouble = (
            f"Terrain3D clamps Vertex Spacing to {number(clamped / (side - 1))}, "
            f"so the map will be {number(clamped)} m wide and not {number(width)}."
        )
        notes += too_wide(window, widest, trouble) or [
            f"{trouble} At this size, a width of {number(narrowest)} to {number(widest)} fits."
        ]
    return notes
