"""The blocks and trees of Minetest Game that stand for each biome in each climate."""

from typing import Any

from skerry.places.strip import BIOMES
from skerry.window import Window

SURFACES = (*BIOMES, "road")  # "water" is the bed under it
THINGS = ("", "tree", "boulder", "bridge")

# The top block, the soil under it, and a tuft that grows here and there.
_TEMPERATE = {
    "water": "sand sand",
    "sand": "sand sand",
    "grass": "dirt_with_grass dirt grass_3",
    "forest": "dirt_with_coniferous_litter dirt fern_2",
    "heath": "dirt_with_dry_grass dirt dry_grass_3",
    "rock": "stone stone",
    "snow": "snowblock stone",
    "road": "gravel dirt",
}
_CHANGES = {
    "temperate": {},
    "tropical": {"forest": "dirt_with_rainforest_litter dirt junglegrass"},
    "arid": {
        "sand": "desert_sand desert_sandstone",
        "forest": "dirt_with_grass dirt grass_3",
        "grass": "dirt_with_dry_grass dirt dry_grass_4",
        "heath": "dry_dirt_with_dry_grass dry_dirt dry_shrub",
        "rock": "desert_stone desert_stone",
    },
    "arctic": {
        "water": "silver_sand silver_sand",
        "sand": "silver_sand silver_sand",
        "grass": "permafrost_with_moss permafrost",
        "heath": "permafrost_with_stones permafrost",
    },
}
_TREES = {
    "temperate": ("apple_tree", "apple_tree", "aspen_tree", "small_pine_tree"),
    "tropical": ("jungle_tree", "apple_tree"),
    "arid": ("acacia_tree", "acacia_bush"),
    "arctic": ("small_pine_tree", "pine_bush"),
}


def palette(window: Window) -> dict[str, Any]:
    """For the mod, in the order of the numbers in the table of columns."""
    climate = window.recipe.climate if window.site else "temperate"
    blocks = _TEMPERATE | _CHANGES[climate]
    surfaces = [
        {
            role: f"default:{block}"
            for role, block in zip(("top", "soil", "tuft"), blocks[name].split(), strict=False)
        }
        for name in SURFACES
    ]
    return {"surfaces": surfaces, "things": THINGS, "trees": _TREES[climate]}
