"""A map to print, as one SVG that needs no other file."""

from skerry.export.result import Export
from skerry.pieces import Pieces, finish
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    return Export({name: finish(in_pieces(window)).encode()})


def in_pieces(window: Window, with_large_names: bool = False) -> Pieces[str]:
    from skerry.atlas import draw  # here, as the page downloads it on first use

    return draw(window, with_large_names)
