"""A terrain for Godot's Terrain3D: raw heights, a colour map and a weight map for each biome."""

from skerry.export import engines
from skerry.export.engines import number
from skerry.export.result import Export
from skerry.export.samples import sixteen_bit
from skerry.world import World


def pack(world: World, name: str) -> Export:
    side = len(world.heights)
    relief = world.recipe.relief
    lowest, highest = -world.sea_level * relief, (1 - world.sea_level) * relief
    # Raw, because Godot reads a PNG at 8 bits. Its first row is the -Z edge, which is north.
    files = {name: sixteen_bit(world.heights).tobytes()}
    files |= engines.colour_and_weight_maps(world, name, "godot", side)
    _, colour, water, *_ = files
    steps = [
        "In Godot, open addons/terrain_3d/tools/importer.tscn and select Importer:",
        f"  Height File Name: {name}",
        f"  Color File Name: {colour}",
        "  Import Scale: 1",
        "  Height Offset: 0",
        f"  R16 Range: x {number(lowest)}, y {number(highest)} (puts the sea at height 0)",
        f"  R16 Size: x {side}, y {side}",
        "Run Import and save. Then, on the Terrain3D node that shows it:",
        f"  Vertex Spacing: {number(world.recipe.width / (side - 1))}",
        f"Each biome has a weight map for shaders and scattering, such as {water}.",
    ]
    return engines.with_instructions(world, "Godot", side, files, steps)
