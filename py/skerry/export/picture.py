"""The preview, pixel for pixel, as a PNG."""

from skerry.export.result import Export
from skerry.files import png
from skerry.render import picture
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    return Export({name: png.encoder_for(window)(picture(window))})
