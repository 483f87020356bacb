"""The atlas: a window's places, drawn as a map to print."""

from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

import numpy as np

from skerry.atlas import furniture, ground, realms, scenery, town_plans
from skerry.atlas.black_ink import turn_to_black_ink
from skerry.atlas.furniture import CARTOUCHE, COMPASS, MARGIN
from skerry.atlas.hexes import Hexes
from skerry.atlas.labels import Labels
from skerry.atlas.legend import Legend
from skerry.atlas.lettering import FONTS
from skerry.atlas.markers import Markers
from skerry.atlas.sheet import Rect, Sheet
from skerry.atlas.svg import NAMESPACES, PAPER, add
from skerry.atlas.symbols import define_later_symbols, define_symbols
from skerry.pieces import Pieces, between
from skerry.portable.fingerprint import fingerprint
from skerry.window import Window


class Atlas(NamedTuple):
    """`view` is the whole paper, in the sheet's units, and `text` is the SVG file."""

    sheet: Sheet
    view: Rect
    title: str
    stamp: str
    text: str

    @property
    def size(self) -> tuple[float, float]:
        return self.view.right - self.view.left, self.view.bottom - self.view.top


def draw(window: Window, with_large_names: bool = False) -> Pieces[Atlas]:
    """The large names are for the page, which shows them in place of the others on a phone."""
    sheet = Sheet(window)
    hexes = Hexes(sheet) if sheet.recipe.hex_size else None  # first, as it may refuse
    yield from between(0, 0.5, sheet.fill())

    # What must be read is placed first, and the scenery fills the rest.
    is_taken, island = np.zeros(sheet.shape, bool), furniture.main_island(sheet)
    cartouche, legend = furniture.take_clearest(sheet, CARTOUCHE, is_taken), Legend(sheet)
    legend.place(is_taken)
    compass = furniture.take_clearest(sheet, COMPASS, is_taken)
    width, height = sheet.width + 2 * MARGIN, sheet.height + 2 * MARGIN + legend.height_below
    view = Rect(-MARGIN, -MARGIN, width - MARGIN, height - MARGIN)

    svg = add(Element("file"), "svg", **NAMESPACES, viewBox=f"{-MARGIN} {-MARGIN} {width} {height}",
              font_family=FONTS, text_anchor="middle", stroke_linejoin="round",
              stroke_linecap="round")  # fmt: skip
    title = furniture.title_of(sheet)
    stamp = f"{window.recipe.to_link()}\n\nfingerprint: {fingerprint(window.heights)}"
    add(svg, "title", title)
    add(svg, "metadata", stamp)
    defs = add(svg, "defs")
    define_symbols(defs)
    if sheet.design.has_legend:
        define_later_symbols(defs)
    add(add(defs, "clipPath", id="edge"), "rect", width=sheet.width, height=sheet.height)
    add(svg, "rect", x=-MARGIN, y=-MARGIN, width=width, height=height, fill=PAPER)
    under = add(svg, "g", clip_path="url(#edge)")
    markers = Markers(sheet, is_taken, add(svg, "g", id="towns", clip_path="url(#edge)"))
    yield 0.52
    labels = Labels(sheet, markers)
    yield from between(0.55, 0.65, labels.draw(add(svg, "g", id="names"), island))
    if with_large_names:
        large = Labels(sheet, markers, is_large=True)
        yield from between(0.65, 0.7, large.draw(add(defs, "g", id="large-names"), island))

    ground.draw_sea(sheet, under, defs)
    ground.draw_shoals(sheet, under)
    if not (hexes or sheet.recipe.hexes):
        furniture.draw_rhumbs(sheet, under, compass)
    scenery.draw_waves(sheet, under, labels.is_inked)
    yield 0.75
    yield from between(0.75, 0.8, realms.define_cloths(sheet, defs))
    ground.draw_land(sheet, under, defs)
    yield 0.85
    ground.draw_roads(sheet, under)
    town_plans.draw_town_plans(sheet, under)
    yield 0.9
    scenery.draw_scenery(sheet, under, labels.is_inked | town_plans.built_on(sheet))
    yield 0.95
    if hexes:
        hexes.draw(under)
        hexes.draw_numbers(under, labels.is_inked)
    elif sheet.recipe.hexes:
        furniture.draw_hexes(sheet, under, sheet.recipe.hexes)
    furniture.draw_compass(svg, compass)
    furniture.draw_cartouche(sheet, svg, cartouche)
    legend.draw(svg)
    furniture.draw_border(sheet, svg)
    if sheet.choices.is_ink:
        turn_to_black_ink(svg)
    return Atlas(sheet, view, title, stamp, tostring(svg, encoding="unicode"))
