"""The preview, pixel for pixel, as a PNG."""

from skerry.export import png
from skerry.export.result import Export
from skerry.render import picture
from skerry.world import World


def pack(world: World, name: str) -> Export:
    return Export({name: png.encoder_for(world)(picture(world))})
