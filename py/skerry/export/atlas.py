"""The atlas as an SVG that needs no other file, a PNG or a PDF, and what is on it, in words.

Each function imports what it needs, as the page downloads the atlas on first use.
"""

from skerry.export.result import Export
from skerry.files import png
from skerry.pieces import Pieces, finish
from skerry.window import Window


def pack(window: Window, name: str) -> Export:
    return Export({name: finish(in_pieces(window)).encode()})


def in_pieces(window: Window, with_large_names: bool = False) -> Pieces[str]:
    from skerry.atlas import draw

    return (yield from draw(window, with_large_names)).text


def pack_png(window: Window, name: str) -> Export:
    from skerry.atlas import draw, printing, tabletop

    atlas = finish(draw(window))
    pixels = printing.pixels_of(atlas, *tabletop.picture_size(atlas))
    return Export({name: png.encoder_for(window)(pixels)}, tabletop.picture_notes(atlas))


def pack_pdf(window: Window, name: str) -> Export:
    from skerry.atlas import draw, pages, printing

    atlas = finish(draw(window))
    laid_out, note = pages.pages_of(atlas)
    return Export({name: printing.pdf_of(atlas, laid_out)}, [note])


def pack_hexes(window: Window, name: str) -> Export:
    from skerry.atlas.hex_table import hex_table

    data, notes = finish(hex_table(window))
    return Export({name: data}, notes)


def pack_gazetteer(window: Window, name: str) -> Export:
    from skerry.atlas.gazetteer import gazetteer

    data, notes = finish(gazetteer(window))
    return Export({name: data}, notes)
