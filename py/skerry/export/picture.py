"""The preview, pixel for pixel, as a PNG."""

from skerry.export import png
from skerry.export.result import Export
from skerry.render import picture
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    return Export({name: png.encoder_for(window)(picture(window))})
