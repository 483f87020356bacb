"""A map to print, as one SVG that needs no other file."""

from skerry.export.result import Export
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    from skerry.export.cartography import draw  # here, as the page downloads it on first use

    return Export({name: draw(window).encode()})
