"""Heights as a 16-bit grey PNG: black is height 0 and white is height 1."""

from skerry.export import png
from skerry.export.result import Export
from skerry.portable.fingerprint import sixteen_bit
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    return Export({name: png.encoder_for(window)(sixteen_bit(window.heights))})
