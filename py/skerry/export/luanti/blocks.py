"""The blocks and trees of Minetest Game that stand for each biome in each climate."""

from typing import Any

from skerry.places.strip import BIOMES
from skerry.window import Window

SURFACES = (*BIOMES, "road")  # "water" is the bed under it
CROPS = {
    "grain": "dirt_with_dry_grass dirt dry_grass_5",
    "fallow": "dry_dirt dirt",
}  # come after those
THINGS = ("", "tree", "boulder", "bridge")

# The top block, the soil under it, and a tuft that grows here and there.
_USUAL = {
    "water": "sand sand",
    "sand": "sand sand",
    "grass": "dirt_with_grass dirt grass_3",
    "forest": "dirt_with_coniferous_litter dirt fern_2",
    "heath": "dirt_with_dry_grass dirt dry_grass_3",
    "rock": "stone stone",
    "snow": "snowblock stone",
    "road": "gravel dirt",
}


def palette(window: Window, has_crops: bool = False) -> dict[str, Any]:
    """For the mod, in the order of the numbers in the table of columns."""
    own = window.ground.climate.luanti
    blocks = _USUAL | own.surfaces | CROPS
    surfaces = [
        {
            role: f"default:{block}"
            for role, block in zip(("top", "soil", "tuft"), blocks[name].split(), strict=False)
        }
        for name in (*SURFACES, *(CROPS if has_crops else ()))
    ]
    return {"surfaces": surfaces, "things": THINGS, "trees": own.trees}
