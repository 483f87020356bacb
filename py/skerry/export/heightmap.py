"""Heights as a 16-bit grey PNG: black is height 0 and white is height 1."""

from skerry.export import samples
from skerry.export.result import Export
from skerry.files import png
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    return Export({name: png.encoder_for(window)(samples.heights(window, window.side))})
