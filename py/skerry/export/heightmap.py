"""Heights as a 16-bit grey PNG: black is height 0 and white is height 1."""

from skerry.export import png
from skerry.export.result import Export
from skerry.export.samples import sixteen_bit
from skerry.world import World


def pack(world: World, name: str) -> Export:
    return Export({name: png.encoder_for(world)(sixteen_bit(world.heights))})
