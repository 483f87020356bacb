"""The fields, streets and buildings of the towns on a close sheet."""

from xml.etree.ElementTree import Element

from skerry.atlas.sheet import Sheet
from skerry.atlas.svg import INK, PAPER, ROOF, add, path
from skerry.places.masks import Mask, grown

FIELD: dict[str, object] = {
    "fill": "#ecdf9f",
    "fill_opacity": 0.6,
    "stroke": "#7c7a45",
    "stroke_width": 0.6,
}
BUILDING: dict[str, object] = {"fill": ROOF, "stroke": INK, "stroke_width": 0.6}
NARROWEST_STREET, KERB = 1.6, 0.5


def built_on(sheet: Sheet) -> Mask:
    """Where no tree or hill is drawn."""
    ground = sheet.filled([*sheet.places["field"], *sheet.places["square"]])
    return ground | grown(sheet.traced("building", "street", "field"))


def draw_town_plans(sheet: Sheet, parent: Element) -> None:
    if not any(sheet.places[kind] for kind in ("field", "street", "pier", "building")):
        return
    group = add(parent, "g", id="town-plans", fill="none")
    add(group, "path", d=path(sheet.lines("field"), "z"), **FIELD)
    squares = path(sheet.lines("square"), "z")
    # All the kerbs come first, so that streets open into one another.
    for colour, kerbs in ((INK, 2 * KERB), (PAPER, 0.0)):
        add(group, "path", d=squares, fill=colour, stroke=colour, stroke_width=kerbs)
        for way in (*sheet.places["street"], *sheet.places["pier"]):
            width = max(way.details["width"] / sheet.metres * sheet.width, NARROWEST_STREET)
            add(group, "path", d=path(way.parts), stroke=colour, stroke_width=width + kerbs)
    add(group, "path", id="buildings", d=path(sheet.lines("building"), "z"), **BUILDING)
