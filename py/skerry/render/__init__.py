"""Heights to pixels."""

from skerry.render.palette import BIOME_COLOURS
from skerry.render.pictures import picture, surface

__all__ = ["BIOME_COLOURS", "picture", "surface"]
