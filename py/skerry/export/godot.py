"""A terrain for Godot's Terrain3D: raw heights, a colour map and a weight map for each biome."""

from skerry.export import engines, samples
from skerry.export.engines import number
from skerry.export.result import Export
from skerry.window import Window

# Terrain3D 1.0 at its defaults.
MAX_SIDE = 4096
REGION_SIDE = 256
SIDES = range(REGION_SIDE, MAX_SIDE + 1, REGION_SIDE)
MIN_SPACING, MAX_SPACING = 0.25, 100


def pack(window: Window, name: str) -> Export:
    side = min(window.side, MAX_SIDE)
    relief = window.recipe.relief
    lowest, highest = -window.sea_level * relief, (1 - window.sea_level) * relief
    # Raw, because Godot reads a PNG at 8 bits. Its first row is the -Z edge, which is north.
    files = {name: samples.heights(window, side).tobytes()}
    files |= engines.colour_and_weight_maps(window, name, "godot", side)
    _, colour, water, *_ = files
    steps = [
        *_misfits(side, window.width),
        "In Godot, open addons/terrain_3d/tools/importer.tscn and select Importer:",
        f"  Height File Name: {name}",
        f"  Color File Name: {colour}",
        *_position(window, side),
        "  Import Scale: 1",
        "  Height Offset: 0",
        f"  R16 Range: x {number(lowest)}, y {number(highest)} (puts the sea at height 0)",
        f"  R16 Size: x {side}, y {side}",
        "Run Import and save. Then, on the Terrain3D node that shows it:",
        f"  Vertex Spacing: {number(window.width / (side - 1))}",
        f"Each biome has a weight map for shaders and scattering, such as {water}.",
    ]
    return engines.with_instructions(window, "Godot", side, files, steps)


def _position(window: Window, side: int) -> list[str]:
    """A tile's north-west corner, in vertices from the middle of the map."""
    if not engines.is_tile(window):
        return []
    (east, north), vertices = window.centre, (side - 1) / window.width
    x, y = (round((each - window.width / 2) * vertices) for each in (east, -north))
    return [f"  Import Position: x {x}, y {y} (import tiles row by row, from the north-west)"]


def _misfits(side: int, width: float) -> list[str]:
    """What Terrain3D would change without a word, and the settings that it would leave alone."""
    notes = []
    if side % REGION_SIDE:
        padded = side + -side % REGION_SIDE
        fitting = max(1, round(side / REGION_SIDE)) * REGION_SIDE
        notes.append(
            f"Terrain3D pads {side}×{side} to {padded}×{padded} with flat ground. "
            f"Size {fitting} fits, as does any multiple of {REGION_SIDE}."
        )
    narrowest, widest = MIN_SPACING * (side - 1), MAX_SPACING * (side - 1)
    if not narrowest <= width <= widest:
        clamped = min(max(width, narrowest), widest)
        notes.append(
            f"Terrain3D clamps Vertex Spacing to {number(clamped / (side - 1))}, "
            f"so the map will be {number(clamped)} m wide and not {number(width)}. "
            f"At this size, a width of {number(narrowest)} to {number(widest)} fits."
        )
    return notes
