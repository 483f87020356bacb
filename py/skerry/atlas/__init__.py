"""The atlas: a window's places, drawn as a map to print."""

from xml.etree.ElementTree import Element, tostring

import numpy as np

from skerry.atlas import furniture, ground, scenery
from skerry.atlas.furniture import CARTOUCHE, COMPASS, MARGIN
from skerry.atlas.labels import Labels
from skerry.atlas.lettering import FONTS
from skerry.atlas.markers import Markers
from skerry.atlas.sheet import CELLS, SIDE, Sheet
from skerry.atlas.svg import PAPER, add
from skerry.atlas.symbols import define_symbols
from skerry.pieces import Pieces, between
from skerry.portable.fingerprint import fingerprint
from skerry.window import Window


def draw(window: Window, with_large_names: bool = False) -> Pieces[str]:
    """The large names are for the page, which shows them in place of the others on a phone."""
    sheet, whole = Sheet(window), SIDE + 2 * MARGIN
    yield from between(0, 0.5, sheet.fill())
    svg = add(
        Element("file"),
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        xmlns_xlink="http://www.w3.org/1999/xlink",
        viewBox=f"{-MARGIN} {-MARGIN} {whole} {whole}",
        font_family=FONTS,
        text_anchor="middle",
        stroke_linejoin="round",
        stroke_linecap="round",
    )
    title = add(svg, "title")
    add(svg, "metadata", f"{window.recipe.to_link()}\n\nfingerprint: {fingerprint(window.heights)}")
    defs = add(svg, "defs")
    define_symbols(defs)
    add(add(defs, "clipPath", id="edge"), "rect", width=SIDE, height=SIDE)
    add(svg, "rect", x=-MARGIN, y=-MARGIN, width=whole, height=whole, fill=PAPER)
    under = add(svg, "g", clip_path="url(#edge)")
    towns = add(svg, "g", id="towns", clip_path="url(#edge)")
    names = add(svg, "g", id="names")

    # What must be read is placed first, and the scenery fills the rest.
    is_taken, island = np.zeros((CELLS, CELLS), bool), furniture.main_island(sheet)
    cartouche, compass = (furniture.clearest(sheet, at, is_taken) for at in (CARTOUCHE, COMPASS))
    markers = Markers(sheet, is_taken, towns)
    labels = Labels(sheet, markers)
    yield 0.55
    labels.draw(names, island)
    if with_large_names:
        yield 0.6
        Labels(sheet, markers, is_large=True).draw(add(defs, "g", id="large-names"), island)
    yield 0.65

    ground.draw_sea(sheet, under, defs)
    ground.draw_shoals(sheet, under)
    if not window.recipe.hexes:
        furniture.draw_rhumbs(under, compass)
    scenery.draw_waves(sheet, under, labels.is_inked)
    yield 0.7
    ground.draw_land(sheet, under, defs)
    yield 0.85
    ground.draw_roads(sheet, under)
    scenery.draw_scenery(sheet, under, labels.is_inked)
    if window.recipe.hexes:
        furniture.draw_hexes(under, window.recipe.hexes)
    furniture.draw_compass(svg, compass)
    title.text = furniture.draw_cartouche(sheet, svg, cartouche, island)
    furniture.draw_border(svg)
    return tostring(svg, encoding="unicode")
